// Crosses signs, 0, change, costs, labels, repeats and sides with the questions, commands and
// formats, through the program, against plain enumeration.
#include <map>

#include "plain_bags.hpp"
#include "script.hpp"

namespace stones::test {
namespace {

/// One random set and question, and the command lines that ask it.
class PartsCrossing {
 public:
  explicit PartsCrossing(Dice& dice) : dice_(dice) {
    roll_parts();
    roll_question();
    // No best play of these piles is longer, or passes them by more.
    bags_ = all_bags(parts_, circles_ ? 34 : 60, 60);
    std::stable_sort(bags_.begin(), bags_.end(),
                     [](auto& a, auto& b) { return a.moves < b.moves; });
  }

  void run() {
    if (has_no_bound()) {
      expect("solve " + amount(3), "", 2);
    } else {
      ask_answers();
      if (!counts_) ask_paths();
      if (!counts_ && !has_costs_ && side_ == 0) ask_scans();
    }
    script_.run();
  }

 private:
  using Rows = std::vector<std::pair<PlainPart, std::string>>;
  using Bags = std::vector<const PlainBag*>;

  static constexpr std::int64_t last_pile = 12;

  bool one_in(Pile times) { return dice_.between(1, times) == 1; }
  std::int64_t roll(Pile least, Pile most) {
    return static_cast<std::int64_t>(dice_.between(least, most));
  }
  [[nodiscard]] std::string amount(std::int64_t units) const { return spell_units(units, places_); }
  [[nodiscard]] std::string price(std::int64_t units) const {
    return spell_units(units, cost_places_);
  }

  /// Returns it as a term of a set, or as a row of a file.
  std::string add_part(Rows& rows, PlainPart part, bool is_apart, bool gives_change) const {
    const std::string label = has_labels_ ? fmt::format("row {}", rows.size()) : "";
    const auto twin = std::find_if(rows.begin(), rows.end(), [&](auto& row) {
      return row.first.take == part.take && row.first.weight == part.weight;
    });
    const bool is_new = twin == rows.end();
    const bool is_given_back = std::any_of(rows.begin(), rows.end(),
                                           [&](auto& row) { return row.first.take == -part.take; });
    if (gives_change && !is_given_back && part.take != 0) {
      rows.push_back({{-part.take, 0, largest}, label});
    }
    if (part.supply == 0) {
      // It is only given back.
    } else if (is_new || is_apart) {
      rows.emplace_back(part, label);
    } else {
      Count& supply = twin->first.supply;
      supply = std::max(supply, part.supply) == largest ? largest : supply + part.supply;
    }
    if (has_labels_) {
      return fmt::format("{},{},{},{}", label, amount(part.take), part.supply, price(part.weight));
    }
    return amount(part.take) + (part.supply == largest ? "" : fmt::format(":{}", part.supply)) +
           (has_costs_ ? "@" + price(part.weight) : "");
  }

  void roll_parts() {
    places_ = one_in(4) ? 2 : 0;
    has_costs_ = one_in(2);
    has_labels_ = one_in(4);
    seeks_most_ = has_costs_ && one_in(3);
    cost_places_ = has_costs_ && one_in(3) ? 1 : 0;
    const bool gives_change = !has_costs_ && one_in(4);
    const bool has_signs = !gives_change && !one_in(3);
    const bool is_apart = has_labels_ || one_in(2);
    const bool has_zeros = one_in(3);
    Rows rows;
    Row terms;
    for (std::int64_t count = gives_change ? 2 : roll(2, 5); count > 0; --count) {
      PlainPart part{roll(1, 6) * (has_signs && one_in(3) ? -1 : 1), has_costs_ ? roll(0, 9) : 0,
                     dice_.between(1, 2)};
      if (rows.empty() && cost_places_ > 0) part.weight = roll(1, 9);  // So that the places show.
      if (!gives_change && count <= 3 && one_in(2)) {
        part.supply = largest;  // More take too long to list.
      }
      // A table's 0 is left out unless it has a cost.
      if (has_zeros && one_in(2) && (has_costs_ || !has_labels_)) part.take = 0;
      if (gives_change && rows.empty() && part.take != 0 && one_in(4)) part.supply = 0;
      terms.push_back(add_part(rows, part, is_apart, gives_change));
    }
    settle_parts(rows);
    spell_rules(terms, is_apart);
    if (gives_change) rules_ += " --change";
  }

