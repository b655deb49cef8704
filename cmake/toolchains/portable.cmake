# Linux on x86-64 with an old glibc.
set(preset portable)
include(${CMAKE_CURRENT_LIST_DIR}/conda.cmake)

set(CMAKE_CXX_COMPILER ${toolchain}/bin/x86_64-conda-linux-gnu-g++)
set(OPENSSL_USE_STATIC_LIBS ON)
# The ordinary build judges the warnings. Here fmt would add false ones.
string(APPEND CMAKE_CXX_FLAGS_INIT " -w -pthread -ffunction-sections")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc -Wl,--gc-sections,--as-needed,-z,relro,-z,now")
set(CMAKE_SKIP_RPATH ON)
