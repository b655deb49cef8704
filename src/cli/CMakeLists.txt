# The command line and the configuration file. It stands apart so that its fuzzer needs no driver or engine.
adit_layer(settings
    SOURCES command_line.cpp config_file.cpp foreign_flags.cpp help.cpp json_text.cpp options.cpp settings.cpp
            values.cpp words.cpp
    USES adit_pool Boost::json)
target_compile_definitions(adit_settings PUBLIC ADIT_VERSION="${PROJECT_VERSION}")

adit_layer(cli
    SOURCES cards.cpp context.cpp device_check.cpp hash_line.cpp hash_stream.cpp json_line.cpp json_members.cpp
            known_answers.cpp line_reader.cpp log.cpp monitoring.cpp process.cpp rig.cpp session.cpp verify_line.cpp verify_stream.cpp
            bench_command.cpp demo_command.cpp hash_command.cpp list_commands.cpp mine_command.cpp pool_command.cpp
            selftest_command.cpp verify_command.cpp
    USES adit_settings adit_api adit_engine adit_gpu adit_judge adit_server)

add_executable(adit main.cpp)
target_link_libraries(adit PRIVATE adit_cli)
set_target_properties(adit PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
