#include "context.hpp"

#include "format/format.hpp"
#include "platform/platform.hpp"
#include "settings/resources.hpp"
#include "settings/test_options.hpp"

namespace stones::app {
namespace {

/// Records are printed as they are found, so they are a range too.
bool has_default_time_limit(const Command& command, const Arguments& given) {
  return command.subject != Command::Subject::range &&
         !(command.run == run_find && given.operands[0] == "records");
}

}  // namespace

Context::Context(const Command& command, const Arguments& given)
    : arguments(given),
      console(given.has("--quiet") || given.has("--testlib")),
      limits(read_limits(given, has_default_time_limit(command, given))),
      rules(read_rules(given, limits, command.subject != Command::Subject::contest,
                       console.note_taker())),
      question(read_question(given, rules)),
      output(given.text("--output"), console),
      solver_limits{limits.max_memory - program_memory(limits.max_memory) - rules.list_bytes,
                    limits.time_limit, limits.threads,
                    [this](std::optional<double> share_done) { show_progress(share_done); },
                    platform::is_interrupted},
      solver(new_solver(question)) {
  if (!rules.where_zero_was.empty() && may_take_zero(question) && !given.has("--min-take")) {
    console.note_taker()(rules.where_zero_was +
                         "a 0 in a column is left out; to take one, add ,0 to --moves");
  }
}

void Context::show_progress(std::optional<double> share_done) {
  if (!console.is_update_due()) return;
  output.end_if_reader_left();
  if (next_pile_ > 0) share_done = share_done_;
  console.show_progress(
      has_end_ ? share_done : std::nullopt, limits.time_limit,
      has_end_ || !looked_up_to() ? "" : rules.amounts.spell(looked_up_to().value_or(0)));
}

void Context::follow_range(PileRange range, Rest rest) {
  range_ = range;
  rest_ = rest;
  has_end_ = arguments.has("--max");
  platform::defer_interrupt();
}

void Context::keep_output_if_interrupted() const {
  if (arguments.has("--output")) platform::defer_interrupt();
}

std::string Context::stop() {
  const std::optional<Pile> pile = looked_up_to();
  std::string report = pile ? "; looked as far as pile " + rules.amounts.spell(*pile) : "";
  if (const auto kept = output.keep_unfinished()) report += "; the output so far is in " + *kept;
  if (pile && range_ && *pile < range_->last && rest_ == Rest::stands_alone) {
    report += "; for the rest, go on with --min " + rules.amounts.spell(*pile + 1);
  }
  return report;
}

void Context::finish_pile(Pile pile, PileRange range, bool is_last) {
  // Only what has been written counts, so rows go out whole, a few hundred times a second.
  if (!is_last && !output.is_flush_due()) return;
  output.flush();
  next_pile_ = pile + 1;
  share_done_ =
      static_cast<double>(pile - range.first) / (static_cast<double>(range.last - range.first) + 1);
  show_progress(std::nullopt);
}

std::optional<Pile> Context::looked_up_to() const {
  if (!range_) return std::nullopt;
  const Pile next = next_pile_;
  return std::max(solver.looked_up_to(), next == 0 ? std::nullopt : std::optional(next - 1));
}

Limits Context::share_memory() {
  solver_limits.max_memory /= 2;
  solver = new_solver(question);
  return solver_limits;
}

Jury Context::jury() {
  if (rules.answers.places > 0) {
    throw InputError(
        "a contest's answers are whole, so this command takes no decimal costs; count in the "
        "smallest unit");
  }
  if (arguments.has("--path")) {
    rules.require_plain("--path");
    if (rules.has_zero() && may_take_zero(question)) {
      throw InputError("--path does not go with a take of 0 here; --min-take 1 leaves it out");
    }
  }
  if (question.side != Side::exactly && !arguments.has("--layout")) {
    share_memory();
    Question exact = question;
    exact.side = Side::exactly;
    exact_solver_ = new_solver(exact);
  }
  // This refuses a side on which costs have no bound.
  if (question.side != Side::exactly) (void)solver.answer(0);
  Wording wording = read_wording(arguments);
  if (rules.answers_are_names()) wording.winners = rules.names;
  return {solver,
          question,
          wording,
          arguments.has("--path"),
          exact_solver_ ? *exact_solver_ : solver,
          read_layout(arguments),
          solver_limits};
}

void Context::for_each_play(Amount pile, bool all, const Visitor<const Play&>& visit) {
  if (all) return solver.for_each_best_play(pile, visit);
  if (const std::optional<Play> play = solver.best_play(pile)) visit(*play);
}

void Context::explain() {
  if (!arguments.has("--explain")) return;
  console.without_progress([&] {
    for (const auto& [method, piles, steps] : solver.work_by_method()) {
      print_message(
          fmt::format("{}: {}, {}", method, counted(piles, "pile"), counted(steps, "step")));
    }
    print_message("memory: " + counted(solver.peak_memory(), "byte"));
  });
}

}  // namespace stones::app
