#include "gpu/cuda/compiler.hpp"

#include <algorithm>

#include <fmt/ranges.h>

#include "core/error.hpp"
#include "core/text.hpp"

namespace adit::gpu::cuda {

using Program = struct ProgramTag*;

struct Compiler::Api {
    SharedLibrary library;

// NOLINTNEXTLINE(bugprone-macro-parentheses): `name` is a declarator.
#define ADIT_NVRTC(name, symbol, ...) int (*name)(__VA_ARGS__) = library.function<int(__VA_ARGS__)>(symbol)
    ADIT_NVRTC(version, "nvrtcVersion", int*, int*);
    ADIT_NVRTC(architecture_count, "nvrtcGetNumSupportedArchs", int*);
    ADIT_NVRTC(architectures, "nvrtcGetSupportedArchs", int*);
    ADIT_NVRTC(create, "nvrtcCreateProgram", Program*, const char*, const char*, int, const char* const*,
               const char* const*);
    ADIT_NVRTC(destroy, "nvrtcDestroyProgram", Program*);
    ADIT_NVRTC(compile, "nvrtcCompileProgram", Program, int, const char* const*);
    ADIT_NVRTC(log_size, "nvrtcGetProgramLogSize", Program, size_t*);
    ADIT_NVRTC(log, "nvrtcGetProgramLog", Program, char*);
    ADIT_NVRTC(cubin_size, "nvrtcGetCUBINSize", Program, size_t*);
    ADIT_NVRTC(cubin, "nvrtcGetCUBIN", Program, char*);
    ADIT_NVRTC(ptx_size, "nvrtcGetPTXSize", Program, size_t*);
    ADIT_NVRTC(ptx, "nvrtcGetPTX", Program, char*);
#undef ADIT_NVRTC
    const char* (*error_string)(int) = library.function<const char*(int)>("nvrtcGetErrorString");

    void check(int result) const {
        if (result != 0) throw Error("NVRTC failed: {}", error_string(result));
    }

    std::string output(Program program, int (*size_of)(Program, size_t*), int (*get)(Program, char*)) const {
        size_t size = 0;
        check(size_of(program, &size));
        std::string text(size, '\0');
        check(get(program, text.data()));
        return text;
    }
};

Compiler::Compiler(const SharedLibrary& library) : api_(std::make_shared<const Api>(Api{library})) {
    api_->check(api_->version(&release_.major, &release_.minor));
    // NVRTC opens this by its bare name, which finds one outside the system's path only if it is open already.
    SharedLibrary::open(std::array{os::nvrtc_builtins_library(library.name(), release_.major, release_.minor)});

    int count = 0;
    api_->check(api_->architecture_count(&count));
    std::vector<int> architectures(count);
    api_->check(api_->architectures(architectures.data()));
    architectures_.assign(architectures.begin(), architectures.end());
    if (architectures_.empty()) throw Error("NVRTC {} knows no card", version());
}

std::string Compiler::version() const {
    return fmt::format("{}.{}", release_.major, release_.minor);
}

bool Compiler::serves(u32 sm, Release driver) const {
    // A driver loads the machine code of any NVRTC of its major version, but no PTX that is newer than itself.
    const bool gives_machine_code = std::ranges::binary_search(architectures_, sm);
    return supports(sm) && (gives_machine_code ? release_.major <= driver.major : release_ <= driver);
}

void Compiler::try_out() const {
    // From 12.9 on, NVRTC may answer from the driver's cache without compiling.
    const auto options = release_ >= Release{12, 9} ? std::vector{"--no-cache"} : std::vector<const char*>();
    compile({.entry = "trial", .text = R"(extern "C" __global__ void trial() {})"}, architectures_.back(), options);
}

Bytes Compiler::compile(const Source& source, u32 sm, std::vector<const char*> options) const {
    if (!supports(sm)) throw Error("NVRTC {} cannot compile for compute capability {}.{}", version(), sm / 10, sm % 10);
    const u32 nearest = *std::prev(std::ranges::upper_bound(architectures_, sm));
    const std::string architecture = fmt::format("--gpu-architecture={}_{}", nearest == sm ? "sm" : "compute", nearest);
    const std::string registers = fmt::format("--maxrregcount={}", source.max_registers);
    options.insert(options.end(), {architecture.c_str(), "--fmad=false"});
    if (source.max_registers != 0) options.push_back(registers.c_str());

    Program created = nullptr;
    api_->check(api_->create(&created, source.text.c_str(), source.entry.c_str(), 0, nullptr, nullptr));
    const auto destroy = [this](Program ended) { api_->destroy(&ended); };
    const std::unique_ptr<ProgramTag, decltype(destroy)> program(created, destroy);
    if (const int result = api_->compile(created, static_cast<int>(options.size()), options.data()); result != 0) {
        std::string log = api_->output(created, api_->log_size, api_->log);
        std::erase(log, '\0');
        throw Error("NVRTC could not compile {} ({}):\n{}", source.entry, api_->error_string(result), log);
    }
    const std::string code = nearest == sm ? api_->output(created, api_->cubin_size, api_->cubin)
                                           : api_->output(created, api_->ptx_size, api_->ptx);
    return {code.begin(), code.end()};
}

Compilers find_compilers(int driver_major) {
    constexpr int oldest_major = 12;
    if (driver_major < oldest_major)
        throw Error("the NVIDIA driver is for CUDA {}, and {} or later is needed", driver_major, oldest_major);
    Compilers found;
    std::vector<SharedLibrary> seen;
    for (int major = driver_major; major >= oldest_major; --major) {
        for (const std::string& name : os::nvrtc_libraries(major)) {
            const auto library = SharedLibrary::open(std::array{name});
            if (!library || std::ranges::count(seen, *library) > 0) continue;
            seen.push_back(*library);
            try {
                const Compiler compiler(*library);
                compiler.try_out();
                found.working.push_back(compiler);
            } catch (const Error& error) {
                std::string cause(trimmed(error.what()));
                std::ranges::replace(cause, '\n', ' ');
                found.faults.push_back(fmt::format("{} does not work: {}", name, cause));
            }
        }
    }
    if (seen.empty())
        throw Error("NVRTC, the CUDA compiler library, is not installed ({} was not found)",
                    os::nvrtc_libraries(driver_major).front());
    if (found.working.empty()) throw Error("{}", fmt::join(found.faults, "; "));
    // Of two with one version the first is taken. A list's sort keeps their order.
    found.working.sort([](const Compiler& a, const Compiler& b) { return a.release() > b.release(); });
    return found;
}

}  // namespace adit::gpu::cuda
