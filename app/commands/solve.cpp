#include <limits>

#include "commands/commands.hpp"
#include "commands/pile_batch.hpp"
#include "input/input_file.hpp"
#include "input/list_reader.hpp"
#include "stones/number.hpp"

namespace stones::app {
namespace {

/// The piles given as arguments. One argument may hold several, as a line of a file does.
class OperandReader {
 public:
  explicit OperandReader(const std::vector<std::string>& operands) : unread_(operands) {}

  std::optional<Pile> next() {
    if (const auto pile = current_ ? current_->next() : std::nullopt) return pile;
    if (unread_.empty()) return std::nullopt;
    const std::string& operand = unread_.front();
    unread_ = unread_.subspan(1);
    if (operand.find('#') != std::string::npos) return parse_number(operand);  // Not a comment.
    current_.emplace(Source::of_text("", operand), [](const std::string&) {});
    const std::optional<Pile> pile = current_->next();
    return pile ? *pile : parse_number(operand);
  }

  void append_ready(std::vector<Pile>& piles, std::size_t size) {
    if (current_) current_->append_ready(piles, size);
  }

 private:
  std::span<const std::string> unread_;
  std::optional<NumberReader> current_;
};

int run_solve(Context& context) {
  const Arguments& arguments = context.arguments;
  PileBatch batch(context, read_format(arguments));
  if (!arguments.operands.empty()) {
    if (arguments.has("--input")) {
      throw InputError("give piles as arguments or by --input, not both");
    }
    OperandReader operands(arguments.operands);
    batch.answer_all(operands);
    return 0;
  }
  const InputFile file(arguments.text("--input").value_or("-"));
  NumberReader numbers(file.source([&] { batch.answer_waiting(); }), context.console.note_taker());
  ListReader list(numbers);
  batch.answer_all(list);
  return 0;
}

}  // namespace

Command solve_command() {
  return {.name = "solve",
          .usage = "[N]...",
          .summary = "Print the fewest moves for each pile",
          .details = "With no N, it reads piles from --input or from standard input.",
          .max_operands = std::numeric_limits<std::size_t>::max(),
          .options = {{"--input", "FILE", "Read the piles from FILE"}, csv_option, json_option},
          .examples = {{"solve 5", "the fewest moves for 5 stones"},
                       {"solve 10^18+9 2^64-1 --csv", "any 64-bit piles"},
                       {"solve 63 --moves 1,5,10,21,25", "the fewest coins for 63"}},
          .run = run_solve};
}

}  // namespace stones::app
