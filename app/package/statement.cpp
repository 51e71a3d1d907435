#include <fmt/format.h>

#include <algorithm>

#include "contest/random.hpp"
#include "format/format.hpp"
#include "package/problem.hpp"

namespace stones::app {
namespace {

std::string joined(const std::vector<std::string>& items, std::string_view last_joint) {
  std::string text;
  for (const std::string& item : items) {
    text.append(text.empty() ? "" : &item == &items.back() ? last_joint : ", ").append(item);
  }
  return text;
}

std::string explain(const Problem& problem, Solver& solver, Pile pile) {
  const std::optional<Play> play = solver.best_play(pile);
  if (!play) return fmt::format("No play empties a pile of {}.", counted(pile, "stone"));
  if (play->moves() == 0) return "An empty pile needs no move.";
  const Names& names = problem.rules.names;
  constexpr std::size_t most_told = 20;
  std::vector<std::string> steps;
  if (play->moves() <= most_told) {
    play->for_each_move([&](const Move& move) {
      steps.push_back(fmt::format("{} takes {}", names[move.player], move.take));
    });
  } else {
    for (std::size_t player = 0; player < names.size(); ++player) {
      for (const auto& [take, times] : play->tally(player)) {
        steps.push_back(
            fmt::format("{} takes {} in {}", names[player], take, counted(times, "move")));
      }
    }
  }
  if (steps.size() > 2 * most_told) {
    steps.resize(2 * most_told);
    steps.emplace_back("so on");
  }
  return fmt::format("A pile of {} can be emptied in {}: {}. No shorter play empties it.",
                     counted(pile, "stone"), counted(play->moves(), "move"),
                     joined(steps, ", and "));
}

/// Version 4 in form, but fixed by the package's contents.
std::string uuid_of(const Files& files) {
  std::uint64_t seed = 0;
  for (const auto& [path, text] : files) seed = mix_into_seed(seed, text);
  Random random(seed);
  const std::string hex = fmt::format("{:016x}{:016x}", random.next(), Random(~seed).next());
  return fmt::format("{}-{}-4{}-8{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(13, 3),
                     hex.substr(17, 3), hex.substr(20));
}

}  // namespace

Fields bounds_of(const Problem& problem) {
  return {{"single", problem.plan.single ? "yes" : ""},
          {"max_cases", std::to_string(problem.plan.cases)},
          {"min_n", std::to_string(problem.plan.min_pile)},
          {"max_n", std::to_string(problem.plan.max_pile)}};
}

void add_statement(Files& files, const Problem& problem, Solver& solver, const Test& sample) {
  const Game& game = problem.rules.game;
  Fields fields = bounds_of(problem);
  fields["one_player"] = game.players() == 1 ? "yes" : "";
  fields["max_take"] = problem.max_take ? std::to_string(*problem.max_take) : "";
  fields["plain_title"] = problem.title;
  fields["sample_input"] = sample.input;
  fields["sample_answer"] = sample.answer;

  std::vector<std::string> rules;
  for (std::size_t player = 0; player < game.players(); ++player) {
    const std::vector<std::string> phrases = game.moves(player).in_words();
    rules.push_back(fmt::format("{} may take {}.", problem.rules.names[player],
                                phrases.empty() ? "nothing" : joined(phrases, " or ")));
    if (game.moves(player).supply(1)) fields["may_be_impossible"] = "yes";
    if (game.moves(player).has_supplies()) fields["supplied"] = "yes";
  }
  const std::string worked = explain(problem, solver, sample.piles.back());

  const auto add = [&](const std::string& name, std::string_view bullet, const auto& escape) {
    fields["title"] = escape(problem.title);
    fields["first"] = escape(problem.rules.names[0]);
    fields["impossible"] = escape(problem.impossible);
    fields["worked"] = escape(worked);
    std::string& list = fields["rules"] = "";
    for (const std::string& rule : rules) {
      list.append(list.empty() ? "" : "\n").append(bullet).append(escape(rule));
    }
    files["problem_statement/" + name] = fill_template(name, fields);
  };
  add("problem.en.tex", "  \\item ", as_tex);
  add("problem.txt", "- ", [](const std::string& text) { return text; });
  files["problem.yaml"] =
      fill_template("problem.yaml", {{"title", in_quotes(problem.title)},
                                     {"uuid", uuid_of(files)},
                                     {"word", problem.impossible == "-1" ? "" : "yes"}});
}

}  // namespace stones::app
