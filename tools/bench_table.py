"""Runs the self-test and every row of docs/performance.md on each back end of this machine, and prints the table."""

import argparse
import json
import statistics
import subprocess
import sys
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Row:
    algorithm: str
    heights: tuple[int, ...] = (0,)  # ProgPoW's speed differs from program to program, so it is a mean.


ROWS = (
    Row("ethash", (12_000_000,)),
    Row("kawpow", (4_461_663, 4_461_666, 4_461_669)),
    Row("firopow", (1_439_000, 1_439_001, 1_439_002)),
    Row("evrprogpow", (2_178_000, 2_178_003, 2_178_006)),
    Row("meowpow", (2_244_000, 2_244_006, 2_244_012)),
    Row("progpowz", (4_017_000, 4_017_050, 4_017_100)),
    Row("meraki", (1_271_000, 1_271_003, 1_271_006)),
    Row("fishhash"),
    Row("karlsenhashv2"),
    Row("autolykos2", (1_950_000,)),
    Row("octopus", (164_000_000,)),
    Row("cn/gpu"),
    Row("cn/0"),
    Row("cn/2"),
    Row("cn/r", (1_806_260,)),
    Row("cn-lite/1"),
    Row("cn-heavy/0"),
    Row("cn-pico"),
    Row("cn/upx2"),
)

HEADINGS = ("Algorithm", "Device", "Back end", "Rate", "Of ceiling", "Batch", "Per joule")
WIDTHS = (13, 24, 8, 11, 10, 9, 10)


def run_adit(adit: str, *arguments: str) -> str:
    """The standard output of a run. A failed one ends this program with adit's own message."""
    result = subprocess.run([adit, *arguments], capture_output=True, text=True, check=False)
    if result.returncode != 0:
        sys.exit(f"adit {' '.join(arguments)} failed:\n{result.stdout}{result.stderr}")
    return result.stdout


def machine_backends(adit: str) -> list[str]:
    devices = json.loads(run_adit(adit, "devices", "--json"))["devices"]
    return sorted({backend for device in devices if device["is_gpu"] for backend in device["backends"]}) or ["cpu"]


def with_prefix(value: float, unit: str) -> str:
    scale, prefix = (1e6, "M") if value >= 1e6 else (1e3, "k") if value >= 1e3 else (1, "")
    return f"{value / scale:.4g} {prefix}{unit}"


def cells_of(algorithm: str, runs: tuple[dict[str, Any], ...]) -> tuple[str, ...]:
    """A line of the table from one device's runs at each of a row's heights."""

    def mean(key: str) -> float:
        return statistics.fmean(run.get(key, 0) for run in runs)

    rate, ceiling, watts = mean("hashes_per_second"), mean("ceiling_hashes_per_second"), mean("watts")
    return (
        algorithm,
        f"{runs[0].get('number', '')} {runs[0]['name']}".strip(),
        runs[0]["backend"],
        with_prefix(rate, "H/s"),
        f"{rate / ceiling:.1%}" if ceiling else "-",
        f"{1000 * mean('batch_seconds'):.0f} ms",
        with_prefix(rate / watts, "H") if watts else "-",
    )


def print_line(cells: tuple[str, ...]) -> None:
    print("|", " | ".join(cell.ljust(width) for cell, width in zip(cells, WIDTHS, strict=True)), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other options go to `adit bench`.", allow_abbrev=False
    )
    parser.add_argument("--adit", default="build/adit", help="the program to run")
    parser.add_argument("--backend", action="append", choices=("cuda", "opencl", "cpu"), help="only this; repeatable")
    parser.add_argument("--row", action="append", choices=[row.algorithm for row in ROWS], help="only this; repeatable")
    options, bench_options = parser.parse_known_args()
    backends = options.backend or machine_backends(options.adit)
    rows = [row for row in ROWS if not options.row or row.algorithm in options.row]

    for backend in backends:
        for selection in [("-a", name) for name in options.row] if options.row else [()]:
            run_adit(options.adit, "selftest", f"--{backend}", *selection)
        print(f"The self-test passes with --{backend}.", flush=True)

    print()
    print_line(HEADINGS)
    print_line(tuple("-" * width for width in WIDTHS))
    for row in rows:
        for backend in backends:
            command = ("bench", "--json", f"--{backend}", "-a", row.algorithm, *bench_options)
            runs = [json.loads(run_adit(options.adit, *command, "--height", str(h)))["devices"] for h in row.heights]
            for device_runs in zip(*runs, strict=True):
                print_line(cells_of(row.algorithm, device_runs))


if __name__ == "__main__":
    main()
