#include "rules/families.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "arithmetic.hpp"
#include "numbers/factors.hpp"
#include "numbers/prime_sieve.hpp"
#include "text.hpp"

namespace stones::detail {
namespace {

class Recurrence final : public Family {
 public:
  enum class Kind { fibonacci, factorials };

  explicit Recurrence(Kind kind) : fibonacci_(kind == Kind::fibonacci) {}

  [[nodiscard]] std::string in_words() const override {
    return fibonacci_ ? "a Fibonacci number" : "a factorial";
  }

  [[nodiscard]] std::vector<Pile> listed(Pile /*limit*/) const override {
    std::vector<Pile> found{1};
    for (Wide next = 2; next <= max_u64;) {
      found.push_back(static_cast<Pile>(next));
      next = fibonacci_ ? next + found[found.size() - 2] : next * (found.size() + 1);
    }
    return found;
  }

  [[nodiscard]] std::string describe(Pile take) const override {
    const std::vector<Pile> all = listed(max_u64);
    const auto index = std::find(all.begin(), all.end(), take) - all.begin();
    if (index == std::ssize(all)) return "";
    return fibonacci_ ? "F(" + std::to_string(index + 2) + ")" : std::to_string(index + 1) + "!";
  }

  [[nodiscard]] std::optional<Pile> at_most_doubles_from() const override {
    return fibonacci_ ? std::optional<Pile>(1) : std::nullopt;
  }

 private:
  bool fibonacci_;
};

/// 2 is listed, so that the others are all odd, and parity can end a search.
class Primes final : public Family {
 public:
  [[nodiscard]] std::string in_words() const override { return "a prime"; }
  [[nodiscard]] std::vector<Pile> listed(Pile /*limit*/) const override { return {2}; }
  [[nodiscard]] std::string describe(Pile /*take*/) const override { return ""; }
  [[nodiscard]] bool is_dense() const override { return true; }
  [[nodiscard]] bool is_odd_primes() const override { return true; }
  [[nodiscard]] Pile step() const override { return 2; }

  /// Bertrand's postulate.
  [[nodiscard]] std::optional<Pile> at_most_doubles_from() const override { return 1; }

  [[nodiscard]] Pile largest_up_to(Pile limit) const override {
    while (limit > 2 && !is_prime(limit)) --limit;
    return limit > 2 ? limit : 0;
  }

  [[nodiscard]] Pile smallest_from(Pile low) const override {
    for (low = std::max<Pile>(low, 3); low != 0 && !is_prime(low);) ++low;
    return low;
  }

  void append(Pile low, Pile high, std::pmr::vector<Pile>& takes) const override {
    // Among too few numbers, a sieve does not repay its start.
    if (high >> 50 != 0 || high - low < square_root(high) / 16) {
      for (Wide number = std::max<Pile>(low, 3); number <= high; ++number) {
        if (is_prime(number)) takes.push_back(static_cast<Pile>(number));
      }
      return;
    }
    constexpr std::size_t segment = 1 << 20;
    const PrimeSieve sieve(high, takes.get_allocator().resource());
    for (std::vector<std::uint64_t> bits; low <= high; low += segment) {
      const std::size_t size = std::min<Pile>(segment, high - low + 1);
      bits.assign(size / 64 + 1, 0);
      sieve.mark(low, size, bits.data());
      for_each_bit(bits, [&](std::size_t at) {
        if (at < size) takes.push_back(low + at);
      });
    }
  }

  /// One prime that matches the total modulo `modulus` shares their common divisor, so it is that.
  [[nodiscard]] Pile enough_for_residue(Pile total, Pile modulus, Count moves) const override {
    const Pile shared = std::gcd(total, modulus);
    return moves == 1 && shared > 1 ? shared : max_u64;
  }

  [[nodiscard]] double estimate_count(Pile limit) const override {
    const auto size = static_cast<double>(limit);
    return limit < 20 ? size : size / (std::log(size) - 1.1);
  }
};

/// (factor * base^letter * ... + offset) / divisor.
class Product final : public Family {
 public:
  explicit Product(const Formula& formula) : powers_(formula.powers) {
    const Fraction offset = formula.coefficients[0];
    const Fraction divisor =
        Fraction(offset.bottom()) * (formula.factor * offset.bottom()).bottom();
    divisor_ = divisor.top();
    factor_ = (formula.factor * divisor).top();
    offset_ = (offset * divisor).top();
  }

