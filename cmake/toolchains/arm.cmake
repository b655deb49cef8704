# Linux on aarch64, with the distribution's cross compiler. On such a machine itself, `make` needs none of this.
set(preset arm)
include(${CMAKE_CURRENT_LIST_DIR}/conda.cmake)

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${toolchain}/include)
set(OPENSSL_ROOT_DIR ${toolchain}/linux-aarch64)
