find_package(OpenSSL 3 REQUIRED)

adit_layer(net
    SOURCES address.cpp connection.cpp event_loop.cpp http.cpp http_login.cpp json.cpp json_rpc.cpp json_writer.cpp
            login.cpp resolver.cpp server.cpp socks5.cpp tls.cpp tls_identity.cpp
    USES adit_core Boost::json OpenSSL::SSL)
