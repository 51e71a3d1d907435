#include "engines/ranges/layer_store.hpp"

#include <algorithm>
#include <cassert>

#include "engines/ranges/pending_piles.hpp"

namespace stones::detail {
namespace {

/// Calls use(takes) with the takes from `low` to `high`, a few at a time, while it returns true.
/// Those up to `middle` come first, falling, and then the others, rising.
template <class Use>
void for_takes_around(const TakeSource& source, Pile low, Pile middle, Pile high,
                      std::pmr::vector<Pile>& buffer, const Use& use) {
  std::size_t batch = 8;
  const auto use_all = [&](std::span<const Pile> takes, bool falling) {
    while (!takes.empty()) {
      const std::size_t size = std::min(batch, takes.size());
      if (!use(falling ? takes.last(size) : takes.first(size))) return false;
      takes = falling ? takes.first(takes.size() - size) : takes.subspan(size);
      batch = std::min(2 * batch, ClearShifted::most_starts);
    }
    return true;
  };
  middle = std::max(middle, subtract_to_zero(low, 1));
  Pile width = source.is_listed() ? max_u64 : 1 << 12;
  const auto widen = [&] { width = std::max(width, std::min(2 * width, layer_block)); };
  for (Pile end = middle + 1; end > low; end -= std::min(width, end - low), widen()) {
    if (!use_all(source.list(end - std::min(width, end - low), end - 1, buffer), true)) return;
  }
  for (Pile done = middle; done < high; done = last_within(done + 1, width, high), widen()) {
    if (!use_all(source.list(done + 1, last_within(done + 1, width, high), buffer), false)) return;
  }
}

/// Where each of the takes leaves the pile `first`.
std::vector<std::int64_t> starts_of(Pile first, std::span<const Pile> takes) {
  std::vector<std::int64_t> starts;
  for (const Pile take : takes) starts.push_back(static_cast<std::int64_t>(first - take));
  return starts;
}

}  // namespace

LayerStore::LayerStore(const GameContext& context, std::size_t mover, Pile horizon)
    : context_(context), mover_(mover) {
  const auto takes_of = [&](std::size_t player) {
    return estimate_count(context.game.moves(player % context.game.players()),
                          std::min(horizon, largest_layer));
  };
  is_swapped_ = takes_of(mover + 1) > takes_of(mover);
}

void LayerStore::prepare(Pile last, Meter& meter) {
  if (last <= limit_) return;
  const Game& game = context_.game;
  limit_ = 0;
  const Pile limit = 2 * last + layer_block;
  sources_.clear();
  for (std::size_t team = 0; team < context_.teams.count; ++team) {
    sources_.emplace_back(game.moves(context_.teams.first_player[team]), limit, &context_.budget,
                          meter);
  }
  const auto residues_of_layers = [&](bool with_small_primes) {
    std::vector<ResidueSet> of_team;
    for (const TakeSource& source : sources_) of_team.push_back(source.residues(with_small_primes));
    std::vector<ResidueSet> of_layer(1);
    of_layer[0].add(0);
    for (Count layer = 1; layer <= most_layers; ++layer) {
      const auto team = static_cast<std::size_t>(&takes_for(layer) - sources_.data());
      of_layer.push_back(of_layer.back() + of_team[team]);
    }
    return of_layer;
  };
  usual_residues_ = residues_of_layers(false);
  residues_ = teams_with_primes() > 0 ? residues_of_layers(true) : usual_residues_;
  for (Count layer = 1; layer <= most_layers; ++layer) {
    least_[layer] = clamp_to_u64(Wide{least_[layer - 1]} + takes_for(layer).smallest());
    most_[layer] = clamp_to_u64(Wide{most_[layer - 1]} + takes_for(layer).largest());
  }
  limit_ = limit;
}

LayerStore::Doubt LayerStore::clear_reached(Count layer, Pile first, Pile last, BlockBits& open,
                                            Scratch& scratch, Meter& meter) const {
  assert(layer >= 1 && layer <= most_layers && last <= limit_);
  scratch.doubtful.clear();
  meter.tick(open.size());
  if (layer == 1) {
    clear_takes(takes_for(is_swapped_ ? 2 : 1), first, last, std::array<Pile, 1>{}, open, scratch);
    return Doubt::none;
  }
  if (least_[layer] > last || most_[layer] < first) return Doubt::none;
  if (size_of(layer) > last) {
    clear_shifted(open, bytes_of(stored_[layer - 1].words()),
                  std::array{static_cast<std::int64_t>(first)});
    return Doubt::none;
  }
  if (clear_by_pairs(layer, first, last, open, scratch, meter)) return Doubt::none;

  const bool is_rest_usual = clear_by_small_primes(layer, first, last, open, scratch);
  BlockBits& pending = scratch.pending = open;
  (is_rest_usual ? usual_residues_ : residues_)[layer].keep_in(pending, first);
  clear_bits(pending, 0, subtract_to_zero(least_[layer], first));
  clear_bits(pending, std::min(most_[layer], last) + 1 - first, last + 1 - first);
  for (std::size_t at = 0; at < open.size(); ++at) open[at] ^= pending[at];
  const Doubt doubt = clear_by_shifts(layer, first, last, scratch, meter);
  for (std::size_t at = 0; at < open.size(); ++at) open[at] |= pending[at];
  return doubt;
}

/// The sums that have a small prime are few, but spoil the residues of a layer. Clears all of them
/// and returns true, or else does nothing.
bool LayerStore::clear_by_small_primes(Count layer, Pile first, Pile last, BlockBits& open,
                                       Scratch& scratch) const {
  if (layer == 2) {
    for (Count side = 1; side <= 2; ++side) {
      const std::span<const Pile> primes = takes_for(side).small_primes();
      if (!primes.empty()) clear_takes(takes_for(3 - side), first, last, primes, open, scratch);
    }
    return true;
  }
  // A team may make its takes in any order. So if only the team of the last move has primes, a play
  // with a small one may as well end with it.
  if (takes_for(layer).small_primes().empty() || teams_with_primes() > 1 ||
      size_of(layer - 1) <= last) {
    return false;
  }
  clear_shifted(open, bytes_of(stored_[layer - 2].words()),
                starts_of(first, takes_for(layer).small_primes()));
  return true;
}

/// Clears the piles that are a take plus one of the `shifts`, which are below 8.
void LayerStore::clear_takes(const TakeSource& takes, Pile first, Pile last,
                             std::span<const Pile> shifts, BlockBits& open,
                             Scratch& scratch) const {
  const bool is_stored = &takes == &takes_for(1) && size_of(1) > last;
  const Pile origin = is_stored ? 0 : subtract_to_zero(first, 8);
  if (!is_stored) {
    scratch.marks.assign(1 + open.size() + overread_bytes / 8, 0);
    takes.mark(origin, last - origin + 1, scratch.marks.data() + 1);
  }
  clear_shifted(open, bytes_of(is_stored ? stored_[0].words() : scratch.marks.data() + 1),
                starts_of(first - origin, shifts));
}

/// Where the layer before is so sparse that most of a shift would be zeros, it marks each sum by
/// itself. Returns false if it is not, or if the two are not at hand as lists.
bool LayerStore::clear_by_pairs(Count layer, Pile first, Pile last, BlockBits& open,
                                Scratch& scratch, Meter& meter) const {
  // A layer whose density is d fills after about this / d shifts. Marking one sum costs as much as
  // so many shifts of one pile.
  constexpr double shifts_to_fill = 8;
  constexpr double shifts_per_mark = 400;
  const TakeSource& takes = takes_for(layer);
  const bool has_list = layer == 2
                            ? takes_for(1).is_listed()
                            : size_of(layer - 1) > last && !stored_[layer - 2].members.empty();
  if (!has_list || !takes.is_listed()) return false;
  std::span<const Pile> before = layer == 2 ? takes_for(1).listed() : stored_[layer - 2].members;
  before = {before.begin(), std::upper_bound(before.begin(), before.end(), last)};
  const std::span<const Pile> added = takes.list(1, last, scratch.takes);
  const double density = static_cast<double>(before.size()) / (static_cast<double>(last) + 1);
  const double marks_per_pile = density * static_cast<double>(added.size());
  const double shifts = std::min(static_cast<double>(added.size()), shifts_to_fill / density);
  if (marks_per_pile > 1 && marks_per_pile * shifts_per_mark > shifts) return false;

  // Two moves from one set need each pair only once.
  const bool is_symmetric = layer == 2 && &takes == &takes_for(1);
  scratch.marks.assign(open.size(), 0);
  std::uint64_t* const marks = scratch.marks.data();
  std::size_t start = before.size();
  for (const Pile take : added) {
    const Pile low = std::max(subtract_to_zero(first, take), is_symmetric ? take : 0);
    if (low > last - take) break;
    start = last_where_near(start, 0, before.size(), [&](std::size_t count) {
      return count == 0 || before[count - 1] < low;
    });
    std::size_t at = start;
    for (; at < before.size() && before[at] <= last - take; ++at) {
      set_bit(marks, before[at] + take - first);
    }
    meter.tick((at - start) / 2 + 3);
  }
  for (std::size_t at = 0; at < open.size(); ++at) open[at] &= ~marks[at];
  return true;
}

/// Clears from scratch.pending what the stored layer before reaches with one more take.
LayerStore::Doubt LayerStore::clear_by_shifts(Count layer, Pile first, Pile last, Scratch& scratch,
                                              Meter& meter) const {
  // If a batch of shifts clears fewer than one in so many open piles, a block would cost too much.
  constexpr std::size_t stalled_shifts_share = 128;
  PendingPiles pending(scratch.pending, scratch.doubtful);
  const TakeSource& source = takes_for(layer);
  const Pile size = size_of(layer - 1);
  const Pile least_rest = least_[layer - 1];
  // A smaller take would leave every pile of the block beyond the size. The zeros around the layer
  // keep each read within its buffer.
  const Pile lowest_take = std::max(subtract_to_zero(first + 1, size), source.smallest());
  const Pile highest_take = std::min(last - least_rest, source.largest());
  // If even the largest does so for some piles, to try them all would be in vain.
  if (!pending.are_few() && size + source.largest() <= std::min(last, most_[layer])) {
    return Doubt::many;
  }

  // Returns whether more takes are of use.
  const auto use = [&](std::span<const Pile> takes) {
    assert(takes.front() >= lowest_take && takes.back() <= last);
    // No falling take is too large for every pending pile. After a rising one, all the others are.
    if (takes.front() + least_rest > first + pending.top()) return false;
    std::array<std::int64_t, ClearShifted::most_starts> starts;
    std::transform(takes.begin(), takes.end(), starts.begin(),
                   [&](Pile take) { return static_cast<std::int64_t>(first - take); });
    const std::size_t before = pending.size();
    pending.drop_reached(bytes_of(stored_[layer - 2].words()),
                         layer == 2 && takes_for(1).is_of_primes(), {starts.data(), takes.size()},
                         meter);
    // Where shifts have all but stalled, a larger layer is the better hope.
    const bool has_stalled = size <= last && !pending.are_few() && takes.size() == starts.size() &&
                             before - pending.size() < before / stalled_shifts_share;
    return pending.size() > 0 && !has_stalled;
  };
  if (pending.size() > 0 && size > 0) {
    // The usual first take is the one that leaves the block the smallest rests.
    const Pile middle = std::min(std::max(first, least_[layer]) - least_rest, highest_take);
    for_takes_around(source, lowest_take,
                     has_near_rests(layer - 1, first, last, scratch.pending.size()) ? 0 : middle,
                     highest_take, scratch.takes, use);
  }

  pending.finish();
  if (size > last) scratch.doubtful.clear();  // Every take has been tried on every rest.
  if (size > last || pending.size() == 0) return Doubt::none;
  return pending.are_few() ? Doubt::few : Doubt::many;
}

/// Whether the layer is stored within the block, and about as dense there as elsewhere. Small takes
/// then come first, since their rests stay in the cache from one shift to the next.
bool LayerStore::has_near_rests(Count layer, Pile first, Pile last, std::size_t words) const {
  const Layer& stored = stored_[layer - 1];
  return stored.size > last && most_[layer] >= last &&
         2 * count_bits({stored.words() + first / 64, words}) >=
             stored.count / (stored.size / 64 / words);
}

bool LayerStore::grow(Count layer, Pile size, Steps most_per_pile, Meter& meter) {
  if (size <= size_of(layer)) return true;
  if (layer > 1 && !grow(layer - 1, size, most_per_pile, meter)) return false;
  prepare(size, meter);
  if (stored_.size() < layer) stored_.emplace_back(context_.budget);
  Layer& grown = stored_[layer - 1];
  constexpr std::size_t block_bytes = layer_block / 8;
  // If the work is stopped, zeros or true totals follow the size, and either is safe to read.
  grown.buffer.reserve((size / 8 + 2 * block_bytes + overread_bytes) / 8);
  grown.buffer.resize(grown.buffer.capacity());

  const Pile start = grown.size;
  const unsigned threads = context_.threads;
  std::deque<Scratch> scratch;
  while (scratch.size() < threads) scratch.emplace_back(&context_.budget);
  std::vector<char> is_done(2 * std::size_t{threads});
  const auto words_of = [&](const Task& task) {
    return std::span(grown.words() + start / 64 + task.index * block_bytes / 8, block_bytes / 8);
  };
  const auto compute = [&](const Task& task, Meter& own) {
    const Pile first = start + task.index * layer_block;
    const std::span words = words_of(task);
    const bool ended = own.within(layer_block * most_per_pile, [&] {
      if (layer == 1) return takes_for(1).mark(first, layer_block, words.data());
      BlockBits open(words.size(), max_u64, &context_.budget);
      clear_reached(layer, first, first + layer_block - 1, open, scratch[task.worker], own);
      std::transform(open.begin(), open.end(), words.begin(), std::bit_not{});
    });
    is_done[task.slot] = ended ? 1 : 0;
  };
  Count count = grown.count;
  const bool is_whole = run_tasks({(size - start) / layer_block, threads, is_done.size()}, meter,
                                  compute, [&](const Task& task) {
                                    count += count_bits(words_of(task));
                                    return is_done[task.slot] != 0;
                                  });
  if (!is_whole) return false;

  // A list of so few is no larger than the bitset.
  std::pmr::vector<Pile> members(&context_.budget);
  if (layer > 1 && count <= size / 64) {
    members.reserve(count);
    for_each_bit({grown.words(), size / 64}, [&](std::size_t total) { members.push_back(total); });
  }
  grown.members.swap(members);
  grown.count = count;
  grown.size = size;
  return true;
}

}  // namespace stones::detail
