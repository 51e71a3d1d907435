macro(stones_fetch package repository tag)
  message(STATUS "${package} is not installed; fetching ${tag}")
  include(FetchContent)
  FetchContent_Declare(${package} GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag}
                       GIT_SHALLOW TRUE)
  FetchContent_MakeAvailable(${package})
endmacro()

# Uses the system's package if it has `version` or later, and otherwise fetches `tag`.
macro(stones_require package version repository tag)
  find_package(${package} QUIET)
  if(NOT ${package}_FOUND)
    stones_fetch(${package} ${repository} ${tag})
  elseif(${package}_VERSION VERSION_LESS ${version})
    message(FATAL_ERROR "${package} ${${package}_VERSION} is older than ${version}; upgrade it, or "
                        "fetch a copy with -DCMAKE_DISABLE_FIND_PACKAGE_${package}=ON")
  endif()
endmacro()

# A fetched copy is only built against, never installed.
set(FMT_INSTALL OFF)
set(CLI11_INSTALL OFF)
set(DOCTEST_NO_INSTALL ON)

find_package(Threads REQUIRED)

# By name, so that a static link takes the archives and an installed package holds no path.
set(STONES_HAS_ISL OFF)
if(STONES_USE_ISL)
  find_path(STONES_ISL_INCLUDE isl/set.h)
  find_library(STONES_ISL_LIBRARY isl)
  if(STONES_ISL_INCLUDE AND STONES_ISL_LIBRARY)
    set(STONES_HAS_ISL ON)
    set(STONES_ISL_LINK -lisl -lgmp)
    cmake_path(GET STONES_ISL_LIBRARY PARENT_PATH isl_folder)
    if(NOT isl_folder IN_LIST CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES)
      list(PREPEND STONES_ISL_LINK -L${isl_folder})
    endif()
  else()
    message(STATUS "isl is not installed; some games with few, huge takes will be out of reach")
  endif()
endif()

if(STONES_BUILD_PROGRAM)
  stones_require(CLI11 2.1 CLIUtils/CLI11 v2.5.0)
  stones_require(fmt 8.1 fmtlib/fmt 11.2.0)
  # Headers only, and its CMake package differs from one version to the next.
  find_path(STONES_UTF8_INCLUDE utf8.h PATH_SUFFIXES utf8cpp)
  if(NOT STONES_UTF8_INCLUDE)
    stones_fetch(utfcpp nemtrif/utfcpp v4.0.6)
    set(STONES_UTF8_INCLUDE ${utfcpp_SOURCE_DIR}/source)
  endif()
endif()
if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  stones_require(doctest 2.4 doctest/doctest v2.4.12)
endif()
