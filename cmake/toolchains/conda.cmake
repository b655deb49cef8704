# What the toolchains in this folder share. Each sets `preset`, and takes its libraries from what
# scripts/install-toolchain has fetched for that. Nothing of the machine that builds gets into the program: no header,
# no library and no path.
cmake_path(SET sources NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../..)
set(build ${sources}build/${preset})
set(toolchain ${build}/toolchain)

set(CMAKE_FIND_ROOT_PATH ${toolchain})
set(CMAKE_PREFIX_PATH ${toolchain})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind IN ITEMS INCLUDE LIBRARY PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(ENV{PKG_CONFIG_LIBDIR} ${toolchain}/lib/pkgconfig)
unset(ENV{PKG_CONFIG_PATH})
set(ADIT_BOOST_HAS_ONLY_HEADERS ON)

# Paths become what ccache makes of them, so the bytes are the same with and without it. The last rule that fits holds.
set(CMAKE_CXX_FLAGS_INIT "\"-ffile-prefix-map=${sources}=../../\" \"-ffile-prefix-map=${build}/=\"")
