add_library(stones_test_support OBJECT support/main.cpp support/reference.cpp)
stones_compile_options(stones_test_support)
target_include_directories(stones_test_support PUBLIC support ${PROJECT_SOURCE_DIR}/lib/src)
target_compile_definitions(stones_test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
                                                      $<$<BOOL:${STONES_HAS_GMP}>:STONES_HAS_GMP>)
target_link_libraries(stones_test_support PUBLIC stones_base doctest::doctest Threads::Threads)

# Builds FOLDER/NAME_test.cpp for each name into one program, and makes each file a CTest test.
function(stones_add_tests folder)
  add_executable(${folder}_tests)
  stones_compile_options(${folder}_tests)
  target_compile_options(${folder}_tests PRIVATE -O1) # The work is in the library, so build fast.
  target_link_libraries(${folder}_tests PRIVATE stones_test_support)
  foreach(name IN LISTS ARGN)
    target_sources(${folder}_tests PRIVATE ${folder}/${name}_test.cpp)
    add_test(NAME ${folder}.${name} COMMAND ${folder}_tests --source-file=*/${name}_test.cpp)
    set_tests_properties(${folder}.${name} PROPERTIES FAIL_REGULAR_EXPRESSION "test cases: +0 ")
  endforeach()
endfunction()

stones_add_tests(lib rules table search engines window plays hunts bits ranges questions counts theorems bags duels parts solver threads)
set(tuned_files *table_test.cpp,*window_test.cpp,*search_test.cpp,*solver_test.cpp,*bits_test.cpp,*counts_test.cpp)
if(NOT STONES_SANITIZE) # A second run of these takes minutes under a sanitizer.
  string(APPEND tuned_files ,*engines_test.cpp,*hunts_test.cpp,*ranges_test.cpp)
endif()
add_test(NAME lib.baseline COMMAND lib_tests --baseline --source-file=${tuned_files})
add_test(NAME lib.avx2 COMMAND lib_tests --avx2 --source-file=*window_test.cpp,*search_test.cpp,*bits_test.cpp)
add_test(NAME lib.includes COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/lib/includes_go_one_way.sh
                                   ${PROJECT_SOURCE_DIR}/lib/src)

# These run bash scripts, so a Windows build is tested by those of a native one.
if(STONES_BUILD_PROGRAM AND NOT WIN32)
  set(names input crossing parts_crossing duels_crossing parts commands usage decimals contest layout pack pictures trial faults stops explain docs)
  # The steps are recorded with isl. A sanitizer changes none of them, and would take minutes.
  if(STONES_HAS_ISL AND NOT STONES_SANITIZE)
    list(APPEND names steps)
  endif()
  stones_add_tests(app ${names})
  target_sources(app_tests PRIVATE support/shell.cpp)
  target_link_libraries(app_tests PRIVATE stones_cli)
  target_compile_definitions(
    app_tests PRIVATE STONES_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                      STONES_BINARY_DIR="${PROJECT_BINARY_DIR}"
                      STONES_SANITIZE="${STONES_SANITIZE}" $<$<BOOL:${STONES_HAS_ISL}>:STONES_HAS_ISL>)
  add_dependencies(app_tests stones_program)
  add_custom_target(record_steps ${CMAKE_COMMAND} -E env STONES_RECORD=1 $<TARGET_FILE:app_tests>
                                 --source-file=*/steps_test.cpp VERBATIM)
endif()

if(STONES_BUILD_PROGRAM AND STONES_INSTALL AND NOT STONES_SANITIZE)
  set(ways installed fetched)
  find_program(DPKG_DEB dpkg-deb)
  if(DPKG_DEB)
    list(APPEND ways packaged)
  endif()
  foreach(way IN LISTS ways)
    add_test(NAME packaging.${way} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/packaging/check.sh ${way}
                                           ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  endforeach()
  set_tests_properties(packaging.fetched PROPERTIES COST 1000) # The longest starts first.
endif()

# Built on request, by the scripts beside them.
foreach(tool textbook plain_table short_loops plain_sieve state_list duel_loops measure)
  add_executable(${tool} EXCLUDE_FROM_ALL bench/${tool}.cpp)
  stones_compile_options(${tool})
  target_compile_options(${tool} PRIVATE -O2)
endforeach()
target_compile_options(plain_sieve PRIVATE -O3 -march=native)
if(STONES_BUILD_PROGRAM)
  foreach(parser number set file checker)
    add_executable(fuzz_${parser} EXCLUDE_FROM_ALL fuzz/${parser}.cpp)
    stones_compile_options(fuzz_${parser})
    target_link_libraries(fuzz_${parser} PRIVATE stones_app -fsanitize=fuzzer)
  endforeach()
endif()
