# The manual page and the completion come from the table of options, so they cannot drift from it.
add_executable(adit_describe EXCLUDE_FROM_ALL describe.cpp)
target_link_libraries(adit_describe PRIVATE adit_config)
target_compile_options(adit_describe PRIVATE -O0)
add_custom_command(
    OUTPUT adit.1 adit.bash
    COMMAND adit_describe manual > adit.1
    COMMAND adit_describe completion > adit.bash
    DEPENDS adit_describe)
add_custom_target(adit_manual DEPENDS adit.1 adit.bash)

add_executable(adit_coins EXCLUDE_FROM_ALL coins.cpp)
target_link_libraries(adit_coins PRIVATE adit_algo)

if(WIN32)
    configure_file(windows/adit.rc.in adit.rc @ONLY)
    add_library(adit_resources OBJECT ${CMAKE_CURRENT_BINARY_DIR}/adit.rc)
    set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/adit.rc
                                PROPERTIES OBJECT_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/windows/adit.manifest)
    target_link_libraries(adit PRIVATE adit_resources)
endif()
