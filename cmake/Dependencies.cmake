find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# Libraries whose versions differ between Debian 12 and Ubuntu 24.04 are linked statically or used header-only.
set(Boost_USE_STATIC_LIBS ON)
if(ADIT_OLD_GLIBC)
    # That toolchain has only Boost's headers, which hold the source of Boost.JSON too.
    find_path(BOOST_INCLUDE_DIR boost/version.hpp REQUIRED)
    add_library(Boost::headers INTERFACE IMPORTED)
    target_include_directories(Boost::headers INTERFACE ${BOOST_INCLUDE_DIR})
    file(CONFIGURE OUTPUT boost_json.cpp CONTENT "#include <boost/json/src.hpp>\n")
    add_library(boost_json STATIC ${PROJECT_BINARY_DIR}/boost_json.cpp)
    target_link_libraries(boost_json PUBLIC Boost::headers)
    add_library(Boost::json ALIAS boost_json)

    add_compile_options(-include ${PROJECT_SOURCE_DIR}/src/os/old_glibc.hpp)
elseif(ADIT_PROGRAM)
    find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS json)
else()
    find_package(Boost 1.81 CONFIG REQUIRED)
endif()
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

add_library(adit_fmt INTERFACE)
target_link_libraries(adit_fmt INTERFACE $<IF:$<BOOL:${ADIT_PORTABLE}>,fmt::fmt-header-only,fmt::fmt>)
