// Crosses the questions of who wins with rules, commands and formats, through the program.
#include <map>

#include "plain_duel.hpp"
#include "script.hpp"

namespace stones::test {
namespace {

/// One random duel, and the command lines that ask about it.
class DuelCrossing {
 public:
  explicit DuelCrossing(Dice& dice)
      : dice_(dice),
        duel_(static_cast<Question::Duel>(dice.between(1, 3))),
        plain_(roll_game(), duel_, last) {}

  void ask_all() {
    const auto layout = static_cast<Layout>(dice_.between(0, 2));
    const std::string format = layout == Layout::csv    ? " --csv"
                               : layout == Layout::json ? " --json"
                                                        : "";
    const std::string key = is_nim() ? "value" : "winner";
    const Pile pile = dice_.between(0, last);
    std::vector<Row> rows;
    std::string matching;
    std::map<Count, std::pair<Count, Pile>> census;
    for (Pile one = 0; one <= last; ++one) {
      rows.push_back({std::to_string(one), spelled(value(one), layout)});
      if (value(one) == value(pile)) matching += fmt::format("{}\n", one);
      ++census.try_emplace(value(one), 0, one).first->second.first;
    }
    const std::string range = fmt::format(" --min 0 --max {}", last);
    const std::string answer = spelled(value(pile), Layout::text);
    expect("table" + range + format, table_in(layout, {"n", key}, rows));
    expect("table" + range + " --only '" + answer + "'", matching);
    expect(fmt::format("solve {}", pile), answer + '\n');
    expect(fmt::format("judge --single <<<{}", pile), answer + '\n');
    script_.expect(fmt::format("echo 1 {} >in; stones check in - <<<'{}' {}", pile, answer, rules_),
                   "accepted: 1 case\n", 0);
    rows.clear();
    for (const auto& [found, share] : census) {
      rows.push_back({spelled(found, Layout::json), std::to_string(share.first),
                      std::to_string(share.second)});
    }
    expect("stats --json" + range, table_in(Layout::json, {key, "piles", "first"}, rows));
    ask_path(pile);
    if (duel_ == Question::Duel::last_loses || sets_.size() > 1) return;
    const std::vector<Count> values =
        PlainDuel(Game::parse(sets_), Question::Duel::nim_value, last).values[0];
    const Count sum = values[pile] ^ values[last] ^ values[7];
    expect(fmt::format("solve {} {} 7 --together", pile, last), spelled(is_nim()   ? sum
                                                                        : sum == 0 ? 1
                                                                                   : 0,
                                                                        Layout::text) +
                                                                    '\n');
  }

  void run() const { script_.run(); }

 private:
  static constexpr Pile last = 40;

  Game roll_game() {
    constexpr std::array choices{"1..3", "2,5,6",   "4,10",   "squares",
                                 "2^k",  "3..9,20", "primes", "k"};
    constexpr std::array flags{"", "--last-wins", "--last-loses", "--nim-value"};
    rules_ = flags.at(static_cast<std::size_t>(duel_));
    for (Pile sets = is_nim() ? 1 : dice_.between(1, 2); sets > 0; --sets) {
      rules_ += " --moves " + sets_.emplace_back(choices.at(dice_.between(0, choices.size() - 1)));
    }
    if (dice_.between(0, 2) == 0) {
      names_ = {"Ann", "a name that is longer than any short row"};
      rules_ += fmt::format(" --names '{}'", fmt::join(names_, ","));
    }
    if (dice_.between(0, 2) == 0) {
      std::swap(names_[0], names_[1]);
      std::swap(sets_[0], sets_.back());
      rules_ += fmt::format(" --first '{}'", names_[0]);
    }
    return Game::parse(sets_);
  }

  void ask_path(Pile pile) {
    std::vector<Row> rows;
    Pile left = pile;
    for (const Pile take : plain_.play(pile)) {
      rows.push_back({std::to_string(rows.size() + 1), names_[rows.size() % 2],
                      std::to_string(take), std::to_string(left -= take)});
    }
    expect(fmt::format("path {} --csv", pile),
           table_in(Layout::csv, {"move", "player", "take", "left"}, rows));
    rows.clear();
    for (const Pile take : plain_.takes[0]) {
      if (take > pile) continue;
      const bool wins = plain_.loses(pile - take, 1);
      const Count after = is_nim() ? value(pile - take) : wins ? 0 : 1;
      rows.push_back({std::to_string(take), std::to_string(pile - take),
                      spelled(after, Layout::csv), wins ? "true" : "false"});
    }
    expect(fmt::format("path {} --why --csv", pile),
           table_in(Layout::csv, {"take", "left", is_nim() ? "value" : "winner", "best"}, rows));
  }

