# The pages are compiled in. A change to one of their files configures again.
foreach(file IN ITEMS index.html dashboard.css dashboard.js page.js workers.html workers.js icon.svg)
    string(MAKE_C_IDENTIFIER ${file} variable)
    file(READ ${PROJECT_SOURCE_DIR}/web/${file} ${variable})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/web/${file})
endforeach()
configure_file(page_files.cpp.in page_files.cpp @ONLY)

adit_layer(api
    SOURCES conversation.cpp dashboard.cpp history.cpp http_service.cpp metrics.cpp monitor.cpp rpc_service.cpp
            snapshot.cpp ethminer.cpp xmrig.cpp exposition.cpp http_site.cpp pool_documents.cpp
            pool_monitor.cpp ${CMAKE_CURRENT_BINARY_DIR}/page_files.cpp
    USES adit_miner adit_server)
