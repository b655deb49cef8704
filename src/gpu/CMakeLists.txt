find_path(OPENCL_INCLUDE_DIR CL/cl.h REQUIRED)

set(kernel_root ${PROJECT_SOURCE_DIR}/kernels)
file(GLOB_RECURSE kernel_files CONFIGURE_DEPENDS RELATIVE ${kernel_root} ${kernel_root}/*.cl)
list(TRANSFORM kernel_files PREPEND ${kernel_root}/ OUTPUT_VARIABLE kernel_paths)
add_custom_command(
    OUTPUT kernel_files.cpp
    COMMAND ${CMAKE_COMMAND} -DROOT=${kernel_root} "-DFILES=${kernel_files}" -DOUTPUT=kernel_files.cpp
            -P ${PROJECT_SOURCE_DIR}/cmake/EmbedKernels.cmake
    DEPENDS ${kernel_paths} ${PROJECT_SOURCE_DIR}/cmake/EmbedKernels.cmake
    VERBATIM)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/kernel_files.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

adit_layer(gpu
    SOURCES card.cpp ceiling.cpp discovery.cpp disk_cache.cpp hit_buffer.cpp kernel_series.cpp kernel_store.cpp
            pace.cpp processor.cpp source_builder.cpp ${CMAKE_CURRENT_BINARY_DIR}/kernel_files.cpp
            binary_store.cpp twins.cpp
            cuda/adapters.cpp cuda/compiler.cpp cuda/device.cpp cuda/driver.cpp
            opencl/api.cpp opencl/device.cpp opencl/platforms.cpp opencl/traits.cpp
            dataset/ahead.cpp dataset/builder.cpp dataset/ceiling.cpp dataset/dataset.cpp dataset/kernel.cpp
            dataset/launcher.cpp dataset/layout.cpp dataset/searcher.cpp dataset/tuner.cpp
            ethash/kernel.cpp ethash/recipe.cpp fishhash/kernel.cpp autolykos/kernel.cpp
            octopus/kernel.cpp octopus/product.cpp octopus/transform.cpp
            exchange_check.cpp proven_searcher.cpp race.cpp
            progpow/kernel.cpp progpow/program_code.cpp
            cryptonight/batch.cpp cryptonight/ceiling.cpp cryptonight/searcher.cpp cryptonight/sources.cpp
            cryptonight/tuner.cpp
    USES adit_search)
target_include_directories(adit_gpu SYSTEM PRIVATE ${OPENCL_INCLUDE_DIR})
target_compile_definitions(adit_gpu PRIVATE ADIT_VERSION="${PROJECT_VERSION}")
