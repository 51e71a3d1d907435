// Serves what the textbook table and the knapsack cannot, for the piles that fit in memory: given
// lengths, and several players who have supplies. For each length it keeps
// a bitset of the totals that exactly so many moves reach, and adds lengths as they are asked for.
// Cost of a length k: piles * takes / 64, and with supplies k times that.
// Source: the word-parallel subset sum (Pisinger 2003), with a row for each length.
#include <algorithm>
#include <deque>

#include "engines/table/grown_table.hpp"
#include "runtime/block_cells.hpp"

namespace stones::detail {
namespace {

class LengthTable final : public GrownTable, public RangeEngine {
 public:
  explicit LengthTable(GameContext& context)
      : GrownTable(context, context.budget.limit() / 8),
        supplied_(context.supplies.may_bind(max_u64)) {}

  std::optional<Steps> price(const Request& request) override {
    if (!serves(request)) return std::nullopt;
    if (request.pile < size() && !look_up(request).is_undecided()) return 0;
    return price_of_more(request);
  }

  Outcome answer(const Request& request, Steps /*allowance*/, Meter& meter) override {
    lengths_ = lengths_for(request);
    if (request.pile >= size()) rebuild(request.pile, request.pile, meter);
    if (request.pile >= size()) return Outcome::undecided();
    meter.tick(by_mover_[request.mover].totals.size() / 2 * (1 + request.slack / 256));
    if (look_up(request).is_undecided()) add_lengths(request.mover, meter);
    return look_up(request);
  }

  std::optional<RangePrice> range_price(const Stretch& stretch) override {
    constexpr double steps_to_read = 0.3;
    const Request request = request_for(stretch);
    if (!serves(request) || (supplied_ && stretch.mover != 0)) return std::nullopt;
    if (knows_start_of(stretch)) return RangePrice{0, steps_to_read};
    const std::optional<Steps> price = price_of_more(request);
    if (!price) return std::nullopt;
    const auto set_up = static_cast<double>(*price);
    return RangePrice{set_up, steps_to_read + set_up / static_cast<double>(stretch.first + 1000)};
  }

  void run(const Stretch& stretch, Delegate& /*delegate*/, Meter& meter,
           const Deliver& deliver) override {
    if (!knows_start_of(stretch)) {
      lengths_ = lengths_for(request_for(stretch));
      const Pile affordable = context().budget.limit() / 4 / (lengths_ + 1) * 8;
      if (stretch.first >= size()) {
        rebuild(stretch.first, std::min(stretch.horizon, affordable), meter);
      }
      if (stretch.first < size()) add_lengths(stretch.mover, meter);
    }
    std::vector<std::uint32_t> cells;
    for (Pile first = stretch.first; first < size() && first <= stretch.last;
         first += cells.size()) {
      const Pile last = last_within(first, 1 << 15, std::min(stretch.last, size() - 1));
      const Layers& layers = by_mover_[stretch.mover];
      read(layers, first, last, cells);
      meter.tick(cells.size() / 4 + layers.totals.size() * (cells.size() / 256 + 1));
      if (cells.empty()) return;
      const Block block = BlockCells::wrap(first, cells.data(), cells.size());
      if (!deliver({block.last(), block})) return;
    }
  }

 private:
  using Bits = std::pmr::vector<std::uint64_t>;
  using Pieces = std::pmr::vector<TakeRun>;

  struct Layers {
    std::deque<Bits> totals;  // By the length, from 0. That of a skipped length has no words.
    Pile unsettled_from = 0;  // No longer play has a smaller total.
  };

  /// With supplies, each length of several players starts afresh. So if the question has only one,
  /// no other is made.
  [[nodiscard]] bool skips_lengths() const {
    const auto& lengths = context().question.lengths;
    return supplied_ && context().game.players() > 1 && lengths[0].least == lengths.back().most;
  }

  [[nodiscard]] bool serves(const Request& request) const {
    const bool has_better_table = request.aim != Aim::least_length &&
                                  (context().game.players() == 1 || !request.respects_supplies);
    const bool supplies_agree = request.respects_supplies
                                    ? request.stocks == nullptr && request.mover == 0
                                    : !context().supplies.may_bind(request.pile);
    const bool has_lengths = !skips_lengths() || (request.min_moves == request.max_moves &&
                                                  context().next_length(0) == request.min_moves);
    return !has_better_table && has_lengths && supplies_agree &&
           request.slack <= widest_grown_slack && fits_;
  }

