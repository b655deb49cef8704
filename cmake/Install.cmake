# A wheel holds the shared library alone, under one name, since it can hold no links.
if(SKBUILD)
    install(PROGRAMS $<TARGET_FILE:adit_shared> DESTINATION adit RENAME libadit.so)
    return()
endif()

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

if(ADIT_PROGRAM)
    install(TARGETS adit)
endif()
install(TARGETS adit_shared adit_static EXPORT adit INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ TYPE INCLUDE)

set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/adit)
install(EXPORT adit NAMESPACE adit:: FILE aditConfig.cmake DESTINATION ${package_directory})
write_basic_package_version_file(aditConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/aditConfigVersion.cmake DESTINATION ${package_directory})

# The pkg-config file finds the rest from its own place, so the prefix can be chosen when installing.
file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
get_property(private_flags GLOBAL PROPERTY ADIT_SYSTEM_LIBRARIES)
list(JOIN private_flags " -l" private_flags)
configure_file(${CMAKE_CURRENT_LIST_DIR}/adit.pc.in adit.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/adit.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
