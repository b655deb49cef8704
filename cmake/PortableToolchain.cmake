# The toolchain of the preset `portable`, which scripts/install-toolchain fetches. Nothing of the machine that builds
# gets into the program: no header, no library and no path.
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH sources)
set(build ${sources}/build/portable)

set(CMAKE_CXX_COMPILER ${build}/toolchain/bin/x86_64-conda-linux-gnu-g++)
set(CMAKE_FIND_ROOT_PATH ${build}/toolchain)
set(CMAKE_PREFIX_PATH ${build}/toolchain)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind IN ITEMS INCLUDE LIBRARY PACKAGE)
    set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(OPENSSL_USE_STATIC_LIBS ON)
set(ENV{PKG_CONFIG_LIBDIR} ${build}/toolchain/lib/pkgconfig)
unset(ENV{PKG_CONFIG_PATH})

# Paths become what ccache makes of them, so the bytes are the same with and without it. The last rule that fits holds.
set(CMAKE_CXX_FLAGS_INIT "\"-ffile-prefix-map=${sources}/=../../\" \"-ffile-prefix-map=${build}/=\"")
# The ordinary build judges the warnings. Here fmt would add false ones.
string(APPEND CMAKE_CXX_FLAGS_INIT " -w -pthread -ffunction-sections")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc -Wl,--gc-sections,--as-needed,-z,relro,-z,now")
set(CMAKE_SKIP_RPATH ON)
