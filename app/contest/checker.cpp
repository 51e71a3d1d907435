#include "contest/checker.hpp"

#include <fmt/format.h>

#include <map>
#include <utility>
#include <vector>

#include "format/format.hpp"
#include "stones/errors.hpp"

namespace stones::app {
namespace {

using Token = Submission::Token;

Verdict mismatch(const std::string& expected, const Token& found) {
  return {
      found.kind == Token::Kind::integer ? Verdict::Kind::wrong_answer : Verdict::Kind::malformed,
      fmt::format("expected {}, found {}", expected, found.shown())};
}

/// The takes in order, or for a long play each player's tally.
std::string spell_play(const Play& play, const Rules& rules) {
  constexpr std::size_t most_listed = 100;
  std::string text;
  if (play.moves() <= most_listed) {
    play.for_each_move([&](const Move& move) { text += fmt::format(" {}", move.take); });
    return text.empty() ? " no moves" : text;
  }
  for (std::size_t player = 0; player < rules.names.size(); ++player) {
    for (const TakeRun& run : play.tally(player)) {
      if (text.size() > 8 * most_listed) return text + " ...";
      text += fmt::format("{} {}{} x{}", text.empty() ? "" : ",",
                          rules.shows_names ? rules.names[player] + " " : "", run.take, run.times);
    }
  }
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
  return case_number == 0 ? detail : fmt::format("case {}, pile {}: {}", case_number, pile, detail);
}

Verdict Checker::check(TestReader& test, Source output, std::optional<Source> answer) {
  Examinee contestant{Submission(std::move(output))};
  std::optional<Examinee> jury;
  if (answer) jury.emplace(Examinee{Submission(*answer)});

  constexpr std::size_t batch_size = 1024;
  std::vector<Pile> piles;
  Count number = 0;
  for (bool more = true; more; piles.clear()) {
    while (more && piles.size() < batch_size) more = test.read(piles, batch_size);
    if (contestant.fault && !jury) continue;
    solver_.for_each_answer(piles, [&](Pile pile, Answer moves) {
      check_case(contestant, ++number, pile, moves);
      if (jury) check_case(*jury, number, pile, moves);
    });
  }

  if (jury) check_end(*jury, test.cases());
  if (jury && jury->fault) {
    throw InputError(fmt::format("the jury's ANSWER, {}, is wrong: {}", answer->name,
                                 explain(*jury->fault).reason()));
  }
  check_end(contestant, test.cases());
  if (contestant.fault) return explain(*contestant.fault);
  return {Verdict::Kind::accepted, counted(test.cases(), "case")};
}

void Checker::check_case(Examinee& examinee, Count number, Pile pile, Answer moves) const {
  if (examinee.fault) return;
  Token token = examinee.tokens.next();
  const std::string expected = moves ? std::to_string(*moves) : impossible_;
  std::string_view rest = expected;
  std::string_view word = take_word(rest);
  // What stands for an impossible pile may be several words.
  while (token.written == word && !rest.empty()) {
    word = take_word(rest);
    token = examinee.tokens.next();
  }
  std::optional<Verdict> verdict;
  if (token.written != word) {
    if (token.written == impossible_.substr(0, impossible_.find(' '))) {
      token = {Token::Kind::integer, impossible_, {}};
    }
    verdict = mismatch(expected, token);
  } else if (with_plays_ && moves) {
    verdict = check_play(examinee.tokens, pile, *moves);
  }
  if (!verdict) return;
  examinee.fault = {verdict->kind, verdict->detail, number, pile};
}

std::optional<Verdict> Checker::check_play(Submission& tokens, Pile pile, Count moves) const {
  std::map<std::pair<std::size_t, Pile>, Count> used;  // Only of takes that have a supply.
  for (Count made = 0; made < moves; ++made) {
    const std::size_t player = made % rules_.names.size();
    const Token take = tokens.next();
    const std::optional<Count> supply = rules_.game.moves(player).supply(take.value.value_or(0));
    if (!take.value || *take.value > pile || (supply && ++used[{player, *take.value}] > *supply)) {
      const std::string by = rules_.shows_names ? " by " + rules_.names[player] : "";
      return mismatch(fmt::format("a legal take{} from {} at move {}", by, pile, made + 1), take);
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

Verdict Checker::explain(Verdict fault) {
  if (fault.case_number == 0) return fault;
  const std::optional<Play> play = solver_.best_play(fault.pile);
  fault.detail += play ? "; a best play:" + spell_play(*play, rules_) : "; no play exists";
  return fault;
}

}  // namespace stones::app