  [[nodiscard]] std::string in_words() const override {
    if (powers_.size() == 1 && factor_ == 1 && offset_ == 0 && divisor_ == 1) {
      return "a power of " + std::to_string(powers_[0].base);
    }
    std::vector<std::string> letters;
    for (const Formula::Power& power : powers_) letters.emplace_back(1, power.letter);
    return "a number of the form " + spell(letters) +
           (letters.size() == 1 ? " with a whole exponent from 0" : " with whole exponents from 0");
  }

  /// A value is whole if factor * product = -offset (mod divisor), and a set has at least one. Let
  /// m be the divisor without what it shares with the offset. If a base is coprime to m, some power
  /// of it is 1 modulo m, and multiplying by that gives whole values for ever. Otherwise each base
  /// has a prime that divides the offset less often than the divisor, which bounds the base's
  /// exponent.
  [[nodiscard]] bool is_endless() const override {
    const Signed modulus = divisor_ / common_divisor(divisor_, offset_);
    return factor_ > 0 && std::any_of(powers_.begin(), powers_.end(), [&](Formula::Power power) {
             return common_divisor(modulus, power.base) == 1;
           });
  }

  /// One more factor 2 makes a member m into 2m - offset.
  [[nodiscard]] std::optional<Pile> at_most_doubles_from() const override {
    const bool has_two = std::any_of(powers_.begin(), powers_.end(),
                                     [](Formula::Power power) { return power.base == 2; });
    if (!has_two || factor_ <= 0 || offset_ < 0 || divisor_ != 1) return std::nullopt;
    return clamp_to_u64(static_cast<Wide>(factor_ + offset_));
  }

  [[nodiscard]] std::vector<Pile> listed(Pile limit) const override {
    return values_up_to(limit, factor_, offset_);
  }

  [[nodiscard]] std::vector<Pile> negative_sizes(Pile limit) const override {
    return values_up_to(limit, -factor_, -offset_);
  }

  [[nodiscard]] std::string describe(Pile take) const override {
    if (take > Fraction::ceiling / divisor_) return "";
    const Signed scaled = take * divisor_ - offset_;
    std::vector<std::string> exponents(powers_.size());
    const bool found =
        scaled % factor_ == 0 && scaled / factor_ > 0 && decompose(scaled / factor_, 0, exponents);
    return found ? spell(exponents) : "";
  }

 private:
  /// The whole values from 1 to `limit`, if the formula had this factor and offset.
  [[nodiscard]] std::vector<Pile> values_up_to(Pile limit, Signed factor, Signed offset) const {
    // A larger product gives a value outside 1..limit. So factor * product stays below 2^121.
    const Signed room =
        factor > 0 ? (Fraction(divisor_) * limit).top() - offset : offset - divisor_;
    const Signed largest_product = room / size_of(factor);
    std::vector<Signed> products(largest_product >= 1 ? 1 : 0, 1);
    for (const Formula::Power& power : powers_) {
      const Signed most = largest_product / power.base;
      for (std::size_t at = 0; at < products.size(); ++at) {
        if (products[at] <= most) products.push_back(products[at] * power.base);
        if (products.size() > most_members) {
          throw Formula::Fault{"has over 500000 members; keep those that matter with --max-take"};
        }
      }
    }
    std::vector<Pile> values;
    for (const Signed product : products) {
      const Signed scaled = factor * product + offset;
      if (scaled > 0 && scaled % divisor_ == 0 && scaled / divisor_ <= limit) {
        values.push_back(static_cast<Pile>(scaled / divisor_));
      }
    }
    return values;
  }

  bool decompose(Signed product, std::size_t index, std::vector<std::string>& exponents) const {
    if (index == powers_.size()) return product == 1;
    for (int exponent = 0;; ++exponent, product /= powers_[index].base) {
      exponents[index] = std::to_string(exponent);
      if (decompose(product, index + 1, exponents)) return true;
      if (product % powers_[index].base != 0) return false;
    }
  }

  [[nodiscard]] std::string spell(const std::vector<std::string>& exponents) const {
    std::string text = factor_ == 1 ? "" : digits_of(factor_) + "*";
    for (std::size_t index = 0; index < powers_.size(); ++index) {
      text.append(index == 0 ? "" : "*")
          .append(std::to_string(powers_[index].base))
          .append("^")
          .append(exponents[index]);
    }
    if (offset_ != 0) text.append(offset_ > 0 ? "+" : "").append(digits_of(offset_));
    if (divisor_ == 1) return text;
    return (offset_ == 0 ? text : "(" + text + ")") + "/" + digits_of(divisor_);
  }

