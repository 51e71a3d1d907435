// Values stay text here, since CLI11 would read 010 as 8 and -1 as 2^64-1. The files in settings/
// read them.
#include "cli/interface.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>

#include "cli/help_formatter.hpp"

namespace stones::app {
namespace {

using Subject = Command::Subject;

constexpr const char* unlisted = HelpFormatter::unlisted;

CLI::Option* add_value(CLI::App& app, const char* names, const char* value, const char* help) {
  return app.add_option(names)->description(help)->type_name(value);
}

CLI::Option* add_flag(CLI::App& app, const char* names, const char* help) {
  return app.add_flag(names)->description(help)->disable_flag_override();
}

CLI::Option* add_operand(CLI::App& app, const char* name) { return app.add_option(name); }

CLI::Option* add_operands(CLI::App& app, const char* name) {
  return add_operand(app, name)->expected(-1)->allow_extra_args()->take_all();
}

void exclude_each_other(std::initializer_list<CLI::Option*> options) {
  for (const auto* one = options.begin(); one != options.end(); ++one) {
    std::for_each(options.begin(), one, [&](CLI::Option* other) { (*one)->excludes(other); });
  }
}

/// Every command has these. Only the program's own help lists the rules.
void add_shared_options(CLI::App& app, bool lists_rules) {
  app.option_defaults()->group(lists_rules ? "Rules" : unlisted);
  auto* bases =
      add_value(app, "--bases", "LIST", "One player for each base, in turn order (default 2,3)");
  add_value(app, "--moves", "SET", "What a player may take, such as coins; one for each")
      ->take_all()
      ->excludes(bases);
  add_value(app, "--supply", "N", "How many there are of each take (default: any)");
  add_flag(app, "--change", "Each take may also be given back, as a move");
  add_value(app, "--min-take", "M", "No move takes less than M");
  add_value(app, "--max-take", "M", "No move takes more than M");
  add_value(app, "--names", "LIST", "The players' names (default Alice,Bob,Carol,...)");
  add_value(app, "--first", "NAME", "Who moves first; players keep their sets");

  app.option_defaults()->group(HelpFormatter::files);
  add_value(app, "--decimals", "D", "Amounts have D decimal places (default: as the takes)");
  add_value(app, "--column", "C[:D]", "Files' column C, by number or header; supplies from D");
  add_value(app, "--cost-column", "C", "The column with the takes' costs");
  add_value(app, "--label-column", "C", "The column with the takes' names, which path shows");
  add_value(app, "--repeats", "HOW", "Are equal amounts different parts? apart or merged");

  app.option_defaults()->group(HelpFormatter::limits);
  add_value(app, "--max-memory", "SIZE", "The most memory to use (default 1G, at least 32M)");
  add_value(app, "--time-limit", "SECONDS",
            "For each pile (default 60) or range (default 0, none)");
  add_value(app, "--threads", "N", "How many threads to use (default: every core)");
  add_value(app, "-o,--output", "FILE", "Replace FILE on success; .csv, .json, .svg pick a format");
  add_flag(app, "--explain", "Afterwards, list the methods that ran and their steps");
  add_flag(app, "-q,--quiet", "Show no progress and no notes");
  app.set_help_flag("-h,--help", "Show the help");
  app.set_version_flag("--version", "stones " STONES_VERSION)->description("Show the version");
  app.option_defaults()->group("Options");
}

void add_formats(CLI::App& command) {
  auto* csv = add_flag(command, "--csv", "Write CSV with a header");
  add_flag(command, "--json", "Write JSON, one value a line")->excludes(csv);
}

void add_formats_with_picture(CLI::App& command) {
  add_formats(command);
  add_flag(command, "--svg", "Draw a picture")->excludes("--csv", "--json");
}

void add_choice_of_plays(CLI::App& command) {
  command.option_defaults()->group("Question");
  auto* length = add_value(command, "--length", "LIST",
                           "Plays of fewest (default), most, any, 4 or 2..5 moves");
  add_flag(command, "--greedy", "The play in which everyone takes the most they can")
      ->excludes(length);
  add_value(command, "--cost", "WHICH", "With costs, seek the least (default) or the most");
  auto* at_least = add_flag(command, "--at-least", "A play may total more than the pile");
  add_flag(command, "--at-most", "A play may total less than the pile")->excludes(at_least);
}

/// Comes after the options that it excludes.
void add_duels(CLI::App& command) {
  const std::array duels{
      add_flag(command, "--last-wins", "Who wins, if the two compete and the last move wins"),
      add_flag(command, "--last-loses", "The same, if the last move loses"),
      add_flag(command, "--nim-value", "The pile's nim value, for one set")};
  exclude_each_other({duels[0], duels[1], duels[2]});
  for (const char* const name : {"--length", "--greedy", "--at-least", "--at-most", "--count",
                                 "--ways", "--change", "--all", "--path", "--possible"}) {
    CLI::Option* const other = command.get_option_no_throw(name);
    for (CLI::Option* const duel : duels) {
      if (other != nullptr) duel->excludes(other);
    }
  }
}

/// Returns the two flags that ask for a count.
std::array<CLI::Option*, 2> add_whole_question(CLI::App& command) {
  add_choice_of_plays(command);
  auto* count =
      add_flag(command, "--count", "Print how many such plays there are")->excludes("--greedy");
  auto* ways = add_flag(command, "--ways", "As --count, with --length any unless one is given")
                   ->excludes("--greedy");
  add_flag(command, "--ordered", "Count each order of a player's takes");
  add_value(command, "--mod", "M", "Count modulo M");
  return {count, ways};
}

void add_piles(CLI::App& command) {
  auto* piles = add_operands(command, "N");
  add_value(command, "--input", "FILE", "Read the piles from FILE (default: standard input)")
      ->excludes(piles);
  add_value(command, "--input-column", "C", "The column of the piles, in place of --column");
}

void add_range(CLI::App& command, const char* about_max) {
  add_value(command, "--max", "N", about_max);
  add_value(command, "--min", "M", "The first pile (default 1)");
}

void add_problem_bounds(CLI::App& command) {
  add_value(command, "--max-cases", "T", "The most piles in a test (default 20)");
  add_value(command, "--min-n,--min", "N", "The smallest pile (default 1)");
  add_value(command, "--max-n,--max", "N", "The largest pile (default 10000)");
  add_value(command, "--seed", "S", "The same seed gives the same tests (default 1)");
}

void add_single(CLI::App& command) {
  add_flag(command, "--single", "A test is one pile, with no count before it");
}

void add_wording(CLI::App& command) {
  add_single(command);
  add_value(command, "--impossible", "WORD", "What stands in place of -1");
  add_value(command, "--possible", "WORD", "What stands in place of every other answer");
}

void add_layout(CLI::App& command) {
  CLI::Option* const layout =
      add_value(command, "--layout", "FORM", "The input holds the takes, as in count,pile/takes");
  for (const char* const other :
       {"--moves", "--bases", "--single", "--path", "--change", "--min-take", "--max-take",
        "--repeats", "--max-cases", "--min-n", "--max-n", "--column", "--decimals"}) {
    if (CLI::Option* const option = command.get_option_no_throw(other)) layout->excludes(option);
  }
}

/// For the footer of a command with that option.
constexpr std::string_view layout_words =
    "A FORM has cases, count, pile, takes, costs and supplies, with / between lines.\n"
    "A line of take, cost or supply stands count times. Give bounds as pile=1..1e6.\n\n";

/// Comes last. The help of the commands for setters leaves these options to that of judge.
void add_contest_question(CLI::App& command, bool is_listed) {
  const std::size_t others = command.get_options().size();
  const std::array<CLI::Option*, 2> counts = add_whole_question(command);
  if (command.get_name() != "pack") add_duels(command);
  const std::vector<CLI::Option*> options = command.get_options();
  for (std::size_t at = others; !is_listed && at < options.size(); ++at) {
    options[at]->group(HelpFormatter::in_footer);
  }
  CLI::Option* const path = command.get_option_no_throw("--path");
  if (path == nullptr) return;
  for (CLI::Option* const count : counts) {
    exclude_each_other({count, path, command.get_option("--possible")});
  }
}

/// For the footer of such a command.
constexpr std::string_view takes_any_question =
    "It takes judge's question: --length, --greedy, --count, --ways, --ordered,\n--mod, --cost, "
    "--at-least or --at-most.\n";

constexpr std::string_view takes_duels = "So too --last-wins, --last-loses and --nim-value.\n\n";

void add_polygons_options(CLI::App& command) {
  add_value(command, "--testset", "NAME", "Ignored; Polygon passes it")->group(unlisted);
  add_value(command, "--group", "NAME", "Ignored; Polygon passes it")->group(unlisted);
}

Command define_solve(CLI::App& solve) {
  solve.description("Print each pile's answer: the fewest moves, the ways or who wins");
  add_piles(solve);
  add_formats(solve);
  add_flag(solve, "--together", "In a game of who wins, the piles are one position");
  add_whole_question(solve);
  add_duels(solve);
  solve.footer(examples({{"solve 5 2^64-1", "any 64-bit piles"},
                         {"solve 63 --moves 1,5,10,21,25", "the fewest coins for 63"},
                         {"solve 100 --moves 1,5,10,25 --ways", "the ways to pay 100"},
                         {"solve 60 --moves 6@3,9@4,20@10", "the cheapest packs for 60"}}));
  return {run_solve};
}

Command define_path(CLI::App& path) {
  path.description("Show a best play: who takes what, or which coins pay");
  add_piles(path);
  auto* tally = add_flag(path, "--tally", "Show each player's takes with how many times");
  auto* why = add_flag(path, "--why", "Show where each first move leads, and which are best");
  auto* all = add_flag(path, "--all", "Show every such play");
  add_value(path, "--limit", "L", "With --all, stop after L plays")->needs(all);
  add_formats_with_picture(path);
  for (CLI::Option* const count : add_whole_question(path)) count->excludes(why, all, tally);
  add_duels(path);
  exclude_each_other({why, all, path.get_option("--greedy")});
  why->excludes(tally)->excludes("--length");
  path.footer(examples({{"path 37", "a best play for 37 stones"},
                        {"path 10 --why", "why taking the most is wrong"},
                        {"path 1e18 --moves 1,7,10 --tally", "which coins"}}));
  return {run_path};
}

Command define_table(CLI::App& table) {
  table.description("Print the answers for a range of piles, as in an OEIS b-file");
  add_range(table, "The last pile; only --only can do without");
  add_value(table, "--only", "LIST", "Just the piles with these answers: 4,5 or 9.. or Bob");
  auto* why = add_flag(table, "--why", "Show the fewest moves and first take for each starter");
  add_formats_with_picture(table);
  for (CLI::Option* const count : add_whole_question(table)) count->excludes(why);
  add_duels(table);
  why->excludes("--length", "--greedy", "--at-least", "--at-most", "--last-wins", "--last-loses",
                "--nim-value");
  table.footer(examples({{"table --max 10000 --csv", "every answer of the contest"},
                         {"table --max 1e4 --only 8", "the contest's hardest piles"},
                         {"table --max 1e8 --only 6.. --moves cubes", "what needs six cubes"}}));
  return {run_table, Subject::range};
}

Command define_judge(CLI::App& judge) {
  judge.description("Answer a contest test: a count T, then T piles");
  add_operand(judge, "FILE");
  add_flag(judge, "--path", "Follow each answer with the takes of a best play");
  add_flag(judge, "--strict", "Validate: exact layout, T in 1..20, N in 1..10000");
  add_flag(judge, "--validate", "Read as --strict does, and print nothing");
  add_value(judge, "--max-cases", "T", "Refuse a count above T");
  add_value(judge, "--min-n,--min", "N", "Refuse a pile below N");
  add_value(judge, "--max-n,--max", "N", "Refuse a pile above N");
  add_wording(judge);
  add_layout(judge);
  add_polygons_options(judge);
  add_contest_question(judge, true);
  judge.footer(std::string(layout_words) + examples({{"judge test.in", "answer a contest test"},
                                                     {"judge --layout count,pile/takes test.in",
                                                      "the coins are in the test"}}));
  return {run_judge, Subject::contest};
}

Command define_test(CLI::App& test) {
  test.description("Run a solution on tests, and show where it first goes wrong");
  add_operands(test, "COMMAND")->required();
  add_value(test, "--timeout", "SECONDS", "For one run (default 2)");
  add_flag(test, "--path", "Expect each answer to be followed by a best play's takes");
  add_problem_bounds(test);
  add_wording(test);
  add_layout(test);
  add_contest_question(test, false);
  test.footer(
      "COMMAND is one C, C++, Java, Python or Rust file, or a program with -- before\nit. The exit "
      "status is "
      "1 if a test fails, and 4 if it cannot be started.\n" +
      std::string(takes_any_question) + std::string(takes_duels) + std::string(layout_words) +
      examples({{"test mine.cpp", "find the first wrong answer"},
                {"test mine.py --layout count,pile/takes", "the coins are in the test"}}));
  return {run_test, Subject::contest};
}

Command define_stats(CLI::App& stats) {
  stats.description("Count the piles of a range by the moves they need");
  add_range(stats, "The last pile");
  stats.get_option("--max")->required();
  add_formats_with_picture(stats);
  add_choice_of_plays(stats);
  add_duels(stats);
  stats.footer(examples({{"stats --max 1e9", "a census of a billion piles"},
                         {"stats --max 1e6 --moves cubes --csv", "how many cubes numbers need"}}));
  return {run_stats, Subject::range};
}

Command define_find(CLI::App& find) {
  find.description("Find records, a Frobenius number, a period, or where greedy fails");
  add_operand(find, "WHAT")->required();
  add_range(find, "The last pile (default: there is none)");
  add_formats(find);
  add_choice_of_plays(find);
  add_duels(find);
  find.footer(
      "WHAT is records, greedy-fails, first-possible, last-possible, first-impossible,\n"
      "last-impossible or period. It answers only what it has proved, and exits with 1\n"
      "if there is no such pile.\n\n" +
      examples({{"find records --max 1e10", "the first pile for each count"},
                {"find last-impossible --moves 6,9,20", "the Frobenius number"},
                {"find greedy-fails --moves 1,3,4", "is the coin system canonical?"}}));
  return {run_find};
}

Command define_gen(CLI::App& gen) {
  gen.description("Make a contest test that catches wrong solutions");
  add_operands(gen, "WORD");
  add_value(gen, "--kind", "KIND", "mixed (default), random, edge, hard, records, small, all");
  add_problem_bounds(gen);
  add_single(gen);
  add_layout(gen);
  add_contest_question(gen, false);
  gen.footer(
      "edge has the bounds, single moves, their neighbours and impossible piles. hard\n"
      "has piles where greedy is wrong, and the hardest of a sample (of all, to 10^6).\n"
      "records has the first pile for each count. mixed has some of edge, hard and\n"
      "random. small and all count up from --min-n. Each WORD changes the seed.\n" +
      std::string(takes_any_question) + std::string(takes_duels) +
      examples({{"gen --seed 7 -o test.in", "make a test"},
                {"gen --kind records --max-n 1e9", "the record piles"}}));
  return {run_gen, Subject::contest};
}

Command define_check(CLI::App& check) {
  check.description("Check a solution's output, as a testlib checker does");
  add_operand(check, "INPUT")->required();
  add_operand(check, "OUTPUT")->required();
  add_operand(check, "ANSWER");
  auto* report = add_operand(check, "REPORT");
  add_flag(check, "--path", "Expect each answer to be followed by a best play's takes");
  add_flag(check, "--testlib", "Write the verdict to standard error, in testlib's words");
  add_flag(check, "--appes", "Write REPORT as XML; testlib's -appes does too")->needs(report);
  add_wording(check);
  add_layout(check);
  add_polygons_options(check);
  add_contest_question(check, false);
  check.footer(
      "OUTPUT may be - for standard input. The exit status is 0 accepted, 1 wrong\n"
      "answer, 2 malformed output, or 3 the jury's fault: bad usage, a bad INPUT, an\n"
      "ANSWER that is not optimal, or a limit reached.\n" +
      std::string(takes_any_question) + std::string(takes_duels) +
      examples({{"check test.in mine.out", "check a solution's output"},
                {"check --path test.in - <mine.out", "accept any best play"}}));
  return {run_check, Subject::contest, report_jury_fault};
}

Command define_pack(CLI::App& pack) {
  pack.description("Write a whole contest problem in the ICPC (Kattis) format");
  add_operand(pack, "DIR")->required();
  add_value(pack, "--title", "TEXT", "The problem's name (default Stones)");
  add_flag(pack, "--path", "Ask for a play too, and accept any best one");
  add_problem_bounds(pack);
  add_wording(pack);
  add_contest_question(pack, false);
  pack.footer(
      "It has a statement, tests with answers, a validator and solutions, and needs no\n"
      "stones to run. DIR must be new or empty.\n" +
      std::string(takes_any_question) + "\n" +
      examples({{"pack stones", "the contest's problem"},
                {"pack coins --moves 3,7,10 --single", "a problem of your own"}}));
  return {run_pack, Subject::contest};
}

struct Definition {
  const char* name;
  Command (*define)(CLI::App&);
};

constexpr std::array<Definition, 10> definitions{{{"solve", define_solve},
                                                  {"path", define_path},
                                                  {"table", define_table},
                                                  {"judge", define_judge},
                                                  {"test", define_test},
                                                  {"stats", define_stats},
                                                  {"find", define_find},
                                                  {"gen", define_gen},
                                                  {"check", define_check},
                                                  {"pack", define_pack}}};

}  // namespace

Interface::Interface(std::string_view only)
    : app("Players take stones from a pile in turn, and together want it empty in the\n"
          "fewest moves. By default Alice takes a power of 2, then Bob a power of 3.\n"
          "Every answer is exact; a pile that cannot be emptied answers -1.",
          "stones") {
  app.formatter(std::make_shared<HelpFormatter>());
  app.set_help_flag();
  app.require_subcommand(1);
  const auto is_wanted = [&](const Definition& definition) { return definition.name == only; };
  const bool defines_all = std::none_of(definitions.begin(), definitions.end(), is_wanted);
  for (const Definition& definition : definitions) {
    if (!defines_all && !is_wanted(definition)) continue;
    CLI::App* const command = app.add_subcommand(definition.name)->group("Commands");
    add_shared_options(*command, false);
    commands[command] = definition.define(*command);
  }
  if (!defines_all) return;
  add_shared_options(app, true);
  app.footer(
      "A SET lists takes with commas: 25, 0.05, 1..3, 2^k-1, squares, primes or @FILE.\n"
      "25:3 is three of that take, and 6@2.50 is a take with a cost.\n"
      "The exit status is 0 if done, 1 if there is no such play or pile, 2 for bad\n"
      "input, 3 if a limit stops the work, and 4 if a file fails.\n\n" +
      examples({{"path 37", "a best play for 37 stones"},
                {"path 63 --moves 1,5,10,21,25", "the fewest coins for 63"},
                {"solve 100 --moves 1,5,10,25 --ways", "the ways to pay 100"},
                {"solve 21 --moves 1..3 --last-wins", "who wins the game of 21"},
                {"test mine.cpp", "where my solution goes wrong"}}));
}

}  // namespace stones::app
