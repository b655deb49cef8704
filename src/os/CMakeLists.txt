adit_layer(os
    SOURCES child.cpp file.cpp libraries.cpp memory.cpp network.cpp process.cpp processors.cpp service.cpp signals.cpp
            system_files.cpp system_name.cpp threads.cpp
    USES Threads::Threads ${CMAKE_DL_LIBS})
if(ADIT_OLD_GLIBC)
    target_sources(adit_os PRIVATE old_glibc.cpp)
endif()
