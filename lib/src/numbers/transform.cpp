// A block of 2h numbers is a polynomial modulo x^2h - r^2. With low and high its halves, low + r *
// high is that polynomial modulo x^h - r, and low - r * high modulo x^h + r. Block b, whose r is
// roots[b], so splits into the blocks 2b and 2b + 1, down to single values. The way back is the
// same steps transposed, which is a second transform, and two in a row mirror the numbers.
#include "numbers/transform.hpp"

#include <utility>

#include "numbers/factors.hpp"
#include "numbers/modular.hpp"
#include "runtime/cpu.hpp"

namespace stones::detail {
namespace {

/// Arithmetic modulo a prime in each lane of a vector.
template <std::size_t Bytes>
struct PrimeLanes {
  static constexpr std::size_t size = Bytes / 4;
  using Lanes = Vector<std::uint32_t, Bytes>;

  [[gnu::always_inline]] explicit PrimeLanes(std::uint32_t prime)
      : primes(Lanes{} + prime), reciprocal((1 - 0x1p-45) / prime) {}

  [[gnu::always_inline]] void add(Lanes& own, const Lanes& other) const {
    own += other;
    own = own - primes < own ? own - primes : own;
  }

  [[gnu::always_inline]] void subtract(Lanes& own, const Lanes& other) const {
    own -= other;
    own = own + primes < own ? own + primes : own;
  }

  /// One factor may be anything below 2^31. The quotient is then below 2^31 too, and is found in
  /// floating point. The reciprocal is lowered by far more than rounding can add, and by far less
  /// than 2^-31, so the quotient is right or one too small. What it leaves is below 2^32, and so
  /// the low halves of the two products give it exactly.
  [[gnu::always_inline]] void multiply(Lanes& own, const Lanes& other) const {
    using Whole = Vector<std::int32_t, Bytes>;
    using Real = Vector<double, 2 * Bytes>;
    const Real quotient =
        __builtin_convertvector(reinterpret_cast<Whole>(own), Real) *
        (__builtin_convertvector(reinterpret_cast<Whole>(other), Real) * reciprocal);
    own = own * other - reinterpret_cast<Lanes>(__builtin_convertvector(quotient, Whole)) * primes;
    own = own - primes < own ? own - primes : own;
  }

  template <bool Forward>
  [[gnu::always_inline]] void butterfly(Lanes& low, Lanes& high, const Lanes& root) const {
    if constexpr (Forward) multiply(high, root);
    Lanes difference = low;
    subtract(difference, high);
    add(low, high);
    high = difference;
    if constexpr (!Forward) multiply(high, root);
  }

  Lanes primes;
  double reciprocal;
};

/// Splits, or joins, each of the blocks of `length` in the values; the first has the first root.
template <bool Forward>
struct SplitBlocks {
  template <std::size_t Bytes>
  [[gnu::always_inline]] static void run(Transform::Values values, std::size_t length,
                                         const std::uint32_t* roots, std::uint32_t prime) {
    using Lanes = typename PrimeLanes<Bytes>::Lanes;
    const PrimeLanes<Bytes> field(prime);
    const std::size_t half = length / 2;
    for (std::size_t block = 0; block < values.size(); block += length) {
      const Lanes root = Lanes{} + *roots++;
      for (std::size_t at = block; at < block + half; at += field.size) {
        Lanes low;
        Lanes high;
        load(low, &values[at]);
        load(high, &values[at + half]);
        field.template butterfly<Forward>(low, high, root);
        store(&values[at], low);
        store(&values[at + half], high);
      }
    }
  }
};

/// The last splits, within each pair of vectors. Interleaving the two puts the halves of the next
/// smaller blocks side by side again, with the blocks taking turns along the lanes.
template <bool Forward>
struct SplitWithinLanes {
  template <std::size_t Bytes, int Blocks, int... Lane>
  [[gnu::always_inline]] static void split(Transform::Values values, const std::uint32_t* roots,
                                           std::uint32_t prime,
                                           std::integer_sequence<int, Lane...>) {
    using Lanes = typename PrimeLanes<Bytes>::Lanes;
    constexpr int size = sizeof...(Lane);
    const PrimeLanes<Bytes> field(prime);
    for (std::size_t at = 0; at < values.size(); at += 2 * field.size, roots += Blocks) {
      Lanes one;
      Lanes other;
      Lanes root;
      load(one, &values[at]);
      load(other, &values[at + field.size]);
      load(root, roots);
      shuffle<(Lane % Blocks)...>(root, root, root);
      Lanes low;
      Lanes high;
      if constexpr (Forward) {
        shuffle<(Lane / 2 + Lane % 2 * size)...>(low, one, other);
        shuffle<(Lane / 2 + Lane % 2 * size + size / 2)...>(high, one, other);
        field.template butterfly<true>(low, high, root);
      } else {
        field.template butterfly<false>(one, other, root);
        shuffle<(2 * Lane)...>(low, one, other);
        shuffle<(2 * Lane + 1)...>(high, one, other);
      }
      store(&values[at], low);
      store(&values[at + field.size], high);
    }
  }

