cmake_minimum_required(VERSION 3.25)
project(adit VERSION 0.1.0 DESCRIPTION "A zero-fee miner for memory-hard proof of work" LANGUAGES CXX)

include(CMakeDependentOption)
option(ADIT_PROGRAM "Build the program as well as the library" ${PROJECT_IS_TOP_LEVEL})
option(ADIT_INSTALL "Make install rules" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(ADIT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL} ADIT_PROGRAM OFF)
option(ADIT_OLD_GLIBC "Build against the libraries of the preset `portable`" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

block()
    compile_for_library()
    foreach(layer IN ITEMS os core hash algo search cpu gpu judge capi)
        add_subdirectory(src/${layer})
    endforeach()
endblock()

if(ADIT_PROGRAM)
    foreach(layer IN ITEMS sensors engine net pool server miner api config jsonl cli)
        add_subdirectory(src/${layer})
    endforeach()
    add_subdirectory(packaging)
endif()

if(WIN32 AND ADIT_PROGRAM)
    add_subdirectory(tests/windows EXCLUDE_FROM_ALL)
endif()

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(node EXCLUDE_FROM_ALL)
endif()

if(ADIT_INSTALL)
    include(cmake/Install.cmake)
endif()

# The sanitizers are there for the network and the engine. Inside Keccak they would make a light cache take a minute.
if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize")
    target_compile_options(adit_hash PRIVATE -O2 -fno-sanitize=all)
endif()
# Unless their small functions are inlined, hashing under the thread sanitizer or an emulator takes minutes.
if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize=thread|-O0")
    foreach(layer IN ITEMS hash algo cpu)
        target_compile_options(adit_${layer} PRIVATE -O2)
    endforeach()
endif()

if(ADIT_TESTS)
    enable_testing()
    include(cmake/Tests.cmake)
    foreach(suite IN ITEMS support core hash algo cpu gpu judge lib sensors engine net pool server miner api config jsonl cli rig)
        add_subdirectory(tests/${suite})
    endforeach()
endif()
