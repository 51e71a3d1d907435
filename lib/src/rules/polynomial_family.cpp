#include <algorithm>
#include <cmath>
#include <numeric>

#include "arithmetic.hpp"
#include "numbers/polynomial.hpp"
#include "rules/families.hpp"
#include "rules/quadratic_sums.hpp"

namespace stones::detail {
namespace {

/// A polynomial with no more members below 2^64 is kept as a plain list.
constexpr Pile most_sparse_members = 512;

/// The whole values of a polynomial. From some k on it is positive and rises, and the k that give
/// whole values repeat, so those members can be numbered in order. The earlier ones are listed.
class PolynomialFamily final : public Family {
 public:
  PolynomialFamily(const Formula& formula, std::string spelling, std::string words)
      : formula_(formula),
        polynomial_(formula.coefficients),
        sums_(QuadraticSums::of(polynomial_)),
        spelling_(std::move(spelling)),
        words_(std::move(words)) {
    if (polynomial_.numerator().back() < 0) {
      throw Formula::Fault{"does not grow in the end; list its values in an @FILE"};
    }
    find_start();
    if (!whole_.offsets.empty() && member(0) <= max_u64) {
      size_ = 1 + last_where(0, max_u64 - 1, [&](Pile index) { return member(index) <= max_u64; });
      find_step();
    }
    key_ = std::to_string(divisor_);
    for (const Signed part : polynomial_.numerator()) {
      key_.append(" ").append(std::to_string(static_cast<std::int64_t>(part >> 64)));
      key_.append(":").append(std::to_string(static_cast<std::uint64_t>(part)));
    }
  }

  [[nodiscard]] std::string key() const override { return key_; }

  [[nodiscard]] std::string in_words() const override {
    if (!words_.empty()) return words_;
    return "a number of the form " + spelling_ + " for a whole " + formula_.letter + " from 0";
  }

  [[nodiscard]] std::vector<Pile> listed(Pile /*limit*/) const override {
    std::vector<Pile> members;
    for (Pile k = 0; k < rises_from_; ++k) {
      const Pile take = take_at(k);
      if (take != 0 && largest_up_to(take) != take) members.push_back(take);
    }
    for (Pile index = 0; !is_dense() && index < size_; ++index) {
      members.push_back(static_cast<Pile>(member(index)));
    }
    return members;
  }

  [[nodiscard]] std::string describe(Pile take) const override {
    Signed k = 0;
    if (largest_up_to(take) == take) {
      k = argument(count_up_to(take) - 1);
    } else {
      while (k < rises_from_ && take_at(k) != take) ++k;
      if (k == rises_from_) return "";
    }
    if (k > max_u64 || spelling_ == "k^1") return "";
    std::string text;
    for (const char c : spelling_) {
      text += c == formula_.letter ? std::to_string(static_cast<Pile>(k)) : std::string(1, c);
    }
    return text;
  }

  [[nodiscard]] bool is_dense() const override { return size_ > most_sparse_members; }
  [[nodiscard]] Pile step() const override { return step_; }

  // No derivative is negative, so this holds if the k are evenly spaced.
  [[nodiscard]] bool has_rising_gaps() const override { return whole_.offsets.size() == 1; }

  // With several classes of k, a line's members are still evenly spaced.
  [[nodiscard]] std::size_t degree() const override { return polynomial_.degree(); }

  [[nodiscard]] std::vector<Pile> negative_sizes(Pile limit) const override {
    std::vector<Pile> sizes;
    const auto is_within_limit = [&](Signed k) {
      const Signed size = -polynomial_.numerator_at(k);
      if (size / divisor_ > limit) return false;
      if (size > 0 && size % divisor_ == 0) sizes.push_back(static_cast<Pile>(size / divisor_));
      return true;
    };
    for (Pile k = 0; k < rises_from_; ++k) is_within_limit(k);
    // From there on the values rise, so those nearest to 0 come last.
    for (Signed k = start_ - 1; k >= rises_from_ && is_within_limit(k); --k) {
      if (start_ - k > most_members) {
        throw Formula::Fault{"has over 500000 negative values; keep fewer with --min-take"};
      }
    }
    return sizes;
  }