  void settle_parts(Rows rows) {
    std::stable_sort(rows.begin(), rows.end(), [&](auto& a, auto& b) {
      const int sign = seeks_most_ ? -1 : 1;
      return std::pair(-a.first.take, sign * a.first.weight) <
             std::pair(-b.first.take, sign * b.first.weight);
    });
    for (const auto& [part, label] : rows) {
      parts_.push_back(part);
      labels_.push_back(label);
    }
    circles_ = is_endless(1) && is_endless(-1);
  }

  void spell_rules(const Row& terms, bool is_apart) {
    rules_ = fmt::format(" --moves {} --repeats {}", fmt::join(terms, ","),
                         is_apart ? "apart" : "merged");
    if (has_labels_) {
      script_.expect(fmt::format("printf 'id,take,n,cost\\n{}\\n' >rows", fmt::join(terms, "\\n")),
                     "", 0);
      rules_ = " --moves @rows --column take:n --label-column id";
      if (has_costs_) rules_ += " --cost-column cost";
    }
    if (places_ > 0) rules_ += " --decimals 2";
    if (seeks_most_) rules_ += " --cost most";
  }

  /// Whether an unlimited take has that sign, which may be 0, and a cost from `least` to `most`.
  [[nodiscard]] bool is_endless(int sign, std::int64_t least = 0, std::int64_t most = 9) const {
    return std::any_of(parts_.begin(), parts_.end(), [&](const PlainPart& part) {
      return part.supply == largest && (sign == 0 ? part.take == 0 : part.take * sign > 0) &&
             least <= part.weight && part.weight <= most;
    });
  }

  void roll_question() {
    const Pile kind = dice_.between(0, 5);
    is_longest_ = kind == 0 && !has_costs_;
    if (is_longest_) rules_ += " --length most";
    if (kind == 1 || kind == 2) {
      shortest_ = dice_.between(0, 4);
      longest_ =
          is_endless(0) && !circles_ && one_in(2) ? largest : shortest_ + dice_.between(0, 2);
      has_lengths_ = true;
      rules_ += fmt::format(" --length {}..{}", shortest_, longest_);
    }
    side_ = one_in(2) ? 0 : one_in(2) ? 1 : -1;
    if (side_ != 0) rules_ += side_ > 0 ? " --at-least" : " --at-most";
    counts_ = one_in(3);
    wants_ways_ = counts_ && !is_longest_ && one_in(2);
    is_ordered_ = counts_ && one_in(3);
    if (counts_) {
      rules_ += fmt::format(" --{} --mod 1e9+7{}", wants_ways_ ? "ways" : "count",
                            is_ordered_ ? " --ordered" : "");
    }
  }

  [[nodiscard]] bool has_no_end_of_best_plays() const {
    if (longest_ == largest && has_lengths_ && !has_costs_) return true;  // It has an unlimited 0.
    return longest_ == largest && has_costs_ &&
           (is_endless(0, 0, 0) || (is_endless(1, 0, 0) && is_endless(-1, 0, 0)));
  }

  [[nodiscard]] bool has_no_bound() const {
    if (longest_ < largest) return false;
    const bool gains_for_ever =
        is_endless(0, 1) ||
        (circles_ ? is_endless(1, 1) || is_endless(-1, 1) : is_endless(side_, 1));
    if (seeks_most_ && gains_for_ever) return true;
    return ((circles_ || is_endless(0)) && (is_longest_ || wants_ways_)) ||
           (counts_ && has_no_end_of_best_plays());
  }

  /// The plays that are meant for the pile, by rising length and then in descending order. Those of
  /// every cost are meant if `is_any_cost`.
  [[nodiscard]] Bags plays_for(std::int64_t pile, bool is_any_cost = false) const {
    const auto rank = [&](const PlainBag& bag) {
      const auto moves = static_cast<std::int64_t>(bag.moves);
      const bool has_any_length = has_costs_ || has_lengths_ || is_any_cost;
      return std::tuple(seeks_most_ ? -bag.weight : bag.weight, std::abs(bag.total - pile),
                        has_any_length ? 0
                        : is_longest_  ? -moves
                                       : moves);
    };
    const auto serves = [&](const PlainBag& bag) {
      const std::int64_t over = bag.total - pile;
      return shortest_ <= bag.moves && bag.moves <= longest_ && (over == 0 || over * side_ > 0);
    };
    const PlainBag* best = nullptr;
    for (const PlainBag& bag : bags_) {
      if (serves(bag) && (best == nullptr || rank(bag) < rank(*best))) best = &bag;
    }
    Bags plays;
    if (best == nullptr) return plays;
    for (const PlainBag& bag : bags_) {
      if (serves(bag) && bag.total == best->total && (is_any_cost || rank(bag) == rank(*best))) {
        plays.push_back(&bag);
      }
    }
    return plays;
  }

