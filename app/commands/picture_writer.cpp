#include "commands/picture_writer.hpp"

#include "picture/census_picture.hpp"
#include "picture/range_picture.hpp"
#include "picture/winner_picture.hpp"

namespace stones::app {
namespace {

/// The fewest moves stream, and greedy is asked about each stretch of them.
void compare_greedy(Context& context, PileRange range, RangePicture& picture) {
  constexpr std::size_t stretch = 1 << 16;
  context.share_memory();
  Solver greedy = std::exchange(context.solver, context.new_solver({}));
  std::vector<Answer> fewest;
  context.solver.for_each_block(range.first, range.last, [&](const Block& block) {
    for (std::size_t done = 0; done < block.size(); done += stretch) {
      const Block part = block.slice(done, std::min(stretch, block.size() - done));
      fewest.resize(part.size());
      part.for_each([&](Pile pile, const Answer& moves) { fewest[pile - part.first()] = moves; });
      greedy.for_each_block(part.first(), part.last(), [&](const Block& own) {
        own.for_each([&](Pile pile, const Answer& moves) {
          picture.add_greedy(pile, moves, fewest[pile - part.first()]);
        });
      });
    }
  });
}

template <class Picture>
void add_answers(Solver& solver, PileRange range, const std::optional<Only>& only,
                 Picture& picture) {
  if (only) {
    return solver.for_each_match(range.first, range.last, only->selection,
                                 [&](std::span<const Match> matches) {
                                   for (const Match& match : matches) {
                                     picture.add(match.pile, match.moves);
                                   }
                                 });
  }
  solver.for_each_block(range.first, range.last, [&](const Block& block) {
    block.for_each([&](Pile pile, const Answer& answer) { picture.add(pile, answer); });
  });
}

}  // namespace

void draw_table(Context& context, PileRange range, const std::optional<Only>& only) {
  if (context.rules.answers_are_names()) {
    WinnerPicture winners(range);
    add_answers(context.solver, range, only, winners);
    return context.output.write(
        winners.draw({context.arguments, context.rules, context.question}, context.rules));
  }
  using Subject = RangePicture::Subject;
  const Question& question = context.question;
  const bool compares =
      !only && question.plays == Question::Plays::greedy && question.side == Side::exactly;
  RangePicture picture(range, counts(question)
                                  ? (question.modulus ? Subject::residues : Subject::counts)
                              : compares ? Subject::greedy
                                         : Subject::answers);
  if (counts(question)) {
    context.solver.for_each_row(range.first, range.last, [&](const Row& row) {
      if (!only || only->holds(row)) picture.add_count(static_cast<Pile>(row.pile), row.count);
    });
  } else if (compares) {
    compare_greedy(context, range, picture);
  } else {
    add_answers(context.solver, range, only, picture);
  }
  context.output.write(picture.draw({context.arguments, context.rules, question}, context.rules));
}

void draw_census(Context& context, PileRange range) {
  CensusPicture picture;
  context.solver.census(range.first, range.last, [&](const CensusRow& row) { picture.add(row); });
  context.output.write(
      picture.draw({context.arguments, context.rules, context.question}, context.rules, range));
}

}  // namespace stones::app
