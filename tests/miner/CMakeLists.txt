adit_tests(miner SOURCES cards_test.cpp rig_test.cpp service_test.cpp USES adit_config adit_miner adit_test_program)

add_executable(restarter restarter.cpp)
target_link_libraries(restarter PRIVATE adit_miner)
target_compile_options(restarter PRIVATE -O0)
add_dependencies(miner_tests adit restarter)
target_compile_definitions(miner_tests PRIVATE ADIT_RESTARTER="$<TARGET_FILE:restarter>")
