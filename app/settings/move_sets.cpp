#include "settings/move_sets.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <functional>

#include "failure.hpp"
#include "input/amount_reader.hpp"
#include "input/input_file.hpp"
#include "platform/platform.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

/// Gives the library the options, the files and the spellings of money that it does not know.
class SetReader {
 public:
  SetReader(const Arguments& arguments, const Limits& limits, bool knows_decimals, Note note)
      : arguments_(arguments),
        limits_(limits),
        note_(std::move(note)),
        column_(read_columns(arguments)) {
    const std::optional<Count> places = arguments.number("--decimals");
    if (places > Amounts::most_places) throw InputError("--decimals: use 0 to 18");
    rules_.amounts = {static_cast<unsigned>(places.value_or(0)), places.has_value(),
                      knows_decimals};
    rules_.has_labels = arguments.has("--label-column");
  }

  Rules read() {
    const char* const option = arguments_.has("--moves") ? "--moves" : "--bases";
    const std::vector<std::string> sets = reading_option(option, [&] { return sets_as_text(); });
    if (sets.size() > 1 && arguments_.has("--change")) {
      throw InputError("--change is for one player; give one --moves, as in --moves 2^k");
    }
    const MoveSet::Notation notation = notation_for(sets.size());
    rules_.game = reading_option(option, [&] { return parse_game(sets, notation); });
    rules_.amounts.places = rules_.game.moves(0).decimals();
    rules_.answers = {rules_.game.moves(0).cost_decimals(), false, true};
    if (!rules_.amounts.may_have_places &&
        (rules_.amounts.is_stated || rules_.amounts.places > 0)) {
      throw InputError(
          "a contest's piles are whole, so this command takes no decimals; count in the smallest "
          "unit");
    }
    if (column_ && (column_->costs || column_->labels) && !has_read_a_file_) {
      throw InputError(
          "--cost-column and --label-column pick from a file; name one, as in --moves @FILE");
    }
    return std::move(rules_);
  }

 private:
  using Clock = std::chrono::steady_clock;

  static std::optional<Column> read_columns(const Arguments& arguments) {
    std::optional<Column> column = read_column(arguments, "--column");
    for (const auto& [option, field] :
         {std::pair{"--cost-column", &Column::costs}, {"--label-column", &Column::labels}}) {
      if (!arguments.has(option)) continue;
      if (!column) throw InputError(option + std::string(" needs --column, for the takes"));
      (*column).*field = read_column_name(option, *arguments.text(option));
    }
    return column;
  }

  MoveSet::Notation notation_for(std::size_t players) {
    MoveSet::Notation notation;
    if (arguments_.text("--supply") != "any") notation.supply = arguments_.number("--supply", 1);
    notation.read_list = std::bind_front(&SetReader::read_file, this);
    notation.on_memory = std::bind_front(&SetReader::count_in, this);
    notation.read_amount = std::bind_front(&SetReader::read_take, this);
    notation.read_cost = [](std::string_view text) {
      const Decimal cost = Amounts{}.read(text);
      if (cost.is_negative) throw InputError(negative_cost(text));
      return cost;
    };
    for (const auto& [option, bound] :
         {std::pair{"--min-take", &notation.min_take}, {"--max-take", &notation.max_take}}) {
      if (const auto text = arguments_.text(option)) {
        *bound = reading_option(option, [&] { return rules_.amounts.read(*text); });
      }
    }
    if (rules_.amounts.is_stated) notation.decimals = rules_.amounts.places;
    const std::optional<std::string> repeats = arguments_.text("--repeats");
    if (repeats && *repeats != "apart" && *repeats != "merged") {
      throw InputError("--repeats: " + detail::quote(*repeats) + " is neither apart nor merged");
    }
    notation.keeps_repeats_apart =
        players == 1 && (repeats ? *repeats == "apart" : rules_.has_labels);
    notation.gives_change = arguments_.has("--change");
    return notation;
  }

