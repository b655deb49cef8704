adit_layer(core
    SOURCES bytes.cpp lines.cpp login.cpp memory.cpp shared_library.cpp target.cpp text.cpp threads.cpp values.cpp
    USES adit_os adit_fmt Boost::headers)
