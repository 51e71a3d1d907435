#include "engines/powers/digit_walk.hpp"

#include <algorithm>
#include <bit>
#include <deque>

#include "runtime/cpu.hpp"

namespace stones::detail {
namespace {

/// There is a cell for each level and state. More would miss the caches.
constexpr Steps most_digit_cells = 1 << 20;

constexpr Count most_digit_moves = 128;

}  // namespace

DigitWalk::DigitWalk(const PowerGame& game, const PerTeam<std::size_t>& lowest, Pile slack,
                     MemoryBudget& budget)
    : game_(game),
      lowest_(lowest),
      slack_(slack),
      reach_(&budget),
      teams_left_(&budget),
      moves_left_(&budget) {
  const auto is_large = [](const Team& team) { return team.base() > largest_digit_base; };
  if (game.teams.size() > most_teams ||
      std::any_of(game.teams.begin(), game.teams.end(), is_large)) {
    return;
  }
  for (std::size_t index = 0; index < game.teams.size(); ++index) {
    const Team& team = game.teams[index];
    const unsigned bit = 1U << index;
    for (std::size_t exponent = lowest[index]; exponent < team.powers.size(); ++exponent) {
      const Pile power = team.powers[exponent];
      levels_.insert(levels_.end(), team.base() - 1,
                     {power, 0, power >= most_digit_moves ? Pile{bit} << 48 : 0, 0, bit});
    }
  }
  std::stable_sort(levels_.begin(), levels_.end(),
                   [](auto& a, auto& b) { return a.power > b.power; });
  levels_.push_back({});
  for (std::size_t at = levels_.size() - 1; at-- > 0;) {
    const Level& below = levels_[at + 1];
    const bool same_digit =
        below.power == levels_[at].power && below.team_bit == levels_[at].team_bit;
    levels_[at].to_next_digit = same_digit ? below.to_next_digit + 1 : 1;
  }
  std::size_t first = 0;
  for (std::size_t size = first_level_.size(); size-- > 0;) {
    while (levels_[first].power != 0 && magnitude(levels_[first].power) > size) ++first;
    first_level_[size] = static_cast<std::uint16_t>(first);
  }
}

PerTeam<Count> DigitWalk::widened(const PerTeam<Count>& quotas) const {
  PerTeam<Count> most = most_left_;
  for (std::size_t team = 0; team < game_.teams.size(); ++team) {
    // Ceilings rise a move at a time, so two teams get room for the next few.
    const Count spare = game_.teams.size() == 2 ? 2 : 0;
    if (quotas[team] > most[team]) most[team] = quotas[team] + spare;
  }
  return most;
}

bool DigitWalk::serves(Pile pile, const PerTeam<Count>& quotas) const {
  Wide moves = 0;
  for (std::size_t team = 0; team < game_.teams.size(); ++team) {
    moves += quotas[team];
    if (!game_.teams[team].is_whole_up_to(pile)) return false;
  }
  if (levels_.empty() || moves > most_digit_moves) return false;
  const PerTeam<Count> most = widened(quotas);
  if (most == most_left_) return true;
  const Wide cells = Wide{TurnsCode(most, game_.teams.size()).size} * levels_.size();
  const auto* const budget = static_cast<const MemoryBudget*>(reach_.get_allocator().resource());
  return cells <= std::min<Wide>(most_digit_cells, budget->available() / 8 / sizeof(Pile));
}

Steps DigitWalk::price(Count moves) const {
  // By measurement, for a table that is built a few times as the ceiling rises.
  constexpr Steps steps_per_digit_cell = 8;
  if (!reach_.empty()) return 0;
  const TurnsCode code(widened(game_.turns.quotas(moves, 0)), game_.teams.size());
  const Wide cells = std::min<Wide>(Wide{code.size} * levels_.size(), most_digit_cells);
  return static_cast<Steps>(cells) * steps_per_digit_cell;
}

void DigitWalk::build_tables(const PerTeam<Count>& quotas) {
  const PerTeam<Count> most = widened(quotas);
  if (most == most_left_) return;
  const TurnsCode code(most, game_.teams.size());
  const std::size_t size = levels_.size();
  reach_.resize(code.size * size);
  teams_left_.resize(code.size);
  moves_left_.resize(code.size);
  most_left_ = most;
  code_ = code;
  const auto weight_of = [&](const Level& level) {
    return code.weights[static_cast<std::size_t>(std::countr_zero(level.team_bit))];
  };
  for (Level& level : levels_) {
    level.taking = level.power == 0 ? 0 : (Pile{1} << 32) - weight_of(level);
  }
  for (std::size_t at = 0; at < code.size; ++at) {
    MovesLeft& left = moves_left_[at];
    Wide rest = slack_;
    teams_left_[at] = 0;
    for (std::size_t team = 0; team < game_.teams.size(); ++team) {
      left[team] = static_cast<std::uint8_t>(at / code.weights[team] % (most[team] + 1));
      if (left[team] > 0) teams_left_[at] |= static_cast<std::uint8_t>(1U << team);
      if (lowest_[team] > 0) rest += Wide{left[team]} * game_.teams[team].powers[lowest_[team] - 1];
    }
    Pile* const reach = &reach_[at * size];
    const unsigned teams_left = teams_left_[at];
    Pile best = reach[size - 1] = clamp_to_u64(rest);
    for (std::size_t index = size - 1; index-- > 0;) {
      const Level& level = levels_[index];
      if ((teams_left & level.team_bit) != 0) {
        const Pile after = *(reach + index + 1 - weight_of(level) * size);
        best = std::max(best, after + std::min(level.power, max_u64 - after));
      }
      reach[index] = best;
    }
  }
}

/// One thread's share of a walk.
struct DigitWalk::Run {
  /// Gives each open node its child at its level, if that is legal, and moves it on to the next
  /// digit, if that can still suffice. Returns how many stay open.
  struct Advance {
    template <std::size_t>
    [[gnu::always_inline]] static std::size_t run(const DigitWalk& walk, Node* __restrict open,
                                                  std::size_t count, Node* __restrict children,
                                                  std::size_t& born) {
      const Level* const levels = walk.levels_.data();
      const Pile* const reach = walk.reach_.data();
      const std::uint8_t* const teams_left = walk.teams_left_.data();
      const std::size_t size = walk.levels_.size();
      std::size_t kept = 0;
      std::size_t made = born;
      for (std::size_t at = 0; at < count; ++at) {
        const Node node = open[at];
        const Level& level = levels[node.level()];
        children[made] = {node.rest - level.power, (node.state + level.taking) | level.marking};
        made += std::size_t{level.power <= node.rest} &
                std::size_t{(teams_left[node.code()] & level.team_bit) != 0};
        const std::size_t next = node.level() + level.to_next_digit;
        open[kept] = {node.rest, node.state + (Pile{level.to_next_digit} << 32)};
        kept += std::size_t{node.rest <= reach[node.code() * size + next]} &
                std::size_t{next + 1 < size};
      }
      born = made;
      return kept;
    }
  };

