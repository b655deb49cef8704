#!/usr/bin/env python3
"""Mines on the CPU through changes of job, epoch and algorithm while 50 clients poll, and fails if adit grows.

Everything runs on loopback. Usage: tools/soak.py [--minutes 20] [--adit build/adit]
"""

import argparse
import contextlib
import http.client
import json
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

HOST = "127.0.0.1"
CLIENTS = 50
STALLED_CLIENTS = 5
PHASE_SECONDS = 15
PATHS = ["/metrics", "/api.json", "/2/summary", "/2/backends", "/status", "/history/minutes", "/"]
DIFFICULTIES = {"cn-pico": 500, "ethash": 200, "cn/upx2": 2000, "kawpow": 50}
CYCLE_ROUNDS = 5  # Later epochs are larger, so they repeat. These rounds see 20, which is more than adit keeps.
ALLOWED_GROWTH_MIB = 1
LIGHT_CACHE_MIB = 20


@dataclass
class Polls:
    """One client's counts."""

    answered: int = 0
    failures: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Usage:
    resident_mib: float
    threads: int
    descriptors: int

    @staticmethod
    def of(pid: int) -> "Usage":
        status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
        descriptors = len(list(Path(f"/proc/{pid}/fd").iterdir()))
        return Usage(int(status["VmRSS"].split()[0]) / 1024, int(status["Threads"]), descriptors)

    @staticmethod
    def peak(samples: list["Usage"]) -> "Usage":
        return Usage(*(max(getattr(sample, name) for sample in samples) for name in Usage.__annotations__))


def free_ports(count: int) -> list[int]:
    with contextlib.ExitStack() as stack:
        return [stack.enter_context(socket.create_server((HOST, 0))).getsockname()[1] for _ in range(count)]


