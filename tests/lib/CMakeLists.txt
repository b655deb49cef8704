adit_tests(lib SOURCES allocation_test.cpp epochs_test.cpp interface_test.cpp text_test.cpp USES adit::static)

add_test(NAME Library.ExportsOnlyTheInterface
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/exports.sh ${PROJECT_SOURCE_DIR}/include/adit/adit.h
                 $<TARGET_FILE:adit_shared> $<TARGET_FILE:adit_static>)

find_package(benchmark REQUIRED)
add_executable(adit_benchmarks benchmarks.cpp)
target_link_libraries(adit_benchmarks PRIVATE adit::static adit_algo benchmark::benchmark_main)
set_target_properties(adit_benchmarks PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
