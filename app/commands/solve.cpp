#include "commands/commands.hpp"
#include "commands/pile_batch.hpp"
#include "input/amount_reader.hpp"
#include "input/input_file.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

/// One argument may hold several piles, as a line of a file does.
void answer_operands(PileBatch& batch, std::span<const std::string> unread,
                     const Amounts& amounts) {
  std::optional<AmountReader> current;
  batch.answer_all([&](std::vector<Pile>& piles, std::size_t size) {
    if (current && current->read_piles(piles, size)) return true;
    if (unread.empty()) return false;
    const std::string& operand = unread.front();
    unread = unread.subspan(1);
    current.emplace(Source::of_text("", operand), Layout{Layout::Kind::argument, {}, amounts});
    if (!current->read_piles(piles, size)) piles.push_back(amounts.parse(operand));
    return true;
  });
}

}  // namespace

int run_solve(Context& context) {
  const Arguments& arguments = context.arguments;
  PileBatch batch(context, read_format(arguments));
  if (!arguments.operands.empty()) {
    answer_operands(batch, arguments.operands, context.rules.amounts);
    return 0;
  }
  const bool has_own_column = arguments.has("--input-column");
  const std::optional<Column> column =
      read_column(arguments, has_own_column ? "--input-column" : "--column");
  // A header means the same in two tables, but a number seldom does.
  const bool is_shared = !has_own_column && column && detail::plain_value(column->amounts) &&
                         context.rules.has_table_of_takes;
  const InputFile file(arguments.text("--input").value_or("-"));
  AmountReader list(file.source([&] { batch.answer_waiting(); }),
                    {Layout::Kind::piles, column, context.rules.amounts});
  batch.answer_all([&](std::vector<Pile>& piles, std::size_t size) {
    const bool has_more = list.read_piles(piles, size);
    if (!is_shared || !list.is_table()) return has_more;
    piles.clear();
    throw InputError("--column " + column->amounts +
                     " is ambiguous, as both the takes and the piles "
                     "are tables; give the piles' column with --input-column");
  });
  return 0;
}

}  // namespace stones::app
