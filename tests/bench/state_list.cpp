// The 0-1 knapsack by a plain list of states, as a specialist would write it in forty lines.
// Usage: state_list CAPACITY, with pairs of a weight and a value on standard input.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

struct Load {
  long long weight;
  long long value;
};

void merge_with(const std::vector<Load>& states, Load change, std::vector<Load>& moved,
                std::vector<Load>& merged) {
  moved = states;
  for (Load& state : moved) {
    state = {state.weight + change.weight, state.value + change.value};
  }
  merged.resize(2 * states.size());
  std::merge(states.begin(), states.end(), moved.begin(), moved.end(), merged.begin(),
             [](Load a, Load b) {
               return a.weight < b.weight || (a.weight == b.weight && a.value > b.value);
             });
}

}  // namespace

int main(int /*argc*/, char** argv) {
  const long long capacity = std::atoll(argv[1]);
  std::vector<Load> items;
  for (Load item{}; std::scanf("%lld %lld", &item.weight, &item.value) == 2;) items.push_back(item);
  std::sort(items.begin(), items.end(), [](Load a, Load b) {
    return __int128_t{a.value} * b.weight > __int128_t{b.value} * a.weight;
  });
  std::vector<Load> states{{0, 0}};
  std::size_t end = 0;
  for (; end < items.size() && states[0].weight + items[end].weight <= capacity; ++end) {
    states[0] = {states[0].weight + items[end].weight, states[0].value + items[end].value};
  }
  long long best = states[0].value;
  std::vector<Load> moved;
  std::vector<Load> merged;
  bool adds = true;
  for (std::size_t first = end; !states.empty() && (first > 0 || end < items.size());
       adds = !adds) {
    if (adds ? end == items.size() : first == 0) continue;
    const Load item = items[adds ? end++ : --first];
    const long long sign = adds ? 1 : -1;
    merge_with(states, {sign * item.weight, sign * item.value}, moved, merged);
    states.clear();
    long long top = -1;
    for (const Load state : merged) {
      if (state.value <= top) continue;
      top = state.value;
      const bool fits = state.weight <= capacity;
      if (fits) best = std::max(best, state.value);
      if (fits ? end == items.size() : first == 0) continue;
      const Load next = items[fits ? end : first - 1];
      if (__int128_t{state.value - best - 1} * next.weight +
              __int128_t{capacity - state.weight} * next.value >=
          0) {
        states.push_back(state);
      }
    }
  }
  std::printf("%lld\n", best);
}
