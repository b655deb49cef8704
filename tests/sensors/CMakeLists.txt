add_library(mock_nvml MODULE mock_nvml.cpp)
add_library(old_mock_nvml MODULE mock_nvml.cpp)
target_compile_definitions(old_mock_nvml PRIVATE OLD_DRIVER)

adit_tests(sensors SOURCES sensors_test.cpp USES adit_sensors)
add_dependencies(sensors_tests mock_nvml old_mock_nvml)
target_compile_definitions(sensors_tests PRIVATE MOCK_NVML="$<TARGET_FILE:mock_nvml>"
                                                 OLD_MOCK_NVML="$<TARGET_FILE:old_mock_nvml>")
