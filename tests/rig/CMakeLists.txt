# The real program on mock drivers. mock/hardware.hpp says what they do, and mock_rig.hpp how a test sets them up.
find_path(OPENCL_INCLUDE_DIR CL/cl.h REQUIRED)
set(mocks ${CMAKE_CURRENT_BINARY_DIR}/mocks)

adit_tests(rig SOURCES choice_test.cpp clocks_test.cpp compiler_test.cpp console_test.cpp
                   mock_rig.cpp recovery_test.cpp twins_test.cpp
           USES adit_test_program adit_test_wire)
target_compile_definitions(rig_tests PRIVATE ADIT_MOCKS="${mocks}")
add_dependencies(rig_tests adit)

# mock_library(TARGET FILE source...) makes mocks/FILE, which is also its soname.
function(mock_library target file)
    add_library(${target} SHARED ${ARGN})
    get_filename_component(name ${file} NAME)
    get_filename_component(folder ${mocks}/${file} DIRECTORY)
    set_target_properties(${target} PROPERTIES PREFIX "" SUFFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${folder})
    target_link_libraries(${target} PRIVATE adit_options ${CMAKE_DL_LIBS})
    add_dependencies(rig_tests ${target})
endfunction()

mock_library(mock_loader loader.so mock/loader.cpp)
mock_library(mock_management nvml.so mock/nvml.cpp)

mock_library(mock_drivers drivers.so mock/cuda.cpp mock/hardware.cpp mock/kernel_sleep.cpp mock/kernels.cpp
             mock/opencl.cpp)
target_link_libraries(mock_drivers PRIVATE adit_cpu)
target_include_directories(mock_drivers SYSTEM PRIVATE ${OPENCL_INCLUDE_DIR})

foreach(version IN ITEMS 12.2 12.9 13.0)
    string(REGEX MATCH "([0-9]+)\\.([0-9]+)" matched ${version})
    mock_library(mock_nvrtc_${version} ${version}/libnvrtc.so.${CMAKE_MATCH_1} mock/nvrtc.cpp)
    target_compile_definitions(mock_nvrtc_${version} PRIVATE NVRTC_MAJOR=${CMAKE_MATCH_1} NVRTC_MINOR=${CMAKE_MATCH_2})
    mock_library(mock_builtins_${version} ${version}/libnvrtc-builtins.so.${version} mock/builtins.cpp)
endforeach()
