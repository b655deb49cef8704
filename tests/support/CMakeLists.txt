add_library(adit_test_support STATIC fake_clock.cpp main.cpp vectors.cpp)
target_include_directories(adit_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(adit_test_support PRIVATE ADIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(adit_test_support PRIVATE -O0)
target_link_libraries(adit_test_support PUBLIC adit_search Boost::json GTest::gmock GTest::gtest rapidcheck)

add_library(adit_test_program STATIC program.cpp)
target_compile_options(adit_test_program PRIVATE -O0)
target_compile_definitions(adit_test_program PUBLIC ADIT_PROGRAM="$<TARGET_FILE:adit>"
                                                    ADIT_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(adit_test_program PUBLIC adit_test_support)
