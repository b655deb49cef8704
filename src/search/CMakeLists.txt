# Only interfaces: what the engine asks of the CPU and GPU layers.
add_library(adit_search INTERFACE)
target_link_libraries(adit_search INTERFACE adit_algo)