@contextlib.contextmanager
def running(adit: str, words: str) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(["nice", adit, *words.split()], stdout=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()


def get(connection: http.client.HTTPConnection, path: str) -> bytes:
    connection.request("GET", path)
    response = connection.getresponse()
    if response.status != 200:
        raise OSError(f"{path} gave {response.status}")
    return response.read()


def call(port: int, method: str) -> bytes:
    """Asks as netcat does, half-closing after the request."""
    with socket.create_connection((HOST, port), timeout=10) as connection:
        connection.sendall(json.dumps({"id": 0, "jsonrpc": "2.0", "method": method}).encode() + b"\n")
        connection.shutdown(socket.SHUT_WR)
        reply = connection.makefile("rb").read()
    if b'"result"' not in reply:
        raise OSError(f"{method} gave {reply!r}")
    return reply


def poll(number: int, http_port: int, rpc_port: int, polls: Polls, done: threading.Event) -> None:
    """Once a second. A third of the clients use JSON-RPC, a third keep their HTTP connection, and a third do not."""
    connection = http.client.HTTPConnection(HOST, http_port, timeout=10)
    done.wait(number / CLIENTS)
    while not done.wait(1):
        try:
            if number % 3 == 0:
                call(rpc_port, "miner_getstat1" if number % 2 else "miner_getstatdetail")
            else:
                get(connection, PATHS[polls.answered % len(PATHS)])
            polls.answered += 1
        except (OSError, http.client.HTTPException) as error:
            polls.failures.append(repr(error))
            connection.close()
        if number % 3 == 1:
            connection.close()


def stall(port: int, done: threading.Event) -> None:
    """Asks for far more than the buffers hold, and reads none of it."""
    while not done.is_set():
        with socket.create_connection((HOST, port), timeout=10) as connection:
            connection.sendall(b"GET /dashboard.js HTTP/1.1\r\n\r\n" * 1000)
            done.wait(30)


def mine_round(adit: str, miner: int, pool_ports: dict[str, int], number: int) -> Usage:
    """Each pool lives for one phase, so the miner fails over to the next. Those with epochs cross into a new one."""
    epoch = 4 * (number % CYCLE_ROUNDS)
    boundaries = {"ethash": 30_000 * (epoch + 1), "kawpow": 7_500 * (epoch + 3)}
    samples = []
    for algorithm, port in pool_ports.items():
        height = max(boundaries.get(algorithm, 0) - PHASE_SECONDS // 2, 0)
        pool = f"pool -a {algorithm} --listen {HOST}:{port} --difficulty {DIFFICULTIES[algorithm]} --height {height}"
        with running(adit, f"{pool} --job-interval 1 --jobs-per-height 1 -t 1"):
            for _ in range(PHASE_SECONDS):
                time.sleep(1)
                samples.append(Usage.of(miner))
    return Usage.peak(samples)


def faults(rounds: list[Usage], polls: list[Polls], shares: dict[str, int]) -> list[str]:
    """The early cycles fill adit's store of light caches. The last is held against the one before."""
    before, last = rounds[-2 * CYCLE_ROUNDS : -CYCLE_ROUNDS], rounds[-CYCLE_ROUNDS:]
    early, late = Usage.peak(before), Usage.peak(last)
    # The store holds one cache more or less with the sizes of its epochs, but a leak lifts even the lowest round.
    growth_mib = min(usage.resident_mib for usage in last) - min(usage.resident_mib for usage in before)
    print(f"Cycle before: {early}\nLast cycle: {late}\nThe lowest round grew by {growth_mib:.2f} MiB")
    # A thread that builds a cache, or a client that is just being answered, may or may not be caught by a sample.
    checks = {
        "memory grew": growth_mib > ALLOWED_GROWTH_MIB or late.resident_mib > early.resident_mib + LIGHT_CACHE_MIB,
        "threads grew": late.threads > early.threads + 1,
        "descriptors grew": late.descriptors > early.descriptors + CLIENTS // 10,
        "shares were refused, or none was accepted": shares["refused"] > 0 or shares["accepted"] == 0,
    }
    return [fault for fault, is_so in checks.items() if is_so] + [f for client in polls for f in client.failures]


def soak(adit: str, minutes: int) -> list[str]:
    http_port, rpc_port, *ports = free_ports(2 + len(DIFFICULTIES))
    pool_ports = dict(zip(DIFFICULTIES, ports, strict=True))
    pools = " ".join(f"-o {HOST}:{port} -a {algorithm} -u soak" for algorithm, port in pool_ports.items())
    flags = f"--cpu -t 1 --cpu-memory 256M --retries 1 --retry-pause 0.2 --seconds {60 * minutes + 120}"
    done = threading.Event()
    polls = [Polls() for _ in range(CLIENTS)]
    threads = [threading.Thread(target=poll, args=(i, http_port, rpc_port, polls[i], done)) for i in range(CLIENTS)]
    threads += [threading.Thread(target=stall, args=(http_port, done)) for _ in range(STALLED_CLIENTS)]
    rounds = []
    with running(adit, f"{pools} {flags} --http-port {http_port} --api-port -{rpc_port}") as miner:
        time.sleep(2)
        for thread in threads:
            thread.start()
        try:
            for number in range(minutes):
                rounds.append(mine_round(adit, miner.pid, pool_ports, number))
                print(f"Minute {number + 1}: {rounds[-1]}", flush=True)
            status = json.loads(get(http.client.HTTPConnection(HOST, http_port, timeout=10), "/status"))
            detail = json.loads(call(rpc_port, "miner_getstatdetail"))["result"]
        finally:
            done.set()
            for thread in threads:
                thread.join()
    print(
        f"{status['pool']['jobs']} jobs, {detail['mining']['epoch_changes']} changes of epoch and",
        f"{detail['connection']['switches']} of algorithm, shares {status['shares']},",
        f"{sum(client.answered for client in polls)} polls answered",
    )
    return faults(rounds, polls, status["shares"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=20)
    parser.add_argument("--adit", default="build/adit")
    arguments = parser.parse_args()
    if arguments.minutes < 3 * CYCLE_ROUNDS:
        parser.error(f"it takes at least {3 * CYCLE_ROUNDS} minutes to have two cycles to compare")
    found = soak(arguments.adit, arguments.minutes)
    sys.exit("\n".join(found[:20]) or None)


if __name__ == "__main__":
    main()
