#include "server/share_queue.hpp"

namespace adit::server {
namespace {

template <class Queue>
auto take_first(Queue& queue) {
    auto first = std::move(queue.front());
    queue.pop_front();
    return first;
}

}  // namespace

ShareQueue::ShareQueue(net::EventLoop& loop, Hasher& hasher, u32 threads)
    : loop_(loop), threads_(threads), checker_(hasher, threads + 1) {}

void ShareQueue::add(Task task) {
    ++size_;
    if (task.claims_block)
        urgent_.push_back(std::move(task));
    else
        line_up(std::move(task));
    dispatch();
}

void ShareQueue::line_up(Task task) {
    Lane& lane = lanes_[task.miner];
    if (lane.tasks.empty()) turns_.push_back(task.miner);
    lane.tasks.push_back(std::move(task));
}

void ShareQueue::dispatch() {
    while (running_ <= threads_ && !urgent_.empty()) {
        Task task = take_first(urgent_);
        if (lanes_[task.miner].is_trusted)
            begin(std::move(task));
        else
            line_up(std::move(task));
    }
    while (running_ < threads_ && !turns_.empty()) {
        const u64 miner = take_first(turns_);
        std::list<Task>& tasks = lanes_[miner].tasks;
        begin(take_first(tasks));
        if (!tasks.empty()) turns_.push_back(miner);
    }
}

void ShareQueue::begin(Task task) {
    --size_;
    ++running_;
    checker_.check(std::move(task.attempt),
                   [this, at_once = std::move(task.at_once), in_turn = std::move(task.in_turn)](const Result& result) {
                       if (at_once) at_once(result);
                       loop_.post([this, in_turn, result] {
                           --running_;
                           if (in_turn) in_turn(result);
                           dispatch();
                       });
                   });
}

}  // namespace adit::server
