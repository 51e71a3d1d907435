#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "contest/random.hpp"
#include "format/format.hpp"
#include "package/problem.hpp"
#include "package/typesetting.hpp"

namespace stones::app {
namespace {

std::string joined(const std::vector<std::string>& items, std::string_view joint,
                   std::string_view last_joint) {
  std::string text;
  for (const std::string& item : items) {
    text.append(text.empty() ? "" : &item == &items.back() ? last_joint : joint).append(item);
  }
  return text;
}

/// One player's play is a sum. Several players' is told move by move, or if it is long, as tallies.
std::string tell(const Play& play, Pile pile, const Names& names, const Typesetter& style) {
  constexpr std::size_t most_told = 20;
  const bool is_sum = names.size() == 1;
  std::vector<std::string> steps;
  const auto add = [&](std::size_t player, Pile take, Count times) {
    if (is_sum) {
      steps.push_back(times == 1 ? std::to_string(take) : fmt::format("{}*{}", times, take));
    } else {
      steps.push_back(style.text(names[player]) + " " +
                      style.prose(fmt::format("takes {}{}", take,
                                              times == 1 ? "" : " in " + counted(times, "move"))));
    }
  };
  if (play.moves() <= most_told) {
    play.for_each_move([&](const Move& move) { add(move.player, move.take, 1); });
  } else {
    for (std::size_t player = 0; player < names.size(); ++player) {
      for (const auto& [take, times] : play.tally(player)) add(player, take, times);
    }
  }
  const bool is_cut = steps.size() > 2 * most_told;
  if (is_cut) steps.resize(2 * most_told);
  if (!is_sum) return joined(steps, ", ", is_cut ? ", " : ", and ") + (is_cut ? ", and so on" : "");
  if (play.moves() == 1) return "take them all";
  return style.prose(
      fmt::format("{}={}{}", pile, fmt::join(steps, "+"), is_cut ? " and so on" : ""));
}

std::string explain(const Problem& problem, Pile pile, const Typesetter& style) {
  const Question& question = problem.jury.question;
  Solver& solver = problem.jury.solver;
  const std::optional<Play> play = solver.best_play(pile);
  if (!play) {
    return style.prose(fmt::format("No play empties a pile of {}.", counted(pile, "stone")));
  }
  const Pile total = play->pile();
  const std::string lead = total == pile
                               ? ""
                               : style.prose(fmt::format("For {}, a pile of {} stands in.",
                                                         counted(pile, "stone"), total)) +
                                     " ";
  if (play->moves() == 0) return lead + "An empty pile needs no move.";
  std::string ending = question.plays == Question::Plays::shortest  ? " No shorter play empties it."
                       : question.plays == Question::Plays::longest ? " No longer play empties it."
                                                                    : "";
  if (problem.jury.wording.possible) ending.clear();
  if (counts(question)) {
    const std::string modulo =
        question.modulus ? fmt::format(", modulo {},", *question.modulus) : "";
    ending += " " + style.prose(fmt::format("The number of its plays{} is {}.", modulo,
                                            solver.row(total).count));
  }
  return lead +
         style.prose(fmt::format("A pile of {} can be emptied in {}:", counted(total, "stone"),
                                 counted(play->moves(), "move"))) +
         " " + tell(*play, total, problem.rules.names, style) + "." + ending;
}

std::string takes_in_words(const MoveSet& set) {
  const std::vector<std::string> phrases = set.in_words();
  return phrases.empty() ? "nothing" : joined(phrases, ", ", " or ");
}

/// Version 4 in form, but fixed by the rules, the question and the bounds, so that it outlives a
/// change of name.
std::string uuid_of(const Problem& problem) {
  std::uint64_t seed = mix_into_seed(0, std::to_string(problem.max_take.value_or(0)));
  for (const auto& [name, bound] : bounds_of(problem)) seed = mix_into_seed(seed, name + bound);
  for (std::size_t player = 0; player < problem.rules.game.players(); ++player) {
    seed = mix_into_seed(seed, takes_in_words(problem.rules.game.moves(player)) + ";");
  }
  if (!problem.asks_for_fewest() || problem.jury.wording.possible || problem.jury.wants_plays) {
    const Fields question = question_fields(problem.jury, Typesetter(false));
    seed = mix_into_seed(
        seed, question.at("question") + question.at("wanted") + question.at("with_plays"));
  }
  Random random(seed);
  const std::string hex = fmt::format("{:016x}{:016x}", random.next(), Random(~seed).next());
  return fmt::format("{}-{}-4{}-8{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(13, 3),
                     hex.substr(17, 3), hex.substr(20));
}

Fields statement_fields(const Problem& problem, const Typesetter& style, std::string_view bullet) {
  const Game& game = problem.rules.game;
  const Names& names = problem.rules.names;
  const bool is_you = !problem.rules.shows_names;
  const std::string first = style.text(names[0]);
  Fields fields{
      {"single", problem.plan.single ? "yes" : ""},
      {"one_player", game.players() == 1 ? "yes" : ""},
      {"may_be_impossible",
       !counts(problem.jury.question) && problem.jury.may_find_no_play(game) ? "yes" : ""},
      {"max_cases", style.number(problem.plan.cases)},
      {"min_n", style.number(problem.plan.min_pile)},
      {"max_n", style.number(problem.plan.max_pile)},
      {"max_take", problem.max_take ? style.number(*problem.max_take) : ""},
      {"plain_title", problem.title},
      {"title", style.text(problem.title)},
      {"first", game.players() > 1 ? first
                : is_you           ? "you want"
                                   : first + " wants"}};
  fields.merge(question_fields(problem.jury, style));
  std::vector<std::string> rules;
  for (std::size_t player = 0; player < game.players(); ++player) {
    rules.push_back(fmt::format("{}{} may take {}.", bullet,
                                is_you ? "You" : style.text(names[player]),
                                style.prose(takes_in_words(game.moves(player)))));
    if (game.moves(player).has_supplies()) fields["supplied"] = "yes";
  }
  fields["rules"] = joined(rules, "\n", "\n");
  return fields;
}

}  // namespace

void add_statement(PackageFolder& folder, const Problem& problem, const Test& sample) {
  for (const bool is_tex : {true, false}) {
    const Typesetter style(is_tex);
    Fields fields = statement_fields(problem, style, is_tex ? "  \\item " : "- ");
    fields["sample_input"] = problem.input_of(sample.piles);
    fields["sample_answer"] =
        fmt::format("{}\n", fmt::join(problem.jury.lines_for(sample.piles), "\n"));
    fields["worked"] = explain(problem, sample.piles.back(), style);
    const std::string name = is_tex ? "problem.en.tex" : "problem.txt";
    folder.add_file("problem_statement/" + name, fill_template(name, fields));
  }
  const Wording& wording = problem.jury.wording;
  folder.add_file(
      "problem.yaml",
      fill_template("problem.yaml",
                    {{"title", in_quotes(problem.title)},
                     {"uuid", uuid_of(problem)},
                     {"with_plays", problem.jury.wants_plays ? "yes" : ""},
                     {"word", wording.impossible != "-1" || wording.possible ? "yes" : ""}}));
}

}  // namespace stones::app
