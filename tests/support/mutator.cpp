// Stands in for libFuzzer: gives a fuzzer each file of a folder, and the same mutations of them in every run.
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <random>
#include <sstream>
#include <vector>

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size);

namespace {

constexpr int mutation_count = 3000;

std::vector<std::string> read_seeds(const std::filesystem::path& folder) {
    std::vector<std::string> seeds;
    for (const auto& entry : std::filesystem::directory_iterator(folder))
        seeds.push_back((std::ostringstream() << std::ifstream(entry.path()).rdbuf()).str());
    std::ranges::sort(seeds);
    return seeds;
}

/// Puts a byte, or a piece of `other`, in the place of a few bytes.
void mutate(std::string& text, const std::string& other, std::mt19937& random) {
    const auto below = [&](size_t bound) { return random() % (bound + 1); };
    const size_t start = below(other.size());
    const std::string piece =
        below(1) == 0 ? std::string(1, static_cast<char>(random())) : other.substr(start, below(24));
    const size_t place = below(text.size());
    text.replace(place, below(3), piece);
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): that fails the test, as it should.
    const std::vector<std::string> seeds = argc == 2 ? read_seeds(argv[1]) : std::vector<std::string>();
    if (seeds.empty()) {
        std::cerr << "name a folder with seeds\n";
        return 1;
    }
    for (const std::string& seed : seeds) LLVMFuzzerTestOneInput(seed.data(), seed.size());
    std::mt19937 random(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
    for (int i = 0; i < mutation_count; ++i) {
        std::string text = seeds[i % seeds.size()];
        for (int edit = 0; edit <= i % 3; ++edit) mutate(text, seeds[random() % seeds.size()], random);
        LLVMFuzzerTestOneInput(text.data(), text.size());
    }
}