  /// Keeps the children that pass the filter.
  struct Sift {
    template <std::size_t>
    [[gnu::always_inline]] static std::size_t run(const CoarseTable::View filter,
                                                  Node* __restrict nodes, std::size_t count,
                                                  Count moves) {
      std::array<const std::uint8_t*, 2 * node_batch> cells;
      for (std::size_t at = 0; at < count; ++at) {
        __builtin_prefetch(cells[at] = filter.cell_for(nodes[at].rest));
      }
      // With slack, the amounts reach into the cell before at most.
      const auto keep_if = [&](const auto& floor_of) {
        std::size_t kept = 0;
        for (std::size_t at = 0; at < count; ++at) {
          nodes[kept] = nodes[at];
          kept += floor_of(cells[at]) <= moves ? 1U : 0U;
        }
        return kept;
      };
      if (filter.slack == 0) return keep_if([](const std::uint8_t* cell) { return *cell; });
      return keep_if([&](const std::uint8_t* cell) {
        return std::min(*cell, *(cell - (cell == filter.cells ? 0 : 1)));
      });
    }
  };

  /// Sends each node to the first level that may fit, and keeps those that have one. Nodes that
  /// may be whole choices are copied to `ends` too.
  struct Place {
    template <std::size_t>
    [[gnu::always_inline]] static std::size_t run(const DigitWalk& walk, Node* __restrict nodes,
                                                  std::size_t count, std::vector<Node>& ends) {
      const Pile most_left_over = walk.reach_.back();
      const std::size_t last_level = walk.levels_.size() - 1;
      std::size_t open = 0;
      for (std::size_t at = 0; at < count; ++at) {
        const Node node = nodes[at];
        if (node.rest <= most_left_over) ends.push_back(node);
        const std::size_t level =
            std::max<std::size_t>(node.level(), walk.first_level_[magnitude(node.rest)]);
        nodes[open] = {node.rest, node.state + ((level - node.level()) << 32)};
        open += level < last_level ? 1 : 0;
      }
      return open;
    }
  };