  [[nodiscard]] bool is_nim() const { return duel_ == Question::Duel::nim_value; }
  [[nodiscard]] Count value(Pile pile) const { return plain_.values[0][pile]; }

  [[nodiscard]] std::string spelled(Count answer, Layout layout) const {
    if (is_nim()) return std::to_string(answer);
    return layout == Layout::json ? '"' + names_[answer] + '"' : names_[answer];
  }

  void expect(const std::string& command, const std::string& out) {
    script_.expect("stones " + command + " " + rules_, out, 0);
  }

  Dice& dice_;
  Question::Duel duel_;
  std::vector<std::string> sets_;
  std::vector<std::string> names_{"Alice", "Bob"};
  std::string rules_;
  PlainDuel plain_;
  Script script_;
};

TEST_CASE("every command tells who wins as the definition does") {
  Dice dice(40);
  for (Count game = 0; game < crossed_games() / 4; ++game) {
    DuelCrossing crossing(dice);
    crossing.ask_all();
    crossing.run();
  }
}

TEST_CASE("periods, records and plays of who wins reach any pile") {
  expect_output("stones find period --moves 2,3,7 --nim-value", "5 0\n");
  expect_output("stones find period --moves 0.50,1.00 --last-wins --json",
                "{\"period\":1.50,\"first\":0.00}\n");
  expect_output("stones find records --moves 2,3,7 --nim-value", "0 1\n1 2\n2 4\n");
  expect_output("stones find records --moves 1e12..3e12 --nim-value --min 2e12+1",
                "2 2000000000001\n3 3000000000000\n");
  expect_output("stones table --moves 2,3,7 --nim-value --only 3", "");
  expect_output("stones table --moves 1..1e12 --last-wins --only Bob --max 2.5e12",
                "1000000000001\n2000000000002\n");
  expect_output("stones stats --max 1e18 --moves 2,6,8 --last-loses --csv | cut -d, -f1,3 | xargs",
                "winner,first Alice,1 Bob,2\n");
  expect_output("stones stats --max 2^64-1 --moves 1..3 --last-wins --csv | tail -1",
                "Bob,4611686018427387903,4\n");
  expect_output(
      "seq 1 4999 999999999 | stones solve --moves 1,3,4 --nim-value --max-memory 32M | wc -l",
      "200041\n");
  expect_output("stones solve 2^64-1 --moves k --nim-value", "18446744073709551615\n");
  expect_output("stones path 2^64-1 --moves k --last-loses --csv | tail -1", "2,Bob,1,0\n");
  expect_output("stones path 7 --moves 3,5 --last-wins | head -1",
                "7 stones: Alice wins after 1 move\n");
}

TEST_CASE("who wins refuses what has no meaning, or is out of reach") {
  for (const char* const rest :
       {"--bases 2,3,5", "--supply 2", "--moves 1,-2", "--moves 1@2", "--moves 0,1", "--length 3",
        "--count", "--at-most", "--last-loses", "--together"}) {
    expect_error(std::string("stones solve 5 --last-wins ") + rest, 2, "");
  }
  expect_error("stones solve 5 --nim-value", 2, "one set for both");
  expect_error("stones solve 5 --moves 1 --together --last-loses", 2, "--together needs");
  expect_error("stones find period --moves squares --last-wins", 2, "finite");
  expect_error("stones find period --moves 1,2", 2, "needs --last-wins");
  expect_error("stones find last-impossible --last-wins", 2, "only for the period");
  expect_error("stones table --max 5 --last-wins --only Carol", 2, "no player");
  expect_error("stones solve 1e18 --last-wins", 3, "out of reach");
}

TEST_CASE("a solution for who wins is tested, with the takes in its input") {
  const std::string problem = " --layout count,pile/takes --names First,Second";
  expect_output("stones judge --last-wins <<<'2 4 2 3'" + problem, "First\n");
  const auto tested = [&](const char* answered) {
    return Shell()
        .run(fmt::format("stones test --last-wins{0} -- stones judge {1}{0}", problem, answered))
        .out;
  };
  CHECK(tested("--last-wins").starts_with("passed"));
  CHECK(holds(tested("--last-loses"), "it lets the last move lose"));
  CHECK(holds(tested("--last-wins --first Second"), "it names the loser"));
}

}  // namespace
}  // namespace stones::test
