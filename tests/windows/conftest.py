import os
import shutil
import subprocess
import tempfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

import pytest
from wine import SOURCES, Machine


@pytest.fixture(scope="session")
def unpacked() -> Iterator[Path]:
    """The zip, in a Wine of the tests' own, under a name that no code page holds."""
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "NO_COLOR", "SSL_CERT_FILE", "SSL_CERT_DIR"):
            os.environ.pop(name, None)
        os.environ.update(
            LC_ALL="C.UTF-8",
            TERM="xterm",
            WINEDEBUG="-all",
            # These would offer downloads and add menu entries.
            WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=",
            WINEPREFIX=f"{scratch}/wine",
            XDG_CACHE_HOME=f"{scratch}/cache",
        )
        Path(os.environ["WINEPREFIX"]).mkdir()
        subprocess.run(["wineserver", "--persistent=60"], check=True)
        try:
            # The first program sets Wine up and starts its services, which keep that program's output.
            subprocess.run(["wine", "hostname"], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            (package,) = (SOURCES / "build/packages").glob("*-windows-x86_64.zip")
            with zipfile.ZipFile(package) as archive:
                archive.extractall(Path(scratch) / "Майнер 鉱山 (1)")
            folder = Path(scratch) / "Майнер 鉱山 (1)" / package.stem
            shutil.copy(folder / "adit.exe", folder / "pool.exe")
            yield folder
        finally:
            subprocess.run(["wineserver", "--kill"], check=False)
            subprocess.run(["wineserver", "--wait"], check=False)


@pytest.fixture
def machine(unpacked: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[Machine]:
    """Each test works in an empty folder of its own."""
    monkeypatch.chdir(tmp_path)
    machine = Machine(unpacked)
    yield machine
    for program in machine.started:
        program.kill()
