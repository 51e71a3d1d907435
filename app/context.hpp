#pragma once

#include <atomic>
#include <optional>

#include "commands/commands.hpp"
#include "contest/jury.hpp"
#include "output/console.hpp"
#include "output/output.hpp"
#include "settings/arguments.hpp"
#include "settings/pile_range.hpp"
#include "settings/question.hpp"
#include "settings/rules.hpp"
#include "stones/solver.hpp"

namespace stones::app {

/// What every command works with, made from the options that they share.
struct Context {
  Context(const Command& command, const Arguments& given);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;

  /// Whether a run over the rest of a stopped range, with a higher --min, completes the answer.
  enum class Rest { stands_alone, needs_the_start };

  /// From now on, Ctrl-C stops the work as a limit does, and either says how far it has looked.
  void follow_range(PileRange range, Rest rest);

  /// From now on, Ctrl-C stops the work as a limit does, if the output goes to a file.
  void keep_output_if_interrupted() const;

  /// For a command that goes through a range by itself: says that `pile` is done.
  void finish_pile(Pile pile, PileRange range, bool is_last);

  /// Ends a run that a limit or Ctrl-C has stopped, and keeps its output. Returns what to add to
  /// the message about that.
  std::string stop();

  /// Leaves `solver` half its memory, and returns the limits for one of other rules. It must come
  /// first.
  Limits share_memory();

  /// Another solver of these rules.
  [[nodiscard]] Solver new_solver(const Question& other) const {
    return {rules.game, solver_limits, other};
  }

  /// For a command for setters. Throws InputError if it wants plays that it could not check.
  Jury jury();

  /// Visits the best play of a pile, or `all` of them, if it has any.
  void for_each_play(Amount pile, bool all, const Visitor<const Play&>& visit);

  /// With --explain, prints what each method has done.
  void explain();

  const Arguments& arguments;
  Console console;
  Limits limits;
  Rules rules;
  Question question;
  Output output;
  Limits solver_limits;
  Solver solver;

 private:
  void show_progress(std::optional<double> share_done);

  /// The last pile of a followed range that has been dealt with.
  [[nodiscard]] std::optional<Pile> looked_up_to() const;

  std::optional<Solver> exact_solver_;  // For a jury whose question has a side.
  std::optional<PileRange> range_;      // If one is followed.
  Rest rest_ = Rest::stands_alone;
  bool has_end_ = true;
  std::atomic<Pile> next_pile_ = 0;
  std::atomic<double> share_done_ = 0;
};

}  // namespace stones::app
