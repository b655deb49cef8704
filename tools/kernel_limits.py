"""Compiles every hot kernel for GeForce, Radeon and Arc cards, and holds each to limits."""

import argparse
import ctypes
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

OPENCL_OPTIONS = ("-cl-std=CL1.2", "-w", "-cl-fp32-correctly-rounded-divide-sqrt")
AMD_LIBRARIES = Path("/usr/lib/x86_64-linux-gnu/amdgcn/bitcode")
# The most threads, work groups and bytes of shared memory that a multiprocessor holds.
GEFORCES = {
    "sm_61": (2048, 32, 96 << 10),
    "sm_75": (1024, 16, 64 << 10),
    "sm_86": (1536, 16, 100 << 10),
    "sm_89": (1536, 24, 100 << 10),
    "sm_120": (1536, 24, 100 << 10),
}
# Barriers for the whole group, all outside the loops: one after a table is copied, and one before a state is stored.
BARRIERS = {
    "build_dataset": 0,
    "search_ethash": 0,
    "search_progpow": 1,
    "search_fishhash": 0,
    "build_table": 0,
    "search_autolykos": 2,  # Only where entries are missing, to count the skipped nonces.
    "search_octopus": 3,  # Only with tensor cores, where two warps share their coefficients.
    "fill": 1,
    "fill_floats": 0,
    "loop_blocks": 1,
    "loop_lines": 2,
    "loop_floats": 1,
    "absorb": 1,
}
# Octopus's transform has 32 threads work together, and Arc has the registers for it only in sub-groups of 8.
ARC_OCTOPUS_BARRIERS = 4
# Warps, wavefronts or hardware threads for each scheduler. With one, nothing covers a wait for memory.
LEAST_WAVES = {"sm": 4, "gfx": 2, "dg": 4}


@dataclass(frozen=True)
class Kernel:
    """A line from tests/gpu/hot_kernels.cpp."""

    path: Path
    target: str
    algorithm: str
    entry: str
    threads: int
    max_registers: int
    large_shared_bytes: int
    is_fallback: bool

    @property
    def maker(self) -> str:
        return re.split(r"[_\d]", self.target)[0]


@dataclass(frozen=True)
class Usage:
    registers: int
    scratch_bytes: int  # Spills too.
    waves: float
    barriers: int


def run(*command: str | Path, **variables: str) -> str:
    result = subprocess.run(command, capture_output=True, text=True, check=False, env=os.environ | variables)
    if result.returncode != 0:
        raise RuntimeError(f"{' '.join(map(str, command))} failed:\n{result.stdout}{result.stderr}")
    return result.stdout


def number(pattern: str, text: str, otherwise: int | None = None) -> int:
    if match := re.search(pattern, text):
        return int(match[1])
    if otherwise is None:
        raise RuntimeError(f"the compiler's report lacks {pattern!r}:\n{text[-2000:]}")
    return otherwise


def nvrtc_log_and_ptx(kernel: Kernel) -> tuple[str, str]:
    nvrtc = ctypes.CDLL("libnvrtc.so.12")
    options = [f"--gpu-architecture={kernel.target}", "--fmad=false", "--ptxas-options=-v"]
    options += [f"--maxrregcount={kernel.max_registers}"] if kernel.max_registers else []
    program = ctypes.c_void_p()
    nvrtc.nvrtcCreateProgram(ctypes.byref(program), kernel.path.read_bytes(), kernel.path.name.encode(), 0, None, None)

    def output(name: str) -> str:
        size = ctypes.c_size_t()
        nvrtc[f"nvrtcGet{name}Size"](program, ctypes.byref(size))
        text = ctypes.create_string_buffer(size.value + 1)
        nvrtc[f"nvrtcGet{name}"](program, text)
        return text.value.decode()

    try:
        if nvrtc.nvrtcCompileProgram(program, len(options), (ctypes.c_char_p * 4)(*map(str.encode, options))) != 0:
            raise RuntimeError(f"NVRTC failed on {kernel.path}:\n{output('ProgramLog')}")
        return output("ProgramLog"), output("PTX")
    finally:
        nvrtc.nvrtcDestroyProgram(ctypes.byref(program))


