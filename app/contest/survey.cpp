#include "contest/survey.hpp"

#include <algorithm>
#include <functional>
#include <set>
#include <tuple>

namespace stones::app {
namespace {

constexpr Pile most_surveyed = 1'000'000;
constexpr Pile small_piles = 10'000;
constexpr std::size_t sample_size = 1000;

struct Candidate {
  Count merit;
  std::uint64_t luck;
  Pile pile;
  friend bool operator>(const Candidate& a, const Candidate& b) {
    return std::tie(a.merit, a.luck, a.pile) > std::tie(b.merit, b.luck, b.pile);
  }
};

/// The best few of a stream of candidates.
class Shortlist {
 public:
  explicit Shortlist(std::size_t size) : size_(size) {}

  [[nodiscard]] bool would_admit(const Candidate& candidate) const {
    return best_.size() < size_ || candidate > *best_.rbegin();
  }

  void offer(const Candidate& candidate) {
    if (!would_admit(candidate)) return;
    best_.insert(candidate);
    if (best_.size() > size_) best_.erase(std::prev(best_.end()));
  }

  /// Those with the highest merit, or all the others.
  [[nodiscard]] std::vector<Pile> piles(bool leaders = true) const {
    std::vector<Pile> chosen;
    for (const Candidate& candidate : best_) {
      if ((candidate.merit == best_.begin()->merit) == leaders) chosen.push_back(candidate.pile);
    }
    return chosen;
  }

 private:
  std::size_t size_;
  std::set<Candidate, std::greater<>> best_;
};

}  // namespace

Survey survey_piles(const Game& game, Solver& solver, Pile min_pile, Pile max_pile,
                    std::size_t wanted, Random& random) {
  Shortlist hardest(wanted);
  Shortlist greedy_wrong(wanted);
  Shortlist impossible(wanted);
  GreedyAnswers greedy(game, {});
  const std::uint64_t salt = random.next();
  const auto consider = [&](Pile pile, Answer moves) {
    const Candidate plain{0, Random(salt ^ pile).next(), pile};
    if (!moves) return impossible.offer(plain);
    hardest.offer({*moves, plain.luck, pile});
    if (greedy_wrong.would_admit(plain) && greedy.fails(pile, moves)) {
      greedy_wrong.offer(plain);
    }
  };

  const bool sampled = max_pile - min_pile >= most_surveyed;
  if (sampled) {
    std::vector<Pile> sample(sample_size);
    for (Pile& pile : sample) pile = random.between(min_pile, max_pile);
    solver.for_each_answer(sample, consider);
  }
  Survey survey{{}, {}, greedy_wrong.piles(), impossible.piles()};
  const auto append_missing = [&](std::vector<Pile>& list, const Shortlist& more) {
    for (const Pile pile : more.piles()) {
      if (list.size() < wanted && std::count(list.begin(), list.end(), pile) == 0) {
        list.push_back(pile);
      }
    }
  };
  // Some traps exist only among small piles. They come after what the sample found.
  solver.for_each_block(min_pile, sampled ? min_pile + (small_piles - 1) : max_pile,
                        [&](const Block& block) { block.for_each(consider); });
  append_missing(survey.greedy_wrong, greedy_wrong);
  append_missing(survey.impossible, impossible);
  survey.hardest = hardest.piles();
  survey.next_hardest = hardest.piles(false);
  return survey;
}

}  // namespace stones::app
