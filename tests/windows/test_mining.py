"""The commands, the network and the back ends."""

import json
import os
import select
import socket
import ssl
import subprocess
import sys
import threading
import urllib.request
from contextlib import suppress
from pathlib import Path

import pytest
from wine import PATIENCE_SECONDS, SOURCES, TEST_PROGRAMS, Machine, Word, eventually, on_cpu, windows_path


def test_vectors(machine: Machine) -> None:
    adit: list[Word] = ["timeout", "600", "wine", machine.exe]
    subprocess.run([sys.executable, SOURCES / "tests/cross/vectors.py", *adit], check=True)


def test_every_searcher_of_the_cpu_agrees_with_its_reference(machine: Machine) -> None:
    machine.adit("selftest", "--cpu")


def test_demo_on_the_cpu_with_generated_code(machine: Machine) -> None:
    assert "It works" in machine.adit("demo", "--cpu", "-a", "cn/r", "--shares", "2", "--difficulty", "5")


def test_demo_through_opencl_with_a_cache_in_the_users_folder(machine: Machine) -> None:
    log = machine.adit("demo", "--opencl", "-a", "cn-pico", "--shares", "1", "--difficulty", "2")
    assert "(opencl, " in log
    assert "It works" in log
    assert list(Path(os.environ["WINEPREFIX"]).glob("drive_c/users/*/AppData/Local/adit/*.cached"))


def test_a_report_names_the_system(machine: Machine) -> None:
    report = machine.adit("selftest", "--cpu", "-t", "1", "-a", "cn-pico", "--report")
    assert ", Wine " in report
    assert " H/s" in report or " kH/s" in report


def test_the_api_and_the_dashboard(machine: Machine) -> None:
    miner = machine.start(machine.exe, *on_cpu(machine.start_pool()), "--http-port", str(free_port()))
    address = miner.expect(r"http://127\.0\.0\.1:\d+")
    miner.expect("Share 1 accepted")

    def get(path: str) -> bytes:
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(address + path, timeout=PATIENCE_SECONDS) as answer:
            return bytes(answer.read())

    assert eventually(lambda: json.loads(get("/2/summary"))["results"]["shares_good"] > 0)
    assert get("/dashboard.js") == (SOURCES / "web/dashboard.js").read_bytes()
    assert b"# TYPE adit_" in get("/metrics")


def test_a_port_in_use_is_refused(machine: Machine) -> None:
    assert "cannot listen on" in machine.adit("pool", "--listen", machine.start_pool(), "--seconds", "1", status=1)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def relay(listener: socket.socket, context: ssl.SSLContext, pool: str) -> None:
    """Puts TLS before the pool, for one miner at a time."""
    host, port = pool.split(":")
    while listener.fileno() >= 0:
        with (
            suppress(OSError),
            context.wrap_socket(listener.accept()[0], server_side=True) as miner,
            socket.create_connection((host, int(port))) as plain,
        ):
            while (source := select.select([miner, plain], [], [])[0][0]) and (data := source.recv(65536)):
                (plain if source is miner else miner).sendall(data)


def make_certificates() -> ssl.SSLContext:
    """A root, an authority under it, and the server's."""
    for name, signer in (("root", None), ("middle", "root"), ("localhost", "middle")):
        words = f"openssl req -x509 -newkey rsa:2048 -noenc -subj /CN={name} -keyout {name}.key -out {name}.pem"
        words += f" -CA {signer}.pem -CAkey {signer}.key" if signer else ""
        subprocess.run(words.split(), check=True, stderr=subprocess.DEVNULL)
    Path("root.der").write_bytes(ssl.PEM_cert_to_DER_cert(Path("root.pem").read_text()))
    Path("chain.pem").write_text(Path("localhost.pem").read_text() + Path("middle.pem").read_text())
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("chain.pem", "localhost.key")
    return context


def test_tls_follows_the_systems_store(machine: Machine) -> None:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        arguments = (listener, make_certificates(), machine.start_pool())
        threading.Thread(target=relay, args=arguments, daemon=True).start()

        def mine(host: str, *words: str, status: int) -> str:
            line = [*on_cpu(f"{host}:{listener.getsockname()[1]}"), "--tls", "--retries", "1", "--give-up"]
            return machine.adit(*line, "--shares", "1", *words, status=status)

        assert "certificate is not trusted (unable to get local issuer" in mine("localhost", status=1)
        Path("корень 根.pem").write_text(Path("root.pem").read_text())
        assert "TLSv1.3" in mine("localhost", "--tls-ca", "корень 根.pem", status=0)

        machine.run(TEST_PROGRAMS / "stand_in.exe", "trust", "root.der")
        assert "Share 1 accepted" in mine("localhost", status=0)
        assert "mismatch" in mine("127.0.0.1", status=1)
        machine.variables["SSL_CERT_FILE"] = windows_path(Path("middle.key").absolute())
        assert "certificate is not trusted" in mine("localhost", status=1)


@pytest.mark.parametrize("name", ["arguments", "batch-file", "clocks", "machine"])
def test_os(machine: Machine, name: str) -> None:
    machine.run(TEST_PROGRAMS / "os_checks.exe", name)
