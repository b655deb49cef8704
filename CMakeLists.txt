cmake_minimum_required(VERSION 3.25)
project(adit VERSION 0.1.0 DESCRIPTION "A zero-fee miner for memory-hard proof of work" LANGUAGES CXX)

option(ADIT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(ADIT_PORTABLE "Compile fmt in, so that the binary runs on other distributions" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

set(layers core hash algo search cpu gpu engine net pool server cli)
foreach(layer IN LISTS layers)
    add_subdirectory(src/${layer})
endforeach()

if(ADIT_TESTS)
    enable_testing()
    include(cmake/Tests.cmake)
    foreach(suite IN ITEMS support core hash algo cpu gpu engine net pool server cli)
        add_subdirectory(tests/${suite})
    endforeach()
endif()
