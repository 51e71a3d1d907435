#pragma once

#include <atomic>

#include "bags/bag_questions.hpp"

namespace stones::detail {

/// What RangeQuestions is for a game, for takes with signs or costs. It looks at every pile.
class BagRanges {
 public:
  BagRanges(BagQuestions& bags, Pile first, Pile last, std::atomic<Pile>& next_pile, Meter& meter)
      : bags_(bags), meter_(meter), next_pile_(next_pile), first_(first), last_(last) {}

  void for_each_block(const std::function<void(const Block&)>& visit);
  void census(const std::function<void(const CensusRow&)>& visit);
  void for_each_match(const Selection& selection,
                      const std::function<void(std::span<const Match>)>& visit);
  void for_each_record_batch(const std::function<void(std::span<const Match>)>& visit);
  void for_each_count(const Solver::VisitCount& visit);
  Sighting find(Landmark what, bool is_open);

 private:
  /// Goes on while `visit` returns true.
  void scan(const std::function<bool(const Block&)>& visit);
  void scan_for(bool keeps_impossible, const std::function<bool(Answer)>& keeps,
                const std::function<void(std::span<const Match>)>& visit);
  Sighting find_impossible(bool is_first, bool is_open);

  BagQuestions& bags_;
  Meter& meter_;
  std::atomic<Pile>& next_pile_;
  Pile first_;
  Pile last_;
};

}  // namespace stones::detail