  /// A term that does not parse may be a file's name without its @.
  static Game parse_game(const std::vector<std::string>& sets,
                         const MoveSet::Notation& notation) try {
    return Game::parse(sets, notation);
  } catch (const InputError&) {
    const std::string all = fmt::format("{}", fmt::join(sets, ","));
    for (const std::string_view term : detail::split_at_commas(all)) {
      if (term.find('@') != term.npos) continue;
      const std::size_t point = term.rfind('.');
      const bool has_ending = point != term.npos && term.size() - point > 3 &&
                              std::all_of(term.begin() + point + 1, term.end(), detail::is_letter);
      std::error_code ignored;
      if (has_ending ||
          std::filesystem::is_regular_file(platform::path_of(std::string(term)), ignored)) {
        throw InputError(detail::quote(term) + " is no set; for the takes in a file, write " +
                         detail::quote("@" + std::string(term)));
      }
    }
    throw;
  }

  [[nodiscard]] Decimal read_take(std::string_view text) const {
    const Spelling spelling(text);
    if (!spelling.currency().empty() && text.starts_with(spelling.currency()) &&
        spelling.proven_mark() == Mark::comma && text.find_first_of(". ") == text.npos) {
      throw InputError(detail::quote(text) +
                       " is ambiguous: for one take, write a decimal "
                       "point; for several, give each its sign");
    }
    if (text.find(' ') != text.npos && spelling.is_figure() && spelling.currency().empty()) {
      throw InputError(detail::quote(text) +
                       " is ambiguous: for one take, leave the spaces out; "
                       "for several, put commas between them");
    }
    return rules_.amounts.read(text);
  }

  [[nodiscard]] std::vector<std::string> sets_as_text() const {
    if (arguments_.has("--moves")) return arguments_.options.at("--moves");
    const std::string given = arguments_.text("--bases").value_or("2,3");
    std::string_view list = detail::trim(given);
    if (list.starts_with('[') && list.ends_with(']')) list = list.substr(1, list.size() - 2);
    std::vector<std::string> sets;
    for (const std::string_view base : detail::split_list(list)) {
      sets.push_back(std::to_string(parse_number(base)) + "^k");
    }
    return sets;
  }

  void read_file(const std::string& path, Count supply, const Visitor<MoveSet::Listed>& add) {
    if (rules_.has_labels && supply == detail::max_u64 && !arguments_.has("--supply") &&
        !column_->supplies) {
      throw InputError(
          "a named row may be there once, as an invoice is, or as often as wanted, as a pack is; "
          "give --supply 1 or --supply any, or a column of supplies");
    }
    const InputFile file(path);
    AmountReader reader(file.source(), {Layout::Kind::takes, column_, rules_.amounts, note_});
    const Clock::duration spent = Clock::now() - *std::exchange(start_, std::nullopt);
    bool is_empty = true;
    for (; std::optional<MoveSet::Listed> row = reader.next(); is_empty = false) {
      add(std::move(*row));
    }
    start_ = Clock::now() - spent;
    if (column_ && (column_->costs || column_->labels) && !reader.is_table() && !is_empty) {
      throw InputError(detail::quote(path) + " has one column, and so no costs or labels");
    }
    has_read_a_file_ = true;
    rules_.has_table_of_takes |= reader.is_table();
    rules_.lacks_huge_takes |= reader.has_left_out_takes();
    if (rules_.where_zero_was.empty()) rules_.where_zero_was = reader.where_zero_was();
  }

  void count_in(std::uint64_t bytes) {
    rules_.list_bytes += bytes;
    if (rules_.list_bytes > limits_.max_memory / 2) {
      throw Failure(Status::limit, "--moves: too many moves to hold; raise --max-memory");
    }
    if (limits_.time_limit && start_ && Clock::now() - *start_ > *limits_.time_limit) {
      throw LimitError(LimitError::Cause::time,
                       "--moves: the time limit ran out while reading the formulas");
    }
  }

  const Arguments& arguments_;
  const Limits& limits_;
  Note note_;
  std::optional<Column> column_;
  Rules rules_;
  std::optional<Clock::time_point> start_ = Clock::now();  // The clock stops while a file is read.
  bool has_read_a_file_ = false;
};

}  // namespace

Rules read_move_sets(const Arguments& arguments, const Limits& limits, bool knows_decimals,
                     const Note& note) {
  return SetReader(arguments, limits, knows_decimals, note).read();
}

}  // namespace stones::app
