adit_layer(cli
    SOURCES algorithms_command.cpp
            bench_command.cpp benchmark.cpp demo_command.cpp device_check.cpp hash_command.cpp devices_command.cpp
            mine_command.cpp monitoring.cpp pool_command.cpp pool_log.cpp print.cpp report.cpp
            selftest_command.cpp verify_command.cpp
    USES adit_api adit_config adit_jsonl adit_server)

# A new commit costs this one small file and a link.
set(commit_file ${CMAKE_CURRENT_BINARY_DIR}/commit.cpp)
add_custom_target(adit_commit BYPRODUCTS ${commit_file} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${commit_file}
            -P ${PROJECT_SOURCE_DIR}/cmake/WriteCommit.cmake)
set_source_files_properties(${commit_file} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_sources(adit_cli PRIVATE ${commit_file})

add_executable(adit main.cpp)
target_link_libraries(adit PRIVATE adit_cli)
set_target_properties(adit PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
