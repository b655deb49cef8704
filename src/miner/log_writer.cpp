#include "miner/log_writer.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "os/signals.hpp"

namespace adit::miner {
namespace {

constexpr std::chrono::milliseconds patience_with_writer(400);

os::File open_log_file(const std::string& path) {
    try {
        return os::File::to_append(path);
    } catch (const std::system_error& error) {
        throw InputError("cannot open the log file {}: {}", quote(path), error.code().message());
    }
}

}  // namespace

struct LogWriter::Queue {
    struct Line {
        std::string text;
        u64 dropped_before = 0;
    };

    Queue(os::File open_file, std::string file_path) : file(std::move(open_file)), path(std::move(file_path)) {}

    void run() {
        u64 untold = 0;
        std::unique_lock lock(mutex);
        while (true) {
            changed.wait(lock, [&] { return !lines.empty() || must_reopen || is_closing; });
            if (std::exchange(must_reopen, false)) {
                lock.unlock();
                reopen();
                lock.lock();
                continue;
            }
            if (lines.empty()) break;
            const Line& line = lines.front();
            untold += line.dropped_before;
            const std::string notice = untold == 0 ? "" : fmt::format("({} lines of the log were dropped)\n", untold);
            lock.unlock();
            const bool is_written = file.write(notice + line.text);
            lock.lock();
            untold = is_written ? 0 : untold + 1;
            dropped += is_written ? 0 : 1;
            bytes -= line.text.size();
            lines.pop_front();
            ++finished;
            is_stalled = false;
            changed.notify_all();
        }
    }

    void reopen() {
        try {
            file = open_log_file(path);
        } catch (const InputError& error) {
            file.write(fmt::format("The log goes on here: {}\n", error.what()));
        }
    }

    os::File file;
    std::string path;  ///< Empty for a stream.

    std::mutex mutex;
    std::condition_variable changed;
    std::deque<Line> lines;  ///< The first stays until it is written.
    size_t bytes = 0;
    u64 finished = 0;
    u64 dropped = 0;
    u64 dropped_in_a_row = 0;
    bool must_reopen = false;
    bool is_stalled = false;
    bool is_closing = false;
};

LogWriter::LogWriter(os::File stream) : LogWriter(std::move(stream), "") {}

LogWriter::LogWriter(const std::string& path) : LogWriter(open_log_file(path), path) {}

LogWriter::LogWriter(os::File file, const std::string& path)
    : queue_(std::make_shared<Queue>(std::move(file), path)),
      thread_(os::thread_without_signals([queue = queue_] { queue->run(); })) {}

LogWriter::~LogWriter() {
    const bool is_idle = drain();
    {
        const std::scoped_lock lock(queue_->mutex);
        queue_->is_closing = true;
    }
    queue_->changed.notify_all();
    is_idle ? thread_.join() : thread_.detach();
}

void LogWriter::write(std::string line) {
    const std::scoped_lock lock(queue_->mutex);
    if (queue_->bytes + line.size() > max_queued_bytes) {
        ++queue_->dropped;
        ++queue_->dropped_in_a_row;
        return;
    }
    queue_->bytes += line.size();
    queue_->lines.push_back({std::move(line), std::exchange(queue_->dropped_in_a_row, 0)});
    queue_->changed.notify_all();
}

void LogWriter::reopen() {
    const std::scoped_lock lock(queue_->mutex);
    queue_->must_reopen = !queue_->path.empty();
    queue_->changed.notify_all();
}

bool LogWriter::drain() {
    std::unique_lock lock(queue_->mutex);
    while (!queue_->lines.empty() && !queue_->is_stalled) {
        const u64 finished = queue_->finished;
        queue_->is_stalled =
            !queue_->changed.wait_for(lock, patience_with_writer, [&] { return queue_->finished != finished; });
    }
    return queue_->lines.empty();
}

u64 LogWriter::dropped_lines() const {
    const std::scoped_lock lock(queue_->mutex);
    return queue_->dropped;
}

}  // namespace adit::miner