  /// Every whole value is a multiple of the unit, since their residues repeat and each residue
  /// occurs among the members. So the quotient is whole at the same k.
  [[nodiscard]] SharedFamily divided_by(Pile unit) const override {
    try {
      return polynomial_family(divide(formula_, {{Fraction(unit)}}), spelling_);
    } catch (const Formula::Fault&) {
      return nullptr;
    } catch (const Fraction::Overflow&) {
      return nullptr;
    }
  }

  [[nodiscard]] Pile largest_up_to(Pile limit) const override {
    const Pile count = count_up_to(limit);
    return count == 0 ? 0 : static_cast<Pile>(member(count - 1));
  }

  [[nodiscard]] Pile smallest_from(Pile low) const override {
    const Pile count = count_up_to(subtract_to_zero(low, 1));
    return count == size_ ? 0 : static_cast<Pile>(member(count));
  }

  void append(Pile low, Pile high, std::pmr::vector<Pile>& takes) const override {
    const Pile first = count_up_to(subtract_to_zero(low, 1));
    for (Pile index = first, end = count_up_to(high); index < end; ++index) {
      const bool is_one_step_on = degree() == 1 && index > first + 1;
      takes.push_back(is_one_step_on ? 2 * takes.back() - takes[takes.size() - 2]
                                     : static_cast<Pile>(member(index)));
    }
  }

  [[nodiscard]] double estimate_count(Pile limit) const override {
    return static_cast<double>(count_up_to(limit));
  }

  [[nodiscard]] Pile largest_in_sum(Pile limit, Pile total, Count turns,
                                    std::uint64_t& steps) const override {
    steps += 12;
    return sums_ ? sums_->largest_in_sum(*this, limit, total, turns, steps) : largest_up_to(limit);
  }

  /// The next member is at most a period further on. Let L be the leading term and d the degree.
  /// From k = 10 * (the sizes of the other coefficients) / the leading one, a value is within a
  /// tenth of L. From k = 3 * d * period, a period multiplies L by less than e^(1/3). So the values
  /// grow by less than 1.4 * 1.1 / 0.9, which is below 2.
  [[nodiscard]] std::optional<Pile> at_most_doubles_from() const override {
    const std::vector<Signed>& coefficients = polynomial_.numerator();
    if (size_ == 0 || coefficients.back() <= 0) return std::nullopt;
    Signed k = 3 * Signed{degree()} * whole_.period;
    for (std::size_t power = 0; power < degree(); ++power) {
      k += 10 * std::min<Signed>(size_of(coefficients[power]) / coefficients.back() + 1, max_u64);
    }
    const Pile index = last_where(0, size_ - 1, [&](Pile at) { return argument(at) < k; });
    if (index + 1 == size_) return std::nullopt;
    return static_cast<Pile>(member(index + 1));
  }

  /// The residues repeat once k has grown by divisor * modulus.
  [[nodiscard]] Pile enough_for_residue(Pile /*total*/, Pile modulus,
                                        Count /*moves*/) const override {
    // At most the divisor, which is below 2^59, so the product fits.
    const Wide members_per_divisor = Wide{whole_.offsets.size()} * (divisor_ / whole_.period);
    const Wide period = members_per_divisor * modulus;
    return period < size_ ? static_cast<Pile>(member(static_cast<Pile>(period) - 1)) : max_u64;
  }

