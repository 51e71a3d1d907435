#include "window/window_stream.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <memory>
#include <vector>

#include "stones/errors.hpp"
#include "support/pipeline.hpp"
#include "window/window.hpp"

namespace stones::detail {
namespace {

constexpr Pile shortest_range = 8;
constexpr std::size_t smallest_window = 1 << 12;
constexpr std::size_t bytes_per_pile = 8;  // What a thread usually needs; more is caught below.

}  // namespace

bool WindowStream::serves(Pile first, Pile last) const {
  const bool digit_sums_are_cheaper = game_.teams.size() == 1 && game_.teams[0].base() > 256;
  return last - first >= shortest_range && plays_are_short(first) && !digit_sums_are_cheaper;
}

bool WindowStream::beats_table(Pile first) const {
  return first >= 1 << 18 && game_.teams.size() <= 3 && game_.teams.back().base() <= 12 &&
         plays_are_short(first);
}

bool WindowStream::plays_are_short(Pile first) const {
  return !gave_up_ && std::any_of(game_.teams.begin(), game_.teams.end(),
                                  [&](const Team& team) { return team.is_whole_up_to(first); });
}

/// Windows are as small as the cache likes, and larger where each walk is long: by measurement,
/// they should double for every seven bits of the pile.
std::size_t WindowStream::window_size(Pile first, Pile last) const {
  const auto digits = static_cast<std::size_t>(std::bit_width(first));
  const std::size_t difficulty = digits + 4 * std::min<std::size_t>(game_.teams.size(), 4);
  const std::size_t liked = std::size_t{1}
                            << std::clamp<std::size_t>((difficulty + 109) / 7, 20, 24);
  const std::size_t affordable = std::bit_floor(budget_.available() / threads_ / bytes_per_pile);
  const std::size_t needed = std::bit_ceil(std::clamp<Pile>(last - first, 1 << 18, liked));
  return std::max(std::min({needed, affordable, max_size_}), smallest_window);
}

std::optional<Pile> WindowStream::visit_from(Pile first, Pile last, Watch& watch,
                                             const std::function<void(const Block&)>& visit) {
  const std::size_t size = window_size(first, last);
  last = last_within(first, size * 256 * threads_, last);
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
    try {
      std::unique_ptr<Window>& window = windows[task.worker];
      if (!window) window = std::make_unique<Window>(game_, size, caches);
      Watch own_watch = watch.fork(task.abandoned);
      window->solve(first_of(task), size_of(task), results[task.slot], own_watch);
    } catch (const LimitError& error) {
      if (error.cause() == LimitError::Cause::memory) throw OutOfMemory{};
      throw;
    }
  };
  std::optional<Pile> done;
  const auto deliver = [&](const Task& task) {
    const Block block = results[task.slot].block(first_of(task), size_of(task));
    visit(block);
    done = block.last();
  };

  try {
    run_pipeline({(last - first) / size + 1, threads_, results.size()}, compute, deliver);
  } catch (const Window::TooManyStates&) {
    gave_up_ = true;
  } catch (const OutOfMemory&) {
    gave_up_ = threads_ == 1 && size == smallest_window;
    max_size_ = threads_ == 1 ? size / 4 : size;
    threads_ = std::max(threads_ / 2, 1U);
  }
  return done;
}

}  // namespace stones::detail
