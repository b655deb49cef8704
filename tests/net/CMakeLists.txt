# Blocking sockets for the tests of every layer that has a network side.
find_package(OpenSSL 3 REQUIRED)
add_library(adit_test_wire STATIC mock_server.cpp wire.cpp)
compile_as_test(adit_test_wire)
target_link_libraries(adit_test_wire PUBLIC adit_net adit_test_support OpenSSL::SSL)

adit_tests(net SOURCES json_writer_test.cpp server_test.cpp address_test.cpp event_loop_test.cpp framing_test.cpp USES adit_test_wire)
