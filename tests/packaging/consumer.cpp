#include <stones/stones.hpp>

int main() {
  stones::Solver solver(stones::Game(), {.threads = 2});
  return solver.fewest_moves(37) == 3 ? 0 : 1;
}
