"""Starts Windows programs, and follows what they write."""

import fcntl
import os
import pty
import re
import struct
import subprocess
import termios
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

SOURCES = Path(__file__).parents[2]
TEST_PROGRAMS = SOURCES / "build/windows/tests/windows"
PATIENCE_SECONDS = 180

Word = str | Path


def eventually(condition: Callable[[], object]) -> bool:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


class Program:
    """With `in_console` it has a console to itself, as after a double click. Otherwise it reads and writes pipes."""

    def __init__(self, words: Sequence[Word], variables: dict[str, str], in_console: bool = False) -> None:
        command: list[Word] = ["wine", *words]
        if in_console:
            self._input, its_input = pty.openpty()
            fcntl.ioctl(its_input, termios.TIOCSWINSZ, struct.pack("4H", 100, 400, 0, 0))
            output, its_output = os.dup(self._input), os.dup(its_input)
            command = ["setsid", "--ctty", *command]
        else:
            its_input, self._input = os.pipe()
            output, its_output = os.pipe()
        self._process = subprocess.Popen(
            command, stdin=its_input, stdout=its_output, stderr=its_output, env=os.environ | variables
        )
        os.close(its_input)
        os.close(its_output)
        self._bytes = b""
        self._reader = threading.Thread(target=self._read, args=[output], daemon=True)
        self._reader.start()

    def _read(self, output: int) -> None:
        # A terminal ends with an error.
        with suppress(OSError):
            while piece := os.read(output, 65536):
                self._bytes += piece
        os.close(output)

    @property
    def text(self) -> str:
        """Wine's console writes a run of blanks as a move of the cursor."""
        return re.sub(r"\x1b\[\d*C", " ", self._bytes.decode(errors="replace"))

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def expect(self, pattern: str, times: int = 1) -> str:
        """Waits for the pattern, and gives its last match."""
        eventually(lambda: len(re.findall(pattern, self.text)) >= times or not self._reader.is_alive())
        matches: list[str] = re.findall(pattern, self.text)
        assert len(matches) >= times, f"no {pattern} in:\n{self.text[-4000:]}"
        return matches[-1]

    def type(self, keys: str) -> None:
        os.write(self._input, keys.encode())

    def finish(self) -> int:
        """Waits for it and for all that share its output."""
        status = self._process.wait(PATIENCE_SECONDS)
        self._reader.join(PATIENCE_SECONDS)
        assert not self._reader.is_alive(), "a process was left behind"
        return status

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self._input)


class Machine:
    """A user who has unpacked the zip into `folder`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.exe = folder / "adit.exe"
        self.variables: dict[str, str] = {}
        self.started: list[Program] = []

    def start(self, *words: Word, in_console: bool = False) -> Program:
        self.started.append(Program(words, self.variables, in_console))
        return self.started[-1]

    def run(self, *words: Word, status: int = 0) -> str:
        program = self.start(*words)
        assert program.finish() == status, program.text
        return program.text

    def adit(self, *words: Word, status: int = 0) -> str:
        return self.run(self.exe, *words, status=status)

    def start_pool(self, algorithm: str = "cn-pico", difficulty: int = 50) -> str:
        """Gives its address. It runs a copy under another name, which stand_in leaves alone."""
        words = f"pool -a {algorithm} --difficulty {difficulty} --listen 127.0.0.1:0 --seconds 600".split()
        return self.start(self.folder / "pool.exe", *words).expect(r"Listening on (\S+)")


def on_cpu(pool: str) -> list[str]:
    """The words of a miner that cannot outlast its test by long."""
    return f"--cpu -t 1 -a cn-pico -o {pool} -u test --seconds 200".split()
