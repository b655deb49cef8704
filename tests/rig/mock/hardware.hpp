#pragma once

#include <atomic>
#include <chrono>
#include <deque>
#include <functional>
#include <mutex>
#include <string>

#include "core/bytes.hpp"

// The cards behind the mock drivers. The file `cards` lists them, and a file named after a card or a driver holds its
// fault:
//   gone   New processes do not find the card, and calls fail. A driver fails to start.
//   dead   The card is still found and opens under OpenCL, but its other calls fail.
//   hung   The card's work never ends. A driver never answers.
//   stuck  The same, with the caller asleep in the kernel until the file is removed.
// As with real drivers, a process that has met a fault keeps it.
namespace adit::mock {

using Clock = std::chrono::steady_clock;

enum class Fault { none, gone, dead, hung, stuck };

Fault fault_of(const std::string& subject);

/// Until the subject's file is removed.
void sleep_in_kernel(const std::string& subject);

/// Does not return if a driver has a fault that hangs. Gives whether it works.
bool driver_answers(const std::string& driver);

class Card {
public:
    explicit Card(const std::string& line);

    bool is_offered_by(const std::string& driver) const { return drivers_.find(driver) != std::string::npos; }

    bool has_room_for(u64 bytes) const { return used_bytes + bytes <= memory_bytes; }

    /// False once it has gone.
    bool works();

    /// Whether the card has done all that it was given up to `time`.
    bool has_reached(Clock::time_point time);
    void wait_until_idle();

    /// Queues work that takes `length`, and gives when it will end.
    Clock::time_point occupy(std::chrono::duration<double> length = {});

    /// True a few times a second.
    bool takes_turn_to_hash();

    std::string address;
    u32 bus = 0;
    std::string maker;
    u32 sm = 0;
    u32 units = 0;
    u64 memory_bytes = 0;
    bool shares_host_memory = false;
    std::string name;
    std::atomic<u64> used_bytes = 0;

private:
    Fault fault();

    std::string drivers_;
    std::mutex mutex_;
    Fault fault_ = Fault::none;
    Clock::time_point next_look_;
    Clock::time_point busy_until_;
    Clock::time_point next_hash_;
};

/// Those that were there at the first call.
std::deque<Card>& cards();

/// A card's memory. A large buffer has no contents, since the kernels here need none.
class Memory {
public:
    Memory(Card& card, u64 bytes);
    Memory(const Memory&) = delete;
    Memory& operator=(const Memory&) = delete;
    ~Memory() { card_.used_bytes -= size; }

    void write(const void* from, u64 count);
    void read(void* to, u64 count) const;

    const u64 size;
    Bytes contents;
    u64 cache_bytes = 0;  ///< For a dataset: of the light cache that it was built from.

private:
    Card& card_;
};

/// Gives a kernel's argument by its place, with a word in the low half. A buffer is a pointer to a Memory.
using Arguments = std::function<u64(size_t place, size_t bytes)>;

/// Does at once what adit can tell that a kernel has done, and gives how long a card would take.
std::chrono::duration<double> run_kernel(Card& card, const std::string& entry, const Arguments& arguments);

}  // namespace adit::mock
