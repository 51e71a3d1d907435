#include <algorithm>

#include "commands/commands.hpp"
#include "commands/pile_batch.hpp"
#include "input/input_file.hpp"
#include "input/pile_reader.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

/// One argument may hold several piles, as a line of a file does.
void answer_operands(PileBatch& batch, std::span<const std::string> unread,
                     const Amounts& amounts) {
  std::optional<PileReader> current;
  batch.answer_all([&](std::vector<Pile>& piles, std::size_t size) {
    if (current && current->read(piles, size)) return true;
    if (unread.empty()) return false;
    const std::string& operand = unread.front();
    unread = unread.subspan(1);
    const bool has_hash = operand.find('#') != std::string::npos;  // It starts no comment here.
    current.emplace(
        Source::of_text("", has_hash ? std::string_view() : operand), [](const std::string&) {},
        Layout{.kind = Layout::Kind::argument, .amounts = amounts});
    if (!current->read(piles, size)) piles.push_back(amounts.parse(operand));
    return true;
  });
}

/// `solve 11 --moves 1 2 5` is three piles and one coin, but is rarely meant so.
void note_if_moves_are_split(Context& context) {
  const std::vector<std::string>& words = context.arguments.words;
  const auto is_amount = [](const std::string& word) {
    return !word.empty() && detail::is_digit(word[0]) &&
           word.find_first_not_of("0123456789,.") == std::string::npos;
  };
  auto word = std::find_if(words.begin(), words.end(),
                           [](auto& one) { return one == "--moves" || one == "--bases"; });
  if (context.arguments.operands.size() < 2 || words.end() - word < 3 || !is_amount(word[1]) ||
      !is_amount(word[2]) || (word[1].find(',') != std::string::npos && !word[1].ends_with(',')) ||
      word[1].find("..") != std::string::npos) {
    return;
  }
  std::string list = *word + " ";
  while (++word != words.end() && is_amount(*word)) list.append(*word).append(",");
  list.pop_back();
  context.console.note_taker()("read the numbers after a space as piles; for one list, write " +
                               detail::escape(list, 80));
}

std::optional<Column> column_of_piles(const Context& context) {
  if (context.arguments.has("--input-column")) {
    return read_column(context.arguments, "--input-column");
  }
  std::optional<Column> column = read_column(context.arguments, "--column");
  if (column && context.rules.has_table_of_takes) {
    column->note =
        "--column picks both the piles and the takes; choose the piles' own with --input-column";
  }
  return column;
}

}  // namespace

int run_solve(Context& context) {
  const Arguments& arguments = context.arguments;
  PileBatch batch(context, read_format(arguments));
  if (!arguments.operands.empty()) {
    note_if_moves_are_split(context);
    answer_operands(batch, arguments.operands, context.rules.amounts);
    return 0;
  }
  const InputFile file(arguments.text("--input").value_or("-"));
  PileReader list(file.source([&] { batch.answer_waiting(); }), context.console.note_taker(),
                  {.column = column_of_piles(context), .amounts = context.rules.amounts});
  batch.answer_all(std::bind_front(&PileReader::read, &list));
  return 0;
}

}  // namespace stones::app
