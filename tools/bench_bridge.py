"""Times `adit pool --node` with many KawPow rigs and a made-up Ravencoin node, all on loopback.

It ends with status 1 if a figure misses its limit.
"""

import argparse
import json
import queue
import re
import resource
import selectors
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

HEIGHT = 4_700_000
BLOCK_TARGET = 2**256 // 256
SHARES_PER_RIG = 4
ROUNDS = 20


class Node(ThreadingHTTPServer):
    """Gives out one header after another, and notes when it did so and when a solution came."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), NodeCall)
        self.header = header_of(0)
        self.given_at: dict[str, float] = {}
        self.solved_at: queue.Queue[float] = queue.Queue()

    def answer(self, method: str) -> dict[str, Any]:
        if method == "pprpcsb":
            self.solved_at.put(time.perf_counter())
            return {"result": "rejected"}  # So that the height stays open for the next solution.
        if method == "getrpcinfo":
            return {"result": {"active_commands": 2 * [{"method": "getblocktemplate"}]}}
        if method != "getblocktemplate":
            return {"result": None, "error": {"code": -8, "message": "Block height out of range"}}
        header = self.header
        self.given_at.setdefault(header, time.perf_counter())
        return {
            "result": {"pprpcheader": header, "longpollid": header, "height": HEIGHT, "target": f"{BLOCK_TARGET:x}"}
        }


class NodeCall(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Node

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        body = json.dumps({"id": request["id"], "error": None, **self.server.answer(request["method"])}).encode()
        self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body))


class Rig:
    def __init__(self, port: int, number: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=60)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.call("mining.subscribe", [])
        self.call("mining.authorize", [f"farm.rig{number}", "x"])
        with self.socket.makefile("rb") as lines:
            messages = [json.loads(lines.readline()) for _ in range(4)]
        self.first_nonce = int(messages[0]["result"][1], 16) << 48

    def call(self, method: str, params: list[str]) -> None:
        self.socket.sendall(json.dumps({"id": 1, "method": method, "params": params}).encode() + b"\n")


@dataclass
class Share:
    rig: Rig
    nonce: int
    mix: str
    is_block: bool

    def send(self) -> None:
        self.rig.call("mining.submit", ["farm", f"{ROUNDS + 1:x}", f"{self.nonce:016x}", header_of(ROUNDS), self.mix])


def header_of(number: int) -> str:
    return f"{number + 1:02x}" * 32


def time_jobs(node: Node, rigs: list[Rig]) -> list[float]:
    """For each new header, from the node's reply until the last rig has read its job."""
    times = []
    with selectors.DefaultSelector() as selector:
        for rig in rigs:
            selector.register(rig.socket, selectors.EVENT_READ, rig)
        for number in range(1, ROUNDS + 1):
            node.header = header_of(number)
            waiting = set(rigs)
            while waiting:
                events = selector.select(60)
                if not events:
                    sys.exit(f"{len(waiting)} rigs got no job")
                waiting -= {key.data for key, _ in events if node.header.encode() in key.data.socket.recv(4096)}
            times.append(time.perf_counter() - node.given_at[node.header])
    return times


def find_shares(adit: str, rigs: list[Rig]) -> list[Share]:
    attempts = [(rig, rig.first_nonce + i) for i in range(SHARES_PER_RIG) for rig in rigs]
    job = {"algo": "kawpow", "header": header_of(ROUNDS), "height": HEIGHT}
    lines = "".join(json.dumps({**job, "nonce": f"{nonce:016x}"}) + "\n" for _, nonce in attempts)
    output = subprocess.run([adit, "hash", "--cpu"], input=lines, capture_output=True, text=True, check=True).stdout
    return [
        Share(rig, nonce, digest["mix"], int(digest["hash"], 16) < BLOCK_TARGET)
        for (rig, nonce), digest in zip(attempts, map(json.loads, output.splitlines()), strict=True)
    ]


def time_blocks(node: Node, shares: list[Share]) -> list[float]:
    """For each block, from its rig to the node, while all other shares wait to be checked."""
    for share in shares:
        if not share.is_block:
            share.send()
    times = []
    for share in shares:
        if share.is_block:
            time.sleep(0.05)  # Until the node has refused the last one.
            start = time.perf_counter()
            share.send()
            times.append(node.solved_at.get(timeout=60) - start)
    return times


def wait_for(pattern: str, log: Path) -> re.Match[str]:
    for _ in range(600):
        if found := re.search(pattern, log.read_text()):
            return found
        time.sleep(0.1)
    sys.exit(f"the bridge did not say {pattern}:\n{log.read_text()}")


def report(name: str, seconds: list[float], limit_ms: float) -> bool:
    median, worst = 1000 * statistics.median(seconds), 1000 * max(seconds)
    print(f"{name}: median {median:.1f} ms, worst {worst:.1f} ms of {len(seconds)} (limit {limit_ms} ms)")
    return worst <= limit_ms


def measure(adit: str, count: int, node: Node, bridge: subprocess.Popen[bytes], log: Path) -> bool:
    port = int(wait_for(r"Listening on 127.0.0.1:(\d+)", log)[1])
    rigs = [Rig(port, number) for number in range(count)]
    job_times = time_jobs(node, rigs)
    shares = find_shares(adit, rigs)
    # One share and its answer show that the light cache is ready.
    first = shares.pop(next(i for i, share in enumerate(shares) if not share.is_block))
    first.send()
    first.rig.socket.recv(4096)
    block_times = time_blocks(node, shares)
    peak_mib = int(wait_for(r"VmHWM:\s*(\d+)", Path(f"/proc/{bridge.pid}/status"))[1]) / 1024
    bridge.terminate()
    checked = int(wait_for(r"Summary: (\d+) accepted, 0 stale, 0 invalid", log)[1])
    print(f"{count} rigs; {len(shares) - checked} shares still waited after the last block")
    print(f"Memory with the light cache: {peak_mib:.0f} MiB at most (limit 300 MiB)")
    results = [report("A job to every rig", job_times, 100), report("A block to the node", block_times, 50)]
    return all(results) and peak_mib < 300 and checked < len(shares)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--adit", default="build/adit")
    parser.add_argument("--rigs", type=int, default=1000)
    options = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, options.rigs + 100), most_files))
    node = Node()
    threading.Thread(target=node.serve_forever, daemon=True).start()
    words = f"pool -a kawpow --node http://127.0.0.1:{node.server_port} --listen 127.0.0.1:0 --threads 2 --poll-ms 200"
    fixed = "--difficulty 1 --share-interval 0 --seconds 600"
    with tempfile.NamedTemporaryFile() as log:
        bridge = subprocess.Popen([options.adit, *words.split(), *fixed.split()], stdout=log, stderr=log)
        try:
            return 0 if measure(options.adit, options.rigs, node, bridge, Path(log.name)) else 1
        finally:
            bridge.terminate()
            bridge.wait()


if __name__ == "__main__":
    sys.exit(main())
