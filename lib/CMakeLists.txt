add_library(
  stones STATIC
  src/plays/gap_recurrence.cpp
  src/plays/play.cpp
  src/plays/play_count.cpp
  src/plays/play_walk.cpp
  src/plays/sparse_recurrence.cpp
  src/rules/families.cpp
  src/rules/game.cpp
  src/rules/move_set.cpp
  src/rules/move_set_grammar.cpp
  src/rules/number.cpp
  src/rules/power_game.cpp
  src/rules/primes.cpp
  src/rules/terms.cpp
  src/search/coin_search.cpp
  src/search/low_digit_list.cpp
  src/search/power_search.cpp
  src/search/power_walk.cpp
  src/search/search.cpp
  src/search/sum_filter.cpp
  src/search/ternary_walk.cpp
  src/search/two_three_search.cpp
  src/solver/census.cpp
  src/solver/engines.cpp
  src/solver/engines_batch.cpp
  src/solver/engines_range.cpp
  src/solver/solver.cpp
  src/solver/table_policy.cpp
  src/support/memory_budget.cpp
  src/support/pipeline.cpp
  src/support/text.cpp
  src/support/watch.cpp
  src/table/chunk_filler.cpp
  src/table/columns.cpp
  src/table/player_takes.cpp
  src/table/table.cpp
  src/window/answer_planes.cpp
  src/window/quota_tree.cpp
  src/window/window.cpp
  src/window/window_stream.cpp)
add_library(stones::stones ALIAS stones)
stones_compile_options(stones)
# Position-independent, so that it can be linked into a shared library or a language binding.
set_target_properties(stones PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(stones PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
target_include_directories(
  stones
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE src)
target_link_libraries(stones PRIVATE Threads::Threads)

# The library with its private headers, for the program's use of src/support and for the tests.
add_library(stones_internals INTERFACE)
target_include_directories(stones_internals INTERFACE src)
target_link_libraries(stones_internals INTERFACE stones)
