adit_layer(os
    SOURCES file.cpp libraries.cpp memory.cpp network.cpp process.cpp processors.cpp signals.cpp system_files.cpp
            service.cpp system_name.cpp
    USES Threads::Threads ${CMAKE_DL_LIBS})
if(ADIT_OLD_GLIBC)
    target_sources(adit_os PRIVATE old_glibc.cpp)
endif()
