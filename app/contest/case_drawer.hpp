#pragma once

#include "contest/generator.hpp"
#include "contest/random.hpp"

namespace stones::app {

/// Draws cases that carry their takes, within the bounds of the jury's layout. They depend on the
/// seed, the layout and the question alone.
class CaseDrawer {
 public:
  /// Throws InputError if the bounds allow no case.
  CaseDrawer(const Jury& jury, std::uint64_t seed);

  Count number_of_cases();

  /// Throws InputError for a kind that needs the same takes in each case.
  void for_each_case(TestKind kind, Count cases, const Visitor<const Case&>& visit);

  /// Each end of the count, with each of the pile, and with the least, the greatest and any takes.
  Cases edges();

  /// At most so many on which greedy or a sum in 32 bits fails, or that each player wins in turn.
  Cases traps(std::size_t wanted);

 private:
  using Bounds = TestLayout::Bounds;
  using Word = TestLayout::Word;

  /// `within` narrows the bounds of each word.
  Case draw(const std::function<Bounds(Word, Bounds)>& within);

  /// No number is more than `size` above its least, and the takes are few.
  Case small(Count size);

  /// The takes are of any scale, so that from none to all of them fit the pile.
  Case uneven(Count largest_pile);

  const Jury& jury_;
  const TestLayout& layout_;
  Random random_;
};

}  // namespace stones::app
