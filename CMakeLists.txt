cmake_minimum_required(VERSION 3.21)
project(
  stones
  VERSION 3.0.0
  DESCRIPTION "The fewest moves that empty a pile of stones, exactly"
  LANGUAGES CXX)

option(STONES_BUILD_PROGRAM "Build the stones program" ${PROJECT_IS_TOP_LEVEL})
option(STONES_INSTALL "Generate install rules" ${PROJECT_IS_TOP_LEVEL})
option(STONES_USE_GMP "Use GMP for counts of any size, if it is installed; isl needs it too" ON)
option(STONES_USE_ISL "Use isl, the integer solver, if it is installed" ON)
option(STONES_STATIC_PROGRAM "Link the program statically where possible; it starts faster" ON)
option(STONES_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)
set(STONES_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL)
  option(BUILD_TESTING "Build the tests" ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()

# Most of the compiler's time would go into reading the same headers again and again.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 30)
endif()

if(EMSCRIPTEN)
  include(cmake/emscripten.cmake)
endif()

include(GNUInstallDirs)
include(cmake/compile_options.cmake)
include(cmake/dependencies.cmake)

add_subdirectory(lib)
if(STONES_BUILD_PROGRAM)
  add_subdirectory(app)
endif()
if(STONES_INSTALL)
  include(cmake/install.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