  /// The values are block number `block`, which fits the first-level cache.
  template <std::size_t Bytes, int Blocks = 2>
  [[gnu::always_inline]] static void split_all(Transform::Values values, std::size_t block,
                                               const std::uint32_t* roots, std::uint32_t prime) {
    constexpr int lanes = Bytes / 4;
    if constexpr (!Forward && Blocks < lanes) {
      split_all<Bytes, 2 * Blocks>(values, block, roots, prime);
    }
    split<Bytes, Blocks>(values, roots + block * values.size() / (2 * lanes / Blocks), prime,
                         std::make_integer_sequence<int, lanes>());
    if constexpr (Forward && Blocks < lanes) {
      split_all<Bytes, 2 * Blocks>(values, block, roots, prime);
    }
  }
};

/// Transforms block number `block`, which fits the first-level cache.
template <bool Forward>
struct SplitToValues {
  template <std::size_t Bytes>
  [[gnu::always_inline]] static void run(Transform::Values values, std::size_t block,
                                         const std::uint32_t* roots, std::uint32_t prime) {
    constexpr std::size_t shortest = Bytes / 2;
    if constexpr (!Forward) SplitWithinLanes<false>::split_all<Bytes>(values, block, roots, prime);
    for (std::size_t length = Forward ? values.size() : shortest;
         length >= shortest && length <= values.size();
         length = Forward ? length / 2 : length * 2) {
      SplitBlocks<Forward>::template run<Bytes>(values, length,
                                                roots + block * (values.size() / length), prime);
    }
    if constexpr (Forward) SplitWithinLanes<true>::split_all<Bytes>(values, block, roots, prime);
  }
};

template <bool Forward>
void transform_block(Transform::Values values, std::size_t block, const std::uint32_t* roots,
                     std::uint32_t prime) {
  constexpr std::size_t cached_size = 1 << 12;
  if (values.size() <= cached_size) {
    return run_widest<SplitToValues<Forward>>(values, block, roots, prime);
  }
  if (Forward) run_widest<SplitBlocks<true>>(values, values.size(), roots + block, prime);
  transform_block<Forward>(values.first(values.size() / 2), 2 * block, roots, prime);
  transform_block<Forward>(values.last(values.size() / 2), 2 * block + 1, roots, prime);
  if (!Forward) run_widest<SplitBlocks<false>>(values, values.size(), roots + block, prime);
}

struct AddProducts {
  template <std::size_t Bytes>
  [[gnu::always_inline]] static void run(Transform::Values sums, const std::uint32_t* one,
                                         const std::uint32_t* other, std::uint32_t prime) {
    using Lanes = typename PrimeLanes<Bytes>::Lanes;
    const PrimeLanes<Bytes> field(prime);
    for (std::size_t at = 0; at < sums.size(); at += field.size) {
      Lanes product;
      Lanes lanes;
      load(product, one + at);
      load(lanes, other + at);
      field.multiply(product, lanes);
      load(lanes, &sums[at]);
      field.add(lanes, product);
      store(&sums[at], lanes);
    }
  }
};

struct ScaleDifferences {
  template <std::size_t Bytes>
  [[gnu::always_inline]] static void run(Transform::Values values, const std::uint32_t* less,
                                         std::uint32_t factor, std::uint32_t prime) {
    using Lanes = typename PrimeLanes<Bytes>::Lanes;
    const PrimeLanes<Bytes> field(prime);
    const Lanes factors = Lanes{} + factor;
    for (std::size_t at = 0; at < values.size(); at += field.size) {
      Lanes own;
      load(own, &values[at]);
      field.multiply(own, factors);
      if (less != nullptr) {
        Lanes other;
        load(other, less + at);
        field.multiply(other, factors);
        field.subtract(own, other);
      }
      store(&values[at], own);
    }
  }
};

}  // namespace

bool Transform::suits(std::uint64_t modulus, std::size_t size) {
  return modulus >> 31 == 0 && modulus % size == 1 && is_prime(modulus);
}

std::vector<std::uint32_t> Transform::primes_for(std::size_t size, std::size_t count) {
  std::vector<std::uint32_t> primes;
  for (std::size_t factor = ((std::size_t{1} << 31) - 1) / size;
       factor * size >> 28 != 0 && primes.size() < count; --factor) {
    if (is_prime(factor * size + 1)) {
      primes.push_back(static_cast<std::uint32_t>(factor * size + 1));
    }
  }
  return primes;
}

Transform::Transform(std::uint32_t prime, std::size_t largest_size,
                     std::pmr::memory_resource* memory)
    : prime_(prime),
      roots_(largest_size / 2 + smallest_size, memory) {  // A vector may read further.
  const Modular field{prime};
  std::uint64_t no_square = 2;  // Its powers have every power of two as their order that any has.
  while (field.power(no_square, prime / 2) == 1) ++no_square;
  roots_[0] = 1;
  for (std::size_t known = 1; 2 * known < largest_size; known *= 2) {
    const auto root = static_cast<std::uint32_t>(field.power(no_square, prime / (4 * known)));
    for (std::size_t at = 0; at < known; ++at) {
      roots_[known + at] = known < smallest_size
                               ? static_cast<std::uint32_t>(field.times(roots_[at], root))
                               : roots_[at];
    }
    if (known >= smallest_size) scale({&roots_[known], known}, nullptr, root);
  }
}

void Transform::forward(Values values) const {
  transform_block<true>(values, 0, roots_.data(), prime_);
}

void Transform::backward(Values values) const {
  transform_block<false>(values, 0, roots_.data(), prime_);
}

void Transform::add_products(Values sums, const std::uint32_t* one,
                             const std::uint32_t* other) const {
  run_widest<AddProducts>(sums, one, other, prime_);
}

void Transform::scale(Values values, const std::uint32_t* less, std::uint32_t factor) const {
  run_widest<ScaleDifferences>(values, less, factor, prime_);
}

}  // namespace stones::detail
