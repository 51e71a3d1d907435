#include <limits>

#include "commands/commands.hpp"
#include "commands/pile_batch.hpp"
#include "input/input_file.hpp"
#include "input/pile_reader.hpp"
#include "stones/number.hpp"

namespace stones::app {
namespace {

/// One argument may hold several piles, as a line of a file does.
void answer_operands(PileBatch& batch, std::span<const std::string> unread) {
  std::optional<PileReader> current;
  batch.answer_all([&](std::vector<Pile>& piles, std::size_t size) {
    if (current && current->read(piles, size)) return true;
    if (unread.empty()) return false;
    const std::string& operand = unread.front();
    unread = unread.subspan(1);
    const bool has_hash = operand.find('#') != std::string::npos;  // It starts no comment here.
    current.emplace(
        Source::of_text("", has_hash ? std::string_view() : operand), [](const std::string&) {},
        Layout{Layout::Kind::argument});
    if (!current->read(piles, size)) piles.push_back(parse_number(operand));
    return true;
  });
}

/// `solve 11 --moves 1 2 5` is three piles and one coin, but is rarely meant so.
void note_if_moves_are_split(Context& context) {
  const std::string& rules = context.arguments.split_list;
  if (rules.empty() || context.arguments.operands.size() < 2) return;
  context.console.note_taker()("read the numbers after a space as piles; for one list, write " +
                               rules);
}

int run_solve(Context& context) {
  const Arguments& arguments = context.arguments;
  PileBatch batch(context, read_format(arguments));
  if (!arguments.operands.empty()) {
    if (arguments.has("--input")) {
      throw InputError("give piles as arguments or by --input, not both");
    }
    note_if_moves_are_split(context);
    answer_operands(batch, arguments.operands);
    return 0;
  }
  const InputFile file(arguments.text("--input").value_or("-"));
  PileReader list(file.source([&] { batch.answer_waiting(); }), context.console.note_taker(),
                  {.column = read_column(arguments)});
  batch.answer_all(std::bind_front(&PileReader::read, &list));
  return 0;
}

}  // namespace

Command solve_command() {
  return {.name = "solve",
          .usage = "[N]...",
          .summary = "Print the fewest moves for each pile",
          .details = "With no N, it reads piles from --input or from standard input.",
          .max_operands = std::numeric_limits<std::size_t>::max(),
          .options = {{"--input", "FILE", "Read the piles from FILE"},
                      greedy_option,
                      csv_option,
                      json_option},
          .examples = {{"solve 5", "the fewest moves for 5 stones"},
                       {"solve 10^18+9 2^64-1 --csv", "any 64-bit piles"},
                       {"solve 63 --moves 1,5,10,21,25", "the fewest coins for 63"}},
          .run = run_solve};
}

}  // namespace stones::app
