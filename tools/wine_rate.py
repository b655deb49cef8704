"""Compares the CPU's rate in the Windows build under Wine with that in the Linux build.

The two take turns on one thread, and each rate is divided by the share of a core that it got, so a busy machine adds
only noise. Wine has no large pages, so Linux gets none either. Run `make package package-windows` first.
"""

import argparse
import ctypes
import json
import os
import statistics
import subprocess
from pathlib import Path

BUILD = Path(__file__).parents[1] / "build"
PR_SET_THP_DISABLE = 41


def rate(program: list[str], algorithm: str, seconds: float) -> float:
    words = f"bench --cpu -t 1 -a {algorithm} --seconds {seconds} --json".split()
    result = json.loads(subprocess.run([*program, *words], capture_output=True, check=True).stdout)
    return float(result["hashes_per_second"] / result["cpu_share"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("algorithms", nargs="*", default=["cn/r", "cn/gpu", "cn-pico"])
    parser.add_argument("--linux", default=str(BUILD / "portable/adit"), help="the Linux program")
    parser.add_argument("--turns", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=2, help="of one turn")
    options = parser.parse_args()

    # Children inherit it.
    if ctypes.CDLL(None).prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0) != 0:
        parser.error("transparent huge pages cannot be turned off")
    if Path("/proc/sys/vm/nr_hugepages").read_text().strip() != "0":
        parser.error("this machine has reserved huge pages, which only the Linux build would use")
    os.environ["WINEPATH"] = str(BUILD / "windows/toolchain/win-64/Library/bin")
    programs = [[options.linux], ["wine", str(BUILD / "windows/adit.exe")]]

    print("| Algorithm | Linux, H/s | Wine, H/s | Median of the turns' ratios | Their range |\n|---|---|---|---|---|")
    for algorithm in options.algorithms:
        turns = [[rate(program, algorithm, options.seconds) for program in programs] for _ in range(options.turns)]
        linux, wine = (statistics.median(rates) for rates in zip(*turns, strict=True))
        ratios = [on_wine / on_linux for on_linux, on_wine in turns]
        spread = f"{min(ratios):.0%} to {max(ratios):.0%}"
        print(f"| `{algorithm}` | {linux:.4g} | {wine:.4g} | {statistics.median(ratios):.0%} | {spread} |", flush=True)


if __name__ == "__main__":
    main()
