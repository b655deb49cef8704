# What scripts/test-windows runs beside the package.
add_executable(os_checks os_checks.cpp)
add_executable(stand_in stand_in.cpp)
target_link_libraries(os_checks PRIVATE adit_os)
target_link_libraries(stand_in PRIVATE adit_os)

# The mock driver of tests/rig, which here gets its kernels from the real NVRTC.
set(mock ${PROJECT_SOURCE_DIR}/tests/rig/mock)
add_library(nvcuda MODULE ${mock}/cuda.cpp ${mock}/hardware.cpp ${mock}/kernels.cpp kernel_sleep.cpp)
target_include_directories(nvcuda PRIVATE ${mock})
target_link_libraries(nvcuda PRIVATE adit_cpu Threads::Threads)
add_library(nvml MODULE ../sensors/mock_nvml.cpp)
set_target_properties(nvcuda nvml PROPERTIES PREFIX "" LINK_OPTIONS "-static;-Wl,--exclude-libs,ALL")

add_custom_target(windows_test_programs DEPENDS nvcuda nvml os_checks stand_in)
foreach(target IN ITEMS nvcuda nvml os_checks stand_in)
    target_compile_options(${target} PRIVATE -O0)
endforeach()