  std::optional<Steps> price_of_more(const Request& request) {
    lengths_ = lengths_for(request);
    const double bytes =
        static_cast<double>(lengths_) * (static_cast<double>(request.pile) / 8 + 64);
    if (bytes > static_cast<double>(context().budget.limit()) / 4) return std::nullopt;
    return price_of_growing(request.pile);
  }

  void add_lengths(std::size_t mover, Meter& meter) {
    fits_ = fits_in_memory([&] { add_layers(by_mover_[mover], mover, lengths_, meter); });
    if (!fits_) clear();
  }

  /// What it takes to answer the first pile of the stretch.
  [[nodiscard]] Request request_for(const Stretch& stretch) const {
    Request request = context().request_for(stretch.first, stretch.mover);
    request.min_moves = context().question.lengths[0].least;
    request.max_moves = context().question.lengths.back().most;
    return request;
  }

  [[nodiscard]] bool knows_start_of(const Stretch& stretch) const {
    std::vector<std::uint32_t> cells;
    if (stretch.first < size()) read(by_mover_[stretch.mover], stretch.first, stretch.first, cells);
    return !cells.empty();
  }

  /// The answers from `first` on, as far as its lengths settle them, and at most up to `last`.
  void read(const Layers& layers, Pile first, Pile last, std::vector<std::uint32_t>& cells) const {
    const bool wants_most = context().aim == Aim::longest;
    const Count known = layers.totals.size();
    const Pile origin = first / 64 * 64;
    std::vector<std::uint64_t> open(last / 64 - first / 64 + 1, max_u64);
    std::vector<std::uint64_t> found(open.size());
    cells.assign(64 * open.size(), impossible_cell<std::uint32_t>);
    for (Count tried = 0; tried < known; ++tried) {
      const Count moves = wants_most ? known - 1 - tried : tried;
      if (context().next_length(moves) != moves) continue;
      const std::uint64_t* const totals = &layers.totals[moves][first / 64];
      for (std::size_t at = 0; at < open.size(); ++at) {
        open[at] ^= found[at] = totals[at] & open[at];
      }
      for_each_bit(found, [&](std::size_t at) { cells[at] = static_cast<std::uint32_t>(moves); });
    }
    Pile end = context().next_length(known) ? std::clamp(layers.unsettled_from, first, last + 1)
                                            : last + 1;
    while (!wants_most && end <= last && cells[end - origin] != impossible_cell<std::uint32_t>) {
      ++end;
    }
    cells.resize(end - origin);
    cells.erase(cells.begin(), cells.begin() + static_cast<std::ptrdiff_t>(first - origin));
  }

  /// How many lengths to have next: all that may matter, or if there is no ceiling, twice as many.
  [[nodiscard]] Count lengths_for(const Request& request) const {
    const Count known = request.pile < size() ? by_mover_[request.mover].totals.size() : 0;
    const Count wanted =
        std::max({2 * known, Count{16}, clamp_to_u64(Wide{request.min_moves} + 8)});
    return std::min({wanted, request.max_moves, std::max(request.pile + 1, size())});
  }

  [[nodiscard]] Outcome look_up(const Request& request) const {
    const Layers& layers = by_mover_[request.mover];
    const Count most = std::min(request.max_moves, request.pile);
    const Count end = std::min<Count>(layers.totals.size(), most + 1);
    const bool has_all = request.pile < layers.unsettled_from || end > most;
    if (request.aim == Aim::longest && !has_all) return Outcome::undecided();
    Answer found;
    for (Count moves = request.min_moves; moves < end; ++moves) {
      if (!has_any(layers.totals[moves], request.pile - request.slack, request.pile)) continue;
      found = moves;
      if (request.aim != Aim::longest) break;
    }
    return found || has_all ? Outcome::of(found) : Outcome::undecided(end);
  }

  [[nodiscard]] double estimate_steps(Pile last) const override {
    const Game& game = context().game;
    double takes = 0;
    for (std::size_t player = 0; player < game.players(); ++player) {
      takes += estimate_count(game.moves(player), last) / static_cast<double>(game.players());
    }
    const auto moves = static_cast<double>(lengths_);
    const double passes =
        supplied_ && game.players() > 1 && !skips_lengths() ? moves * moves / 2 : moves;
    return takes * passes * (static_cast<double>(last) / 512 + 8);
  }

