# Further arguments go to FetchContent_Declare.
macro(stones_fetch package repository tag)
  message(STATUS "${package} is not installed; fetching ${tag}")
  include(FetchContent)
  FetchContent_Declare(${package} GIT_REPOSITORY https://github.com/${repository}.git GIT_TAG ${tag}
                       GIT_SHALLOW TRUE ${ARGN})
  FetchContent_MakeAvailable(${package})
endmacro()

# Uses the system's package if it has `version` or later, and otherwise fetches `tag`.
macro(stones_require package version repository tag)
  find_package(${package} QUIET)
  if(NOT ${package}_FOUND)
    stones_fetch(${package} ${repository} ${tag})
    # As with an installed copy, a warning in its headers is not this project's.
    foreach(target ${package} ${package}-header-only)
      if(TARGET ${target})
        set_property(TARGET ${target} PROPERTY INTERFACE_SYSTEM_INCLUDE_DIRECTORIES
                     $<TARGET_PROPERTY:${target},INTERFACE_INCLUDE_DIRECTORIES>)
      endif()
    endforeach()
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

# Sets STONES_HAS_<NAME>, and links the library by name, so that a static link takes the archive and an
# installed package holds no path. Those found later come first, since they may need the earlier.
macro(stones_use_if_installed NAME library header wanted loss)
  set(STONES_HAS_${NAME} OFF)
  if(${wanted})
    find_path(STONES_${NAME}_INCLUDE ${header})
    find_library(STONES_${NAME}_LIBRARY ${library})
    if(STONES_${NAME}_INCLUDE AND STONES_${NAME}_LIBRARY)
      set(STONES_HAS_${NAME} ON)
      list(PREPEND STONES_OPTIONAL_LINK -l${library})
      cmake_path(GET STONES_${NAME}_LIBRARY PARENT_PATH folder)
      if(NOT folder IN_LIST CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES)
        list(PREPEND STONES_OPTIONAL_LINK -L${folder})
      endif()
    else()
      message(STATUS "${library} is not installed; ${loss}")
    endif()
  endif()
endmacro()

set(STONES_OPTIONAL_LINK "")
stones_use_if_installed(GMP gmp gmp.h STONES_USE_GMP "counts may stop at 2^64-1")
if(STONES_USE_ISL AND STONES_HAS_GMP) # isl needs GMP.
  set(wants_isl ON)
endif()
stones_use_if_installed(ISL isl isl/set.h wants_isl "some games with few, huge takes will be out of reach")

if(STONES_HEADERS_FROM)
  set(STONES_UTF8_INCLUDE ${PROJECT_BINARY_DIR}/headers)
  foreach(name CLI fmt doctest utf8cpp/utf8 utf8cpp/utf8.h)
    if(NOT EXISTS ${STONES_HEADERS_FROM}/${name})
      message(FATAL_ERROR "${STONES_HEADERS_FROM}/${name} is missing; run cmake/setup.sh install")
    endif()
    file(COPY ${STONES_HEADERS_FROM}/${name} DESTINATION ${STONES_UTF8_INCLUDE})
  endforeach()
  foreach(target CLI11::CLI11 fmt::fmt-header-only doctest::doctest)
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE ${STONES_UTF8_INCLUDE})
  endforeach()
  target_compile_definitions(fmt::fmt-header-only INTERFACE FMT_HEADER_ONLY)
  return()
endif()

if(STONES_BUILD_PROGRAM)
  stones_require(CLI11 2.1 CLIUtils/CLI11 v2.5.0)
  stones_require(fmt 8.1 fmtlib/fmt 11.2.0)
  # Headers only, and its CMake package differs from one version to the next.
  find_path(STONES_UTF8_INCLUDE utf8.h PATH_SUFFIXES utf8cpp)
  if(NOT STONES_UTF8_INCLUDE)
    # Its own CMakeLists.txt would install it, and the folder of headers has none.
    stones_fetch(utfcpp nemtrif/utfcpp v4.0.6 SOURCE_SUBDIR source)
    set(STONES_UTF8_INCLUDE ${utfcpp_SOURCE_DIR}/source)
  endif()
endif()
if(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  stones_require(doctest 2.4 doctest/doctest v2.4.12)
endif()