def geforce_usage(kernel: Kernel) -> Usage:
    log, ptx = nvrtc_log_and_ptx(kernel)
    registers = number(r"Used (\d+) registers", log)
    threads, most_groups, unit_bytes = GEFORCES[kernel.target]
    reserved_bytes = 1024 if unit_bytes == 100 << 10 else 0
    group_bytes = number(r"(\d+) bytes smem", log, 0) + kernel.large_shared_bytes + reserved_bytes
    warps = min(threads // 32, 4 * (512 // (-(-registers // 8) * 8)))
    group_warps = -(-kernel.threads // 32)
    groups = min(most_groups, warps // group_warps, unit_bytes // max(group_bytes, 1))
    return Usage(registers, number(r"(\d+) bytes stack frame", log), groups * group_warps / 4, ptx.count("bar.sync"))


def radeon_usage(kernel: Kernel) -> Usage:
    is_rdna = len(kernel.target) > len("gfx906")
    # Debian's libraries end with RDNA 2, and only tell their own functions which instructions to use.
    settings = ("abi_version_400", "correctly_rounded_sqrt_on", "daz_opt_off", "finite_only_off", "unsafe_math_off")
    settings_here = (
        ("wavefrontsize64_off", "isa_version_1030")
        if is_rdna
        else ("wavefrontsize64_on", f"isa_version_{kernel.target[3:]}")
    )
    command = ["clang-19", "-x", "cl", *OPENCL_OPTIONS, "-O3", "-S", "-o", "-", "-target", "amdgcn-amd-amdhsa"]
    command += [f"-mcpu={kernel.target}", "-mcode-object-version=4", "-nogpulib"]
    for name in ("opencl", "ocml", "ockl", *(f"oclc_{setting}" for setting in settings + settings_here)):
        command += ["-Xclang", "-mlink-builtin-bitcode", "-Xclang", f"{AMD_LIBRARIES / name}.bc"]
    code = run(*command, kernel.path)
    # The compiler's own figure takes registers into account, but not that local memory serves four SIMDs.
    unit_bytes, wave_threads = (128 << 10, 32) if is_rdna else (64 << 10, 64)
    groups = unit_bytes // max(number(r"; LDSByteSize: (\d+)", code), 1)
    waves = min(number(r"; Occupancy: (\d+)", code), groups * -(-kernel.threads // wave_threads) / 4)
    barriers = len(re.findall(r"^\s*s_barrier(?:_wait.*)?$", code, re.MULTILINE))
    return Usage(number(r"; NumVgprs: (\d+)", code), number(r"; ScratchSize: (\d+)", code), waves, barriers)


def arc_usage(kernel: Kernel) -> Usage:
    folder = kernel.path.with_suffix("")
    run("ocloc", "compile", "-q", "-file", kernel.path, "-device", kernel.target, "--format", "zebin",
        "-options", " ".join(OPENCL_OPTIONS), "-out_dir", folder,
        IGC_ShaderDumpEnable="1", IGC_DumpToCustomDir=str(folder / "dump"))  # fmt: skip
    binary = next(folder.glob("*.bin"))
    info = re.split(r"\n  - name: ", binary.read_bytes().decode(errors="replace"))
    own = next(part for part in info if part.lstrip().startswith(kernel.entry + "\n"))
    scratch = sum(map(int, re.findall(r"usage: +\w+\n +size: +(\d+)", own)))
    # An Xe core has 16 vector engines of 8 threads each, and 128 KiB of local memory.
    groups = (128 << 10) // max(number(r"slm_size: +(\d+)", own, 0), 1)
    waves = min(8, groups * -(-kernel.threads // number(r"simd_size: +(\d+)", own)) / 16)
    listings = [path.read_text() for path in (folder / "dump").glob("*.asm")]
    barriers = max(code.count("sync.bar") for code in listings if f"//.kernel {kernel.entry}" in code)
    return Usage(number(r"grf_count: +(\d+)", own), scratch, waves, barriers)


def faults_of(kernel: Kernel, usage: Usage) -> list[str]:
    faults = ["scratch"] if usage.scratch_bytes else []
    # The fallback trades waves for cheaper barriers in KawPow.
    if usage.waves < LEAST_WAVES[kernel.maker] and not (kernel.is_fallback and kernel.entry == "search_progpow"):
        faults.append("too few waves")
    is_arc_octopus = (kernel.maker, kernel.entry) == ("dg", "search_octopus")
    if usage.barriers > (ARC_OCTOPUS_BARRIERS if is_arc_octopus else BARRIERS[kernel.entry]) and not kernel.is_fallback:
        faults.append("barriers")
    return faults


def list_kernels(writer: str, folder: Path) -> list[Kernel]:
    rows = map(str.split, run(writer, folder).splitlines())
    return [
        Kernel(folder / file, target, algorithm, entry, int(threads), int(registers), int(shared), role == "fallback")
        for file, target, algorithm, entry, threads, registers, shared, role in rows
    ]


def usage_of(kernel: Kernel) -> Usage:
    return {"sm": geforce_usage, "gfx": radeon_usage, "dg": arc_usage}[kernel.maker](kernel)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("writer", help="the program built from tests/gpu/hot_kernels.cpp")
    parser.add_argument("pattern", nargs="?", default="", help="only where 'TARGET ALGORITHM KERNEL' matches this")
    options = parser.parse_args()

    failures = 0
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        everything = list_kernels(options.writer, Path(folder))
        kernels = [k for k in everything if re.search(options.pattern, f"{k.target} {k.algorithm} {k.entry}")]
        print(f"{'':49}threads registers scratch waves barriers")
        for kernel, usage in zip(kernels, pool.map(usage_of, kernels), strict=True):
            faults = faults_of(kernel, usage)
            failures += bool(faults)
            print(
                f"{kernel.target:8}{kernel.algorithm:15}{kernel.entry:17}{'fallback' if kernel.is_fallback else '':9}"
                f"{kernel.threads:7}{usage.registers:10}{usage.scratch_bytes:8}{usage.waves:6.1f}{usage.barriers:9}"
                f"{'  FAILED: ' if faults else ''}{', '.join(faults)}",
                flush=True,
            )
    if failures or not kernels:
        sys.exit(f"{failures} of {len(kernels)} kernels break a limit")
    print(f"All {len(kernels)} kernels keep their limits.")


if __name__ == "__main__":
    main()
