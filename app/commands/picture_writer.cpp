#include "commands/picture_writer.hpp"

#include "picture/census_picture.hpp"
#include "picture/range_picture.hpp"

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

void gather(Context& context, PileRange range, const std::optional<Only>& only,
            RangePicture& picture) {
  Solver& solver = context.solver;
  const Asked& asked = context.asked;
  const auto add = [&](Pile pile, const Answer& answer) {
    if (!only || only->selection.holds(answer)) picture.add(pile, answer);
  };
  const auto add_count = [&](Pile pile, Answer /*moves*/, std::string_view plays) {
    if (!only || only->holds(plays)) picture.add_count(pile, plays);
  };
  if (asked.side != Side::exactly) {
    solver.for_each_reached(range.first, range.last, asked.side,
                            [&](Pile pile, const std::optional<Reached>& reached) {
                              if (!asked.counts) {
                                return add(pile, reached ? Answer{reached->answer} : std::nullopt);
                              }
                              add_count(pile, {}, reached ? solver.count(reached->total) : "0");
                            });
  } else if (asked.counts) {
    solver.for_each_count(range.first, range.last, add_count);
  } else if (only) {
    solver.for_each_match(range.first, range.last, only->selection,
                          [&](std::span<const Match> matches) {
                            for (const Match& match : matches) picture.add(match.pile, match.moves);
                          });
  } else if (asked.question.plays == Question::Plays::greedy) {
    compare_greedy(context, range, picture);
  } else {
    solver.for_each_block(range.first, range.last, [&](const Block& block) {
      block.for_each([&](Pile pile, const Answer& answer) { picture.add(pile, answer); });
    });
  }
}

}  // namespace

void draw_table(Context& context, PileRange range, const std::optional<Only>& only) {
  RangePicture picture(range);
  gather(context, range, only, picture);
  context.output.write(picture.draw({context.arguments, context.rules, context.asked},
                                    context.rules, context.asked.counts));
}

void draw_census(Context& context, PileRange range) {
  CensusPicture picture;
  context.solver.census(range.first, range.last, [&](const CensusRow& row) { picture.add(row); });
  context.output.write(picture.draw({context.arguments, context.rules, context.asked},
                                    context.rules.amounts, range));
}

}  // namespace stones::app
