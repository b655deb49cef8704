// What src/os/windows promises and no command of adit shows. `os_checks NAME` runs one check, and fails with the cause.
#include <algorithm>
#include <array>
#include <fstream>
#include <functional>
#include <iostream>
#include <random>
#include <thread>

#include "os/child.hpp"
#include "os/memory.hpp"
#include "os/process.hpp"
#include "os/processors.hpp"
#include "os/program.hpp"
#include "os/windows/api.hpp"

namespace adit::os {
namespace {

using namespace std::chrono_literals;
using std::chrono::steady_clock;

void expect(bool holds, const std::string& promise) {
    if (!holds) throw std::runtime_error("this does not hold: " + promise);
}

int status_of(Child child) {
    while (!child.status()) std::this_thread::sleep_for(5ms);
    return *child.status();
}

std::string joined(const Arguments& words) {
    std::string text;
    for (size_t i = 1; i < words.size(); ++i) text += words[i] + "|";
    return text;
}

void check_arguments() {
    constexpr std::array pieces{"\\", "\\", "\"", " ", "\t", "a", "%PATH%", "^", "*", "\n", "я", "鉱", "🙂"};
    std::mt19937 random(1);
    Arguments words{own_program(), "as-child"};
    for (int word = 0; word < 500; ++word) {
        words.emplace_back();
        for (size_t left = random() % 7; left > 0; --left) words.back() += pieces.at(random() % pieces.size());
    }
    expect(status_of({words, {{"expected", joined(words)}}, Child::Output::shown}) == 0,
           "a child gets any words and variables as they were given");
}

void check_batch_file() {
    const std::filesystem::path file = "re&boot (1) я.BAT";
    std::ofstream(file) << "@exit /b %WANTED%\r\n";
    expect(is_program(file), "a batch file is a program");
    expect(status_of({{file.string()}, {{"WANTED", "7"}}, Child::Output::shown}) == 7, "its name is only a name");
}

void check_clocks() {
    const auto since_boot = std::chrono::milliseconds(GetTickCount64());
    expect(abs(steady_clock::now().time_since_epoch() - since_boot) < 1min, "the steady clock is not the time of day");
    const std::time_t now = std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
    expect(std::abs(now - std::time(nullptr)) < 60, "the system's clock is");

    const auto used = processor_time();
    std::this_thread::sleep_for(300ms);
    expect(processor_time() - used < 150ms, "sleeping takes no processor time");
    std::vector<steady_clock::duration> sleeps(200);
    for (auto& length : sleeps) {
        const auto start = steady_clock::now();
        std::this_thread::sleep_for(200us);
        length = steady_clock::now() - start;
    }
    expect(std::ranges::min(sleeps) >= 150us, "a sleep of less than a millisecond is not skipped");
}

void check_machine() {
    expect(available_memory() > 0 && available_memory() <= installed_memory(), "the free memory is known");
    const Mapping mapping = map_large(3'000'001);
    expect(mapping.whole.size() > 3'000'000 && std::ranges::max(mapping.whole) == 0, "memory comes zeroed");
    unmap(mapping);
    expect(map_large(std::uint64_t{1} << 60).whole.empty(), "too much is refused");

    DWORD_PTR own = 0;
    DWORD_PTR all = 0;
    require(GetProcessAffinityMask(GetCurrentProcess(), &own, &all));
    require(SetProcessAffinityMask(GetCurrentProcess(), own & -own));
    expect(usable_processors().threads == 1, "the affinity mask counts");
}

}  // namespace
}  // namespace adit::os

int main(int argc, char** argv) try {
    using namespace adit::os;
    const Arguments words = begin_program(argc, argv);
    const std::map<std::string, std::function<void()>> checks{
        {"arguments", check_arguments},
        {"as-child", [&] { expect(joined(words) == environment("EXPECTED"), "the words are " + joined(words)); }},
        {"batch-file", check_batch_file},
        {"clocks", check_clocks},
        {"machine", check_machine}};
    checks.at(words.at(1))();
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
