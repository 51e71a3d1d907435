// Crosses rules, questions, commands and formats, through the program. Each output must be what
// plain enumeration gives, so every printed play is replayed move by move. The sets that only
// one player can have are in parts_crossing_test.cpp.
#include <array>
#include <numeric>

#include "plain_game.hpp"
#include "script.hpp"

namespace stones::test {
namespace {

using Plays = PlainQuestion::Plays;

/// One random game and question, and the command lines that ask it.
class Crossing {
 public:
  explicit Crossing(Dice& dice) : dice_(dice) {
    roll_rules();
    roll_question();
    last_ = unit_ * dice.between(8, 16);
    first_ = dice.between(0, 3);
  }

  void ask_all() {
    ask_solve();
    ask_table();
    ask_path();
    if (places_ == 0) ask_judge();
    ask_near();
    if (question_.counts) return;
    ask_stats();
    ask_records();
    ask_landmark();
    if (question_.plays == Plays::shortest) ask_why();
  }

  void run() const { script_.run(); }

 private:
  bool one_in(Pile times) { return dice_.between(1, times) == 1; }

  void roll_rules() {
    unit_ = one_in(3) ? dice_.between(2, 3) : 1;
    places_ = one_in(4) ? dice_.between(1, 2) : 0;
    if (places_ > 0) rules_ += fmt::format(" --decimals {}", places_);
    const Count each = one_in(3) ? dice_.between(1, 5) : largest;
    if (each != largest) rules_ += fmt::format(" --supply {}", each);
    const Pile max_take = one_in(5) ? dice_.between(2, 6) * unit_ : largest;
    if (max_take != largest) rules_ += " --max-take " + amount(max_take);
    const Pile min_take = one_in(6) ? std::min(dice_.between(2, 4) * unit_, max_take) : 1;
    if (min_take > 1) rules_ += " --min-take " + amount(min_take);
    game_.stocks.resize(one_in(2) ? 1 : dice_.between(2, 3));
    for (PlainGame::Stock& stock : game_.stocks) {
      rules_ += " --moves '" + roll_set(stock, each) + "'";
      std::erase_if(stock, [&](const auto& entry) {
        return entry.first > max_take || entry.first < min_take;
      });
    }
    names_.resize(game_.stocks.size());
    if (names_.size() == 1 || !one_in(4)) return;
    rules_ += " --first Bob";
    game_ = game_.after(0);
    std::rotate(names_.begin(), names_.begin() + 1, names_.end());
  }

  std::string roll_set(PlainGame::Stock& stock, Count each) {
    const bool has_supplies = one_in(2);
    Row terms;
    const auto add = [&](const std::string& term, const Takes& takes) {
      const Count own = has_supplies && !one_in(4) ? dice_.between(1, one_in(4) ? 12 : 5) : each;
      terms.push_back(own == each ? term : fmt::format("[{}]:{}", term, own));
      for (const Pile take : takes) stock[take * unit_] = std::max(stock[take * unit_], own);
    };
    for (Pile take = 1; take <= 7; ++take) {
      if (one_in(take == 1 ? 2 : 3)) add(amount(take * unit_), {take});
    }
    const Pile family = places_ == 0 && unit_ == 1 ? dice_.between(0, 9) : 9;
    if (family == 0) add("2^k", {1, 2, 4, 8, 16});
    if (family == 1) add("squares", {1, 4, 9, 16});
    if (family == 2) add("primes", {2, 3, 5, 7, 11, 13});
    if (family == 3) add("3..6", {3, 4, 5, 6});
    if (terms.empty()) add(amount(2 * unit_), {2});
    return fmt::format("{}", fmt::join(terms, ","));
  }

  void roll_question() {
    const Pile kind = dice_.between(0, 7);
    const Count least = dice_.between(0, 4);
    std::vector<Count> from_least(20);
    std::iota(from_least.begin(), from_least.end(), least);
    const std::array<PlainQuestion, 8> kinds{{
        {""},
        {" --length fewest"},
        {" --length most", Plays::longest},
        {" --length most", Plays::longest},
        {fmt::format(" --length {}", least), Plays::of_lengths, {least}},
        {fmt::format(" --length {}..", least), Plays::of_lengths, from_least},
        {fmt::format(" --length {},5..6", least), Plays::of_lengths, {least, 5, 6}},
        {" --greedy", Plays::greedy},
    }};
    question_ = kinds[kind];
    if (question_.plays == Plays::greedy || !one_in(2)) return;
    question_.options += " --count";
    if (kind == 0) {
      std::iota(from_least.begin(), from_least.end(), 0);
      question_ = {" --ways", Plays::of_lengths, from_least};
    }
    question_.counts = true;
    if ((question_.ordered = one_in(2))) question_.options += " --ordered";
    if (!one_in(3)) return;
    question_.modulus = dice_.between(1, 7);
    question_.options += fmt::format(" --mod {}", question_.modulus);
  }

