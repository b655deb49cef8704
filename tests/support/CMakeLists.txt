add_library(adit_test_support STATIC fake_clock.cpp main.cpp vectors.cpp)
target_include_directories(adit_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(adit_test_support PRIVATE ADIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
compile_as_test(adit_test_support)
target_link_libraries(adit_test_support PUBLIC adit_search Boost::json GTest::gmock GTest::gtest rapidcheck)

add_library(adit_test_program STATIC program.cpp)
compile_as_test(adit_test_program)
target_compile_definitions(adit_test_program PUBLIC ADIT_PROGRAM="$<TARGET_FILE:adit>"
                                                    ADIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(adit_test_program PUBLIC adit_test_support)

add_library(adit_test_mutator STATIC mutator.cpp)
target_link_libraries(adit_test_mutator PRIVATE adit_options)

# A layer finds the headers of those that it uses, and no others.
function(try_include name layer header)
    add_test(NAME Layers.${name} COMMAND_EXPAND_LISTS
             COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -M -include ${header} -x c++ /dev/null
                     "-I$<JOIN:$<TARGET_PROPERTY:adit_${layer},INCLUDE_DIRECTORIES>,;-I>")
endfunction()
try_include(ADeclaredIncludeIsFound pool net/json.hpp)
try_include(AnIncludeFromAboveIsNot pool miner/rig.hpp)
try_include(AnIncludeFromBesideIsNot gpu cpu/verifier.hpp)
set_tests_properties(Layers.AnIncludeFromAboveIsNot Layers.AnIncludeFromBesideIsNot
                     PROPERTIES PASS_REGULAR_EXPRESSION "(rig|verifier).hpp.*(No such file|not found)")
