# What the library and the program both need. Its code goes into the library's archive.
add_library(stones_base_code OBJECT base/pipeline.cpp base/text.cpp)
stones_compile_options(stones_base_code)
target_include_directories(stones_base_code PRIVATE include)
add_library(stones_base INTERFACE)
target_include_directories(stones_base INTERFACE base)
target_link_libraries(stones_base INTERFACE stones)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
add_library(stones STATIC ${sources})
add_library(stones::stones ALIAS stones)
stones_compile_options(stones)
# Position-independent, so that it can be linked into a shared library or a language binding.
set_target_properties(stones stones_base_code PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(stones PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
target_include_directories(
  stones
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE src base)
target_sources(stones PRIVATE $<TARGET_OBJECTS:stones_base_code>)
target_link_libraries(stones PRIVATE Threads::Threads)
foreach(name ISL GMP)
  if(STONES_HAS_${name})
    target_compile_definitions(stones PRIVATE STONES_HAS_${name})
    target_include_directories(stones SYSTEM PRIVATE ${STONES_${name}_INCLUDE})
  endif()
endforeach()
target_link_libraries(stones PRIVATE ${STONES_OPTIONAL_LINK})
