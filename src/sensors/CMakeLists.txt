adit_layer(sensors SOURCES card_control.cpp card_sensor.cpp hwmon.cpp nvml.cpp nvml_knobs.cpp sampler.cpp
            USES adit_core)
