#include "settings/rules.hpp"

#include <algorithm>

#include "failure.hpp"
#include "input/input_file.hpp"
#include "input/pile_reader.hpp"
#include "stones/number.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

// A take is read into one vector and copied to a span in another, and both may be mid-growth.
constexpr std::uint64_t bytes_per_listed_take = 48;

Game parse_bases(std::string_view list) {
  std::vector<Pile> bases;
  for (const std::string_view base : detail::split_at_commas(list)) {
    bases.push_back(parse_number(base));
  }
  return Game::from_bases(bases);
}

Game parse_sets(const std::vector<std::string>& texts, const MoveSet::ListReader& read_list) {
  std::vector<MoveSet> sets;
  sets.reserve(texts.size());
  for (const std::string& text : texts) sets.push_back(MoveSet::parse(text, read_list));
  return Game(std::move(sets));
}

}  // namespace

Rules read_rules(const Arguments& arguments, std::uint64_t max_list_bytes, Console& console) {
  Rules rules;
  const auto read_list = [&](const std::string& path) {
    InputFile file(path);
    PileReader list(file.source(), console.note_taker(), {Layout::Kind::moves});
    std::vector<Pile> takes;
    while (const auto take = list.next()) {
      takes.push_back(*take);
      rules.list_bytes += bytes_per_listed_take;
      if (rules.list_bytes <= max_list_bytes) continue;
      throw Failure(Status::limit, list.where() + "too many moves to hold; raise --max-memory");
    }
    return takes;
  };

  arguments.allow_one_of({"--bases", "--moves"});
  if (const auto bases = arguments.text("--bases")) {
    rules.game = reading_option("--bases", [&] { return parse_bases(*bases); });
  } else if (arguments.has("--moves")) {
    rules.game = reading_option(
        "--moves", [&] { return parse_sets(arguments.options.at("--moves"), read_list); });
  }
  if (const auto max_take = arguments.number("--max-take", 1)) {
    rules.game = rules.game.with_max_take(*max_take);
  }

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
