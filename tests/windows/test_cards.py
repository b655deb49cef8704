"""CUDA, NVML and recovery, with the zip's own NVRTC and the mock drivers of tests/rig."""

import json
import re
import shutil
from pathlib import Path

from wine import TEST_PROGRAMS, Machine, eventually, windows_path

ADDRESS = "0000:01:00.0"


def install_drivers(machine: Machine) -> Path:
    """Gives a copy of the program that has them beside it."""
    folder = Path("видеокарты 1").absolute()
    shutil.copytree(machine.folder, folder, copy_function=lambda source, copy: Path(copy).symlink_to(source))
    for name in ("nvcuda.dll", "nvml.dll"):
        shutil.copy(TEST_PROGRAMS / name, folder)
    (folder / "adit.exe").unlink()
    shutil.copy(machine.exe, folder)
    machine.variables["ADIT_MOCK_RIG"] = windows_path(Path.cwd())
    Path("cards").write_text(f"{ADDRESS} nvidia cuda 86 46 {8 << 30} 0 Mock GeForce\n")
    Path("cuda-version").write_text("13000")
    Path("work").write_text("ethash 0")
    return folder / "adit.exe"


def test_a_card_is_listed_with_its_compiler_and_its_sensors(machine: Machine) -> None:
    card = json.loads(re.findall("(?m)^{.*", machine.run(install_drivers(machine), "devices", "--json"))[0])["devices"][
        0
    ]
    assert (card["name"], card["backend"], card["temperature_celsius"]) == ("Mock GeForce", "cuda", 58)
    assert "NVRTC 12.9" in card["driver"]


def test_a_driver_in_the_working_folder_is_not_loaded(machine: Machine) -> None:
    install_drivers(machine)
    shutil.copy(TEST_PROGRAMS / "nvcuda.dll", ".")
    assert "nvcuda.dll was not found" in machine.adit("devices")


def test_a_card_mines_and_is_lost_and_adit_restarts_and_asks_for_a_reboot(machine: Machine) -> None:
    Path("reboot.bat").write_bytes(b"@echo asked>asked\r\n")
    line = (
        f"-a ethash -o {machine.start_pool('ethash', 1)} -u test --cuda --driver-timeout 20 --reboot-program reboot.bat"
    )
    miner = machine.start(install_drivers(machine), *line.split(), "--cache-dir", "кэш 1")
    miner.expect(r"Share 1 accepted .*GPU 0")
    assert any(b"\x7fELF" in file.read_bytes() for file in Path("кэш 1").glob("*.cached")), "NVRTC made no code"

    # Windows allows no colon in a name, so the mock spells a card's file with hyphens.
    fault = Path(ADDRESS.replace(":", "-"))
    fault.write_text("dead")
    miner.expect("GPU 0.*(failed|error)")
    fault.unlink()
    miner.expect(r"Restarting adit \(1 of")
    miner.expect(r"Share 1 accepted .*GPU 0", times=2)
    assert miner.is_running, "whoever started adit must go on waiting for it"

    fault.write_text("gone")
    miner.expect(r"Restarting adit \(2 of")
    assert eventually(Path("asked").exists)
    assert miner.finish() == 1
