// Compiles a kernel with the NVRTC that the first argument names, for each architecture that follows.
#include <cstdio>

#include <dlfcn.h>

int main(int count, char** arguments) {
    void* const library = dlopen(arguments[1], RTLD_NOW);
    if (library == nullptr) {
        std::puts(dlerror());
        return 1;
    }
    using Create = int(void**, const char*, const char*, int, const char**, const char**);
    auto* const create = reinterpret_cast<Create*>(dlsym(library, "nvrtcCreateProgram"));
    auto* const compile = reinterpret_cast<int (*)(void*, int, char**)>(dlsym(library, "nvrtcCompileProgram"));
    for (int i = 2; i < count; ++i) {
        void* program = nullptr;
        create(&program, "__global__ void count(int* n) { atomicAdd(n, 1); }", "count.cu", 0, nullptr, nullptr);
        if (const int error = compile(program, 1, &arguments[i])) {
            std::printf("%s gave NVRTC's error %d\n", arguments[i], error);
            return 1;
        }
    }
}