  [[nodiscard]] Count count_for(std::int64_t pile) const {
    constexpr Count modulus = 1'000'000'007;
    std::vector<std::vector<Count>> choices(61, std::vector<Count>(61, 1));  // Of n + m, choose m.
    for (std::size_t n = 1; n < choices.size(); ++n) {
      for (std::size_t m = 1; m < choices.size(); ++m) {
        choices[n][m] = (choices[n - 1][m] + choices[n][m - 1]) % modulus;
      }
    }
    Count sum = 0;
    for (const PlainBag* const bag : plays_for(pile, wants_ways_)) {
      Count orders = 1;
      Count earlier = 0;
      for (const Count times : bag->uses) {
        if (is_ordered_) {
          orders = orders * choices[std::exchange(earlier, earlier + times)][times] % modulus;
        }
      }
      sum = (sum + orders) % modulus;
    }
    return sum;
  }

  [[nodiscard]] std::string answer_of(const Bags& plays) const {
    if (plays.empty()) return layout_ == Layout::json ? "null" : "-1";
    return has_costs_ ? price(plays[0]->weight) : std::to_string(plays[0]->moves);
  }

  void expect(const std::string& words, const std::string& out, int status = 0) {
    const char* const format = layout_ == Layout::csv    ? " --csv"
                               : layout_ == Layout::json ? " --json"
                                                         : "";
    script_.expect("stones " + words + rules_ + format, out, status);
  }

  [[nodiscard]] std::string answers(std::int64_t first, bool shows_pile) const {
    Row keys{"n", "total", has_costs_ ? "cost" : "moves", "plays"};
    std::vector<Row> rows{keys};
    for (std::int64_t pile = first; pile <= last_pile; ++pile) {
      const Bags plays = plays_for(pile);
      rows.push_back({amount(pile),
                      !plays.empty()            ? amount(plays[0]->total)
                      : layout_ == Layout::json ? "null"
                                                : "",
                      answer_of(plays), counts_ ? std::to_string(count_for(pile)) : ""});
    }
    for (Row& row : rows) {
      if (!counts_) row.pop_back();
      if (side_ == 0) row.erase(row.begin() + 1);
      if (layout_ == Layout::text) row = shows_pile ? Row{row[0], row.back()} : Row{row.back()};
    }
    return table_in(layout_, rows[0], {rows.begin() + 1, rows.end()});
  }

  [[nodiscard]] std::int64_t first_pile() const { return parts_.back().take < 0 ? -6 : 0; }

  [[nodiscard]] std::string piles_from(std::int64_t first) const {
    std::string words;
    for (; first <= last_pile; ++first) words += " " + amount(first);
    return words;
  }

  void ask_answers() {
    layout_ = static_cast<Layout>(dice_.between(0, 2));
    expect("solve" + piles_from(first_pile()), answers(first_pile(), false));
    layout_ = static_cast<Layout>(dice_.between(0, 2));
    expect("table --min 0 --max " + amount(last_pile), answers(0, true));
    layout_ = Layout::text;
    if (places_ == 0) expect("judge <<<'13" + piles_from(0) + "'", answers(0, false));
  }

  /// The rows of one play, with the keys first.
  [[nodiscard]] std::vector<Row> replay(const PlainBag& bag, bool is_tally) const {
    const auto text = [&](const std::string& bare) {
      return layout_ == Layout::json ? '"' + bare + '"' : bare;
    };
    std::vector<Row> rows{{"move", "player", "take", is_tally ? "times" : "left", "cost", "label"}};
    std::int64_t left = bag.total;
    for (std::size_t index = 0; index < parts_.size(); ++index) {
      const auto times = static_cast<std::int64_t>(bag.uses[index]);
      const std::int64_t together = is_tally ? times : 1;
      for (std::int64_t done = 0; done < times; done += together) {
        rows.push_back({std::to_string(rows.size()), text("Alice"), amount(parts_[index].take),
                        is_tally ? std::to_string(times) : amount(left -= parts_[index].take),
                        price(parts_[index].weight * together), text(labels_[index])});
      }
    }
    for (Row& row : rows) {
      if (!has_costs_) row.erase(row.begin() + 4);
      if (!has_labels_) row.pop_back();
      if (is_tally || layout_ == Layout::json) row.erase(row.begin());
    }
    return rows;
  }