  void roll_layout() { layout_ = static_cast<Layout>(dice_.between(0, 2)); }

  [[nodiscard]] std::string amount(Pile units) const { return spell_units(units, places_); }

  [[nodiscard]] std::string spelled(Answer moves) const {
    return moves ? std::to_string(*moves) : layout_ == Layout::json ? "null" : "-1";
  }

  [[nodiscard]] std::string name(std::size_t move) const {
    const std::string& bare = names_[move % names_.size()];
    return layout_ == Layout::json ? '"' + bare + '"' : bare;
  }

  [[nodiscard]] std::string range() const {
    return fmt::format(" --min {} --max {}", amount(first_), amount(last_));
  }

  [[nodiscard]] Takes piles() const {
    Takes all(last_ - first_ + 1);
    std::iota(all.begin(), all.end(), first_);
    return all;
  }

  [[nodiscard]] std::string table(const Row& keys, const std::vector<Row>& rows) const {
    return table_in(layout_, keys, rows);
  }

  /// The answers for the piles. Text has the pile or its answer, or both.
  [[nodiscard]] std::string answers(const Takes& some, bool has_pile, bool has_answer) const {
    std::vector<Row> rows;
    for (const Pile pile : some) {
      Row row{amount(pile), spelled(game_.answer(pile, question_))};
      if (question_.counts) row.push_back(std::to_string(game_.count(pile, question_)));
      const Row in_text{has_pile ? row[0] : row.back(), row.back()};
      if (layout_ == Layout::text) row = has_pile && has_answer ? in_text : Row{in_text[0]};
      rows.push_back(row);
    }
    return table(question_.counts ? Row{"n", "moves", "plays"} : Row{"n", "moves"}, rows);
  }

  void expect(const std::string& words, const std::string& out, int status = 0,
              bool is_for_people = false, const std::string& input = "") {
    const std::string format = layout_ == Layout::csv ? "csv" : "json";
    std::string command = "stones " + words + rules_ + question_.options;
    if (!input.empty()) command = "echo " + input + " | " + command;
    if (layout_ != Layout::text && status == 0 && one_in(8)) {
      command += fmt::format(" -o t.{0} && cat t.{0}", format);
    } else if (layout_ != Layout::text) {
      command += " --" + format;
    }
    script_.expect(command, out, status, is_for_people && layout_ == Layout::text);
  }

  void ask_solve() {
    roll_layout();
    Takes some;
    Row words;
    while (some.size() < 6) words.push_back(amount(some.emplace_back(dice_.between(0, last_))));
    const std::string list = fmt::format("{}", fmt::join(words, " "));
    const bool is_piped = one_in(2);
    expect(is_piped ? "solve" : "solve " + list, answers(some, false, true), 0, false,
           is_piped ? list : "");
  }

  void ask_table() {
    roll_layout();
    expect("table" + range(), answers(piles(), true, true));
    const Count least = dice_.between(0, 4);
    const bool has_impossible = !question_.counts && one_in(2);
    const Count most = one_in(2) ? least : largest;
    Takes some = piles();
    std::erase_if(some, [&](Pile pile) {
      const Answer value =
          question_.counts ? game_.count(pile, question_) : game_.answer(pile, question_);
      return value ? *value < least || *value > most : !has_impossible;
    });
    roll_layout();
    expect(fmt::format("table{} --only {}{}{}", range(), least, most > least ? ".." : "",
                       has_impossible ? ",-1" : ""),
           answers(some, true, question_.counts));
  }

