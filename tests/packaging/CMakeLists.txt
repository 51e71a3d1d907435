# A project that uses stones: from an installed package, or with STONES_GIT_URL from git.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES CXX)

if(STONES_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(stones GIT_REPOSITORY ${STONES_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(stones)
  if(TARGET stones_program OR TARGET lib_tests)
    message(FATAL_ERROR "As a subproject, stones must build only its library")
  endif()
else()
  find_package(stones 3.0 REQUIRED)
endif()

add_executable(consumer consumer.cpp)
target_link_libraries(consumer PRIVATE stones::stones)
