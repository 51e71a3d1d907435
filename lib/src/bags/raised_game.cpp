#include "bags/raised_game.hpp"

namespace stones::detail {

RaisedGame::RaisedGame(std::span<const Item> items)
    : raising_(raising_for(items)), game_([&] {
        std::vector<TakeRun> listed;
        for (const Item& item : items) {
          const Signed take = pile_for(item.take, 1).value_or(0);
          if (take <= max_u64) listed.push_back({static_cast<Pile>(take), item.supply});
        }
        Terms terms;
        terms.add(std::move(listed));
        return std::vector{Terms::make_set(std::move(terms))};
      }()) {}

std::optional<Signed> RaisedGame::Raising::of(Signed total, Signed moves) const {
  const Signed scaled = bounded_product(total, factor);
  const Signed shifted = bounded_product(shift, moves);
  if (std::max(size_of(scaled), size_of(shifted)) == boundless) return boundless;
  return (scaled + shifted) % unit == 0 ? std::optional((scaled + shifted) / unit) : std::nullopt;
}

/// Any raising is right. The takes of a formula such as 3^k-7 become plain powers, which have the
/// quickest engines. Others become as small as they can, and so does the pile.
RaisedGame::Raising RaisedGame::raising_for(std::span<const Item> items) {
  if (items.back().take > 0) return {};
  // A mirrored game has its plays in another order, so it must gain much.
  const int sign = -items.back().take / 1024 > items.front().take ? -1 : 1;
  std::vector<Signed> rising;
  for (const Item& item : items) rising.push_back(sign * item.take);
  if (sign > 0) std::reverse(rising.begin(), rising.end());
  const Signed least = rising[0];
  const Signed gap = rising.size() < 3 ? 0 : rising[1] - least;
  if (const Signed base = gap == 0 ? 0 : (rising[2] - least) / gap - 1;
      base >= 2 && base >> 32 == 0) {
    const Raising powers{sign * (base - 1), gap - least * (base - 1), gap};
    Signed power = 1;
    const auto is_next = [&](Signed take) {
      return powers.of(sign * take, 1) == std::exchange(power, bounded_product(power, base));
    };
    if (std::find_if_not(rising.begin(), rising.end(), is_next) == rising.end()) return powers;
  }
  Signed step = 0;
  for (const Signed take : rising) step = common_divisor(step, take - least);
  step = std::max<Signed>(step, 1);
  return {sign, step - least, step};
}

}  // namespace stones::detail
