# The settings for the page, whose program is WebAssembly.
set(STONES_USE_GMP OFF)
set(STONES_INSTALL OFF)
set(STONES_STATIC_PROGRAM OFF)
set(BUILD_TESTING OFF)

# The dependencies are headers only, so the host's serve.
if(EXISTS /usr/include/utf8cpp/utf8.h)
  set(STONES_HEADERS_FROM /usr/include)
endif()

# With MEMORY64=2, the program is compiled as for any 64-bit system, so that no size is narrowed.
# Only the finished addresses are lowered to 32 bits, which is all that phones allow.
add_compile_options(-sMEMORY64=2 -fwasm-exceptions)

# conda-forge's Binaryen is older than its Emscripten expects, and serves neither -O2 nor SIMD.
add_link_options(-sMEMORY64=2 -fwasm-exceptions -O1 -Wno-version-check -sASSERTIONS=0
                 -sSTACK_SIZE=8MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB)
