find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Test code is built for a short build: the work is done in the layers, GoogleTest's macros are slow to optimise, and
# reading these headers would take half of each file's time. Under the sanitizer, undefined behaviour in test code traps
# with no message and its downcasts go unchecked, which saves a third. The layers keep both, but for inline functions
# that a test compiles too.
set(test_options -O0 -fsanitize-undefined-trap-on-error)
file(CONFIGURE OUTPUT test_headers.cpp CONTENT "")
add_library(adit_test_headers OBJECT ${PROJECT_BINARY_DIR}/test_headers.cpp)
target_link_libraries(adit_test_headers PRIVATE adit_options adit_fmt Boost::json GTest::gmock rapidcheck)
target_compile_options(adit_test_headers PRIVATE ${test_options})
target_precompile_headers(adit_test_headers PRIVATE
    <chrono> <filesystem> <fstream> <future> <random> <ranges> <regex> <thread>
    <boost/json/parse.hpp> <boost/json/serialize.hpp> <fmt/format.h> <gmock/gmock.h> <rapidcheck.h>)

function(compile_as_test target)
    target_compile_options(${target} PRIVATE ${test_options})
    target_precompile_headers(${target} REUSE_FROM adit_test_headers)
endfunction()

# adit_tests(NAME SOURCES file... USES target...) makes the program NAME_tests and gives its tests the label NAME.
# Tests whose names hold "Slow" run in `make test-full` only.
function(adit_tests name)
    cmake_parse_arguments(arg "" "" "SOURCES;USES" ${ARGN})
    add_executable(${name}_tests ${arg_SOURCES})
    target_link_libraries(${name}_tests PRIVATE adit_test_support ${arg_USES})
    compile_as_test(${name}_tests)
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                         PROPERTIES LABELS ${name} TIMEOUT 900)
endfunction()

option(ADIT_FUZZ "Link the fuzzers with libFuzzer; the preset `fuzz` has the flags that this needs" OFF)
set(ADIT_FUZZ_SECONDS 300 CACHE STRING "How long each fuzzer runs")
add_custom_target(fuzz)
add_custom_target(fuzzers_tests)

# adit_fuzzer(NAME SOURCES file... USES target... SEEDS folder) makes the program NAME_fuzzer from a file that defines
# LLVMFuzzerTestOneInput. With libFuzzer, the target fuzz_NAME runs it, and `make fuzz` runs them all. In other builds
# it is a test with the label fuzzers, which tries the seeds and some thousand fixed mutations of them.
function(adit_fuzzer name)
    cmake_parse_arguments(arg "" "SEEDS" "SOURCES;USES" ${ARGN})
    add_executable(${name}_fuzzer ${arg_SOURCES})
    target_include_directories(${name}_fuzzer PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    if(ADIT_FUZZ)
        target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
        add_custom_target(fuzz_${name} USES_TERMINAL
            COMMAND ${CMAKE_COMMAND} -E make_directory ${name}_corpus
            COMMAND ${name}_fuzzer -max_total_time=${ADIT_FUZZ_SECONDS} -timeout=10 -verbosity=0 -print_funcs=0
                    -print_final_stats=1 ${name}_corpus ${CMAKE_CURRENT_SOURCE_DIR}/${arg_SEEDS})
        add_dependencies(fuzz fuzz_${name})
    else()
        target_compile_options(${name}_fuzzer PRIVATE -O0)
        target_link_libraries(${name}_fuzzer PRIVATE adit_test_mutator)
        add_test(NAME Fuzzer.${name} COMMAND ${name}_fuzzer ${CMAKE_CURRENT_SOURCE_DIR}/${arg_SEEDS})
        set_tests_properties(Fuzzer.${name} PROPERTIES LABELS fuzzers)
        add_dependencies(fuzzers_tests ${name}_fuzzer)
    endif()
    target_link_libraries(${name}_fuzzer PRIVATE ${arg_USES})
endfunction()
