# The target node_package packs adit-VERSION.tgz for npm. The library is linked into its addon.
find_program(ADIT_NPM npm)
cmake_path(GET ADIT_NPM PARENT_PATH npm_folder)
find_path(ADIT_NODE_HEADERS node_api.h HINTS ${npm_folder}/../include PATH_SUFFIXES node)
if(NOT ADIT_NPM OR NOT ADIT_NODE_HEADERS)
    add_custom_target(node_package
        COMMAND ${CMAKE_COMMAND} -E echo "npm or node_api.h is missing. Run scripts/install-packages node, and cmake again."
        COMMAND ${CMAKE_COMMAND} -E false VERBATIM)
    return()
endif()

set(stage ${CMAKE_CURRENT_BINARY_DIR}/package)
add_library(adit_node MODULE addon.cpp)
target_include_directories(adit_node SYSTEM PRIVATE ${ADIT_NODE_HEADERS})
target_link_libraries(adit_node PRIVATE adit::static adit_options)
# A worker thread that ends would otherwise unload the code of what the library keeps for the process.
target_link_options(adit_node PRIVATE LINKER:--exclude-libs,ALL LINKER:-z,nodelete)
set_target_properties(adit_node PROPERTIES OUTPUT_NAME adit PREFIX "" SUFFIX .node LIBRARY_OUTPUT_DIRECTORY ${stage}
                                           CXX_VISIBILITY_PRESET hidden)

string(REPLACE x86_64 x64 npm_processor ${CMAKE_SYSTEM_PROCESSOR})
string(REPLACE aarch64 arm64 npm_processor ${npm_processor})
configure_file(package.json.in ${stage}/package.json @ONLY)
add_custom_target(node_package
    COMMAND ${CMAKE_COMMAND} -E copy index.js index.d.ts decode.js encode.js ../LICENSE ${stage}
    COMMAND ${CMAKE_COMMAND} -E copy ../docs/library.md ${stage}/README.md
    COMMAND ${ADIT_NPM} pack ${stage} --pack-destination ${PROJECT_BINARY_DIR} --offline --loglevel warn
    DEPENDS adit_node
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} VERBATIM)