  /// `nodes` have `moves` moves left, and are used up.
  bool descend(Node* nodes, std::size_t count, Count moves) {
    // With more moves left, the coarse table rules out too few to pay for asking.
    constexpr Count deepest_digit_probe = 10;
    if (moves == split_at) {
      const auto is_foreign = [&](const Node& node) {
        return scramble(node.rest) % shares != share;
      };
      count = static_cast<std::size_t>(std::remove_if(nodes, nodes + count, is_foreign) - nodes);
    }
    ends.clear();
    const std::size_t open = run_widest<Place>(walk, nodes, count, ends);
    for (const Node& node : ends) {
      const bool is_whole = node.rest <= walk.reach_[(node.code() + 1) * walk.levels_.size() - 1];
      if (is_whole && (moves <= split_at || share == 0) && found(node)) return true;
    }
    if (moves == 0) return false;

    Node* const children = buffers[moves].data();
    std::size_t born = 0;
    const auto pass_on = [&] {
      meter.tick(2 * born + 10);
      std::size_t kept = std::exchange(born, 0);
      if (moves <= deepest_digit_probe) {
        kept = run_widest<Sift>(filter.view(), children, kept, moves - 1);
      }
      return kept > 0 && descend(children, kept, moves - 1);
    };
    for (std::size_t first = 0; first < open; first += node_batch) {
      for (std::size_t left = std::min(node_batch, open - first); left > 0;) {
        meter.tick(left);
        left = run_widest<Advance>(walk, nodes + first, left, children, born);
        if (born >= node_batch && pass_on()) return true;
      }
    }
    return born > 0 && pass_on();
  }

  const DigitWalk& walk;
  const CoarseTable& filter;
  Meter& meter;
  std::function<bool(const Node&)> found;
  Nodes* buffers;
  std::vector<Node> ends{};

  // Every share walks down to so many moves left, and there keeps its own nodes.
  Count split_at = max_u64;
  std::size_t shares = 1;
  std::size_t share = 0;
};

bool DigitWalk::run(Pile pile, const PerTeam<Count>& quotas, const CoarseTable& filter,
                    unsigned threads, Meter& meter, const Visit& visit) {
  // A walk with fewer moves is too short to share among threads.
  constexpr Count fewest_shared_moves = 12;
  build_tables(quotas);
  Count moves = 0;
  for (std::size_t team = 0; team < game_.teams.size(); ++team) moves += quotas[team];
  const Node root{pile, code_.of(quotas, game_.teams.size())};
  const auto visit_node = [&](const Node& node) {
    return visit({node.rest, moves_left_[node.code()], static_cast<unsigned>(node.state >> 48)});
  };
  buffers_.resize(std::max<std::size_t>(buffers_.size(), threads));
  const auto start = [&](unsigned worker, Meter& own_meter,
                         std::function<bool(const Node&)> found) {
    std::unique_ptr<Nodes[]>& buffers = buffers_[worker];
    if (!buffers) buffers = std::make_unique_for_overwrite<Nodes[]>(most_digit_moves + 1);
    return Run{*this, filter, own_meter, std::move(found), buffers.get()};
  };
  if (threads == 1 || moves < fewest_shared_moves) {
    Node node = root;
    return start(0, meter, visit_node).descend(&node, 1, moves);
  }

  const std::size_t shares = 8 * std::size_t{threads};
  std::deque<std::pmr::vector<Node>> found;
  while (found.size() < 2 * std::size_t{threads}) {
    found.emplace_back(reach_.get_allocator().resource());
  }
  const auto walk_share = [&](const Task& task, Meter& own_meter) {
    found[task.slot].clear();
    Run run = start(task.worker, own_meter, [&](const Node& node) {
      found[task.slot].push_back(node);
      return false;
    });
    run.split_at = moves - fewest_shared_moves / 2;
    run.shares = shares;
    run.share = task.index;
    Node node = root;
    run.descend(&node, 1, moves);
  };
  return !run_tasks({shares, threads, found.size()}, meter, walk_share, [&](const Task& task) {
    return std::none_of(found[task.slot].begin(), found[task.slot].end(), visit_node);
  });
}

}  // namespace stones::detail
