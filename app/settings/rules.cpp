#include "settings/rules.hpp"

#include <algorithm>

#include "failure.hpp"
#include "input/input_file.hpp"
#include "input/pile_reader.hpp"
#include "merge_equal.hpp"
#include "stones/number.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

// A take is read into one vector and copied to a span in another, and both may be mid-growth.
constexpr std::uint64_t bytes_per_listed_take = 48;

Game parse_bases(std::string_view list, const MoveSet::Notation& notation) {
  list = detail::trim(list);
  if (list.starts_with('[') && list.ends_with(']')) list = list.substr(1, list.size() - 2);
  std::vector<Pile> bases;
  for (const std::string_view base : detail::split_at_commas(list)) {
    bases.push_back(parse_number(base));
  }
  Game unlimited = Game::from_bases(bases);
  if (!notation.supply) return unlimited;
  std::vector<MoveSet> sets;
  sets.reserve(bases.size());
  for (const Pile base : bases) {
    sets.push_back(MoveSet::parse_with_supplies(std::to_string(base) + "^k", notation));
  }
  return Game(std::move(sets));
}

/// Repeats are merged as they come, so that only distinct takes count against `most`.
std::vector<TakeRun> read_moves(PileReader& list, Count supply, std::size_t most) {
  std::vector<TakeRun> runs;
  std::size_t merge_at = 1024;
  const auto merge = [&] {
    detail::add_up_runs(runs);
    merge_at = std::clamp<std::size_t>(2 * runs.size(), 1024, most + most / 2 + 1024);
    if (runs.size() > most) {
      throw Failure(Status::limit, list.where() + "too many moves to hold; raise --max-memory");
    }
  };
  while (const std::optional<Pile> take = list.next()) {
    runs.push_back({*take, list.supply().value_or(supply)});
    if (runs.size() >= merge_at) merge();
  }
  merge();
  return runs;
}

Game parse_sets(const std::vector<std::string>& texts, const MoveSet::Notation& notation) {
  std::vector<MoveSet> sets;
  sets.reserve(texts.size());
  for (const std::string& text : texts) {
    sets.push_back(MoveSet::parse_with_supplies(text, notation));
  }
  return Game(std::move(sets));
}

}  // namespace

std::optional<Column> read_column(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.text("--column");
  if (!text) return std::nullopt;
  return reading_option("--column", [&] { return Column::parse(*text); });
}

Rules read_rules(const Arguments& arguments, const Limits& limits, Console& console) {
  const std::uint64_t max_list_bytes = limits.max_memory / 2;
  std::uint64_t list_bytes = 0;
  const auto count_in = [&](std::size_t takes) {
    list_bytes += takes * bytes_per_listed_take;
    if (list_bytes <= max_list_bytes) return;
    throw Failure(Status::limit, "--moves: too many moves to hold; raise --max-memory");
  };
  // Time that is spent waiting for a file does not count.
  auto start = std::chrono::steady_clock::now();
  const auto after_formula = [&](std::size_t takes) {
    count_in(takes);
    if (!limits.time_limit || std::chrono::steady_clock::now() - start <= *limits.time_limit)
      return;
    throw LimitError(LimitError::Cause::time,
                     "--moves: the time limit ran out while reading the formulas");
  };
  const MoveSet::Notation notation{
      arguments.number("--supply", 1),
      [&](const std::string& path, Count supply) {
        const auto opened = std::chrono::steady_clock::now();
        const InputFile file(path);
        PileReader list(file.source(), console.note_taker(),
                        {.kind = Layout::Kind::moves, .column = read_column(arguments)});
        std::vector<TakeRun> runs =
            read_moves(list, supply, (max_list_bytes - list_bytes) / bytes_per_listed_take);
        count_in(runs.size());
        start += std::chrono::steady_clock::now() - opened;
        return runs;
      },
      console.note_taker(), after_formula, arguments.number("--max-take", 1)};

  arguments.allow_one_of({"--bases", "--moves"});
  const bool has_moves = arguments.has("--moves");
  Game game = reading_option(has_moves ? "--moves" : "--bases", [&] {
    return has_moves ? parse_sets(arguments.options.at("--moves"), notation)
                     : parse_bases(arguments.text("--bases").value_or("2,3"), notation);
  });
  Rules rules{std::move(game), {}, list_bytes};
  if (notation.max_take) rules.game = rules.game.with_max_take(*notation.max_take);

  const std::size_t players = rules.game.players();
  const auto names = arguments.text("--names");
  rules.names = names ? reading_option("--names", [&] { return parse_names(*names, players); })
                      : default_names(players);
  if (const auto first = arguments.text("--first")) {
    const auto player = reading_option("--first", [&] { return find_player(rules.names, *first); });
    rules.game = rules.game.starting_with(player);
    std::rotate(rules.names.begin(), rules.names.begin() + static_cast<std::ptrdiff_t>(player),
                rules.names.end());
  }
  return rules;
}

}  // namespace stones::app