  /// Only piles that a total within the range serves are asked about, as no more are enumerated.
  void ask_near() {
    const bool is_at_least = one_in(2);
    const std::string side = is_at_least ? " --at-least" : " --at-most";
    layout_ = one_in(2) ? Layout::csv : Layout::json;
    Row keys{"n", "total", "moves"};
    if (question_.counts) keys.emplace_back("plays");
    std::vector<Row> rows;
    Row asked;
    for (const Pile pile : piles()) {
      Pile total = pile;
      while (total <= last_ && !game_.answer(total, question_)) is_at_least ? ++total : --total;
      const bool is_found = total <= last_;
      if (!is_found && is_at_least) break;
      const std::string none = layout_ == Layout::json ? "null" : "";
      Row& row =
          rows.emplace_back(Row{amount(pile), is_found ? amount(total) : none,
                                spelled(is_found ? game_.answer(total, question_) : Answer{})});
      if (question_.counts) {
        row.push_back(std::to_string(is_found ? game_.count(total, question_) : 0));
      }
      asked.push_back(row[0]);
    }
    if (rows.empty()) return;
    expect(fmt::format("table --min {} --max {}{}", asked[0], asked.back(), side),
           table(keys, rows));
    expect(fmt::format("solve {}{}", fmt::join(asked, " "), side), table(keys, rows));
  }

  void ask_judge() {
    layout_ = Layout::text;
    const std::string test = fmt::format("{} {}", piles().size(), fmt::join(piles(), " "));
    expect("judge", answers(piles(), false, true), 0, false, test);
    if (question_.counts) return;
    std::string out;
    for (const Pile pile : piles()) {
      std::vector<Takes> plays = game_.plays(pile, question_);
      if (!plays.empty()) plays[0].insert(plays[0].begin(), plays[0].size());
      out += plays.empty() ? "-1\n" : fmt::format("{}\n", fmt::join(plays[0], " "));
    }
    expect("judge --path", out, 0, false, test);
  }

  /// The player, the take, and what is left or how often it is made.
  [[nodiscard]] std::vector<Row> replay(const Takes& play, Pile pile, bool is_tally) const {
    std::vector<Row> rows;
    for (std::size_t move = 0; !is_tally && move < play.size(); ++move) {
      rows.push_back({name(move), amount(play[move]), amount(pile -= play[move])});
    }
    for (std::size_t player = 0; is_tally && player < names_.size(); ++player) {
      PlainGame::Stock times;
      for (const Pile take : game_.share(play, player)) ++times[take];
      for (const auto& [take, count] : times) {
        rows.push_back({name(player), amount(take), std::to_string(count)});
      }
    }
    return rows;
  }

  /// `number` is the play's among all, or 0 if it stands alone.
  [[nodiscard]] std::string shown_play(const Takes& play, Pile pile, bool is_tally,
                                       std::size_t number) const {
    const bool is_stuck = std::accumulate(play.begin(), play.end(), Pile{0}) < pile;
    std::vector<Row> rows = replay(play, pile, is_tally);
    Row keys{"player", "take", is_tally ? "times" : "left"};
    if (layout_ == Layout::json) {
      Row moves;
      for (const Row& row : rows) moves.push_back(json_object(keys, row));
      return table({"n", "moves", is_tally ? "tally" : "play"},
                   {{amount(pile), spelled(is_stuck ? Answer{} : play.size()),
                     fmt::format("[{}]", fmt::join(moves, ","))}});
    }
    rows.insert(rows.begin(), keys);
    for (std::size_t at = 0; at < rows.size(); ++at) {
      Row& row = rows[at];
      if (layout_ == Layout::text && names_.size() == 1) row.erase(row.begin());
      if (!is_tally) row.insert(row.begin(), at == 0 ? "move" : std::to_string(at));
      if (layout_ == Layout::csv && number > 0) {
        row.insert(row.begin(), at == 0 ? "play" : std::to_string(number));
      }
    }
    if (layout_ == Layout::csv) {
      const std::string text = table(rows[0], {rows.begin() + 1, rows.end()});
      return number > 1 ? text.substr(text.find('\n') + 1) : text;
    }
    return fmt::format(
        "{}{}{}{} {} move{}\n{}",
        number == 0 ? "" : fmt::format("{}Play {}: ", number > 1 ? "\n" : "", number), amount(pile),
        places_ > 0 ? ""
        : pile == 1 ? " stone"
                    : " stones",
        is_stuck ? ", stuck after" : " in", play.size(), play.size() == 1 ? "" : "s",
        play.empty() ? "" : table({}, rows));
  }

