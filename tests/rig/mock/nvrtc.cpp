// One release of NVRTC. Its output is a line that says which release made it, and for which card.
#include <algorithm>
#include <cstring>
#include <vector>

#include <dlfcn.h>

#include "folder.hpp"

namespace {

constexpr int invalid_option = 5;
constexpr int builtins_failure = 7;

struct Program {
    std::string text;
    std::string log;
    std::string output;
};

std::vector<int> architectures() {
    std::vector<int> known{75, 80, 86, 89, 90};
    if (NVRTC_MAJOR < 13) known.insert(known.begin(), {50, 52, 60, 61, 70});
    if (100 * NVRTC_MAJOR + NVRTC_MINOR >= 1208) known.insert(known.end(), {100, 120});
    return known;
}

int give_size(const std::string& text, size_t* size) {
    *size = text.size() + 1;
    return 0;
}

int give_text(const std::string& text, char* room) {
    std::memcpy(room, text.c_str(), text.size() + 1);
    return 0;
}

}  // namespace

extern "C" {

int nvrtcVersion(int* major, int* minor) {
    *major = NVRTC_MAJOR;
    *minor = NVRTC_MINOR;
    return 0;
}

int nvrtcGetNumSupportedArchs(int* count) {
    *count = static_cast<int>(architectures().size());
    return 0;
}

int nvrtcGetSupportedArchs(int* room) {
    std::ranges::copy(architectures(), room);
    return 0;
}

int nvrtcCreateProgram(Program** program, const char* text, const char*, int, const char* const*, const char* const*) {
    *program = new Program{text};
    return 0;
}

int nvrtcDestroyProgram(Program** program) {
    delete *program;
    return 0;
}

int nvrtcCompileProgram(Program* program, int count, const char* const* options) {
    const std::string version = std::to_string(NVRTC_MAJOR) + "." + std::to_string(NVRTC_MINOR);
    if (const std::string builtins = "libnvrtc-builtins.so." + version; dlopen(builtins.c_str(), RTLD_NOW) == nullptr) {
        program->log = "nvrtc: error: failed to open " + builtins + ".\n  Make sure that it is installed correctly.\n";
        return builtins_failure;
    }
    std::string target;
    for (const std::string& option : std::vector<std::string>(options, options + count))
        if (option.starts_with("--gpu-architecture=")) target = option.substr(option.find('=') + 1);
    const std::string sm = target.substr(target.find('_') + 1);
    if (sm.empty() || std::ranges::count(architectures(), std::stoi(sm)) == 0) return invalid_option;
    // An empty kernel takes no time to speak of.
    if (program->text.size() > 100) adit::mock::compile("nvrtc-" + version, target, program->text);
    program->output = "mock " + std::to_string(1000 * NVRTC_MAJOR + 10 * NVRTC_MINOR) + " " + sm +
                      (target.starts_with("sm_") ? " cubin" : " ptx");
    return 0;
}

int nvrtcGetProgramLogSize(Program* program, size_t* size) {
    return give_size(program->log, size);
}
int nvrtcGetProgramLog(Program* program, char* room) {
    return give_text(program->log, room);
}
int nvrtcGetCUBINSize(Program* program, size_t* size) {
    return give_size(program->output, size);
}
int nvrtcGetCUBIN(Program* program, char* room) {
    return give_text(program->output, room);
}
int nvrtcGetPTXSize(Program* program, size_t* size) {
    return give_size(program->output, size);
}
int nvrtcGetPTX(Program* program, char* room) {
    return give_text(program->output, room);
}

const char* nvrtcGetErrorString(int result) {
    return result == builtins_failure ? "NVRTC_ERROR_BUILTIN_OPERATION_FAILURE" : "NVRTC_ERROR_INVALID_OPTION";
}
}
