#include <algorithm>
#include <cmath>
#include <vector>

#include "commands/commands.hpp"
#include "commands/picture_writer.hpp"
#include "context.hpp"
#include "format/row_writer.hpp"
#include "format/text_table.hpp"
#include "picture/canvas.hpp"
#include "settings/pile_range.hpp"

namespace stones::app {
namespace {

/// Draws rows as a bar chart. The first rows set the scale, so that a census with millions of
/// rows still streams; a longer bar among the later ones is cut and marked.
class Chart {
 public:
  Chart(Output& output, const Rules& rules) : output_(output), rules_(rules) {}

  void add(const CensusRow& row) {
    rows_.push_back(row);
    if (rows_.size() == scaling_rows) draw();
  }

  void draw() {
    if (!table_) start_table();
    for (const CensusRow& row : rows_) {
      const double share = static_cast<double>(row.piles) / static_cast<double>(most_piles_);
      const auto length = static_cast<std::size_t>(std::ceil(std::min(share, 1.0) * longest_bar));
      table_->add_row({spell_answer(row.moves, Format::text, rules_),
                       Spelled(row.piles),
                       Spelled(row.first, rules_.amounts),
                       {bar_.data(), share > 1 ? length + 1 : length}});
    }
    rows_.clear();
  }

 private:
  static constexpr std::size_t scaling_rows = 1 << 15;
  static constexpr std::size_t longest_bar = 40;

  void start_table() {
    TextTable::Column answers{std::string(rules_.answer_name()), TextTable::Align::right};
    Pile latest_first = 0;
    for (const CensusRow& row : rows_) {
      answers.width = std::max(answers.width,
                               TextTable::width_of(spell_answer(row.moves, Format::text, rules_)));
      most_piles_ = std::max(most_piles_, row.piles);
      latest_first = std::max(latest_first, row.first);
    }
    table_.emplace(output_, std::vector{answers, TextTable::numbers("piles", most_piles_),
                                        TextTable::numbers("first", latest_first, rules_.amounts),
                                        TextTable::Column{"", TextTable::Align::left}});
  }

  Output& output_;
  const Rules& rules_;
  std::vector<CensusRow> rows_;
  std::optional<TextTable> table_;
  Count most_piles_ = 1;
  std::string bar_ = std::string(longest_bar, '#') + '>';
};

}  // namespace

int run_stats(Context& context) {
  const Amounts& amounts = context.rules.amounts;
  const PileRange range = read_range(context.arguments, amounts);
  const Format format = read_format(context.arguments);
  context.follow_range(range, Context::Rest::needs_the_start);
  if (wants_picture(context.arguments)) {
    draw_census(context, range);
    return 0;
  }
  Chart chart(context.output, context.rules);
  std::optional<RowWriter> rows;
  context.solver.census(range.first, range.last, [&](const CensusRow& row) {
    if (format == Format::text) return chart.add(row);
    if (!rows) {
      rows.emplace(context.output, format,
                   RowWriter::Keys{{context.rules.answer_name()}, {"piles"}, {"first"}});
    }
    rows->write({Digits{spell_answer(row.moves, format, context.rules)}, row.piles,
                 amount_cell(row.first, amounts.places)});
  });
  if (format == Format::text) chart.draw();
  return 0;
}

}  // namespace stones::app
