# It only fills in the miner's settings, so its fuzzer needs no driver or engine.
adit_layer(config
    SOURCES closed_miner_flags.cpp clues.cpp command_line.cpp config_file.cpp config_keys.cpp config_node.cpp
            foreign_flags.cpp help.cpp json_text.cpp open_miner_flags.cpp options.cpp pool_list.cpp settings.cpp
            translation.cpp unused_flags.cpp words.cpp
    USES adit_pool
    SEES miner)
target_compile_definitions(adit_config PUBLIC ADIT_VERSION="${PROJECT_VERSION}")
