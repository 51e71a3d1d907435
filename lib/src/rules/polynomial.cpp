#include <algorithm>
#include <cmath>
#include <numeric>

#include "arithmetic.hpp"
#include "numbers/factors.hpp"
#include "rules/families.hpp"
#include "runtime/tuning.hpp"

namespace stones::detail {
namespace {

/// p(k) / divisor, where p has whole coefficients. From some k on it rises, and that is its tail.
/// The k that give whole values repeat with the divisor, so the tail's members can be numbered.
class Polynomial final : public Family {
 public:
  Polynomial(const Formula& formula, std::string spelling, std::string words)
      : letter_(formula.letter), spelling_(std::move(spelling)), words_(std::move(words)) {
    Fraction divisor = 1;
    for (const Fraction part : formula.coefficients) divisor = divisor * (part * divisor).bottom();
    for (const Fraction part : formula.coefficients) {
      coefficients_.push_back((part * divisor).top());
    }
    if (coefficients_.back() < 0) {
      throw Formula::Fault{"does not grow in the end; list its values in an @FILE"};
    }
    if (divisor.top() > most_tried) {
      throw Formula::Fault{"has a divisor above 10^6; list its values in an @FILE"};
    }
    divisor_ = static_cast<Pile>(divisor.top());

    rises_from_ = find_rise();
    start_ = rises_from_;
    if (at(start_) <= 0) {
      Signed gap = 1;
      while (at(start_ + gap) <= 0) gap *= 2;
      for (; gap > 0; gap /= 2) start_ += at(start_ + gap) <= 0 ? gap : 0;
      ++start_;
    }
    for (Pile ahead = 0; ahead < divisor_; ++ahead) {
      if (is_whole_at(start_ + ahead)) whole_.push_back(static_cast<std::uint32_t>(ahead));
    }
    if (whole_.empty() || member(0) > max_u64) return;
    size_ = 1 + last_where(0, max_u64 - 1, [&](Pile index) { return member(index) <= max_u64; });

    // Along each class of k it is a polynomial, so degree + 1 values hold all its differences' gcd.
    const Pile telling = std::min<Pile>(size_, whole_.size() * coefficients_.size());
    step_ = telling > 4096 ? 1 : 0;
    for (Pile index = 1; step_ != 1 && index < telling; ++index) {
      step_ = std::gcd(step_, static_cast<Pile>(member(index) - member(0)));
    }
  }

  [[nodiscard]] std::string key() const override {
    std::string text = std::to_string(divisor_);
    for (const Signed part : coefficients_) {
      text.append(" ").append(std::to_string(static_cast<std::int64_t>(part >> 64)));
      text.append(":").append(std::to_string(static_cast<std::uint64_t>(part)));
    }
    return text;
  }

  [[nodiscard]] std::string in_words() const override {
    if (!words_.empty()) return words_;
    return "a number of the form " + spelling_ + " (for a whole " + letter_ + " from 0)";
  }

  [[nodiscard]] std::vector<Pile> listed() const override {
    std::vector<Pile> members;
    for (Signed k = 0; k < rises_from_; ++k) {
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
      text += c == letter_ ? std::to_string(static_cast<Pile>(k)) : std::string(1, c);
    }
    return text;
  }

  [[nodiscard]] bool is_dense() const override { return size_ > tuning::most_sparse_members; }
  [[nodiscard]] Pile step() const override { return step_; }

  // With several classes of k, a line's members are still evenly spaced.
  [[nodiscard]] std::size_t degree() const override { return coefficients_.size() - 1; }

  [[nodiscard]] Pile largest_up_to(Pile limit) const override {
    const Pile count = count_up_to(limit);
    return count == 0 ? 0 : static_cast<Pile>(member(count - 1));
  }

  [[nodiscard]] Pile smallest_from(Pile low) const override {
    const Pile count = count_up_to(subtract_to_zero(low, 1));
    return count == size_ ? 0 : static_cast<Pile>(member(count));
  }

  [[nodiscard]] double estimate_count(Pile limit) const override {
    return static_cast<double>(count_up_to(limit));
  }

  /// Completing the square turns a sum of members of a quadratic into a sum of squares. Two are
  /// found by factoring. For three, Legendre's theorem applies, and for three or four, a multiple
  /// of 4 or 8 has only even roots.
  [[nodiscard]] Pile largest_in_sum(Pile limit, Pile total, Count turns,
                                    std::uint64_t& steps) const override {
    steps += 12;
    const Pile largest = largest_up_to(limit);
    constexpr Signed small = Signed{1} << 17;
    const auto is_small = [](Signed part) { return part < small * small && -part < small * small; };
    if (degree() != 2 || turns < 2 || turns > 4 || largest == 0 || coefficients_[2] > small ||
        !std::all_of(coefficients_.begin(), coefficients_.end(), is_small)) {
      return largest;
    }
    // (unit * root)^2 = scale * member + shift, where unit * root = 2ak + b.
    const Signed unit = Fraction::common_divisor(2 * coefficients_[2], coefficients_[1]);
    const Signed scale = 4 * coefficients_[2] * divisor_;
    const Signed shift =
        coefficients_[1] * coefficients_[1] - 4 * coefficients_[2] * coefficients_[0];
    const Signed sum = scale * total + shift * turns;
    if (sum < 0 || sum % (unit * unit) != 0) return 0;
    auto squares = static_cast<Wide>(sum / (unit * unit));
    if (squares >= factoring_limit || squares == 0) return largest;
    const auto member_below = [&](Wide root) {
      const Signed value = (static_cast<Signed>(root * root) * unit * unit - shift) / scale;
      return value < 0 ? 0 : largest_up_to(clamp_to_u64(static_cast<Wide>(value)));
    };

    if (turns == 2) {
      Pile best = 0;
      for (const auto& [x, y] : sums_of_two_squares(squares, steps)) {
        const Pile one = member_below(x);
        const Pile other = member_below(y);
        if (other == 0 || Wide{one} + other != total) continue;
        best = std::max(best, one <= limit ? one : other <= limit ? other : 0);
      }
      return best;
    }
    Wide stride = 1;
    for (; squares % (turns == 3 ? 4 : 8) == 0; squares /= 4) stride *= 2;
    if (turns == 3 && squares % 8 == 7) return 0;
    const Wide root = square_root(static_cast<Wide>((scale * largest + shift) / (unit * unit)));
    return member_below(root / stride * stride);
  }

