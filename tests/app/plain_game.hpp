#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "reference.hpp"

// A small game, solved by listing every play. It shares no code with the library.
namespace stones::test {

/// Which plays are meant and what is asked about them, with the options that say so.
struct PlainQuestion {
  enum class Plays { shortest, longest, of_lengths, greedy };

  std::string options;
  Plays plays = Plays::shortest;
  std::vector<Count> lengths{};
  bool counts = false;
  bool ordered = false;
  Count modulus = largest;
};

struct PlainGame {
  using Stock = std::map<Pile, Count, std::greater<>>;  ///< Each take's supply.

  /// The game after the first player has made `take`, or has passed if that is 0.
  [[nodiscard]] PlainGame after(Pile take) const {
    PlainGame next = *this;
    if (take > 0) --next.stocks[0].at(take);
    std::rotate(next.stocks.begin(), next.stocks.begin() + 1, next.stocks.end());
    return next;
  }

  /// The first player's legal takes, falling.
  [[nodiscard]] Takes openings(Pile pile) const {
    Takes takes;
    for (const auto& [take, supply] : stocks[0]) {
      if (take <= pile && supply > 0) takes.push_back(take);
    }
    return takes;
  }

  /// Greedy's takes, as far as they go.
  [[nodiscard]] Takes greedy(Pile pile) const {
    const Takes first = openings(pile);
    if (first.empty()) return {};
    Takes play = after(first[0]).greedy(pile - first[0]);
    play.insert(play.begin(), first[0]);
    return play;
  }

  /// The plays that are meant, with each player's takes falling: by rising length, and then in
  /// descending order.
  [[nodiscard]] std::vector<Takes> plays(Pile pile, const PlainQuestion& question = {}) const {
    using Plays = PlainQuestion::Plays;
    std::vector<Takes> all;
    Takes play;
    PlainGame(*this).list(pile, play, all);
    std::stable_sort(all.begin(), all.end(), [](auto& a, auto& b) { return a.size() < b.size(); });
    std::vector<Takes> meant;
    std::copy_if(all.begin(), all.end(), std::back_inserter(meant), [&](const Takes& one) {
      if (question.plays == Plays::shortest) return one.size() == all.front().size();
      if (question.plays == Plays::longest) return one.size() == all.back().size();
      if (question.plays == Plays::greedy) return one == greedy(pile);
      return std::count(question.lengths.begin(), question.lengths.end(), one.size()) > 0;
    });
    return meant;
  }

  [[nodiscard]] Answer answer(Pile pile, const PlainQuestion& question = {}) const {
    const std::vector<Takes> meant = plays(pile, question);
    return meant.empty() ? Answer{} : meant[0].size();
  }

  [[nodiscard]] Count count(Pile pile, const PlainQuestion& question) const {
    Count total = 0;
    for (const Takes& play : plays(pile, question)) total += question.ordered ? orders(play) : 1;
    return total % question.modulus;
  }

  /// One player's takes in the play.
  [[nodiscard]] Takes share(const Takes& play, std::size_t player) const {
    Takes own;
    for (; player < play.size(); player += stocks.size()) own.push_back(play[player]);
    return own;
  }

  std::vector<Stock> stocks;

 private:
  void list(Pile pile, Takes& play, std::vector<Takes>& all) {
    if (pile == 0) return all.push_back(play);
    const std::size_t players = stocks.size();
    const Pile most = std::min(pile, play.size() < players ? pile : play[play.size() - players]);
    for (auto& [take, supply] : stocks[play.size() % players]) {
      if (take > most || supply == 0) continue;
      --supply;
      play.push_back(take);
      list(pile - take, play, all);
      play.pop_back();
      ++supply;
    }
  }

  [[nodiscard]] Count orders(const Takes& play) const {
    Count product = 1;
    for (std::size_t player = 0; player < stocks.size(); ++player) {
      Takes own = share(play, player);
      Count found = 1;
      while (std::prev_permutation(own.begin(), own.end())) ++found;
      product *= found;
    }
    return product;
  }
};

}  // namespace stones::test