  std::vector<Formula::Power> powers_;
  Signed factor_;
  Signed offset_;
  Signed divisor_;
};

/// A family without its members below some amount. Its key is its own, so no theorem about the
/// whole family is applied to it.
class Tail final : public Family {
 public:
  Tail(SharedFamily whole, Pile low) : whole_(std::move(whole)), low_(low) {}

  [[nodiscard]] std::string key() const override {
    return whole_->key() + " from " + std::to_string(low_);
  }

  [[nodiscard]] std::string in_words() const override {
    return whole_->in_words() + ", but at least " + std::to_string(low_);
  }

  [[nodiscard]] std::vector<Pile> listed(Pile limit) const override {
    std::vector<Pile> members = whole_->listed(limit);
    std::erase_if(members, [&](Pile take) { return take < low_; });
    return members;
  }

  [[nodiscard]] std::string describe(Pile take) const override { return whole_->describe(take); }
  [[nodiscard]] bool is_endless() const override { return whole_->is_endless(); }
  [[nodiscard]] Pile step() const override { return whole_->step(); }
  [[nodiscard]] std::size_t degree() const override { return whole_->degree(); }
  [[nodiscard]] bool has_rising_gaps() const override { return whole_->has_rising_gaps(); }

  [[nodiscard]] std::optional<Pile> at_most_doubles_from() const override {
    const std::optional<Pile> start = whole_->at_most_doubles_from();
    return start ? std::optional(std::max(*start, low_)) : std::nullopt;
  }

  [[nodiscard]] bool is_dense() const override {
    return whole_->is_dense() && smallest_from(low_) != 0;
  }

  [[nodiscard]] Pile largest_up_to(Pile limit) const override {
    return kept(whole_->largest_up_to(limit));
  }

  [[nodiscard]] Pile smallest_from(Pile low) const override {
    return whole_->smallest_from(std::max(low, low_));
  }

  void append(Pile low, Pile high, std::pmr::vector<Pile>& takes) const override {
    if (high >= low_) whole_->append(std::max(low, low_), high, takes);
  }

  [[nodiscard]] double estimate_count(Pile limit) const override {
    // For the primes both terms are estimates, so the difference may be a little too small.
    return limit < low_
               ? 0
               : std::max(whole_->estimate_count(limit) - whole_->estimate_count(low_), 0.0) + 10;
  }

  [[nodiscard]] SharedFamily divided_by(Pile unit) const override {
    const SharedFamily quotient = whole_->divided_by(unit);
    return quotient ? family_from(quotient, divide_up(low_, unit)) : nullptr;
  }

  [[nodiscard]] Pile largest_in_sum(Pile limit, Pile total, Count turns,
                                    std::uint64_t& steps) const override {
    return kept(whole_->largest_in_sum(limit, total, turns, steps));
  }

 private:
  [[nodiscard]] Pile kept(Pile member) const { return member < low_ ? 0 : member; }

  SharedFamily whole_;
  Pile low_;
};

}  // namespace

SharedFamily family_from(const SharedFamily& family, Pile low) {
  if (low <= 1) return family;
  const std::vector<Pile> listed = family->listed(low - 1);
  const bool loses_some =
      family->largest_up_to(low - 1) != 0 ||
      std::any_of(listed.begin(), listed.end(), [&](Pile take) { return take < low; });
  return loses_some ? std::make_shared<Tail>(family, low) : family;
}

SharedFamily named_family(std::string_view name) {
  const auto polynomial = [](std::string_view formula, const char* spelling, const char* words) {
    return polynomial_family(parse_formula(formula, true), spelling, words);
  };
  if (name == "squares") return polynomial("k^2", "k^2", "a square");
  if (name == "cubes") return polynomial("k^3", "k^3", "a cube");
  if (name == "triangular") {
    return polynomial("k*(k+1)/2", "T(k)", "a triangular number");
  }
  if (name == "fibonacci") return std::make_shared<Recurrence>(Recurrence::Kind::fibonacci);
  if (name == "factorials") return std::make_shared<Recurrence>(Recurrence::Kind::factorials);
  if (name == "primes") return std::make_shared<Primes>();
  return nullptr;
}

SharedFamily product_family(const Formula& formula) { return std::make_shared<Product>(formula); }

}  // namespace stones::detail
