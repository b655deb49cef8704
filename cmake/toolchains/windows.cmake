# Windows 10 and later on x86-64, with MinGW-w64.
set(preset windows)
include(${CMAKE_CURRENT_LIST_DIR}/conda.cmake)

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_CXX_COMPILER ${toolchain}/bin/x86_64-w64-mingw32-g++)
set(CMAKE_RC_COMPILER ${toolchain}/bin/x86_64-w64-mingw32-windres)
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${toolchain}/include)

set(OPENSSL_ROOT_DIR ${toolchain}/win-64/Library)
set(LIB_EAY ${OPENSSL_ROOT_DIR}/lib/libcrypto.lib CACHE FILEPATH "")
set(SSL_EAY ${OPENSSL_ROOT_DIR}/lib/libssl.lib CACHE FILEPATH "")

# This compiler raises false alarms in the headers of fmt and Xbyak, and at each reference that a function returns.
string(APPEND CMAKE_CXX_FLAGS_INIT " -Wno-array-bounds -Wno-stringop-overflow -Wno-maybe-uninitialized")
string(APPEND CMAKE_CXX_FLAGS_INIT " -Wno-dangling-reference")
# A layer is one object, with more sections than the plain format holds.
string(APPEND CMAKE_CXX_FLAGS_INIT " -Wa,-mbig-obj")
set(CMAKE_SHARED_LINKER_FLAGS_INIT "-static -Wl,--no-insert-timestamp")
# Threads get as much stack as on Linux.
set(CMAKE_EXE_LINKER_FLAGS_INIT "${CMAKE_SHARED_LINKER_FLAGS_INIT} -Wl,--stack,0x800000")
