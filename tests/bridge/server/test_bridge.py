"""Connections, over real sockets."""

import json
import socket
from contextlib import closing, suppress
from http.client import HTTPConnection

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode

from tests.bridge.server.harness import AUST, LEG_HIT, PATIENCE, START, Script, eventually, hello
from woundledger import Ledger


def test_a_hit_reaches_every_client_of_its_campaign_and_no_other(bridge, gm):
    assistant, neighbour = bridge.join(), bridge.join(campaign="next door")
    gm.do(LEG_HIT)
    assert assistant.receive() == gm.pushed[0]
    neighbour.do({"type": "state"})
    assert neighbour.pushed == []


def test_a_command_is_on_disk_when_its_reply_comes(db, gm):
    gm.do(LEG_HIT)
    with Ledger(db, read_only=True) as ledger:
        assert ledger.campaign("keep").checksum() == gm.pushed[0]["checksum"]


def test_a_client_that_was_away_catches_up(bridge, gm):
    away = bridge.join()
    away.close()
    gm.do(LEG_HIT)
    back = bridge.join(seen={name: away.welcome[name] for name in ("version", "checksum")})
    assert back.welcome["continues"]
    assert back.welcome["state"]["combatants"]["aust"]["effective"]["speed"] == 4
    missed = back.do({"type": "history", "changed_since": away.welcome["version"]})
    assert [row["id"] for row in missed["rows"]] == ["leg"]


def test_commands_sent_without_waiting_are_answered_in_order(bridge):
    script = bridge.connect()
    ids = [f"miss-{number}" for number in range(200)]
    for frame in (hello(), START, AUST, *({"type": "miss", "id": each, "target": "aust"} for each in ids)):
        script.send(frame)
    replies = [script.reply() for _ in range(203)]
    assert [(reply["id"], reply["ok"]) for reply in replies[3:]] == [(each, True) for each in ids]
    assert [update["version"] for update in script.pushed] == list(range(1, 203))


def test_what_a_script_sent_is_carried_out_even_if_it_hangs_up_without_waiting(bridge, gm):
    script = bridge.connect()
    for frame in (hello(), *[{"type": "miss", "target": "aust"}] * 50):
        script.send(frame)
    script.close()
    assert [gm.receive()["version"] for _ in range(50)] == list(range(4, 54))


def test_the_role_of_writer_is_handed_over_when_its_tab_crashes(bridge):
    first, second = bridge.join(writes=True), bridge.join(writes=True)
    first.socket.socket.shutdown(socket.SHUT_RDWR)
    assert second.receive() == {"type": "writer", "writer": True}


@pytest.mark.parametrize("token", ["wrong", "", "thé-token", None, 7, ["the-token-of-the-tests"]])
def test_a_wrong_token_gets_no_data_and_a_closed_connection(bridge, gm, token):
    script = bridge.connect()
    reply = script.ask(hello(token=token))
    assert (reply["ok"], reply["error"]["code"], "result" in reply) == (False, "wrong_token", False)
    assert script.close_code() == 1008


def test_a_connection_gets_one_guess_at_the_token(bridge, gm):
    script = bridge.connect()
    with script.socket.send_context():  # In one packet, so that both are there before the bridge hangs up.
        for frame in (hello(token="wrong"), hello(), LEG_HIT):
            script.socket.protocol.send_text(json.dumps(frame).encode())
    assert script.reply()["error"]["code"] == "wrong_token"
    assert script.close_code() == 1008
    assert bridge.join().welcome["version"] == 3


def test_nothing_is_done_or_pushed_before_hello(bridge, gm):
    script = bridge.connect()
    assert script.refusal({"type": "state"}) == script.refusal(LEG_HIT) == "hello_required"
    gm.do(LEG_HIT)
    assert script.do(hello())["version"] == 4
    assert script.pushed == []


def test_another_protocol_is_refused_whatever_fields_it_has(bridge):
    script = bridge.connect()
    assert script.refusal(hello(protocol=2, novelty=True)) == "unsupported_protocol"
    assert script.close_code() == 1008


def test_a_faulty_hello_can_be_put_right(bridge):
    script = bridge.connect()
    assert "campaign" in script.ask(hello(campaign="x" * 257))["error"]["message"]
    assert script.ask(hello())["ok"]


def test_a_silent_connection_is_closed_at_the_deadline(start_bridge):
    bridge = start_bridge(hello_seconds=2)
    assert bridge.connect().close_code() == 1008


def test_chatter_does_not_put_off_the_deadline(start_bridge):
    script = start_bridge(hello_seconds=2).connect()
    with pytest.raises(ConnectionClosed, match="No hello"):
        eventually(lambda: script.ask("chatter")["ok"])


def test_the_first_page_pairs_and_another_is_told_how_to(bridge, caplog):
    assert bridge.connect(origin="http://localhost:30000").ask(hello())["ok"]
    other = bridge.connect(origin="https://other.example")
    error = other.ask(hello())["error"]
    assert error["code"] == "origin_refused"
    assert "woundledger token --allow-origin https://other.example" in error["message"]
    assert other.close_code() == 1008
    assert "https://other.example" in caplog.text


