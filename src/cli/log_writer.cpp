#include "cli/log_writer.hpp"

#include <cerrno>
#include <condition_variable>
#include <csignal>
#include <deque>
#include <mutex>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "core/error.hpp"
#include "core/text.hpp"

namespace adit::cli {
namespace {

constexpr std::chrono::milliseconds patience_with_writer(400);

/// Without blocking, as a named pipe that nobody reads would.
int open_to_append(const std::string& path) {
    return open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC | O_NONBLOCK | O_NOCTTY, 0666);
}

int open_log_file(const std::string& path) {
    const int descriptor = open_to_append(path);
    if (descriptor < 0)
        throw InputError("cannot open the log file {}: {}", quote(path), std::generic_category().message(errno));
    return descriptor;
}

bool write_whole(int descriptor, std::string_view text) {
    while (!text.empty()) {
        const ssize_t written = ::write(descriptor, text.data(), text.size());
        if (written < 0 && errno != EINTR && errno != EAGAIN) return false;
        if (pollfd room{descriptor, POLLOUT, 0}; written < 0)
            poll(&room, 1, -1);
        else
            text.remove_prefix(written);
    }
    return true;
}

}  // namespace

struct LogWriter::Queue {
    struct Line {
        std::string text;
        u64 dropped_before = 0;
    };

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
            const bool is_written = write_whole(descriptor, notice + line.text);
            lock.lock();
            untold = is_written ? 0 : untold + 1;
            dropped += is_written ? 0 : 1;
            bytes -= line.text.size();
            lines.pop_front();
            ++finished;
            is_stalled = false;
            changed.notify_all();
        }
        if (!path.empty()) close(descriptor);
    }

    void reopen() {
        if (const int fresh = open_to_append(path); fresh >= 0)
            close(std::exchange(descriptor, fresh));
        else
            write_whole(descriptor, fmt::format("Cannot reopen {}: {}; the log goes on here\n", quote(path),
                                                std::generic_category().message(errno)));
    }

    int descriptor = -1;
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

LogWriter::LogWriter(int descriptor) : LogWriter(descriptor, "") {}

LogWriter::LogWriter(const std::string& path) : LogWriter(open_log_file(path), path) {}

LogWriter::LogWriter(int descriptor, const std::string& path) : queue_(std::make_shared<Queue>()) {
    queue_->descriptor = descriptor;
    queue_->path = path;
    // The thread inherits the mask. A reader that has gone, or a limit on the file's size, is then an error of write()
    // and not the end of the process.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    const auto restore = [](const sigset_t* mask) { pthread_sigmask(SIG_SETMASK, mask, nullptr); };
    const std::unique_ptr<sigset_t, decltype(restore)> guard(&before, restore);
    thread_ = std::thread([queue = queue_] { queue->run(); });
}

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

}  // namespace adit::cli