  /// The residues repeat once k has grown by divisor * modulus.
  [[nodiscard]] Pile enough_for_residue(Pile /*total*/, Pile modulus,
                                        Count /*moves*/) const override {
    const Wide period = Wide{whole_.size()} * modulus;
    return period < size_ ? static_cast<Pile>(member(static_cast<Pile>(period) - 1)) : max_u64;
  }

 private:
  static constexpr Signed most_tried = 1'000'000;
  static constexpr Signed huge = Signed{1} << 124;

  /// p(k) for k >= 0. Coefficients are below 2^120, so a value past `huge` only grows.
  [[nodiscard]] Signed at(Signed k) const {
    Signed value = 0;
    for (auto part = coefficients_.rbegin(); part != coefficients_.rend(); ++part) {
      Signed product = 0;
      if (__builtin_mul_overflow(value, k, &product) || product > huge || product < -huge) {
        return value < 0 ? -huge : huge;
      }
      value = product + *part;
    }
    return value;
  }

  [[nodiscard]] bool is_whole_at(Signed k) const {
    const Signed residue = k % divisor_;
    Signed value = 0;
    for (auto part = coefficients_.rbegin(); part != coefficients_.rend(); ++part) {
      value = (value * residue + *part) % divisor_;
    }
    return value == 0;
  }

  [[nodiscard]] Pile take_at(Signed k) const {
    const Signed value = at(k);
    return value > 0 && value % divisor_ == 0 && value / divisor_ <= max_u64
               ? static_cast<Pile>(value / divisor_)
               : 0;
  }

  /// The first k at which no derivative is negative, so that p rises from there.
  [[nodiscard]] Signed find_rise() const {
    const auto rises_at = [&](Pile k) {
      std::vector<Fraction> shifted(coefficients_.begin(), coefficients_.end());
      shifted[0] = 0;
      for (std::size_t done = 0; done < degree(); ++done) {
        for (std::size_t index = degree(); index-- > std::max<std::size_t>(done, 1);) {
          shifted[index] = shifted[index] + shifted[index + 1] * k;
        }
      }
      return std::all_of(shifted.begin(), shifted.end(),
                         [](Fraction part) { return part.top() >= 0; });
    };
    if (rises_at(0)) return 0;
    Pile enough = 1;
    for (; !rises_at(enough); enough *= 2) {
      if (enough > most_tried / 4) {
        throw Formula::Fault{"grows only after 250000 terms; list its values in an @FILE"};
      }
    }
    return 1 + last_where(0, enough, [&](Pile k) { return !rises_at(k); });
  }

  [[nodiscard]] Signed argument(Pile index) const {
    if (whole_.size() == divisor_) return start_ + index;
    return start_ + Signed{index / whole_.size()} * divisor_ + whole_[index % whole_.size()];
  }

  [[nodiscard]] Wide member(Pile index) const {
    const auto value = static_cast<Wide>(at(argument(index)));
    return value > max_u64 ? value / divisor_ : static_cast<Pile>(value) / divisor_;
  }

  /// It gallops from where the leading term alone would put the answer.
  [[nodiscard]] Pile count_up_to(Pile limit) const {
    if (size_ == 0 || member(0) > limit) return 0;
    const double ratio = static_cast<double>(limit) * static_cast<double>(divisor_) /
                         static_cast<double>(coefficients_.back());
    const double root =
        degree() == 2 ? std::sqrt(ratio) : std::pow(ratio, 1 / static_cast<double>(degree()));
    const double guess = (root - static_cast<double>(start_)) * static_cast<double>(whole_.size()) /
                         static_cast<double>(divisor_);
    const auto fits = [&](Pile index) { return member(index) <= limit; };
    Pile low = std::min(static_cast<Pile>(std::clamp(guess, 0.0, 1.8e19)), size_ - 1);
    Pile high = size_ - 1;
    for (Pile gap = 1; !fits(low); gap = clamp_to_u64(Wide{gap} * 2)) {
      high = low - 1;
      low = subtract_to_zero(low, gap);
    }
    for (Pile gap = 1; gap <= high - low; gap = clamp_to_u64(Wide{gap} * 2)) {
      if (fits(low + gap)) {
        low += gap;
      } else {
        high = low + gap - 1;
      }
    }
    return 1 + last_where(low, high, fits);
  }

  std::vector<Signed> coefficients_;
  Pile divisor_;
  char letter_;
  std::string spelling_;
  std::string words_;
  Signed rises_from_;
  Signed start_;                      // The first k from rises_from_ on with p(k) > 0.
  std::vector<std::uint32_t> whole_;  // How far from start_ the whole values of one period lie.
  Pile size_ = 0;                     // How many members of the tail are below 2^64.
  Pile step_ = 1;
};

}  // namespace

SharedFamily polynomial_family(const Formula& formula, std::string spelling, std::string words) {
  return std::make_shared<Polynomial>(formula, std::move(spelling), std::move(words));
}

}  // namespace stones::detail