  void clear() override { by_mover_.assign(context().game.players(), {}); }
  void build(Pile last, Meter& /*meter*/) override { last_ = last; }

  void add_layers(Layers& layers, std::size_t mover, Count longest, Meter& meter) {
    const Game& game = context().game;
    MemoryBudget& budget = context().budget;
    std::deque<Bits>& totals = layers.totals;
    if (totals.empty()) totals.emplace_back(last_ / 64 + 1, &budget)[0] = 1;
    const bool respects_supplies = context().supplies.may_bind(last_) && mover == 0;
    std::vector<Pieces> pieces;
    for (std::size_t player = 0; player < game.players(); ++player) {
      pieces.push_back(
          pieces_of(game.moves(player), last_, respects_supplies ? longest : 1, budget));
    }
    std::deque<Bits> first_turns;
    if (respects_supplies) {
      first_turns =
          after_turns(totals[0], pieces[0], share_turns(longest, 0, game.players())[0], meter);
    }
    for (Count moves = totals.size(); moves <= longest && layers.unsettled_from != max_u64;
         ++moves) {
      Bits next(&budget);
      if (!respects_supplies) {
        next.resize(totals[0].size());
        for (const TakeRun piece : pieces[(mover + moves - 1) % game.players()]) {
          shift_into(next, totals.back(), piece.take, meter);
        }
      } else if (moves == longest || !skips_lengths()) {
        const PerPlayer<Count> turns = share_turns(moves, 0, game.players());
        next = first_turns[turns[0]];
        for (std::size_t player = 1; player < game.players(); ++player) {
          next = after_turns(next, pieces[player], turns[player], meter).back();
        }
      }
      // Without its last move, a play is a shorter one with a smaller total.
      if (!next.empty()) layers.unsettled_from = least_total(next);
      totals.push_back(std::move(next));
    }
  }

  /// What 0, 1, ..., `turns` moves make of the totals in `start`, if each piece is used once at
  /// most.
  std::deque<Bits> after_turns(const Bits& start, const Pieces& pieces, Count turns,
                               Meter& meter) const {
    std::deque<Bits> after;
    after.emplace_back(start, &context().budget);
    while (after.size() <= turns) after.emplace_back(start.size(), &context().budget);
    const Pile least = least_total(start);
    for (const auto [take, copies] : pieces) {
      if (take > last_ - std::min(least, last_)) break;
      for (Count made = turns; made >= copies; --made) {
        shift_into(after[made], after[made - copies], take * copies, meter);
      }
    }
    return after;
  }

  /// 2^64-1 if there is none. The last word also holds totals above last_, for which some takes are
  /// missing, but no pile of the table depends on those.
  static Pile least_total(const Bits& bits) {
    const auto word =
        std::find_if(bits.begin(), bits.end(), [](std::uint64_t one) { return one != 0; });
    if (word == bits.end()) return max_u64;
    return 64 * static_cast<Pile>(word - bits.begin()) + static_cast<Pile>(std::countr_zero(*word));
  }

  static bool has_any(const Bits& bits, Pile first, Pile last) {
    for (Pile word = first / 64; word <= last / 64; ++word) {
      const Pile skipped = word == first / 64 ? first % 64 : 0;
      const Pile beyond = word == last / 64 ? 63 - last % 64 : 0;
      if ((bits[word] & max_u64 << skipped & max_u64 >> beyond) != 0) return true;
    }
    return false;
  }

  static void shift_into(Bits& target, const Bits& source, Pile shift, Meter& meter) {
    std::uint64_t* __restrict const into = target.data() + shift / 64;
    const std::uint64_t* const from = source.data();
    const std::size_t words = target.size() - shift / 64;
    into[0] |= from[0] << shift % 64;
    for (std::size_t at = 1; at < words; ++at) {
      into[at] |= from[at] << shift % 64 | from[at - 1] >> 1 >> (63 - shift % 64);
    }
    meter.tick(words / 4 + 2);
  }

  bool supplied_;
  bool fits_ = true;
  Pile last_ = 0;
  Count lengths_ = 16;  // How many the latest request needs.
  std::vector<Layers> by_mover_{context().game.players()};
};

}  // namespace

std::unique_ptr<Engine> make_length_table(GameContext& context) {
  const bool suits = context.aim == Aim::least_length ||
                     (context.game.players() > 1 && context.supplies.may_bind(max_u64));
  return suits ? std::make_unique<LengthTable>(context) : nullptr;
}

}  // namespace stones::detail
