adit_layer(core SOURCES bytes.cpp memory.cpp target.cpp text.cpp USES adit_fmt Boost::headers Threads::Threads)
