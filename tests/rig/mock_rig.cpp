#include "rig/mock_rig.hpp"

#include <fstream>
#include <sstream>

#include <boost/json/parse.hpp>

#include "support/eventually.hpp"

namespace adit::test {

namespace fs = std::filesystem;

MockRig::MockRig(const std::vector<Model>& models, const std::vector<std::string>& nvrtc_versions) {
    // In the build's folder, since programs may not run from the one for temporary files.
    std::string name = fs::canonical(ADIT_MOCKS) / "rig-XXXXXX";
    folder_ = mkdtemp(name.data());
    for (const char* folder : {"bin", "home", "system"}) fs::create_directory(folder_ / folder);
    fs::create_hard_link(ADIT_PROGRAM, folder_ / "bin/adit");
    for (const char* library : {"libcuda.so.1", "libOpenCL.so.1"})
        fs::create_symlink(ADIT_MOCKS "/drivers.so", folder_ / "system" / library);
    for (const std::string& version : nvrtc_versions) install_nvrtc(version, "system");
    write("cuda-version", "13000");
    write("work", "ethash 0");
    set_cards(models);
}

MockRig::~MockRig() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

void MockRig::write(const std::string& file, const std::string& text) const {
    std::ofstream(folder_ / "draft") << text;
    fs::rename(folder_ / "draft", folder_ / file);
}

std::string MockRig::read(const std::string& file) const {
    std::ostringstream text;
    text << std::ifstream(folder_ / file).rdbuf();
    return text.str();
}

void MockRig::set_cards(const std::vector<Model>& models) const {
    std::string lines;
    for (size_t i = 0; const Model& model : models)
        lines += fmt::format("{} {} {} {} {} {} {:d} {}\n", address_of(i++), model.maker, model.drivers, model.sm,
                             model.units, model.memory_bytes, model.shares_host_memory, model.name);
    write("cards", lines);
}

void MockRig::install_nvrtc(const std::string& version, const std::string& folder, bool with_builtins) const {
    fs::create_directories(folder_ / folder);
    for (const fs::directory_entry& file : fs::directory_iterator(fs::path(ADIT_MOCKS) / version))
        if (with_builtins || file.path().filename().string().starts_with("libnvrtc.so"))
            fs::copy_file(file, folder_ / folder / file.path().filename());
}

void MockRig::set_fault(const std::string& driver, const std::string& fault) const {
    if (fault.empty())
        fs::remove(folder_ / driver);
    else
        write(driver, fault);
}

std::unique_ptr<Program> MockRig::start(const std::string& words) const {
    return std::make_unique<Program>(
        "env",
        fmt::format("-i PATH=/usr/bin:/bin HOME={0}/home ADIT_MOCK_RIG={0} LD_PRELOAD={1}/loader.so {0}/bin/adit {2}",
                    folder_.string(), ADIT_MOCKS, words));
}

MockRig::Ending MockRig::run(const std::string& words) const {
    const auto program = start(words);
    const int status = program->finish();
    return {status, program->output() + program->errors()};
}

std::vector<std::string> MockRig::listing(const std::string& options) const {
    const auto program = start("devices --json " + options);
    EXPECT_EQ(program->finish(), 0) << program->errors();
    std::vector<std::string> rows;
    const boost::json::value list = boost::json::parse(program->output());
    for (const boost::json::value& device : list.at("devices").as_array()) {
        if (!device.at("is_gpu").as_bool()) continue;
        const std::string address(device.at("pci_address").as_string());
        std::string use = device.at("is_missing").as_bool() ? "missing" : "unused";
        if (device.at("backend").is_string()) use = device.at("backend").as_string();
        rows.push_back(fmt::format("{} {}", address.empty() ? "--" : address.substr(5, 2), use));
    }
    return rows;
}

std::vector<std::string> MockRig::events(const std::string& word) const {
    std::vector<std::string> found;
    std::istringstream journal(read("journal"));
    for (std::string process, kind, rest; std::getline(journal >> process >> kind >> std::ws, rest);)
        if (kind == word) found.push_back(rest);
    return found;
}

MockMiner::MockMiner(const MockRig& rig, const std::string& options)
    : program_(rig.start(fmt::format("-a ethash -o {} -u test {}", pool_.address(), options))) {}

testing::AssertionResult MockMiner::mines_on(const std::vector<size_t>& numbers) const {
    const size_t start = program_->output().size();
    for (const size_t number : numbers) {
        const auto has_share = [&] {
            std::istringstream lines(program_->output().substr(start));
            for (std::string line; std::getline(lines, line);)
                if (occurrences(line, " accepted in ") > 0 && line.ends_with(fmt::format("(GPU {})", number)))
                    return true;
            return false;
        };
        if (!eventually(has_share))
            return testing::AssertionFailure() << "no share of GPU " << number << ":\n" << log();
    }
    return testing::AssertionSuccess();
}

testing::AssertionResult MockMiner::says(std::string_view text, size_t times) const {
    if (eventually([&] { return occurrences(log(), text) >= times; })) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the log lacks \"" << text << "\":\n" << log();
}

}  // namespace adit::test
