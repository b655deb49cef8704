find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# adit_tests(NAME SOURCES file... USES target...) makes the program NAME_tests and gives its tests the label NAME.
# Tests whose names hold "Slow" run in `make test-full` only.
function(adit_tests name)
    cmake_parse_arguments(arg "" "" "SOURCES;USES" ${ARGN})
    add_executable(${name}_tests ${arg_SOURCES})
    target_link_libraries(${name}_tests PRIVATE adit_test_support ${arg_USES})
    # The work is done in the layers, and GoogleTest's macros are slow to optimise.
    target_compile_options(${name}_tests PRIVATE -O0)
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
                         PROPERTIES LABELS ${name} TIMEOUT 900)
endfunction()
