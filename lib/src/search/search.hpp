#pragma once

#include <cstdint>
#include <memory>

#include "rules/turns.hpp"
#include "support/memory_budget.hpp"
#include "support/watch.hpp"

namespace stones::detail {

/// The memory that one search may use for caches. Caches only save time, so a search that cannot
/// get more goes on with what it has.
struct CacheAllowance {
  MemoryBudget* budget;
  std::uint64_t bytes;
};

/// An exact method for one pile of any size. One object serves one thread.
class Search {
 public:
  Search() = default;
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  virtual ~Search() = default;

  /// The fewest moves for a pile above 0, given that no play is shorter than `floor`.
  Answer fewest(Position position, Count floor, Watch& watch);

  /// Whether `moves` moves empty a pile above 0, given that fewer do not.
  bool finishes_in(Position position, Count moves, Watch& watch) {
    return find(position, moves, moves, watch).moves.has_value();
  }

  /// Given that `moves` moves are the fewest: false only if each such play has a take above its
  /// player's limit.
  virtual bool may_finish_within(Position /*position*/, Count /*moves*/,
                                 const PerPlayer<Pile>& /*limits*/, Watch& /*watch*/) {
    return true;
  }

 protected:
  struct Finding {
    Answer moves;
    bool impossible = false;  ///< No ceiling would have helped.
  };

  /// At least 1, and no play is shorter.
  virtual Count lower_bound(Position position) = 0;

  /// The length of any play of at most `ceiling` moves. None is shorter than `floor`.
  virtual Finding find(Position position, Count floor, Count ceiling, Watch& watch) = 0;

 private:
  Pile last_pile_ = 0;
  Count last_moves_ = 0;
};

}  // namespace stones::detail