def test_a_page_without_the_token_does_not_pair(bridge):
    assert bridge.connect(origin="https://other.example").refusal(hello(token="guess")) == "wrong_token"
    assert bridge.connect(origin="http://localhost:30000").ask(hello())["ok"]


def test_a_client_without_an_origin_needs_only_the_token(bridge):
    bridge.connect(origin="http://localhost:30000").do(hello())
    assert bridge.connect().ask(hello())["ok"]


def test_one_client_too_many_may_retry_once_there_is_room(start_bridge):
    bridge = start_bridge(clients=2)
    first, _, extra = bridge.join(), bridge.join(), bridge.connect()
    error = extra.ask(hello())["error"]
    assert (error["code"], error["retry"], extra.close_code()) == ("too_many_connections", True, 1013)
    first.close()
    eventually(lambda: bridge.connect().ask(hello())["ok"])


def test_strangers_make_room_for_a_gm_and_never_displace_one(start_bridge):
    bridge = start_bridge(strangers=2)
    seated, oldest, _ = bridge.join(), bridge.connect(), bridge.connect()
    assert bridge.join().welcome["version"] == 0
    assert oldest.close_code() is None
    assert seated.ask(START)["ok"]


def test_a_frame_at_the_limit_is_answered_and_one_beyond_it_closes_only_its_connection(bridge, gm):
    script = bridge.join()
    assert script.ask('{"type": "state"}'.ljust(2**20))["ok"]
    with suppress(ConnectionClosed):
        script.send(" " * (2**20 + 1))
    assert script.close_code() == 1009
    assert gm.ask(LEG_HIT)["ok"]


def deaf_client(bridge, **fields):
    """Reads nothing after its welcome, and has little room in the operating system's buffers."""
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", bridge.port))
    script = bridge.connect(sock=narrow, max_queue=1, ping_interval=None)
    script.do(hello(**fields))
    return script


def crowd(size):
    enrolments = [
        {"type": "enroll", "combatant": f"extra-{number}".ljust(256, "."), "stats": {"max_hp": 10}}
        for number in range(size)
    ]
    return {"type": "batch", "commands": enrolments}


def takes_over_amid_play(heir):
    heir.do(START)
    for _ in range(100):
        heir.do(crowd(100))
        if {"type": "writer", "writer": True} in heir.pushed:
            return True
        heir.pushed.clear()
    return heir.receive() == {"type": "writer", "writer": True}


def test_a_client_that_stops_reading_updates_is_dropped_and_the_others_play_on(start_bridge):
    bridge = start_bridge(stall_seconds=3600)
    deaf_client(bridge, writes=True)
    assert takes_over_amid_play(bridge.join(writes=True))


def test_a_client_that_asks_and_never_reads_is_dropped(start_bridge):
    bridge = start_bridge(stall_seconds=2)
    deaf = deaf_client(bridge, writes=True)
    heir = bridge.join(writes=True)
    heir.do(START, crowd(200))
    with suppress(ConnectionClosed):
        for _ in range(200):
            deaf.send({"type": "state"})
    assert heir.receive() == {"type": "writer", "writer": True}


def test_a_client_that_stays_behind_is_dropped_even_below_the_limit(start_bridge):
    bridge = start_bridge(stall_seconds=2, backlog_bytes=2**40)
    deaf_client(bridge, writes=True)
    assert takes_over_amid_play(bridge.join(writes=True))


def test_a_client_that_pings_and_never_reads_is_dropped(start_bridge):
    deaf = deaf_client(start_bridge(stall_seconds=3600))
    for _ in range(3):  # Fills its queue, so that it reads no further.
        deaf.send({"type": "state"})
    ping = Frame(Opcode.PING, bytes(125)).serialize(mask=True)
    with pytest.raises(ConnectionError):
        deaf.socket.socket.sendall(ping * 300_000)


def test_a_client_that_reads_its_replies_late_is_waited_for(bridge, gm):
    gm.do(crowd(200))
    late = deaf_client(bridge)
    for _ in range(100):
        late.send({"type": "state"})
    assert all(len(late.reply()["result"]["combatants"]) == 202 for _ in range(100))


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [
        ("GET", "/health", 200),
        ("HEAD", "/health", 200),
        ("GET", "/health?from=monitor", 200),
        ("DELETE", "/health", 404),
        ("GET", "/", 426),
        ("GET", "/../ledger.db", 404),
    ],
)
def test_plain_http_has_health_and_nothing_else(bridge, method, path, status):
    with closing(HTTPConnection("127.0.0.1", bridge.port, timeout=PATIENCE)) as connection:
        connection.request(method, path)
        assert connection.getresponse().status == status


def test_the_websocket_is_at_the_root_only(bridge):
    with pytest.raises(InvalidStatus, match="404"):
        Script(f"{bridge.url}elsewhere")


def test_stopping_tells_clients_and_waits_for_no_stranger(bridge, gm):
    with socket.create_connection(("127.0.0.1", bridge.port)):
        bridge.stop()
    assert gm.close_code() == 1001
