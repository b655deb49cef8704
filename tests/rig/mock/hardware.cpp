#include "hardware.hpp"

#include <cstring>
#include <sstream>
#include <thread>

#include "folder.hpp"

namespace adit::mock {
namespace {

constexpr u64 largest_real_buffer = 8_MiB;

}  // namespace

Fault fault_of(const std::string& subject) {
    const std::string fault = setting(subject);
    if (fault.empty()) return Fault::none;
    if (fault == "gone") return Fault::gone;
    if (fault == "dead") return Fault::dead;
    return fault == "hung" ? Fault::hung : Fault::stuck;
}

bool driver_answers(const std::string& driver) {
    const Fault fault = fault_of(driver);
    if (fault == Fault::none || fault == Fault::gone) return fault == Fault::none;
    if (fault == Fault::stuck) sleep_in_kernel(driver);
    while (true) std::this_thread::sleep_for(std::chrono::hours(1));
}

Card::Card(const std::string& line) {
    std::istringstream fields(line);
    fields >> address >> maker >> drivers_ >> sm >> units >> memory_bytes >> shares_host_memory >> std::ws;
    std::getline(fields, name);
    bus = static_cast<u32>(std::stoul(address.substr(5, 2), nullptr, 16));
}

Fault Card::fault() {
    const std::scoped_lock lock(mutex_);
    if (fault_ == Fault::none && Clock::now() >= next_look_) {
        fault_ = fault_of(address);
        next_look_ = Clock::now() + std::chrono::milliseconds(100);
    }
    return fault_;
}

bool Card::works() {
    const Fault now = fault();
    return now != Fault::gone && now != Fault::dead;
}

bool Card::has_reached(Clock::time_point time) {
    const Fault now = fault();
    if (now == Fault::stuck && fault_of(address) == Fault::stuck) sleep_in_kernel(address);
    return now == Fault::none && Clock::now() >= time;
}

void Card::wait_until_idle() {
    const Clock::time_point end = occupy();
    std::this_thread::sleep_until(end);
    while (works() && !has_reached(end)) std::this_thread::sleep_for(std::chrono::milliseconds(20));
}

Clock::time_point Card::occupy(std::chrono::duration<double> length) {
    const std::scoped_lock lock(mutex_);
    return busy_until_ = std::max(busy_until_, Clock::now()) + std::chrono::ceil<Clock::duration>(length);
}

bool Card::takes_turn_to_hash() {
    const std::scoped_lock lock(mutex_);
    if (Clock::now() < next_hash_) return false;
    next_hash_ = Clock::now() + std::chrono::milliseconds(200);
    return true;
}

std::deque<Card>& cards() {
    // Never destroyed, since threads may still be in a driver when the process ends.
    static std::deque<Card>* const found = [] {
        auto* const list = new std::deque<Card>;
        std::ifstream file(path_of("cards"));
        for (std::string line; std::getline(file, line);)
            if (fault_of(list->emplace_back(line).address) == Fault::gone) list->pop_back();
        return list;
    }();
    return *found;
}

Memory::Memory(Card& card, u64 bytes) : size(bytes), contents(bytes <= largest_real_buffer ? bytes : 0), card_(card) {
    card_.used_bytes += size;
}

void Memory::write(const void* from, u64 count) {
    if (count > size) std::abort();
    if (!contents.empty()) std::memcpy(contents.data(), from, count);
}

void Memory::read(void* to, u64 count) const {
    if (count > contents.size()) std::abort();
    std::memcpy(to, contents.data(), count);
}

}  // namespace adit::mock
