# An object of its own, which the linker leaves out where a test brings another clock.
set_source_files_properties(clock.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
adit_layer(core
    SOURCES bytes.cpp clock.cpp lines.cpp login.cpp memory.cpp shared_library.cpp target.cpp text.cpp threads.cpp
            values.cpp ${ADIT_FMT_SOURCES}
    USES adit_os adit_fmt Boost::headers)
