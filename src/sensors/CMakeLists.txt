adit_layer(sensors SOURCES card_sensor.cpp hwmon.cpp nvml.cpp sampler.cpp USES adit_core)
