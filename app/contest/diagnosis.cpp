#include "contest/diagnosis.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "contest/slips.hpp"

namespace stones::app {
namespace {

/// So many wrong answers must be a slip's own before it is named.
constexpr int fewest_agreeing = 3;

/// A slip that has not been ruled out. The lists of all cases have each slip at the same place.
struct Suspect {
  std::size_t place;
  int agreeing = 0;
  bool is_too_hard = false;  ///< For the cases so far, and so for the larger ones.
};

}  // namespace

std::string diagnose(std::vector<Observation> seen, const Jury& jury, const Game& game,
                     Pile max_pile, Limits limits) {
  limits.time_limit = std::chrono::seconds(1);
  const auto key = [&](const Observation& one) {
    return std::pair(one.asked.pile, jury.layout.text_of(one.asked) + one.printed);
  };
  std::sort(seen.begin(), seen.end(), [&](auto& a, auto& b) { return key(a) < key(b); });
  seen.erase(
      std::unique(seen.begin(), seen.end(), [&](auto& a, auto& b) { return key(a) == key(b); }),
      seen.end());

  std::vector<Slip> slips;
  std::map<std::size_t, SlipAnswers> answers;
  std::vector<Suspect> suspects;
  std::set<std::string> wrong_answers;
  for (const auto& [asked, printed] : seen) {
    const bool is_first = slips.empty();
    if (is_first || jury.layout.carries_takes()) {
      answers.clear();
      slips = jury.layout.carries_takes()
                  ? usual_slips(jury, jury.layout.game_of(asked), asked.parts, asked.pile)
                  : usual_slips(jury, game, {}, max_pile);
    }
    while (is_first && suspects.size() < slips.size()) suspects.push_back({suspects.size()});
    bool is_wrong = false;
    jury.rule_on(std::span(&asked, 1), [&, &text = printed](const Row&, std::string_view right) {
      is_wrong = right != text;
    });
    if (is_wrong) wrong_answers.insert(printed);
    std::vector<Suspect> left;
    for (Suspect suspect : suspects) {
      const Slip& slip = slips[suspect.place];
      if (slip.has_one_wrong_answer && wrong_answers.size() > 1) continue;
      SlipAnswers& own = answers.try_emplace(suspect.place, slip, jury, limits).first->second;
      const std::optional<std::string> answer =
          suspect.is_too_hard ? std::nullopt : own.of(asked.pile);
      suspect.is_too_hard |= own.has_given_up();
      suspect.agreeing += answer && is_wrong ? 1 : 0;
      if (slip.may_print(answer, printed)) left.push_back(suspect);
    }
    suspects = std::move(left);
    if (suspects.empty()) return "";
  }
  const auto best = std::max_element(suspects.begin(), suspects.end(),
                                     [](Suspect a, Suspect b) { return a.agreeing < b.agreeing; });
  return best != suspects.end() && best->agreeing >= fewest_agreeing ? slips[best->place].cause
                                                                     : "";
}

}  // namespace stones::app
