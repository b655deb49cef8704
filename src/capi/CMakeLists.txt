adit_layer(capi SOURCES convert.cpp handle.cpp interface.cpp USES adit_judge adit_gpu)
target_include_directories(adit_capi PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(adit_capi PRIVATE ADIT_VERSION="${PROJECT_VERSION}")

# A DLL shows only what its list names, so it needs no sealing. The list is made from the header.
if(WIN32)
    set(header ${PROJECT_SOURCE_DIR}/include/adit/adit.h)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
    file(STRINGS ${header} declarations REGEX "^ADIT_API ")
    string(REGEX MATCHALL "adit_[a-z_0-9]+\\(" functions "${declarations}")
    list(JOIN functions "" functions)
    string(REPLACE "(" "\n" functions ${functions})
    file(CONFIGURE OUTPUT adit.def CONTENT "LIBRARY adit.dll\nEXPORTS\n${functions}")
    add_library(adit_shared SHARED $<TARGET_OBJECTS:adit_capi> ${CMAKE_CURRENT_BINARY_DIR}/adit.def)
    target_link_libraries(adit_shared PRIVATE adit_capi)
    set_target_properties(adit_shared PROPERTIES OUTPUT_NAME adit PREFIX "" LINKER_LANGUAGE CXX)
    return()
endif()

# Both libraries are made of one sealed object: the interface and all that it uses, linked together, with every other
# symbol made local. So not even the static library can clash with a program's own fmt, Boost or Keccak.
set(layers adit_judge adit_gpu adit_cpu adit_algo adit_hash adit_core adit_os)
list(TRANSFORM layers REPLACE "(.+)" "$<TARGET_FILE:\\1>" OUTPUT_VARIABLE archives)
set(sealed ${CMAKE_CURRENT_BINARY_DIR}/adit.o)
add_custom_command(
    OUTPUT ${sealed}
    COMMAND ${CMAKE_LINKER} -r --force-group-allocation -o ${sealed}
            --whole-archive $<TARGET_FILE:adit_capi> --no-whole-archive ${archives}
    COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=adit_* ${sealed}
    DEPENDS adit_capi ${layers}
    COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(adit_sealed DEPENDS ${sealed})

set(system_libraries stdc++ m pthread ${CMAKE_DL_LIBS})
set_property(GLOBAL PROPERTY ADIT_SYSTEM_LIBRARIES ${system_libraries})

foreach(kind IN ITEMS shared static)
    string(TOUPPER ${kind} type)
    add_library(adit_${kind} ${type} ${sealed})
    add_library(adit::${kind} ALIAS adit_${kind})
    add_dependencies(adit_${kind} adit_sealed)
    target_include_directories(adit_${kind} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    target_link_libraries(adit_${kind} PRIVATE ${system_libraries})
    set_target_properties(adit_${kind} PROPERTIES OUTPUT_NAME adit EXPORT_NAME ${kind} LINKER_LANGUAGE CXX)
endforeach()

# Before version 1 any minor version may change the interface.
set_target_properties(adit_shared PROPERTIES VERSION ${PROJECT_VERSION}
                                             SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
