#include "commands/pile_input.hpp"

#include "text.hpp"

namespace stones::app {
namespace {

/// In `solve 11 1,2,5`, commas join some of the numbers and not the others, so they are no one
/// list.
void require_no_set_among(std::span<const std::string> operands) {
  const auto has_list = [](const std::string& word) {
    return word.find(',') != word.npos && !detail::has_currency(word) &&
           Spelling(word).proven_mark() != Mark::point;
  };
  const auto are_apart = [](const std::string& one, const std::string& next) {
    return !one.ends_with(',') && !next.starts_with(',');
  };
  const auto list = std::find_if(operands.begin(), operands.end(), has_list);
  if (list == operands.end() ||
      std::adjacent_find(operands.begin(), operands.end(), are_apart) == operands.end()) {
    return;
  }
  throw InputError(detail::quote(*list) +
                   " is ambiguous: for the takes, put --moves before it; for piles, put only "
                   "spaces between them");
}

}  // namespace

PileInput::PileInput(Context& context, const std::function<void()>& before_waiting)
    : rules_(context.rules), operands_(context.arguments.operands) {
  const Arguments& arguments = context.arguments;
  if (!arguments.has("--moves") && !arguments.has("--bases")) require_no_set_among(operands_);
  if (!operands_.empty()) return;
  const bool has_own_column = arguments.has("--input-column");
  const std::optional<Column> column =
      read_column(arguments, has_own_column ? "--input-column" : "--column");
  reader_.emplace(
      file_.emplace(arguments.text("--input").value_or("-")).source(before_waiting),
      Layout{Layout::Kind::piles, column, rules_.amounts, context.console.note_taker()});
  // A header means the same in two tables, but a number seldom does.
  if (!has_own_column && column && detail::plain_value(column->amounts) &&
      rules_.has_table_of_takes && reader_->is_table()) {
    throw InputError("--column " + column->amounts +
                     " is ambiguous, as both the takes and the piles "
                     "are tables; give the piles' column with --input-column");
  }
}

std::optional<Amount> PileInput::next() {
  const auto read_one = [&]() -> std::optional<Amount> {
    return reader_ ? reader_->next_pile(rules_.has_negatives()) : std::nullopt;
  };
  std::optional<Amount> pile = read_one();
  if (pile || operands_.empty()) return pile;
  // An operand may hold several piles, as a line of a file does.
  const std::string& operand = operands_.front();
  operands_ = operands_.subspan(1);
  reader_.emplace(Source::of_text("", operand), Layout{Layout::Kind::argument, {}, rules_.amounts});
  pile = read_one();
  return pile ? *pile : rules_.amounts.parse(operand);
}

bool PileInput::read(std::vector<Pile>& piles, std::size_t size) {
  const std::optional<Amount> pile = next();
  if (!pile) return false;
  piles.push_back(static_cast<Pile>(*pile));
  if (reader_) reader_->append_ready_piles(piles, size);
  return true;
}

}  // namespace stones::app
