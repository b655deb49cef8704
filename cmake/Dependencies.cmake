# Libraries whose versions differ between Debian 12 and Ubuntu 24.04 are linked statically or used header-only.
set(Boost_USE_STATIC_LIBS ON)
if(ADIT_PROGRAM)
    find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS json)
else()
    find_package(Boost 1.81 CONFIG REQUIRED)
endif()
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

add_library(adit_fmt INTERFACE)
target_link_libraries(adit_fmt INTERFACE $<IF:$<BOOL:${ADIT_PORTABLE}>,fmt::fmt-header-only,fmt::fmt>)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()