  /// `number` is the play's among all, or 0 if it stands alone.
  void add_play(std::string& out, std::int64_t pile, const PlainBag& bag, bool is_tally,
                std::size_t number) const {
    const std::vector<Row> rows = replay(bag, is_tally);
    Row keys{"n"};
    Row head{amount(pile)};
    const auto add = [&](const std::string& key, const std::string& value) {
      keys.push_back(key);
      head.push_back(value);
    };
    if (side_ != 0) add("total", amount(bag.total));
    if (layout_ == Layout::json) {
      Row moves;
      for (std::size_t row = 1; row < rows.size(); ++row) {
        moves.push_back(json_object(rows[0], rows[row]));
      }
      add(has_costs_ ? "cost" : "moves", answer_of({&bag}));
      add(is_tally ? "tally" : "play", fmt::format("[{}]", fmt::join(moves, ",")));
      out += json_object(keys, head) + '\n';
      return;
    }
    if (number > 0) add("play", std::to_string(number));
    for (std::size_t row = out.empty() ? 0 : 1; row < rows.size(); ++row) {
      out +=
          fmt::format("{},{}\n", fmt::join(row == 0 ? keys : head, ","), fmt::join(rows[row], ","));
    }
  }

  void ask_paths() {
    layout_ = one_in(2) ? Layout::csv : Layout::json;
    const bool is_tally = one_in(2);
    const bool lists_all = one_in(2) && !has_no_end_of_best_plays();
    std::string out;
    int status = 0;
    for (std::int64_t pile = first_pile(); pile <= last_pile; ++pile) {
      Bags plays = plays_for(pile);
      if (plays.empty()) status = 1;
      plays.resize(std::min<std::size_t>(plays.size(), lists_all ? 30 : 1));
      for (std::size_t at = 0; at < plays.size(); ++at) {
        add_play(out, pile, *plays[at], is_tally, lists_all ? at + 1 : 0);
      }
    }
    expect("path" + piles_from(first_pile()) + (is_tally ? " --tally" : "") +
               (lists_all ? " --all --limit 30" : ""),
           out, status);
  }

  void ask_scans() {
    layout_ = Layout::csv;
    std::map<Count, std::vector<std::int64_t>> by_moves;
    std::vector<Row> records;
    Answer most;
    for (std::int64_t pile = 1; pile <= last_pile; ++pile) {
      const Bags plays = plays_for(pile);
      by_moves[plays.empty() ? largest : plays[0]->moves].push_back(pile);
      if (plays.empty() || plays[0]->moves <= most) continue;
      most = plays[0]->moves;
      records.push_back({answer_of(plays), amount(pile)});
    }
    std::vector<Row> census;
    std::map<bool, std::vector<std::int64_t>> by_possibility;
    for (const auto& [moves, piles] : by_moves) {
      census.push_back({moves == largest ? "-1" : std::to_string(moves),
                        std::to_string(piles.size()), amount(piles[0])});
      by_possibility[moves != largest].insert(by_possibility[moves != largest].end(), piles.begin(),
                                              piles.end());
    }
    const std::string range = " --max " + amount(last_pile);
    expect("stats" + range, table_in(layout_, {"moves", "piles", "first"}, census));
    expect("find records" + range, most ? table_in(layout_, {"moves", "first"}, records) : "",
           most ? 0 : 1);
    for (const bool is_possible : {false, true}) {
      const std::vector<std::int64_t>& piles = by_possibility[is_possible];
      const auto [first, last] = std::minmax_element(piles.begin(), piles.end());
      const std::string what = (is_possible ? "possible" : "impossible") + range;
      expect("find first-" + what, piles.empty() ? "" : amount(*first) + '\n',
             piles.empty() ? 1 : 0);
      expect("find last-" + what, piles.empty() ? "" : amount(*last) + '\n', piles.empty() ? 1 : 0);
    }
  }

  Dice& dice_;
  std::vector<PlainPart> parts_;  // In the order of a play.
  Row labels_;
  std::vector<PlainBag> bags_;
  std::string rules_;
  Pile places_ = 0;
  Pile cost_places_ = 0;
  bool has_costs_ = false;
  bool has_labels_ = false;
  bool seeks_most_ = false;
  bool circles_ = false;

  Count shortest_ = 0;
  Count longest_ = largest;
  int side_ = 0;
  bool has_lengths_ = false;
  bool is_longest_ = false;
  bool counts_ = false;
  bool wants_ways_ = false;
  bool is_ordered_ = false;

  Layout layout_ = Layout::text;
  Script script_;
};

TEST_CASE("every command answers every question about signs, 0, costs and rows, in every format") {
  Dice dice(29);
  for (Count games = crossed_games(); games > 0; --games) PartsCrossing(dice).run();
}

}  // namespace
}  // namespace stones::test
