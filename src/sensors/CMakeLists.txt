# The sampler stands apart so that the engine needs no driver.
adit_layer(sampler SOURCES sampler.cpp USES adit_core)
adit_layer(sensors SOURCES card_sensor.cpp hwmon.cpp nvml.cpp USES adit_sampler adit_gpu)
