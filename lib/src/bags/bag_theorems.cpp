// BagAnswerer: what holds for all piles, and so lets a hunt end.
#include "bags/bag_answerer.hpp"

namespace stones::detail {

/// An unlimited take can be added to any play of a pile that is too large for the lengths before
/// the last gap.
std::pair<Wide, Wide> BagAnswerer::closing_run() const {
  if (longest_length() < max_u64) return {};
  const Count moves =
      question.lengths.size() > 1 ? question.lengths[question.lengths.size() - 2].most : 0;
  return {listed_.least_unlimited_take(), Wide{largest_take_} * moves};
}

LastPile BagAnswerer::last_possible(Count answer, Meter& meter) {
  if (listed_.rises().by_family) return {0, true};
  const bool is_endless = listed_.rises() && longest_length() == max_u64;
  if (is_endless && answer == max_u64) return {0, true};
  listed_.list_up_to(boundless, 0, meter);
  std::vector<Item> items = listed_.items(has_costs_ ? Weights{1, 0} : Weights{0, 1});
  // No take is made so often that it alone passes the answer.
  for (Item& item : items) {
    if (item.weight > 0 && answer < max_u64) {
      item.supply = std::min(item.supply, answer / static_cast<Count>(item.weight));
    }
  }
  const Signed bound =
      std::min(capacity(items, 1), bounded_product(listed_.largest(), longest_length()));
  if (bound > max_u64 || answer < max_u64 || has_costs_ || !has_lengths_) {
    return {static_cast<Wide>(bound)};
  }
  return {nearest_possible(0, static_cast<Pile>(bound), true, meter).value_or(0)};
}

std::optional<LastPile> BagAnswerer::last_impossible(Steps allowance, Meter& meter) {
  bool has_gaps = false;
  fits_in_memory([&] {
    has_gaps = meter.result_within(allowance, [&] { return has_gaps_for_ever(meter); }) == true;
  });
  return has_gaps ? std::optional(LastPile{0, true}) : std::nullopt;
}

/// Far enough up, the unlimited takes make every multiple of their common divisor. So there are
/// gaps for ever just if the other takes miss some residue modulo that.
bool BagAnswerer::has_gaps_for_ever(Meter& meter) {
  if (listed_.rises().by_family) return false;
  if (!listed_.rises() || longest_length() < max_u64) return true;
  listed_.list_up_to(boundless, 0, meter);
  std::vector<Item> items = listed_.items({0, 0});
  Signed divisor = 0;
  std::erase_if(items, [&](const Item& item) {
    return item.supply == unlimited && (divisor = common_divisor(divisor, item.take)) > 0;
  });
  items.insert(items.end(), {{divisor, 0}, {-divisor, 0}});
  std::sort(items.begin(), items.end(), [](auto& a, auto& b) { return a.take > b.take; });
  bool has_gap = false;
  Lightest(std::move(items), {}, tools_)
      .find_each(0, divisor - 1, meter, [&](Signed, std::span<const Signed> weights) {
        return !(has_gap = std::count(weights.begin(), weights.end(), no_bag) > 0);
      });
  return has_gap;
}

}  // namespace stones::detail
