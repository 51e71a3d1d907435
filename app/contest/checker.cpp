#include "contest/checker.hpp"

#include <fmt/format.h>

#include <map>
#include <utility>
#include <vector>

#include "format/format.hpp"
#include "format/play_writer.hpp"
#include "input/encoding.hpp"
#include "stones/errors.hpp"
#include "text.hpp"

namespace stones::app {
namespace {

using Token = Submission::Token;

Verdict mismatch(std::string_view expected, const Token& found) {
  return {
      found.kind == Token::Kind::integer ? Verdict::Kind::wrong_answer : Verdict::Kind::malformed,
      fmt::format("expected {}, found {}", expected, found.shown())};
}

/// The takes in order, or for a long play each player's tally.
std::string spell_play(const Play& play, const Rules& rules) {
  constexpr std::size_t most_listed = 100;
  std::string text;
  if (play.moves() <= (play.cost() ? most_listed / 10 : most_listed)) {
    play.for_each_turn([&](const Play::Run& turn) {
      text += fmt::format(" {}{}", turn.take, play.cost() ? fmt::format("@{}", turn.cost) : "");
    });
    return text.empty() ? " no moves" : text;
  }
  play.for_each_run([&](const Play::Run& run) {
    text +=
        text.size() > 8 * most_listed
            ? " ..."
            : fmt::format("{} {}{}{} x{}", text.empty() ? "" : ",",
                          rules.shows_names ? rules.names[run.player] + " " : "", run.take,
                          play.cost() ? fmt::format("@{}", run.cost / run.times) : "", run.times);
    return !text.ends_with('.');
  });
  return text;
}

std::string_view take_word(std::string_view& text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  const std::string_view word = text.substr(0, text.find(' '));
  text.remove_prefix(word.size());
  return word;
}

}  // namespace

std::string Verdict::line() const {
  if (kind == Kind::accepted) return "accepted: " + reason();
  return (kind == Kind::wrong_answer ? "wrong answer: " : "malformed output: ") + reason();
}

std::string Verdict::reason() const {
  return case_number == 0 ? detail
                          : fmt::format("case {}, pile {}: {}", case_number, failed.pile, detail);
}

Verdict Checker::check(TestReader& test, Source output, std::optional<Source> answer) {
  Examinee contestant{Submission(std::move(output))};
  std::optional<Examinee> jury;
  if (answer) jury.emplace(Examinee{Submission(decode(*answer))});

  constexpr std::size_t batch_size = 1024;
  Cases cases;
  Count number = 0;
  for (bool more = true; more; cases.clear()) {
    while (more && cases.size() < (jury_.layout.carries_takes() ? 1 : batch_size)) {
      std::optional<Case> one = test.next();
      more = one.has_value();
      if (one) cases.push_back(std::move(*one));
    }
    if (contestant.fault && !jury) continue;
    auto next = cases.begin();
    jury_.rule_on(cases, [&](const Row& row, std::string_view text) {
      check_case(contestant, ++number, *next, row, text);
      if (jury) check_case(*jury, number, *next, row, text);
      ++next;
    });
  }

  if (jury) check_end(*jury, test.cases());
  if (jury && jury->fault) {
    throw InputError(fmt::format("the jury's ANSWER, {}, is wrong: {}", answer->name,
                                 explain(*jury->fault).reason()));
  }
  check_end(contestant, test.cases());
  if (contestant.fault) return *contestant.fault;
  return {Verdict::Kind::accepted, counted(test.cases(), "case")};
}

void Checker::check_case(Examinee& examinee, Count number, const Case& one, const Row& row,
                         std::string_view text) const {
  if (examinee.fault) return;
  std::optional<Verdict> verdict = check_text(examinee.tokens, text);
  if (!verdict && jury_.wants_plays && row.answer) {
    verdict = check_play(examinee.tokens, row);
  }
  if (verdict) examinee.fault = {verdict->kind, verdict->detail, number, one};
}

std::optional<Verdict> Checker::check_text(Submission& tokens, std::string_view expected) const {
  Token token = tokens.next(expected.size());
  std::string_view rest = expected;
  std::string_view word = take_word(rest);
  // What stands for an answer may be several words.
  while (token.written == word && !rest.empty()) {
    word = take_word(rest);
    token = tokens.next(expected.size());
  }
  if (token.written == word) return std::nullopt;
  // The wrong one of the problem's words is as well formed as a wrong number.
  std::vector<std::string> words = jury_.wording.winners;
  if (words.empty()) words = {jury_.wording.impossible, jury_.wording.possible.value_or("-1")};
  for (const std::string& other : words) {
    if (token.written == other.substr(0, other.find(' '))) {
      token = {Token::Kind::integer, other, {}};
    }
  }
  if ((jury_.wording.possible || !jury_.wording.winners.empty()) &&
      token.kind == Token::Kind::malformed && !token.written.empty()) {
    token.text = detail::quote(token.written) + ", which is neither of the two answers";
  }
  return mismatch(detail::escape(expected, 60), token);
}

std::optional<Verdict> Checker::check_play(Submission& tokens, const Row& row) const {
  auto pile = static_cast<Pile>(row.total);
  const Count moves = row.answer.value_or(0);
  std::vector<Pile> greedy;  // It has only one play.
  if (const auto play = jury_.question.plays == Question::Plays::greedy
                            ? jury_.solver.best_play(pile)
                            : std::nullopt) {
    require_listable(*play);
    play->for_each_move([&](const Move& move) { greedy.push_back(move.take); });
  }
  std::map<std::pair<std::size_t, Pile>, Count> used;  // Only of takes that have a supply.
  for (Count made = 0; made < moves; ++made) {
    const std::size_t player = made % rules_.names.size();
    const Token take = tokens.next();
    const MoveSet& set = rules_.game.moves(player);
    const std::optional<Count> supply = set.supply(take.value.value_or(0));
    if (!take.value || *take.value > pile || (supply && ++used[{player, *take.value}] > *supply)) {
      const std::string by = rules_.shows_names ? " by " + rules_.names[player] : "";
      return mismatch(fmt::format("a legal take{} from {} at move {}", by, pile, made + 1), take);
    }
    if (made < greedy.size() && take.value != greedy[made]) {
      return mismatch(fmt::format("the largest take, {}, at move {}", greedy[made], made + 1),
                      take);
    }
    pile -= *take.value;
  }
  if (pile == 0) return std::nullopt;
  return Verdict{Verdict::Kind::wrong_answer,
                 fmt::format("expected an empty pile, found {} left", counted(pile, "stone"))};
}

void Checker::check_end(Examinee& examinee, Count cases) {
  if (examinee.fault) return;
  const Token extra = examinee.tokens.next();
  if (extra.kind == Token::Kind::missing) return;
  examinee.fault = {Verdict::Kind::malformed, fmt::format("expected the end after {}, found {}",
                                                          counted(cases, "case"), extra.shown())};
}

Verdict Checker::explain(Verdict fault) const {
  if (fault.case_number == 0 || counts(jury_.question)) return fault;
  jury_.take_up(fault.failed);
  std::optional<Play> play;
  try {
    play = jury_.solver.best_play(fault.failed.pile);
  } catch (const LimitError& error) {
    if (error.cause() == LimitError::Cause::cancelled) throw;
    return fault;  // The verdict stands without it.
  }
  const bool is_best = jury_.question.plays == Question::Plays::shortest;
  fault.detail += play
                      ? fmt::format("; {}{}:{}", is_best ? "a best play" : "such a play",
                                    play->cost() ? ", as take@cost" : "", spell_play(*play, rules_))
                      : "; no play exists";
  return fault;
}

}  // namespace stones::app
