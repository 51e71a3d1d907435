// Serves ranges anywhere in a game of powers, by windows that all threads compute. When they do not
// fit in memory it uses fewer threads, then smaller windows, and at last gives up.
// Cost: see Window. Source: the word-parallel subset sum (Pisinger 2003), segmented as sieves are.
#include <algorithm>
#include <bit>
#include <deque>
#include <memory>
#include <vector>

#include "engines/windows/window.hpp"

namespace stones::detail {
namespace {

/// By measurement: one thread's rate in windows for so few and so small bases, and for others.
constexpr std::size_t few_window_teams = 3;
constexpr Pile small_window_base = 12;
constexpr double window_steps_per_pile = 0.3;
constexpr double slow_window_steps_per_pile = 4;

/// Measured: the cost of starting the smallest windows, which matters where a table is the rival.
constexpr double steps_to_start_windows = 5e5;

/// With one base above this, the digit sum of each pile is cheaper than a window.
constexpr Pile largest_window_base = 256;

/// A window costs at least as much as so many searches. Where bases share a root, it meets each
/// total in very many ways, which a search stops at the first of.
constexpr double searches_per_window = 8;
constexpr double searches_per_window_with_shared_root = 256;

/// A window shrinks to the smallest only for want of memory; below the next, its walk is most of
/// the work. The largest has left the caches.
constexpr std::size_t smallest_window = 1 << 12;
constexpr std::size_t smallest_wanted_window = 1 << 18;
constexpr std::size_t largest_window = 1 << 24;

class WindowStream final : public RangeEngine {
 public:
  WindowStream(GameContext& context, Window::Walk walk)
      : game_(*context.powers), context_(context), walk_(walk), threads_(context.threads) {}

  std::optional<RangePrice> range_price(const Stretch& stretch) override;
  void run(const Stretch& stretch, Delegate& delegate, Meter& meter,
           const Deliver& deliver) override;

 private:
  enum class Result { solved, unsuited, out_of_memory };

  [[nodiscard]] std::size_t window_size(Pile first, Pile last) const;

  const PowerGame& game_;
  const GameContext& context_;
  Window::Walk walk_;
  unsigned threads_;
  std::size_t max_size_ = largest_window;
  bool gave_up_ = false;
};

std::optional<RangeEngine::RangePrice> WindowStream::range_price(const Stretch& stretch) {
  const std::vector<Team>& teams = game_.teams;
  const bool plays_are_short = std::any_of(teams.begin(), teams.end(), [&](const Team& team) {
    return team.is_whole_up_to(stretch.first);
  });
  // The digit walk is several times as quick on a long walk, but a short one cannot repay it.
  const bool is_long_walk = stretch.first >= digit_window_from && !game_.is_chain;
  if (gave_up_ || context_.supplies.may_bind(stretch.first) || !plays_are_short ||
      (walk_ == Window::Walk::by_digits && !is_long_walk)) {
    return std::nullopt;
  }
  const double slowness = walk_ == Window::Walk::plain && is_long_walk ? 10 : 1;
  const double searches =
      game_.share_a_root ? searches_per_window_with_shared_root : searches_per_window;
  const bool has_few_states =
      teams.size() <= few_window_teams && teams.back().base() <= small_window_base;
  const double per_pile = teams.size() == 1 && teams[0].base() > largest_window_base
                              ? 2.0 * steps_per_search
                          : has_few_states ? window_steps_per_pile
                                           : slow_window_steps_per_pile;
  const double least = stretch.first < largest_window ? steps_to_start_windows : 0;
  return RangePrice{std::max(searches * steps_per_search, least) * slowness, per_pile * slowness};
}

/// Windows are as small as the cache likes, and larger where each walk is long: by measurement,
/// they should double for every seven bits of the pile.
std::size_t WindowStream::window_size(Pile first, Pile last) const {
  // What a thread's window usually needs for each pile; more is caught when it is asked for.
  constexpr std::size_t window_bytes_per_pile = 8;
  const auto digits = static_cast<std::size_t>(std::bit_width(first));
  const std::size_t difficulty = digits + 4 * std::min<std::size_t>(game_.teams.size(), 4);
  const std::size_t liked = std::size_t{1}
                            << std::clamp<std::size_t>((difficulty + 112) / 7, 21, 24);
  const std::size_t affordable =
      std::bit_floor(context_.budget.available() / threads_ / window_bytes_per_pile);
  const std::size_t needed =
      std::bit_ceil(std::clamp<Pile>(last - first, smallest_wanted_window, liked));
  return std::max(std::min({needed, affordable, max_size_}), smallest_window);
}

void WindowStream::run(const Stretch& stretch, Delegate& delegate, Meter& meter,
                       const Deliver& deliver) {
  const PowerGame game =
      PowerGame::recognise(context_.game.starting_with(stretch.mover)).value_or(game_);
  const Pile last = std::min(stretch.last, context_.supplies.harmless_up_to);
  const std::size_t size = window_size(stretch.first, last);
  const std::size_t count = (last - stretch.first) / size + 1;
  const auto stretch_of = [&](const Task& task) {
    const Pile first = stretch.first + task.index * size;
    return Stretch{first, last_within(first, size, last), stretch.need};
  };

  MemoryBudget& budget = context_.budget;
  const CacheAllowance caches{&budget, budget.available() / 4 / threads_};
  std::vector<std::unique_ptr<Window>> windows(threads_);
  std::vector<Result> results(threads_ == 1 ? 1 : 2 * std::size_t{threads_});
  std::deque<Digest> digests;
  while (digests.size() < results.size()) digests.emplace_back(&budget);

  const auto compute = [&](const Task& task, Meter& own) {
    results[task.slot] = Result::out_of_memory;
    fits_in_memory([&] {
      const auto search = [&, worker = task.worker](Pile pile, Count min_moves, Meter& running) {
        return delegate.search({pile, stretch.mover}, min_moves, worker, running);
      };
      std::unique_ptr<Window>& window = windows[task.worker];
      if (!window) window = std::make_unique<Window>(game, walk_, size, caches, search);
      const auto threads = static_cast<unsigned>(std::max<std::size_t>(threads_ / count, 1));
      const bool solved = window->solve(stretch_of(task), digests[task.slot], own, threads);
      results[task.slot] = solved ? Result::solved : Result::unsuited;
    });
  };
  Result result = Result::solved;
  run_tasks({count, threads_, results.size()}, meter, compute, [&](const Task& task) {
    const Stretch done = stretch_of(task);
    result = results[task.slot];
    return result == Result::solved && deliver(digests[task.slot].report(done.first, done.last));
  });
  gave_up_ = result == Result::unsuited;
  if (result == Result::out_of_memory) {
    gave_up_ = threads_ == 1 && size == smallest_window;
    max_size_ = threads_ == 1 ? size / 4 : size;
    threads_ = std::max(threads_ / 2, 1U);
  }
}

}  // namespace

std::unique_ptr<Engine> make_windows(GameContext& context) {
  return context.powers ? std::make_unique<WindowStream>(context, Window::Walk::plain) : nullptr;
}

std::unique_ptr<Engine> make_digit_windows(GameContext& context) {
  const bool suits = context.powers && context.powers->teams.back().base() <= largest_digit_base;
  return suits ? std::make_unique<WindowStream>(context, Window::Walk::by_digits) : nullptr;
}

}  // namespace stones::detail
