# The command line and the configuration file. It stands apart so that its fuzzer needs no driver or engine.
adit_layer(settings
    SOURCES command_line.cpp config_file.cpp config_keys.cpp config_node.cpp foreign_flags.cpp help.cpp json_text.cpp
            options.cpp pool_list.cpp settings.cpp values.cpp words.cpp
    USES adit_pool Boost::json)
target_compile_definitions(adit_settings PUBLIC ADIT_VERSION="${PROJECT_VERSION}")

adit_layer(cli
    SOURCES cards.cpp context.cpp device_check.cpp hash_line.cpp hash_stream.cpp json_line.cpp json_members.cpp
            known_answers.cpp line_reader.cpp log.cpp log_writer.cpp monitoring.cpp process.cpp rig.cpp session.cpp verify_line.cpp verify_stream.cpp
            bench_command.cpp demo_command.cpp hash_command.cpp list_commands.cpp mine_command.cpp pool_command.cpp
            selftest_command.cpp verify_command.cpp readings.cpp upkeep.cpp
    USES adit_settings adit_api adit_engine adit_gpu adit_judge adit_sensors adit_server)

# A new commit costs this one small file and a link.
set(commit_file ${CMAKE_CURRENT_BINARY_DIR}/commit.cpp)
add_custom_target(adit_commit BYPRODUCTS ${commit_file} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${commit_file}
            -P ${PROJECT_SOURCE_DIR}/cmake/WriteCommit.cmake)
set_source_files_properties(${commit_file} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(adit main.cpp ${commit_file})
target_link_libraries(adit PRIVATE adit_cli)
set_target_properties(adit PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
