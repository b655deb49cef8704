#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <thread>

#include "core/bytes.hpp"
#include "os/file.hpp"

namespace adit::miner {

/// A bounded queue of lines, and the one thread that writes them to a stream or a file. No call waits for the reader or
/// the disk. Logging libraries' queues do not fit: at the end they wait for their writer without limit.
class LogWriter {
public:
    /// Some hours of an ordinary log.
    static constexpr size_t max_queued_bytes = 1_MiB;

    explicit LogWriter(os::File stream);
    /// Appends to a file. Throws InputError if it cannot be opened.
    explicit LogWriter(const std::string& path);
    LogWriter(const LogWriter&) = delete;
    LogWriter& operator=(const LogWriter&) = delete;
    /// As drain(). A thread that is stuck is left behind.
    ~LogWriter();

    /// A line that finds no room, or cannot be written, is dropped. The next that gets through says how many were.
    void write(std::string line);

    /// Opens the file anew before the next line, for when it has been moved away.
    void reopen();

    /// Waits until all is written, for as long as the writing gets on. Gives whether it was.
    bool drain();

    u64 dropped_lines() const;

private:
    struct Queue;

    LogWriter(os::File file, const std::string& path);

    std::shared_ptr<Queue> queue_;
    std::thread thread_;
};

}  // namespace adit::miner
