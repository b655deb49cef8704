# Run with -P: writes OUTPUT, a C++ file that holds the text of each file that the list FILES names under ROOT.
set(entries "")
foreach(file IN LISTS FILES)
    file(READ ${ROOT}/${file} text)
    string(APPEND entries "        {\"${file}\", R\"kernel(${text})kernel\"},\n")
endforeach()
file(WRITE ${OUTPUT} "// Generated from kernels/.
#include \"gpu/source_builder.hpp\"

std::span<const adit::gpu::KernelFile> adit::gpu::kernel_files() {
    static constexpr auto files = std::to_array<KernelFile>({
${entries}    });
    return files;
}
")
