add_library(mock_nvml MODULE mock_nvml.cpp)

adit_tests(sensors SOURCES sensors_test.cpp USES adit_sensors)
add_dependencies(sensors_tests mock_nvml)
target_compile_definitions(sensors_tests PRIVATE MOCK_NVML="$<TARGET_FILE:mock_nvml>")
