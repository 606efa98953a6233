"""`woundledger serve` and `woundledger token`, as real processes."""

import re
import signal
import socket
import ssl
import subprocess
import sys

import pytest
import trustme

from tests.bridge.server.harness import AUST, LEG_HIT, PATIENCE, START, TOKEN, Script, eventually, hello
from woundledger_bridge.cli import main
from woundledger_bridge.cli.serve import cautions
from woundledger_bridge.server.address import Address
from woundledger_bridge.server.pairing import Pairing


def only_line(bridge):
    assert bridge.process.wait(PATIENCE) == 1
    (line,) = bridge.output.splitlines()
    return line


@pytest.fixture
def stored(monkeypatch):
    monkeypatch.delenv("WOUNDLEDGER_TOKEN")
    return Pairing.of_user()


@pytest.mark.usefixtures("stored")
def test_the_pairing_string_is_all_that_a_client_needs_and_outlasts_a_restart(serve):
    first = serve()
    eventually(lambda: "#" in first.output)
    url, token = re.search(r"(ws://127\.0\.0\.1:\d+/)#(\w+)", first.output).groups()
    assert url == first.url
    first.join(token=token).do(START)
    first.stop()
    assert serve().join(token=token).welcome["ruleset"] == "dnd4e"


def test_no_token_is_ever_logged(serve):
    bridge = serve("--hide-token")
    bridge.connect(origin="http://localhost:30000").do(hello())
    assert bridge.connect(origin="https://other.example").refusal(hello()) == "origin_refused"
    assert bridge.connect().refusal(hello(token=TOKEN[:-1])) == "wrong_token"
    assert bridge.connect().refusal(hello(protocol=TOKEN)) == "unsupported_protocol"
    bridge.stop()
    assert "Wrong token" in bridge.output
    assert TOKEN[:-1] not in bridge.output


def test_a_visitor_that_speaks_no_http_leaves_no_traceback(serve):
    bridge = serve()
    with socket.create_connection(("127.0.0.1", bridge.port), PATIENCE) as visitor:
        visitor.sendall(b"\x16\x03\x01 not http\r\n\r\n")
        visitor.recv(1)
    bridge.stop()
    assert "Traceback" not in bridge.output


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these to another process.")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_it_cleanly(serve, db, stop):
    bridge = serve()
    gm = bridge.join()
    gm.do(START)
    bridge.process.send_signal(stop)
    assert (gm.close_code(), bridge.process.wait(PATIENCE)) == (1001, 0)
    assert bridge.output.endswith("Stopped.\n")
    assert not db.with_name("ledger.db.bridge").exists()


def test_the_command_line_goes_through_it(serve, db):
    gm = serve().join()
    gm.do(START, AUST, LEG_HIT)
    call = [sys.executable, "-m", "woundledger_bridge", "undo", "--db", db]
    subprocess.run(call, check=True, stdout=subprocess.DEVNULL)
    assert gm.receive()["combatants"]["aust"]["wounds"] == []


def test_a_port_in_use_is_one_line(serve):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} is in use" in only_line(serve("--port", port))


def test_a_second_bridge_on_one_file_is_one_line_and_leaves_the_first_alone(serve, db):
    first = serve()
    assert str(db) in only_line(serve())
    assert db.with_name("ledger.db.bridge").exists()
    assert first.join().ask(START)["ok"]


def test_a_file_that_is_no_ledger_is_one_line(serve, db):
    db.write_text("Session notes: the ogre got away.\n" * 20)
    assert str(db) in only_line(serve())


def test_an_impossible_host_is_one_line(serve):
    assert "--host" in only_line(serve("--host", "a..b"))


def test_it_serves_tls_with_a_certificate_and_a_key(serve, running, tmp_path):
    authority, trusting = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trusting)
    issued = authority.issue_cert("127.0.0.1")
    issued.cert_chain_pems[0].write_to_path(tmp_path / "cert.pem")
    issued.private_key_pem.write_to_path(tmp_path / "key.pem")
    bridge = serve("--tls-cert", tmp_path / "cert.pem", "--tls-key", tmp_path / "key.pem")
    url = f"wss://127.0.0.1:{bridge.port}/"
    script = Script(url, ssl=trusting)
    assert script.ask(hello())["ok"]
    script.close()
    assert f"{url}#{TOKEN}" in bridge.output


@pytest.mark.parametrize(("content", "cause"), [(None, "Cannot read"), ("not PEM", "no certificate")])
def test_a_bad_certificate_is_one_line(tmp_path, db, capsys, content, cause):
    if content:
        (tmp_path / "cert.pem").write_text(content)
    assert main(["serve", "--db", str(db), "--tls-cert", str(tmp_path / "cert.pem")]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


@pytest.mark.parametrize(
    ("host", "has_tls", "is_warned"),
    [
        ("127.0.0.1", False, False),
        ("localhost", False, False),
        ("::1", False, False),
        ("0.0.0.0", False, True),
        ("", False, True),
        ("keep.example", False, True),
        ("0.0.0.0", True, False),
    ],
)
def test_serving_beyond_loopback_without_tls_is_warned_of(host, has_tls, is_warned):
    address = Address(host, tls=ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER) if has_tls else None)
    assert any("without TLS" in caution for caution in cautions(address, TOKEN)) == is_warned


def test_a_short_token_is_warned_of(serve, monkeypatch):
    monkeypatch.setenv("WOUNDLEDGER_TOKEN", "1234")
    bridge = serve()
    bridge.stop()
    assert "Warning: The token is short" in bridge.output


def test_token_prints_the_pairing_string(stored, capsys):
    assert main(["token", "--port", "9000"]) == 0
    assert f"ws://127.0.0.1:9000/#{stored.token()}" in capsys.readouterr().out


def test_token_new_prints_the_one_that_works_from_now_on(stored, capsys):
    old = stored.token()
    assert main(["token", "--new"]) == 0
    assert stored.token() != old
    assert stored.token() in capsys.readouterr().out


def test_token_new_is_refused_while_the_environment_overrides_it(capsys):
    assert main(["token", "--new"]) == 1
    assert "WOUNDLEDGER_TOKEN" in capsys.readouterr().err


def test_origins_are_allowed_and_forgotten_while_the_bridge_runs(bridge):
    def is_let_in(origin):
        return bridge.connect(origin=origin).ask(hello())["ok"]

    assert is_let_in("http://localhost:30000")
    assert main(["token", "--allow-origin", "https://keep.example/game"]) == 0
    assert is_let_in("https://keep.example")
    assert main(["token", "--forget-origins"]) == 0
    assert is_let_in("https://moved.example")
    assert not is_let_in("http://localhost:30000")


def test_a_mistyped_origin_changes_nothing(stored):
    stored.allow("http://localhost:30000")
    token = stored.token()
    assert main(["token", "--new", "--forget-origins", "--allow-origin", "keep.example"]) == 1
    assert (stored.token(), stored.origins()) == (token, ["http://localhost:30000"])
