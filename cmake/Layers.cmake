add_library(adit_options INTERFACE)
target_include_directories(adit_options INTERFACE ${PROJECT_SOURCE_DIR}/src)
# CryptoNight's floating-point steps round after every operation, so none may be fused.
target_compile_options(adit_options INTERFACE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                                              -Wno-missing-field-initializers -ffp-contract=off)

# adit_layer(NAME SOURCES file... USES target...) makes the static library adit_NAME.
function(adit_layer name)
    cmake_parse_arguments(arg "" "" "SOURCES;USES" ${ARGN})
    add_library(adit_${name} STATIC ${arg_SOURCES})
    target_link_libraries(adit_${name} PUBLIC adit_options ${arg_USES})
endfunction()
