# Cross-builds for 64-bit Windows with Debian's MinGW-w64.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
set(STONES_USE_GMP OFF CACHE BOOL "Debian has no GMP or isl for MinGW")
set(STONES_INSTALL OFF CACHE BOOL "The program is one file")

# The dependencies are headers only, so the host's serve. They lie among its C library's headers,
# which the compiler must not see, so they get a folder of their own.
set(STONES_HEADERS_FROM /usr/include)
