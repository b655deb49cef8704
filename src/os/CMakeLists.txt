# Each of these has a file in linux/ and one in windows/, and only this folder knows which system it is built for.
set(of_each_system authorities child file keyboard libraries memory process processors program service signals
                   system_files system_name threads)
if(WIN32)
    set(system windows)
    list(APPEND of_each_system api spawn supervisor time)
    set(libraries crypt32 mswsock winmm ws2_32)
else()
    set(system linux)
    list(APPEND of_each_system control_groups)
    set(libraries Threads::Threads ${CMAKE_DL_LIBS})
endif()
if(ADIT_OLD_GLIBC)
    list(APPEND of_each_system old_glibc)
endif()
list(TRANSFORM of_each_system REPLACE "(.+)" "${system}/\\1.cpp")

adit_layer(os SOURCES network.cpp signals.cpp sysfs.cpp system_files.cpp ${of_each_system} USES ${libraries})
target_include_directories(adit_os PRIVATE ${system})

if(WIN32)
    # Asio and Xbyak bring windows.h into other layers. windows/time.cpp explains the last one.
    target_compile_definitions(adit_os PUBLIC _WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOGDI NOMINMAX=1
                                              _GLIBCXX_USE_NANOSLEEP=1)
    target_compile_definitions(adit_os PRIVATE CERT_CHAIN_PARA_HAS_EXTRA_FIELDS)
endif()
