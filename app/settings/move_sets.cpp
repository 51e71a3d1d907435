#include "settings/move_sets.hpp"

#include <algorithm>
#include <chrono>
#include <functional>

#include "failure.hpp"
#include "input/amount_reader.hpp"
#include "input/input_file.hpp"
#include "merge_equal.hpp"
#include "platform/platform.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

// A take is read into one vector and copied to a span in another, and both may be mid-growth.
constexpr std::uint64_t bytes_per_listed_take = 48;

// A row with a cost or a label is held here, in the set, and by the methods that weigh it.
constexpr std::uint64_t bytes_per_row = 600;

/// The decimal places of takes, or of costs. They are known only once all have been seen.
struct Places {
  /// Returns the value without its decimal point, which is right if it is whole.
  Amount note(Decimal amount) {
    most = std::max(most, amount.places);
    for (; amount.places > 0 && amount.units % 10 == 0; --amount.places) amount.units /= 10;
    has_fraction |= amount.places > 0;
    return amount.is_negative ? -Amount{amount.units} : amount.units;
  }

  unsigned most = 0;
  bool has_fraction = false;
};

/// The sets are parsed as if their amounts were whole, and if one then has a fraction, once more. A
/// file is read only the first time, since it may be a pipe.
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
    const std::optional<std::string> repeats = arguments.text("--repeats");
    if (repeats && *repeats != "apart" && *repeats != "merged") {
      throw InputError("--repeats: " + detail::quote(*repeats) + " is neither apart nor merged");
    }
    rules_.has_labels = arguments.has("--label-column");
    keeps_apart_ = repeats ? *repeats == "apart" : rules_.has_labels;
  }

  Rules read() {
    Amounts& amounts = rules_.amounts;
    std::vector<PartSet> sets = parse();
    if (takes_.has_fraction) amounts.places = takes_.most;
    if (!amounts.may_have_places && (amounts.is_stated || takes_.has_fraction)) {
      throw InputError(
          "a contest's piles are whole, so this command takes no decimals; count in the smallest "
          "unit");
    }
    rules_.answers = {costs_.has_fraction ? costs_.most : 0, false, true};
    is_settled_ = true;
    if (takes_.has_fraction || costs_.has_fraction || lacks_a_bound_) {
      sets.clear();
      sets = parse();
    }
    if (column_ && (column_->costs || column_->labels) && lists_.empty()) {
      throw InputError(
          "--cost-column and --label-column pick from a file; name one, as in --moves @FILE");
    }
    keep(sets);
    return std::move(rules_);
  }

 private:
  using Clock = std::chrono::steady_clock;

  struct Listed {
    Decimal take;
    Count supply;
  };

  struct List {
    std::vector<Listed> plain;
    std::vector<AmountReader::Listed> rows;  // Those that must not be merged.
  };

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

  void keep(std::vector<PartSet>& sets) {
    if (arguments_.has("--change")) {
      if (sets.size() > 1) {
        throw InputError("--change is for one player; give one --moves, as in --moves 2^k");
      }
      sets[0] = reading_option("--change", [&] { return sets[0].with_change(); });
    }
    std::vector<MoveSet> players;
    for (const PartSet& set : sets) {
      rules_.has_repeats |= set.has_repeats();
      if (sets.size() > 1 && set.has_negatives()) {
        throw InputError(
            "--moves: negative takes are for one player; --min-take 1 leaves them out");
      }
      if (sets.size() > 1 && set.has_zero()) {
        throw InputError(
            "--moves: a take of 0 is for one player, since nobody passes; --min-take 1 leaves it "
            "out");
      }
      if (sets.size() > 1 && (set.has_costs() || rules_.has_labels)) {
        throw InputError("--moves: costs and labels are for one player; give one --moves");
      }
      players.push_back(set.move_set().value_or(MoveSet::of({1})));
    }
    rules_.game = reading_option(set_option(), [&] { return Game(std::move(players)); });
    if (sets.size() == 1 &&
        (!sets[0].move_set() || sets[0].has_zero() || keeps_apart_ || rules_.has_labels)) {
      rules_.parts = sets[0];
    }
  }

  [[nodiscard]] const char* set_option() const {
    return arguments_.has("--moves") ? "--moves" : "--bases";
  }

  /// Until the unit is known, a bound with decimals waits. It only spares formulas their members,
  /// and those are refused beside decimals.
  std::optional<Amount> bound(const char* option) {
    const std::optional<std::string> text = arguments_.text(option);
    if (!text) return std::nullopt;
    return reading_option(option, [&]() -> std::optional<Amount> {
      const Amounts& amounts = rules_.amounts;
      if (is_settled_ || amounts.is_stated || amounts.read(*text).places == 0) {
        return amounts.parse_signed(*text);
      }
      lacks_a_bound_ = true;
      return std::nullopt;
    });
  }

  std::vector<PartSet> parse() {
    MoveSet::Notation notation;
    if (arguments_.text("--supply") != "any") notation.supply = arguments_.number("--supply", 1);
    next_list_ = 0;
    notation.read_list = std::bind_front(&SetReader::add_list, this);
    notation.on_listed = [&](std::size_t takes) { count_in(takes * bytes_per_listed_take); };
    notation.read_amount = [&](std::string_view text) { return units_of(read_take(text)); };
    notation.read_cost = [&](std::string_view text) {
      const Decimal cost = Amounts{}.read(text);
      if (cost.is_negative) throw InputError(negative_cost(text));
      return cost_of(cost);
    };
    notation.has_decimals = rules_.amounts.places > 0;
    notation.keeps_repeats_apart = keeps_apart_;
    notation.min_take = bound("--min-take");
    if (bound("--max-take")) notation.max_take = arguments_.amount("--max-take", rules_.amounts, 1);
    if (notation.max_take && notation.min_take > *notation.max_take) {
      throw InputError("--min-take is above --max-take, which leaves no take");
    }
    return reading_option(set_option(), [&] {
      std::vector<PartSet> sets;
      for (const std::string& text :
           arguments_.has("--moves") ? arguments_.options.at("--moves") : sets_of_bases()) {
        sets.push_back(parse_set(text, notation));
      }
      return sets;
    });
  }

  /// A term that does not parse may be a file's name without its @.
  static PartSet parse_set(const std::string& text, const MoveSet::Notation& notation) try {
    return PartSet::parse(text, notation);
  } catch (const InputError&) {
    for (const std::string_view term : detail::split_at_commas(text)) {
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

  [[nodiscard]] std::vector<std::string> sets_of_bases() const {
    const std::string given = arguments_.text("--bases").value_or("2,3");
    std::string_view list = detail::trim(given);
    if (list.starts_with('[') && list.ends_with(']')) list = list.substr(1, list.size() - 2);
    std::vector<std::string> sets;
    for (const std::string_view base : detail::split_list(list)) {
      sets.push_back(std::to_string(parse_number(base)) + "^k");
    }
    return sets;
  }

  Amount units_of(Decimal take) {
    if (is_settled_ || rules_.amounts.is_stated) return rules_.amounts.signed_units_of(take);
    return takes_.note(take);
  }

  Count cost_of(Decimal cost) {
    if (is_settled_) return rules_.answers.units_of(cost);
    return static_cast<Count>(costs_.note(cost));
  }

  void add_list(const std::string& path, Count supply, const Visitor<Part>& add) {
    if (rules_.has_labels && supply == detail::max_u64 && !arguments_.has("--supply") &&
        !column_->supplies) {
      throw InputError(
          "a named row may be there once, as an invoice is, or as often as wanted, as a pack is; "
          "give --supply 1 or --supply any, or a column of supplies");
    }
    if (next_list_ == lists_.size()) {
      const Clock::time_point opened = Clock::now();
      lists_.push_back(read_file(path, supply));
      start_ += Clock::now() - opened;  // Time spent waiting for a file does not count.
      count_in(lists_.back().plain.size() * bytes_per_listed_take);
    }
    const List& list = lists_[next_list_++];
    for (const Listed& listed : list.plain) add({units_of(listed.take), listed.supply});
    for (const auto& [take, own_supply, cost, label] : list.rows) {
      add({units_of(take), own_supply.value_or(supply),
           cost ? std::optional(cost_of(*cost)) : std::nullopt, label});
    }
  }

  /// Plain repeats are merged as they come, so that only distinct takes count against the memory.
  List read_file(const std::string& path, Count supply) {
    const InputFile file(path);
    AmountReader reader(file.source(), {Layout::Kind::takes, column_, rules_.amounts, note_});
    const std::size_t most = (limits_.max_memory / 2 - rules_.list_bytes) / bytes_per_listed_take;
    const auto reject_size = [&] {
      throw Failure(Status::limit, reader.where() + "too many moves to hold; raise --max-memory");
    };
    List list;
    std::size_t merge_at = 1024;
    const auto merge = [&] {
      detail::merge_equal(
          list.plain, [](const Listed& one) { return std::pair(one.take.units, one.take.places); },
          [&](Listed& sum, const Listed& one) {
            rules_.has_repeats |= sum.supply > 0 && one.supply > 0;
            sum.supply = detail::clamp_to_u64(detail::Wide{sum.supply} + one.supply);
          });
      merge_at = std::clamp<std::size_t>(2 * list.plain.size(), 1024, most + most / 2 + 1024);
      if (list.plain.size() > most) reject_size();
    };
    while (std::optional<AmountReader::Listed> row = reader.next()) {
      if (keeps_apart_ || rules_.has_labels || row->cost || row->amount.is_negative) {
        rules_.list_bytes += bytes_per_row + 4 * row->label.size();
        if (rules_.list_bytes > limits_.max_memory / 2) reject_size();
        list.rows.push_back(std::move(*row));
        continue;
      }
      list.plain.push_back({row->amount, row->supply.value_or(supply)});
      if (list.plain.size() >= merge_at) merge();
    }
    merge();
    if (column_ && (column_->costs || column_->labels) && !reader.is_table() &&
        list.plain.size() + list.rows.size() > 0) {
      throw InputError(detail::quote(path) + " has one column, and so no costs or labels");
    }
    rules_.has_table_of_takes |= reader.is_table();
    rules_.lacks_huge_takes |= reader.has_left_out_takes();
    if (rules_.where_zero_was.empty()) rules_.where_zero_was = reader.where_zero_was();
    return list;
  }

  void count_in(std::uint64_t bytes) {
    rules_.list_bytes += bytes;
    if (rules_.list_bytes > limits_.max_memory / 2) {
      throw Failure(Status::limit, "--moves: too many moves to hold; raise --max-memory");
    }
    if (limits_.time_limit && Clock::now() - start_ > *limits_.time_limit) {
      throw LimitError(LimitError::Cause::time,
                       "--moves: the time limit ran out while reading the formulas");
    }
  }

  const Arguments& arguments_;
  const Limits& limits_;
  Note note_;
  std::optional<Column> column_;
  bool keeps_apart_ = false;
  Rules rules_;
  Clock::time_point start_ = Clock::now();
  std::vector<List> lists_;
  std::size_t next_list_ = 0;
  Places takes_;
  Places costs_;
  bool is_settled_ = false;
  bool lacks_a_bound_ = false;
};

}  // namespace

Rules read_move_sets(const Arguments& arguments, const Limits& limits, bool knows_decimals,
                     const Note& note) {
  return SetReader(arguments, limits, knows_decimals, note).read();
}

}  // namespace stones::app
