#include "engines/common_divisor.hpp"

#include <algorithm>
#include <numeric>
#include <variant>
#include <vector>

#include "rules/terms.hpp"
#include "runtime/block_cells.hpp"

namespace stones::detail {
namespace {

/// Passes on what is asked about multiples of the unit. All other piles are impossible.
class Divided final : public Engine {
 public:
  Divided(std::unique_ptr<Engine> inner, Pile unit) : inner_(std::move(inner)), unit_(unit) {}

  std::optional<Steps> price(const Question& question) override {
    const std::optional<Question> divided = divide(question);
    return divided ? inner_->price(*divided) : 0;
  }

  std::optional<Answer> answer(Question& question, Meter& meter) override {
    std::optional<Question> divided = divide(question);
    if (!divided) return Answer{};
    const OnExit keep_proof([&] { question.floor = divided->floor; });
    return inner_->answer(*divided, meter);
  }

  std::size_t recall(std::span<const Pile> piles, const VisitAnswer& visit) override {
    std::size_t done = 0;
    const VisitAnswer visit_whole = [&](Pile, Answer moves) { visit(piles[done], moves); };
    for (; done < piles.size(); ++done) {
      const Pile units = piles[done] / unit_;
      if (units * unit_ != piles[done]) {
        visit_whole(units, std::nullopt);
      } else if (inner_->recall({&units, 1}, visit_whole) == 0) {
        break;
      }
    }
    return done;
  }

  std::optional<Steps> range_price(Pile first, Pile last) override {
    const Pile low = divide_up(first, unit_);
    return low <= last / unit_ ? inner_->range_price(low, last / unit_) : 0;
  }

  std::optional<Pile> visit_range(Pile first, Pile last, Meter& meter,
                                  const VisitBlock& visit) override {
    const Pile low = divide_up(first, unit_);
    if (low > last / unit_) {
      spread(std::span<const std::uint8_t>(), first, last, visit);
      return last;
    }
    std::optional<Pile> done;
    inner_->visit_range(low, last / unit_, meter, [&](const Block& block) {
      const Pile end = last_within(block.last() * unit_, unit_, last);
      std::visit([&](auto cells) { spread(cells, done ? *done + 1 : first, end, visit); },
                 BlockCells::of(block));
      done = end;
    });
    return done;
  }

  [[nodiscard]] Pile reach() const override { return clamp_to_u64(Wide{inner_->reach()} * unit_); }

 private:
  /// Nothing if no pile that would do is a multiple. The result points to stocks_.
  std::optional<Question> divide(Question question) {
    const Pile low = divide_up(question.pile - question.slack, unit_);
    question.pile /= unit_;
    if (low > question.pile) return std::nullopt;
    question.slack = question.pile - low;
    if (question.stocks != nullptr) {
      std::transform(question.stocks->begin(), question.stocks->end(), stocks_.begin(),
                     [&](Stock stock) {
                       return Stock{stock.largest / unit_, stock.take / unit_, stock.used};
                     });
      question.stocks = &stocks_;
    }
    return question;
  }

  /// Visits first..last, given the answers for the multiples among them.
  template <class Cell>
  void spread(std::span<const Cell> multiples, Pile first, Pile last, const VisitBlock& visit) {
    const Pile origin = divide_up(first, unit_);
    std::vector<Cell> cells;
    while (true) {
      const Pile end = last_within(first, tuning::piles_spread_at_once, last);
      cells.assign(end - first + 1, impossible_cell<Cell>);
      for (Pile units = divide_up(first, unit_); units <= end / unit_; ++units) {
        cells[units * unit_ - first] = multiples[units - origin];
      }
      visit(BlockCells::wrap(first, cells.data(), cells.size()));
      if (end == last) return;
      first = end + 1;
    }
  }

  std::unique_ptr<Engine> inner_;
  Pile unit_;
  Stocks stocks_;
};

}  // namespace

std::unique_ptr<DividedGame> DividedGame::of(const Workshop& whole) {
  Pile unit = 0;
  for (std::size_t player = 0; player < whole.game.players(); ++player) {
    const MoveSet& set = whole.game.moves(player);
    const std::span<const Span> spans = spans_up_to(set, max_u64);
    if (!Terms::of(set).tails.empty() || spans.size() > tuning::most_divided_takes) return nullptr;
    for (const Span& span : spans) {
      unit = std::gcd(unit, span.low);
      if (unit == 1 || span.low < std::min(span.high, Terms::max_take(set))) return nullptr;
    }
  }
  if (unit == 0) return nullptr;

  std::vector<MoveSet> sets;
  for (std::size_t player = 0; player < whole.game.players(); ++player) {
    Terms terms;
    for (const Span& span : spans_up_to(whole.game.moves(player), max_u64)) {
      terms.add(Span{span.low / unit, span.low / unit, span.supply});
    }
    sets.push_back(Terms::make_set(std::move(terms)));
  }
  return std::make_unique<DividedGame>(whole, Game(std::move(sets)), unit);
}

std::unique_ptr<Engine> DividedGame::make(const EngineEntry& entry) {
  std::unique_ptr<Engine> inner = entry.make(shop_);
  return inner ? std::make_unique<Divided>(std::move(inner), unit_) : nullptr;
}

}  // namespace stones::detail
