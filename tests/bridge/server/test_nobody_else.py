"""The app lets in nobody but its own user. Each test starts the server that it tries."""

import socket
import stat
import sys
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus

from tests.bridge.server.harness import START, TOKEN, Script, eventually, hello
from tests.bridge.server.page import FOUNDRY
from woundledger_bridge.app.site import PAGE


def code_of(tab):
    return tab.answer.get("error", {}).get("code")


def test_another_site_cannot_open_the_pages_socket_even_to_try_a_key(app):
    for origin in [FOUNDRY, "null", "http://127.0.0.1:1", f"http://127.0.0.1.other.example:{app.port}"]:
        with pytest.raises(InvalidStatus, match="403"):
            Script(f"{app.url}control", origin=origin)


def test_a_rebound_host_name_gets_nothing(app):
    host = f"rebound.example:{app.port}"
    for path in ["/", "/main.mjs", "/module.json", "/health"]:
        assert (app.get(path).status, app.get(path, Host=host).status) == (200, 403)
    for path in ["/", "/control"]:
        with (
            socket.create_connection(("127.0.0.1", app.port)) as to_app,
            pytest.raises(InvalidStatus, match="403"),
        ):
            Script(f"ws://{host}{path}", sock=to_app, origin=f"http://{host}")


def test_another_user_gets_an_empty_page_and_cannot_act_without_the_key_of_this_run(app):
    campaigns_key = app.pair()
    assert app.get("/").body == (PAGE / "index.html").read_bytes()
    for path in ["/../site.py", "/%2e%2e/site.py", "//etc/passwd", "/ledger.db"]:
        assert app.get(path).status == 404
    for origin, first in [(None, ""), (None, TOKEN), (f"http://127.0.0.1:{app.port}", campaigns_key)]:
        visitor = Script(f"{app.url}control", origin=origin)
        visitor.send(first)
        assert visitor.close_code() == 1008
    visitor = Script(f"{app.url}control")
    visitor.send({"task": "quit"})
    assert visitor.close_code() == 1008
    assert app.page.do("settings")


@pytest.mark.skipif(sys.platform == "win32", reason="There the user's own folder keeps others out.")
def test_another_user_cannot_read_a_key_from_a_file(app, home):
    app.pair()
    for file in [Path(f"{app.db}.bridge"), *home.rglob("keys.json")]:
        assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_one_site_gets_one_request_at_a_time_and_few_in_all_while_the_gm_can_still_pair(app):
    for _ in range(4):
        first = app.ask_to_pair("https://pest.example")
        assert (code_of(first), code_of(app.ask_to_pair("https://pest.example"))) == (None, "busy")
        first.close()
        eventually(lambda: not app.page.look()["requests"])
    assert code_of(app.ask_to_pair("https://pest.example")) == "pairing_paused"
    assert app.greet(app.pair()).answer["ok"]


def test_many_sites_together_get_three_places_and_ten_requests_until_the_gm_takes_more(app):
    tabs = [app.ask_to_pair(f"https://{number}.example") for number in range(4)]
    assert list(map(code_of, tabs)) == [None, None, None, "busy"]
    for number in range(4, 11):
        tabs.pop(0 if number < 7 else -1).close()
        eventually(lambda: len(app.page.look()["requests"]) < 3)
        tabs.append(app.ask_to_pair(f"https://{number}.example"))
        assert code_of(tabs[-1]) is None
    tabs[-1].close()
    assert code_of(app.ask_to_pair()) == "pairing_paused"
    assert app.page.look()["turned_away"]

    eventually(lambda: len(app.page.look()["requests"]) < 3)
    app.page.do("take_requests")
    assert app.pair()


def test_a_refused_site_gets_no_key_and_cannot_ask_again(app):
    tab = app.ask_to_pair()
    app.page.do("refuse", request=app.page.look()["requests"][0]["id"])
    assert tab.receive() == {"type": "paired", "key": None}
    assert code_of(app.ask_to_pair()) == "pairing_paused"
    assert app.page.do("settings")["data"]["keys"] == []


@pytest.mark.parametrize("app", [{"slowed_seconds": 1.5}], indirect=True)
def test_after_wrong_keys_a_guess_waits_whether_right_or_wrong_and_a_paired_world_does_not(app):
    key = app.pair()
    for _ in range(4):
        assert code_of(app.greet("wrong")) == "wrong_token"
    at_page = Script(f"{app.url}control")
    at_page.send("wrong")
    assert at_page.close_code() == 1008

    wrong, right, at_page = app.connect(), app.connect(), Script(f"{app.url}control")
    wrong.send(hello(token="wrong"))
    right.send(hello())
    at_page.send("wrong")
    app.greet(key).do(START)
    for guesser in (wrong, right, at_page):
        with pytest.raises(TimeoutError):
            guesser.socket.recv(0)
    assert (wrong.reply()["ok"], right.reply()["ok"], at_page.close_code()) == (False, True, 1008)
