# Under Node, the program has the machine's own files, so that the usual tests can run it.
target_sources(stones_app PRIVATE no_signals.cpp)
target_link_options(stones_program PRIVATE -sNODERAWFS -sENVIRONMENT=node)

add_executable(stones_in_page ../main.cpp columns.cpp)
stones_compile_options(stones_in_page)
target_link_libraries(stones_in_page PRIVATE stones_cli)
target_link_options(
  stones_in_page PRIVATE -sENVIRONMENT=worker -sMODULARIZE -sEXPORT_NAME=createProgram -sINVOKE_RUN=0
  -sFORCE_FILESYSTEM -sEXPORTED_RUNTIME_METHODS=FS,callMain -sEXPORTED_FUNCTIONS=_main,_print_columns)

file(GLOB parts CONFIGURE_DEPENDS *.html *.css *.js *.mjs)
add_custom_command(
  OUTPUT ${PROJECT_BINARY_DIR}/stones.html
  COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} ${CMAKE_CURRENT_SOURCE_DIR}/assemble.mjs
          $<TARGET_FILE:stones_in_page> ${PROJECT_BINARY_DIR}/stones.html
  DEPENDS stones_in_page ${parts})
add_custom_target(page ALL DEPENDS ${PROJECT_BINARY_DIR}/stones.html)
