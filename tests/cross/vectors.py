"""Has a build for another system hash the known answers of tests/vectors, for every algorithm that it lists."""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

Line = dict[str, Any]

ANSWERS = ("hash", "mix")
# A later epoch runs the same code, and its light cache takes seconds to build.
HIGHEST_EARLY_HEIGHT = 1000


def known_lines() -> list[Line]:
    files = sorted((Path(__file__).parents[1] / "vectors").glob("*.jsonl"))
    lines = [json.loads(text) for file in files for text in file.read_text().splitlines()]
    return [line for line in lines if "hash" in line and "algo" in line and "kind" not in line]


def is_early(line: Line) -> bool:
    return "header" not in line or line.get("height", 0) <= HIGHEST_EARLY_HEIGHT


def choose(known: list[Line], algorithm: str, most: int | None) -> list[Line]:
    lines = sorted((line for line in known if line["algo"] == algorithm), key=lambda line: line.get("height", 0))
    if not lines:
        sys.exit(f"tests/vectors has no line for {algorithm}")
    return [lines[0], *filter(is_early, lines[1:])][:most]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", type=int, help="the most lines for one algorithm")
    parser.add_argument("adit", nargs=argparse.REMAINDER, help="the command that starts the program")
    options = parser.parse_args()

    listing = json.loads(subprocess.check_output([*options.adit, "algorithms", "--json"]))
    names = [algorithm["name"] for algorithm in listing["algorithms"]]
    known = known_lines()
    wanted = [line for name in names for line in choose(known, name, options.each)]
    questions = "".join(json.dumps({k: v for k, v in line.items() if k not in ANSWERS}) + "\n" for line in wanted)
    run = subprocess.run([*options.adit, "hash"], input=questions, stdout=subprocess.PIPE, text=True, check=False)
    for line, answer in zip(wanted, map(json.loads, run.stdout.splitlines()), strict=True):
        if any(answer.get(key) != line[key] for key in ANSWERS if key in line):
            sys.exit(f"expected {line}\nand got  {answer}")
    run.check_returncode()
    print(f"passed: {len(wanted)} known answers of {len(names)} algorithms")


if __name__ == "__main__":
    main()