  void ask_path() {
    for (const bool is_all : {false, true}) {
      roll_layout();
      const Pile pile = one_in(8) ? dice_.between(0, last_) : last_ - unit_ * dice_.between(0, 7);
      if (question_.counts) {
        expect("path " + amount(pile), fmt::format("{}\n", game_.count(pile, question_)));
        continue;
      }
      const bool is_tally = one_in(3);
      const bool lists_all = is_all && question_.plays != Plays::greedy;
      std::vector<Takes> plays = game_.plays(pile, question_);
      const int status = plays.empty() ? 1 : 0;
      if (question_.plays == Plays::greedy) plays = {game_.greedy(pile)};
      std::string out;
      for (std::size_t at = 0; at < plays.size() && (lists_all || at == 0); ++at) {
        out += shown_play(plays[at], pile, is_tally, lists_all ? at + 1 : 0);
      }
      expect("path " + amount(pile) + (is_tally ? " --tally" : "") + (lists_all ? " --all" : ""),
             out, status, true);
    }
  }

  void ask_stats() {
    roll_layout();
    std::map<Count, Takes> by_moves;
    for (const Pile pile : piles()) {
      by_moves[game_.answer(pile, question_).value_or(largest)].push_back(pile);
    }
    const Row keys{"moves", "piles", "first"};
    std::vector<Row> rows(layout_ == Layout::text ? 1 : 0, keys);
    for (const auto& [moves, some] : by_moves) {
      rows.push_back({spelled(moves == largest ? Answer{} : moves), std::to_string(some.size()),
                      amount(some[0])});
    }
    expect("stats" + range(), table(keys, rows), 0, true);
  }

  void ask_records() {
    roll_layout();
    std::vector<Row> rows;
    Answer most;
    for (const Pile pile : piles()) {
      const Answer moves = game_.answer(pile, question_);
      if (moves > most) rows.push_back({spelled(most = moves), amount(pile)});
    }
    expect("find records" + range(), most ? table({"moves", "first"}, rows) : "", most ? 0 : 1);
  }

  void ask_landmark() {
    roll_layout();
    const bool is_about_greedy = question_.plays == Plays::shortest && one_in(3);
    const bool is_first = is_about_greedy || one_in(2);
    const bool is_possible = one_in(2);
    Takes some = piles();
    std::erase_if(some, [&](Pile pile) {
      const Answer moves = game_.answer(pile, question_);
      return is_about_greedy ? game_.answer(pile, {"", Plays::greedy}) == moves
                             : moves.has_value() != is_possible;
    });
    const std::string what =
        is_about_greedy
            ? "greedy-fails"
            : fmt::format("{}-{}possible", is_first ? "first" : "last", is_possible ? "" : "im");
    expect("find " + what + range(),
           some.empty() ? "" : amount(is_first ? some.front() : some.back()) + '\n',
           some.empty() ? 1 : 0);
  }

  void ask_why() {
    question_.options = "";
    layout_ = Layout::csv;
    std::vector<Row> rows;
    const Answer fewest = game_.answer(last_);
    for (const Pile take : game_.openings(last_)) {
      const Answer after = game_.after(take).answer(last_ - take);
      rows.push_back({amount(take), amount(last_ - take), spelled(after),
                      after && *after + 1 == fewest ? "true" : "false"});
    }
    expect("path --why " + amount(last_),
           fewest ? table({"take", "left", "moves_after", "best"}, rows) : "", fewest ? 0 : 1);

    layout_ = one_in(2) ? Layout::csv : Layout::json;
    rows.clear();
    for (const Pile pile : piles()) {
      PlainGame game = game_;
      for (std::size_t player = 0; player < names_.size(); ++player, game = game.after(0)) {
        const std::string none = layout_ == Layout::json ? "null" : "";
        rows.push_back({amount(pile), name(player), spelled(game.answer(pile)),
                        game.answer(pile) > 0 ? amount(game.plays(pile)[0][0]) : none});
      }
    }
    expect("table --why" + range(), table({"n", "player", "moves", "take"}, rows));
  }

  Dice& dice_;
  PlainGame game_;
  PlainQuestion question_;
  std::string rules_;
  Row names_{"Alice", "Bob", "Carol"};
  Pile unit_ = 1;
  Pile places_ = 0;
  Pile first_ = 0;
  Pile last_ = 0;
  Layout layout_ = Layout::text;
  Script script_;
};

TEST_CASE("every command answers every question under every kind of rule, in every format") {
  Dice dice(27);
  for (Count games = crossed_games(); games > 0; --games) {
    Crossing crossing(dice);
    crossing.ask_all();
    crossing.run();
  }
}

}  // namespace
}  // namespace stones::test
