find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# Libraries whose versions differ between Debian 12 and Ubuntu 24.04 are linked statically or used header-only.
set(Boost_USE_STATIC_LIBS ON)
if(ADIT_BOOST_HAS_ONLY_HEADERS)
    # They hold the source of Boost.JSON too.
    find_path(BOOST_INCLUDE_DIR boost/version.hpp REQUIRED)
    add_library(Boost::headers INTERFACE IMPORTED)
    target_include_directories(Boost::headers INTERFACE ${BOOST_INCLUDE_DIR})
    file(CONFIGURE OUTPUT boost_json.cpp CONTENT "#include <boost/json/src.hpp>\n")
    add_library(boost_json STATIC ${PROJECT_BINARY_DIR}/boost_json.cpp)
    target_link_libraries(boost_json PUBLIC Boost::headers)
    add_library(Boost::json ALIAS boost_json)
elseif(ADIT_PROGRAM)
    find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS json)
else()
    find_package(Boost 1.81 CONFIG REQUIRED)
endif()
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

# fmt is compiled in, so that the binaries run on other distributions. Header-only, it takes seconds in every layer. So
# version 9, which Debian 12, Ubuntu 24.04 and the packages have, is compiled once by src/core/fmt_library.cpp.
add_library(adit_fmt INTERFACE)
if(fmt_VERSION MATCHES "^9[.]")
    set(ADIT_FMT_SOURCES fmt_library.cpp)
    target_include_directories(adit_fmt SYSTEM INTERFACE
                               $<TARGET_PROPERTY:fmt::fmt-header-only,INTERFACE_INCLUDE_DIRECTORIES>)
else()
    target_link_libraries(adit_fmt INTERFACE fmt::fmt-header-only)
endif()

if(ADIT_OLD_GLIBC)
    add_compile_options(-include ${PROJECT_SOURCE_DIR}/src/os/linux/old_glibc.hpp)
endif()
