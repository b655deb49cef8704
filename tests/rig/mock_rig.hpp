#pragma once

#include <filesystem>
#include <memory>

#include "api/client.hpp"
#include "cli/local_pool.hpp"
#include "core/bytes.hpp"

namespace adit::test {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// A kind of card, and the drivers that offer it.
struct Model {
    std::string name;
    std::string maker;    ///< Its PCI vendor.
    std::string drivers;  ///< Any of cuda and the drivers in mock/opencl.cpp.
    u32 sm = 0;
    u32 units = 0;
    u64 memory_bytes = 8_GiB;
    bool shares_host_memory = false;

    Model through(std::string other_drivers) const {
        Model model = *this;
        model.drivers = std::move(other_drivers);
        return model;
    }
};

inline const Model gtx1070{"NVIDIA GeForce GTX 1070", "10de", "cuda,nvidia", 61, 15};
inline const Model rtx3070{"NVIDIA GeForce RTX 3070", "10de", "cuda,nvidia", 86, 46};
inline const Model rtx5070{"NVIDIA GeForce RTX 5070", "10de", "cuda,nvidia", 120, 48};
inline const Model rx6600{"AMD Radeon RX 6600", "1002", "amd", 0, 14};
inline const Model arc750{"Intel(R) Arc(TM) A750 Graphics", "8086", "intel", 0, 448};
inline const Model uhd610{"Intel(R) UHD Graphics 610", "8086", "intel", 0, 12, 1024_GiB, true};

/// A machine for the real adit, in a folder of its own: a home, a copy of the program, and mock drivers for CUDA 13.0
/// and OpenCL. Card 0 is at 0000:a0:00.0, card 1 at 0000:a1:00.0, and so on.
class MockRig {
public:
    explicit MockRig(const std::vector<Model>& models, const std::vector<std::string>& nvrtc_versions = {"12.9"});
    MockRig(const MockRig&) = delete;
    MockRig& operator=(const MockRig&) = delete;
    ~MockRig();

    static std::string address_of(size_t card) { return fmt::format("0000:{:02x}:00.0", 0xa0 + card); }

    std::filesystem::path path_of(const std::string& file) const { return folder_ / file; }
    void write(const std::string& file, const std::string& text) const;
    std::string read(const std::string& file) const;

    void set_cards(const std::vector<Model>& models) const;

    /// `folder` is system, for the system's path, or bin, which holds the program, or one inside that.
    void install_nvrtc(const std::string& version, const std::string& folder, bool with_builtins = true) const;

    /// See mock/hardware.hpp. An empty fault ends it.
    void set_fault(const std::string& driver, const std::string& fault) const;
    void set_fault(size_t card, const std::string& fault) const { set_fault(address_of(card), fault); }

    std::unique_ptr<Program> start(const std::string& words) const;

    struct Ending {
        int status = 0;
        std::string text;  ///< Standard output, then standard error.
    };
    Ending run(const std::string& words) const;

    /// For each GPU that `adit devices` lists with these options, its bus and the back end that would mine, as in
    /// "a0 cuda", "a1 unused" or "a2 missing".
    std::vector<std::string> listing(const std::string& options = "") const;

    /// What the mocks have recorded after `word`, in any process.
    std::vector<std::string> events(const std::string& word) const;

private:
    std::filesystem::path folder_;
};

/// The real adit, mining Ethash on a mock rig for a local pool that checks each share.
class MockMiner {
public:
    MockMiner(const MockRig& rig, const std::string& options);

    Program& program() { return *program_; }
    std::string log() const { return program_->output() + program_->errors(); }

    /// Whether each of these cards, by number, gets another share accepted.
    testing::AssertionResult mines_on(const std::vector<size_t>& numbers) const;

    /// Whether the log comes to hold `text` so many times.
    testing::AssertionResult says(std::string_view text, size_t times = 1) const;

private:
    cli::LocalPool pool_{"-a ethash --difficulty 2 -t 1"};
    std::unique_ptr<Program> program_;
};

}  // namespace adit::test
