adit_layer(os
    SOURCES file.cpp libraries.cpp memory.cpp network.cpp process.cpp processors.cpp signals.cpp system_files.cpp
            child.cpp threads.cpp
            system_name.cpp
    USES Threads::Threads ${CMAKE_DL_LIBS})
