include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/stones)
install(TARGETS stones EXPORT stones-targets)
install(DIRECTORY lib/include/stones TYPE INCLUDE)
install(EXPORT stones-targets NAMESPACE stones:: DESTINATION ${package_folder})
write_basic_package_version_file(stones-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/stones-config.cmake ${PROJECT_BINARY_DIR}/stones-config-version.cmake
        DESTINATION ${package_folder})

# stones.pc finds the headers from its own place, so an unpacked archive works anywhere.
file(RELATIVE_PATH pkgconfig_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN STONES_OPTIONAL_LINK " " optional_flags)
configure_file(cmake/stones.pc.in stones.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/stones.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(STONES_BUILD_PROGRAM)
  install(TARGETS stones_program COMPONENT local)
  install(TARGETS stones_for_packages COMPONENT packaged EXCLUDE_FROM_ALL)
  install(FILES README.md TYPE DOC)
  include(cmake/notices.cmake)
  install(DIRECTORY docs TYPE DOC)
endif()
if(TARGET stones_manuals)
  install(FILES ${PROJECT_BINARY_DIR}/app/stones.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/app/stones.bash
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME stones)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} stones Unspecified /
                                   ${PROJECT_BINARY_DIR} stones packaged /)
  set(CPACK_PACKAGE_CONTACT "The stones maintainers" CACHE STRING "The package's maintainer")
  set(CPACK_PACKAGE_DESCRIPTION "A command-line tool and C++20 library for fewest-moves games.")
  set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
                                                  GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION math)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  include(CPack)
endif()
