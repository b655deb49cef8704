"""What a user of Windows expects of any program."""

import json
import os
import subprocess
import time
from pathlib import Path

from wine import TEST_PROGRAMS, Machine, on_cpu

NAME = "риг 鉱山 🙂"
LINE = '{"algo":"cn/0","input":"5468697320697320612074657374"}'
HASH = "a084f01d1437a09c6985401b60d43554ae105802c5f5d8a9b3253649c0be6605"


def test_arguments_and_paths_in_any_script(machine: Machine) -> None:
    Path(f"{NAME}.json").write_text(json.dumps({"pools": [{"url": machine.start_pool(), "user": NAME}]}))
    words = ["--cpu", "-t", "1", "-a", "cn-pico", "--shares", "1", "-c", f"{NAME}.json", "--log-file", f"{NAME}.log"]
    output = machine.adit(*words)
    assert "user " + str(NAME.encode())[2:-1] in output
    assert "\x1b" not in output
    assert "Share 1 accepted" in Path(f"{NAME}.log").read_text()
    assert Path(f"{NAME}.log").read_text().startswith(time.strftime("%Y-"))

    Path(f"{NAME}.jsonl").write_bytes(b"\xef\xbb\xbf" + LINE.replace("}", f',"hash":"{HASH}"}}\r\n').encode())
    assert '"valid":true' in machine.adit("verify", "--difficulty", "1", f"{NAME}.jsonl")


def test_a_line_is_answered_before_the_next_comes(machine: Machine) -> None:
    program = machine.start(machine.exe, "hash")
    for count in (1, 2):
        program.type(LINE + "\r\n")
        program.expect(HASH, times=count)


def test_typed_lines(machine: Machine) -> None:
    program = machine.start(machine.exe, "hash", in_console=True)
    program.type(LINE.replace("}", ',"note":"риг"}'))
    # Enter means something else until the console has taken over the terminal, which then shows the line again.
    program.expect("note", times=2)
    program.type("\r")
    program.expect(f'"note":"риг".*{HASH}')


def test_colours_and_a_summary_at_ctrl_c(machine: Machine) -> None:
    miner = machine.start(machine.exe, *on_cpu(machine.start_pool()), in_console=True)
    miner.expect(r"\[32mShare 1 accepted")
    miner.type("\x03")
    assert miner.finish() == 0
    assert "Summary of" in miner.text


def test_a_summary_when_the_window_is_closed(machine: Machine) -> None:
    miner = machine.start(machine.exe, *on_cpu(machine.start_pool()), "--log-file", "log")
    miner.expect("Share 1 accepted")
    machine.run(TEST_PROGRAMS / "stand_in.exe", "close")
    miner.finish()
    assert "Summary of" in Path("log").read_text()


def test_no_miner_is_left_when_adit_is_killed(machine: Machine) -> None:
    miner = machine.start(machine.exe, *on_cpu(machine.start_pool()))
    miner.expect("Share 1 accepted")
    machine.run(TEST_PROGRAMS / "stand_in.exe", "kill")
    assert miner.finish() == 1


def test_mining_goes_on_while_nothing_is_shown(machine: Machine) -> None:
    """A selection blocks writing to the console, as this full pipe does."""
    reading, writing = os.pipe()
    os.set_blocking(writing, False)
    os.write(writing, bytes(1 << 20))
    os.set_blocking(writing, True)
    with subprocess.Popen(
        ["wine", machine.exe, *on_cpu(machine.start_pool()), "--shares", "5"], stdout=writing
    ) as miner:
        assert miner.wait() == 0
    os.close(reading)
    os.close(writing)


def test_a_window_of_its_own_stays_open_on_an_error(machine: Machine) -> None:
    failing_later = [*on_cpu("127.0.0.1:1"), "--retries", "1", "--give-up"]
    for words, error, status in (([], "no pool is named", 2), (failing_later, "every pool has failed", 1)):
        program = machine.start(machine.exe, *words, in_console=True)
        program.expect(f"(?s){error}.*Press a key")
        assert program.is_running
        program.type("x")
        assert program.finish() == status
        assert program.text.count("Press a key") == 1


def test_no_other_window_waits(machine: Machine) -> None:
    assert machine.start(machine.exe, "--version", in_console=True).finish() == 0
    (Path.cwd() / "a").symlink_to(machine.folder)
    assert machine.start("cmd", "/c", "a\\adit.exe", in_console=True).finish() == 2


def test_the_machine_is_kept_awake(machine: Machine) -> None:
    """Wine only reports the call."""
    machine.variables["WINEDEBUG"] = "-all,fixme+powermgnt"
    assert "PowerCreateRequest" not in machine.adit("algorithms")
    assert "PowerCreateRequest" in machine.adit("demo", "--cpu", "-a", "cn-pico", "--difficulty", "1", "--shares", "1")
