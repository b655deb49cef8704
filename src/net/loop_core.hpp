#pragma once

// Private to this layer: it brings in Asio.

#include <thread>

#include <boost/asio/io_context.hpp>

#include "net/event_loop.hpp"

namespace adit::net {

namespace asio = boost::asio;

struct EventLoop::Core {
    asio::io_context context{1};
    std::thread thread;
};

}  // namespace adit::net
