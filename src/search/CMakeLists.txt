# Only interfaces: what the engine asks of the CPU and GPU layers.
adit_layer(search USES adit_algo)
