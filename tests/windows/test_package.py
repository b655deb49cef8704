"""What is in the zip."""

import json
import os
import re
import subprocess
from pathlib import Path

from wine import SOURCES, Machine, Word

TOOLS = SOURCES / "build/windows/toolchain/bin"
# Wine has more than Windows, so starting there does not show that nothing is missing.
OF_WINDOWS = re.compile(r"(advapi32|crypt32|kernel32|mswsock|shell32|user32|winmm|ws2_32|api-ms-win-crt-.*)\.dll")


def headers_of(file: Path) -> str:
    return subprocess.check_output([TOOLS / "x86_64-w64-mingw32-objdump", "--private-headers", file], text=True)


def run_script(machine: Machine, script: Path, *words: str) -> tuple[int, str]:
    """Presses a key, for the pause after an error."""
    os.chdir(script.parent)
    program = machine.start("cmd", "/c", script.name, *words)
    program.type("\n")
    return program.finish(), program.text


def test_it_needs_only_windows(unpacked: Path) -> None:
    for file in [unpacked / "adit.exe", *unpacked.glob("*.dll"), unpacked / "library/adit.dll"]:
        needs = [name.lower() for name in re.findall(r"DLL Name: (\S+)", headers_of(file))]
        assert needs
        assert [name for name in needs if not OF_WINDOWS.fullmatch(name) and not (file.parent / name).exists()] == []


def test_it_has_its_sum_and_its_licences(unpacked: Path) -> None:
    sums = subprocess.check_output(["sha256sum", "--check", "SHA256SUMS"], cwd=SOURCES / "build/packages", text=True)
    assert f"{unpacked.name}.zip: OK" in sums
    names = "Boost fmt GCC-runtime GCC-runtime-exception Microsoft-runtime MinGW-w64 NVRTC OpenCL-headers OpenSSL Xbyak"
    for file in ["LICENSE", *(f"licences/{name}.txt" for name in names.split())]:
        assert (unpacked / file).stat().st_size > 0


def test_a_program_in_c_uses_the_library(machine: Machine) -> None:
    library = machine.folder / "library"
    declared = re.findall(r"^ADIT_API .*?(adit_\w+)\(", (library / "include/adit/adit.h").read_text(), re.MULTILINE)
    exported = re.findall(r"^\s+\[ *\d+\].* (\w+)$", headers_of(library / "adit.dll").split("Pointer] Table")[-1], re.M)
    assert sorted(exported) == sorted(declared)

    compiler: list[Word] = [TOOLS / "x86_64-w64-mingw32-gcc", "-Wall", "-Werror", "-I", library / "include"]
    subprocess.run([*compiler, SOURCES / "examples/verify.c", library / "adit.lib", "-o", "verify.exe"], check=True)
    Path("adit.dll").symlink_to(library / "adit.dll")
    assert "valid, and reaches difficulty" in machine.run("verify.exe")


def test_each_coin_has_a_script_that_refuses_its_placeholders(machine: Machine) -> None:
    coins = json.loads(machine.adit("algorithms", "--json"))["coins"]
    scripts = list(machine.folder.glob("mine-*.bat"))
    tickers = [re.findall(r"--coin (\S+)", script.read_text())[0] for script in scripts]
    assert sorted(tickers) == sorted(coin["ticker"] for coin in coins)
    for script in scripts:
        status, text = run_script(machine, script)
        assert status == 2
        assert "has no pool or no wallet yet" in text


def test_a_script_runs_once_both_are_put_in(machine: Machine) -> None:
    def edited(changes: dict[str, str]) -> Path:
        text = (machine.folder / "mine-ravencoin.bat").read_bytes().decode()
        for old, new in changes.items():
            text = text.replace(old, new)
        (machine.folder / "edited.bat").write_bytes(text.encode())
        return machine.folder / "edited.bat"

    pool, wallet = {"YOUR_POOL:PORT": "127.0.0.1:1"}, {"YOUR_WALLET": "someone"}
    for half in (pool, wallet, pool | {"YOUR_WALLET": ""}):
        assert "has no pool or no wallet yet" in run_script(machine, edited(half))[1]
    status, text = run_script(machine, edited(pool | wallet), "--cpu", "--dry-run")
    assert status == 0
    assert "127.0.0.1:1, kawpow, user someone, worker rig1" in text
    assert run_script(machine, edited(pool | wallet), "--no-such-option")[0] == 2
