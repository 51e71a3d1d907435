#include "settings/move_sets.hpp"

#include <algorithm>
#include <chrono>

#include "failure.hpp"
#include "input/amount_reader.hpp"
#include "input/input_file.hpp"
#include "merge_equal.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

// A take is read into one vector and copied to a span in another, and both may be mid-growth.
constexpr std::uint64_t bytes_per_listed_take = 48;

/// The unit is known only once every take has been seen. So the sets are parsed as if they were
/// whole, and if a take then has a fraction, once more. A file is read only the first time, since
/// it may be a pipe.
class SetReader {
 public:
  SetReader(const Arguments& arguments, const Limits& limits, bool knows_decimals)
      : arguments_(arguments), limits_(limits) {
    const std::optional<Count> places = arguments.number("--decimals");
    if (places > Amounts::most_places) throw InputError("--decimals: use 0 to 18");
    rules_.amounts = {static_cast<unsigned>(places.value_or(0)), places.has_value(),
                      knows_decimals};
  }

  Rules read() {
    Amounts& amounts = rules_.amounts;
    is_settled_ = amounts.is_stated;
    if (!is_settled_) parse();
    if (has_fraction_) amounts.places = most_places_;
    if (!amounts.may_have_places && (amounts.is_stated || has_fraction_)) {
      throw InputError(
          "a contest's piles are whole, so this command takes no decimals; count in the smallest "
          "unit");
    }
    is_settled_ = true;
    if (amounts.is_stated || has_fraction_) parse();
    if (const auto largest = max_take()) rules_.game = rules_.game.with_max_take(*largest);
    return std::move(rules_);
  }

 private:
  using Clock = std::chrono::steady_clock;

  struct Listed {
    Decimal take;
    Count supply;
  };

  [[nodiscard]] std::optional<Pile> max_take() const {
    return arguments_.amount("--max-take", rules_.amounts, 1);
  }

  void parse() {
    MoveSet::Notation notation{arguments_.number("--supply", 1)};
    next_list_ = 0;
    notation.read_list = [&](const std::string& path, Count supply) {
      return takes_of(path, supply);
    };
    notation.on_listed = [&](std::size_t takes) { count_in(takes); };
    notation.read_amount = [&](std::string_view text) {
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
      return units_of(rules_.amounts.read(text));
    };
    notation.has_decimals = rules_.amounts.places > 0;
    // It only spares formulas their larger members, and those are refused beside decimals.
    if (const auto text = arguments_.text("--max-take")) {
      const Decimal largest =
          reading_option("--max-take", [&] { return rules_.amounts.read(*text); });
      if (largest.places == 0 && !notation.has_decimals) notation.max_take = max_take();
    }
    const bool has_moves = arguments_.has("--moves");
    rules_.game = reading_option(has_moves ? "--moves" : "--bases", [&] {
      std::vector<MoveSet> sets;
      for (const std::string& text :
           has_moves ? arguments_.options.at("--moves") : sets_of_bases()) {
        sets.push_back(MoveSet::parse(text, notation));
      }
      return Game(std::move(sets));
    });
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

  Pile units_of(Decimal take) {
    if (is_settled_) return rules_.amounts.units_of(take);
    most_places_ = std::max(most_places_, take.places);
    for (; take.places > 0 && take.units % 10 == 0; --take.places) take.units /= 10;
    has_fraction_ |= take.places > 0;
    return take.units;
  }

  std::vector<TakeRun> takes_of(const std::string& path, Count supply) {
    if (next_list_ == lists_.size()) {
      const Clock::time_point opened = Clock::now();
      lists_.push_back(read_file(path, supply));
      start_ += Clock::now() - opened;  // Time spent waiting for a file does not count.
      count_in(lists_.back().size());
    }
    std::vector<TakeRun> runs;
    runs.reserve(lists_[next_list_].size());
    for (const Listed& listed : lists_[next_list_++]) {
      runs.push_back({units_of(listed.take), listed.supply});
    }
    return runs;
  }

  /// Repeats are merged as they come, so that only distinct takes count against the memory.
  std::vector<Listed> read_file(const std::string& path, Count supply) {
    const InputFile file(path);
    AmountReader list(file.source(),
                      {Layout::Kind::takes, read_column(arguments_, "--column"), rules_.amounts});
    const std::size_t most = (limits_.max_memory / 2 - rules_.list_bytes) / bytes_per_listed_take;
    std::vector<Listed> takes;
    std::size_t merge_at = 1024;
    const auto merge = [&] {
      detail::merge_equal(
          takes, [](const Listed& one) { return std::pair(one.take.units, one.take.places); },
          [](Listed& sum, const Listed& one) {
            sum.supply = detail::clamp_to_u64(detail::Wide{sum.supply} + one.supply);
          });
      merge_at = std::clamp<std::size_t>(2 * takes.size(), 1024, most + most / 2 + 1024);
      if (takes.size() > most) {
        throw Failure(Status::limit, list.where() + "too many moves to hold; raise --max-memory");
      }
    };
    while (const std::optional<AmountReader::Listed> take = list.next()) {
      takes.push_back({take->amount, take->supply.value_or(supply)});
      if (takes.size() >= merge_at) merge();
    }
    merge();
    rules_.has_table_of_takes |= list.is_table();
    rules_.lacks_huge_takes |= list.has_left_out_takes();
    return takes;
  }

  void count_in(std::size_t takes) {
    rules_.list_bytes += takes * bytes_per_listed_take;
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
  Rules rules_;
  Clock::time_point start_ = Clock::now();
  std::vector<std::vector<Listed>> lists_;
  std::size_t next_list_ = 0;
  bool is_settled_ = false;
  bool has_fraction_ = false;
  unsigned most_places_ = 0;
};

}  // namespace

Rules read_move_sets(const Arguments& arguments, const Limits& limits, bool knows_decimals) {
  return SetReader(arguments, limits, knows_decimals).read();
}

}  // namespace stones::app
