add_library(adit_options INTERFACE)
# CryptoNight's floating-point steps round after every operation, so none may be fused.
target_compile_options(adit_options INTERFACE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                                              -Wno-missing-field-initializers -ffp-contract=off)
# Windows aligns the stack to 16 bytes, and GCC spills wider vectors there as if it were aligned to their size.
if(MINGW)
    target_compile_options(adit_options INTERFACE -Wa,-muse-unaligned-vector-move)
endif()

# adit_layer(NAME [SOURCES file...] [USES target...] [SEES layer...]) makes the library adit_NAME from this folder.
#
# src/ is on no include path. Each layer has a folder that holds only a link to its own, so it finds the headers of the
# layers that it USES, and of those that they use, and no others. One that it SEES gives its headers but is not linked.
function(adit_layer name)
    cmake_parse_arguments(arg "" "" "SOURCES;USES;SEES" ${ARGN})
    set(view ${PROJECT_BINARY_DIR}/layers/${name}/src)
    file(MAKE_DIRECTORY ${view})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${view}/${name} SYMBOLIC)
    if(arg_SOURCES)
        add_library(adit_${name} STATIC ${arg_SOURCES})
        set(scope PUBLIC)
    else()
        add_library(adit_${name} INTERFACE)
        set(scope INTERFACE)
    endif()
    list(TRANSFORM arg_SEES REPLACE "(.+)" "$<TARGET_PROPERTY:adit_\\1,INTERFACE_INCLUDE_DIRECTORIES>")
    target_include_directories(adit_${name} ${scope} ${view} ${arg_SEES})
    target_link_libraries(adit_${name} ${scope} adit_options ${arg_USES})
endfunction()

# Sets up the layers that libadit is made of. They are compiled once, for the program and the library alike.
macro(compile_for_library)
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
    set(CMAKE_CXX_VISIBILITY_PRESET hidden)
    # src/capi seals machine code, in which no symbol may be marked as unique to a process.
    set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
    string(APPEND CMAKE_CXX_FLAGS " -fno-lto")
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        string(APPEND CMAKE_CXX_FLAGS " -fno-gnu-unique")
    endif()
    if(NOT ADIT_PROGRAM)
        set(CMAKE_UNITY_BUILD ON)
        set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
        # The vector code is tuned at -O2, and is many times slower in a project that names no build type.
        set(CMAKE_CXX_FLAGS_RELEASE -O2)
        if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
            string(PREPEND CMAKE_CXX_FLAGS "-O2 ")
        endif()
    endif()
endmacro()
