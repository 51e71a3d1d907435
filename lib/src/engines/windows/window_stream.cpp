// Serves ranges anywhere in a game of powers, by windows that all threads compute. When they do not
// fit in memory it uses fewer threads, then smaller windows, and at last gives up.
// Cost: see Window. Source: the word-parallel subset sum (Pisinger 2003), segmented as sieves are.
#include <algorithm>
#include <bit>
#include <deque>
#include <memory>
#include <vector>

#include "engines/windows/window.hpp"
#include "pipeline.hpp"
#include "stones/errors.hpp"

namespace stones::detail {
namespace {

class WindowStream final : public Engine {
 public:
  WindowStream(const PowerGame& game, Workshop& shop)
      : game_(game), shop_(shop), budget_(shop.budget), threads_(shop.threads) {}

  std::optional<Steps> range_price(Pile first, Pile last) override;
  std::optional<Pile> visit_range(Pile first, Pile last, Meter& meter,
                                  const VisitBlock& visit) override;

 private:
  [[nodiscard]] std::size_t window_size(Pile first, Pile last) const;

  const PowerGame& game_;
  const Workshop& shop_;
  MemoryBudget& budget_;
  unsigned threads_;
  std::size_t max_size_ = tuning::largest_window;
  Pile shortest_range_ = game_.share_a_root ? tuning::shortest_window_range_with_shared_root
                                            : tuning::shortest_window_range;
  bool gave_up_ = false;
};

/// Windows need no set-up. Their price only ranks them: before any table still to be built where
/// they lead, and otherwise after every table that the credit pays for.
std::optional<Steps> WindowStream::range_price(Pile first, Pile last) {
  const std::vector<Team>& teams = game_.teams;
  const bool plays_are_short = std::any_of(
      teams.begin(), teams.end(), [&](const Team& team) { return team.is_whole_up_to(first); });
  if (gave_up_ || shop_.supplies.may_bind(first) || !plays_are_short ||
      last - first < shortest_range_ ||
      (teams.size() == 1 && teams[0].base() > tuning::digit_sums_lead_base)) {
    return std::nullopt;
  }
  const bool lead = first >= tuning::windows_lead_from &&
                    teams.size() <= tuning::windows_lead_teams &&
                    teams.back().base() <= tuning::windows_lead_base;
  return lead ? 1 : shop_.credit.load();
}

/// Windows are as small as the cache likes, and larger where each walk is long: by measurement,
/// they should double for every seven bits of the pile.
std::size_t WindowStream::window_size(Pile first, Pile last) const {
  const auto digits = static_cast<std::size_t>(std::bit_width(first));
  const std::size_t difficulty = digits + 4 * std::min<std::size_t>(game_.teams.size(), 4);
  const std::size_t liked = std::size_t{1}
                            << std::clamp<std::size_t>((difficulty + 109) / 7, 20, 24);
  const std::size_t affordable =
      std::bit_floor(budget_.available() / threads_ / tuning::window_bytes_per_pile);
  const std::size_t needed =
      std::bit_ceil(std::clamp<Pile>(last - first, tuning::smallest_wanted_window, liked));
  return std::max(std::min({needed, affordable, max_size_}), tuning::smallest_window);
}

std::optional<Pile> WindowStream::visit_range(Pile first, Pile last, Meter& meter,
                                              const VisitBlock& visit) {
  const std::size_t size = window_size(first, last);
  last = last_within(first, size * tuning::windows_at_once * threads_,
                     std::min(last, shop_.supplies.harmless_up_to));
  const std::size_t count = (last - first) / size + 1;
  const auto first_of = [&](const Task& task) { return first + task.index * size; };
  const auto size_of = [&](const Task& task) {
    return last_within(first_of(task), size, last) - first_of(task) + 1;
  };

  const CacheAllowance caches{&budget_, budget_.available() / 4 / threads_};
  std::vector<std::unique_ptr<Window>> windows(threads_);
  std::deque<WindowCells> results;
  while (results.size() < (threads_ == 1 ? 1 : 2 * std::size_t{threads_})) {
    results.emplace_back(&budget_);
  }

  struct OutOfMemory {};
  const auto compute = [&](const Task& task) {
    const bool fits = fits_in_memory([&] {
      std::unique_ptr<Window>& window = windows[task.worker];
      if (!window) window = std::make_unique<Window>(game_, size, caches);
      Meter own_meter = meter.fork(task.abandoned);
      window->solve(first_of(task), size_of(task), results[task.slot], own_meter,
                    std::max<unsigned>(threads_ / static_cast<unsigned>(count), 1));
    });
    if (!fits) throw OutOfMemory{};
  };
  std::optional<Pile> done;
  const auto deliver = [&](const Task& task) {
    const Block block = results[task.slot].block(first_of(task), size_of(task));
    visit(block);
    done = block.last();
  };

  try {
    run_pipeline({count, threads_, results.size()}, compute, deliver);
  } catch (const Window::TooManyStates&) {
    gave_up_ = true;
  } catch (const OutOfMemory&) {
    gave_up_ = threads_ == 1 && size == tuning::smallest_window;
    max_size_ = threads_ == 1 ? size / 4 : size;
    threads_ = std::max(threads_ / 2, 1U);
  }
  return done;
}

}  // namespace

std::unique_ptr<Engine> make_windows(Workshop& shop) {
  return shop.powers ? std::make_unique<WindowStream>(*shop.powers, shop) : nullptr;
}

}  // namespace stones::detail
