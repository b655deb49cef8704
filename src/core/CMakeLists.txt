adit_layer(core
    SOURCES bytes.cpp login.cpp memory.cpp system_files.cpp target.cpp text.cpp threads.cpp
    USES adit_fmt Boost::headers Threads::Threads)