 private:
  void find_start() {
    // A numerator that is cut off at Polynomial::huge must still give a value above 2^64.
    if (polynomial_.divisor() >> 59 != 0) {
      throw Formula::Fault{"has a divisor of 2^59 or more; list its values in an @FILE"};
    }
    divisor_ = static_cast<Pile>(polynomial_.divisor());
    const std::optional<Pile> rise = polynomial_.rises_from(1 << 18);
    if (!rise) throw Formula::Fault{"grows only after 250000 terms; list its values in an @FILE"};
    start_ = rises_from_ = *rise;

    // The first positive value may lie beyond k = 2^64, so the high half of its k is found first.
    if (polynomial_.numerator_at(start_) <= 0) {
      for (const Signed stride : {Signed{1} << 64, Signed{1}}) {
        start_ +=
            stride * last_where_near(0, 0, stride == 1 ? max_u64 : Pile{1} << 57, [&](Pile n) {
              return polynomial_.numerator_at(start_ + stride * n) <= 0;
            });
      }
      ++start_;
    }
    auto whole = polynomial_.whole_values(start_, 1'000'000);
    if (!whole) {
      throw Formula::Fault{
          "has a divisor above 10^6 that only some values have; list them in an @FILE"};
    }
    whole_ = std::move(*whole);
  }

  /// Along each class of k the members are a polynomial, so degree + 1 of each class have the same
  /// gcd of differences as all. If that is too many to look at, 1 is a safe divisor.
  void find_step() {
    const Pile telling = std::min<Pile>(size_, whole_.offsets.size() * (degree() + 1));
    step_ = telling > 4096 ? 1 : 0;
    for (Pile index = 1; step_ != 1 && index < telling; ++index) {
      step_ = std::gcd(step_, static_cast<Pile>(member(index) - member(0)));
    }
  }

  [[nodiscard]] Pile take_at(Signed k) const {
    const Signed value = polynomial_.numerator_at(k);
    return value > 0 && value % divisor_ == 0 && value / divisor_ <= max_u64
               ? static_cast<Pile>(value / divisor_)
               : 0;
  }

  [[nodiscard]] Signed argument(Pile index) const {
    const std::size_t classes = whole_.offsets.size();
    if (classes == whole_.period) return start_ + index;
    return start_ + Signed{index / classes} * whole_.period + whole_.offsets[index % classes];
  }

  [[nodiscard]] Wide member(Pile index) const {
    const auto value = static_cast<Wide>(polynomial_.numerator_at(argument(index)));
    return value > max_u64 ? value / divisor_ : static_cast<Pile>(value) / divisor_;
  }

  /// Floating point only guesses where to look, from the leading term alone.
  [[nodiscard]] Pile count_up_to(Pile limit) const {
    if (size_ == 0 || member(0) > limit) return 0;
    const double ratio = static_cast<double>(limit) * static_cast<double>(divisor_) /
                         static_cast<double>(polynomial_.numerator().back());
    const double root =
        degree() == 2 ? std::sqrt(ratio) : std::pow(ratio, 1 / static_cast<double>(degree()));
    const double guess = (root - static_cast<double>(start_)) *
                         static_cast<double>(whole_.offsets.size()) /
                         static_cast<double>(whole_.period);
    return 1 +
           last_where_near(std::min(static_cast<Pile>(std::clamp(guess, 0.0, 1.8e19)), size_ - 1),
                           0, size_ - 1, [&](Pile index) { return member(index) <= limit; });
  }

  Formula formula_;
  Polynomial polynomial_;
  std::optional<QuadraticSums> sums_;
  std::string spelling_;
  std::string words_;
  std::string key_;
  Pile divisor_ = 1;
  Pile rises_from_ = 0;
  Signed start_ = 0;  // The first k from rises_from_ on with a positive value.
  Polynomial::WholeValues whole_{1, {}};
  Pile size_ = 0;  // How many numbered members are below 2^64.
  Pile step_ = 1;
};

}  // namespace

SharedFamily polynomial_family(const Formula& formula, std::string spelling, std::string words) {
  return std::make_shared<PolynomialFamily>(formula, std::move(spelling), std::move(words));
}

}  // namespace stones::detail
