#pragma once

// What each command does. cli/interface.cpp says what it takes. Each returns the exit status.
namespace stones::app {

struct Arguments;
struct Context;
class Failure;

int run_solve(Context& context);
int run_judge(Context& context);
int run_table(Context& context);
int run_path(Context& context);
int run_stats(Context& context);
int run_find(Context& context);
int run_test(Context& context);
int run_gen(Context& context);
int run_check(Context& context);
int run_pack(Context& context);

/// Tells of any error as testlib does, which is `check`'s way.
int report_jury_fault(const Arguments& arguments, const Failure& failure);

struct Command {
  enum class Subject {
    piles,    ///< Each has a time limit, unless the user lifts it.
    range,    ///< It has none, unless the user sets one.
    contest,  ///< As for piles, and amounts are whole.
  };

  int (*run)(Context&) = nullptr;
  Subject subject = Subject::piles;
  int (*report_error)(const Arguments&, const Failure&) = nullptr;
};

}  // namespace stones::app
