# Everything but main() and the command line, so that the tests and the fuzzers can link it.
file(GLOB sources CONFIGURE_DEPENDS */*.cpp context.cpp failure.cpp)
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "/(write_manuals|posix[a-z_]*).cpp$")
elseif(EMSCRIPTEN)
  list(FILTER sources EXCLUDE REGEX "/(write_manuals|posix_[a-z]*|windows[a-z_]*).cpp$")
else()
  list(FILTER sources EXCLUDE REGEX "/(write_manuals|windows[a-z_]*).cpp$")
endif()
list(FILTER sources EXCLUDE REGEX "/(cli|page)/[^/]*$")
add_library(stones_app STATIC ${sources})
stones_compile_options(stones_app)
target_include_directories(stones_app PUBLIC . PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(stones_app PUBLIC STONES_VERSION="${PROJECT_VERSION}")
target_link_libraries(stones_app PUBLIC stones_base fmt::fmt-header-only)
target_include_directories(stones_app SYSTEM PRIVATE ${STONES_UTF8_INCLUDE})
if(STONES_HAS_GMP)
  target_compile_definitions(stones_app PUBLIC STONES_HAS_GMP)
  target_include_directories(stones_app SYSTEM PUBLIC ${STONES_GMP_INCLUDE})
endif()

# The templates of `pack`, as the entries of a map from name to text.
file(GLOB templates CONFIGURE_DEPENDS package/templates/*.in)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${templates})
set(embedded "")
foreach(template IN LISTS templates)
  cmake_path(GET template STEM LAST_ONLY name)
  file(READ ${template} text)
  string(APPEND embedded "{\"${name}\", R\"template(${text})template\"},\n")
endforeach()
file(CONFIGURE OUTPUT embedded_templates.inc CONTENT "@embedded@" @ONLY)

# Only these files see CLI11. Parsing a command line takes no time, but optimising CLI11 does.
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_library(stones_cli STATIC ${cli_sources})
stones_compile_options(stones_cli)
target_compile_options(stones_cli PRIVATE -O1)
target_link_libraries(stones_cli PUBLIC stones_app PRIVATE CLI11::CLI11)

# The system's headers define names that others use.
set_source_files_properties(platform/windows.cpp platform/windows_process.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(stones_program main.cpp)
stones_compile_options(stones_program)
target_link_libraries(stones_program PRIVATE stones_cli)
set_target_properties(stones_program PROPERTIES OUTPUT_NAME stones
                                                RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Loading the shared C++ library takes longer than answering a whole contest test.
if(WIN32)
  target_link_libraries(stones_app PRIVATE shell32)
elseif(STONES_STATIC_PROGRAM AND NOT STONES_SANITIZE AND NOT CMAKE_CXX_FLAGS MATCHES "sanitize")
  include(CheckCXXSourceCompiles)
  set(CMAKE_REQUIRED_LINK_OPTIONS -static)
  set(CMAKE_REQUIRED_LIBRARIES ${STONES_OPTIONAL_LINK})
  # Before 2.34, glibc's threads are not safe to link statically.
  check_cxx_source_compiles(
    "#include <thread>
     static_assert(__GLIBC_PREREQ(2, 34), \"\");
     int main() { std::thread([] {}).join(); }"
    STONES_CAN_LINK_STATICALLY)
  if(STONES_CAN_LINK_STATICALLY)
    target_link_options(stones_program PRIVATE -static -Wl,--gc-sections)
    # A static program would sort its unwinding tables at the first exception, for 5 ms. The linker
    # can sort them instead, and these weak references then stay null.
    target_link_options(stones_program PRIVATE -Wl,--eh-frame-hdr
                        -Wl,--wrap=__register_frame_info,--wrap=__deregister_frame_info)
  endif()
endif()

# Packages are handed on, and the licences of GMP and glibc then ask that a user can replace them.
if(STONES_INSTALL)
  add_executable(stones_for_packages main.cpp)
  stones_compile_options(stones_for_packages)
  target_link_libraries(stones_for_packages PRIVATE stones_cli)
  set_target_properties(stones_for_packages PROPERTIES OUTPUT_NAME stones
                                                       RUNTIME_OUTPUT_DIRECTORY for_packages)
  if(STONES_CAN_LINK_STATICALLY)
    target_link_options(stones_for_packages PRIVATE -static-libstdc++ -static-libgcc)
  endif()
endif()

if(EMSCRIPTEN)
  add_subdirectory(page)
elseif(NOT WIN32 AND (NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR))
  add_executable(stones_write_manuals manuals/write_manuals.cpp)
  stones_compile_options(stones_write_manuals)
  target_link_libraries(stones_write_manuals PRIVATE stones_cli)
  find_program(STONES_GZIP gzip REQUIRED)
  add_custom_command(OUTPUT stones.1 stones.1.gz stones.bash COMMAND stones_write_manuals
                     COMMAND ${STONES_GZIP} -9nc stones.1 > stones.1.gz DEPENDS stones_write_manuals)
  add_custom_target(stones_manuals ALL DEPENDS stones.1 stones.bash)
endif()
