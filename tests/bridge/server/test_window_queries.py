from base64 import b64encode

import pytest

from tests.bridge.server.harness import LEG_HIT
from woundledger.rules.gurps import Gurps
from woundledger_bridge.table_files import write_tables

PLAIN_HIT = LEG_HIT | {"critical": False, "aim": "right_leg", "dice": {"save": 2}}


def reading(content):
    return {"type": "read_tables", "name": "house.toml", "content": b64encode(content).decode()}


def test_a_preview_records_nothing_and_lists_what_the_change_then_does(gm):
    gm.do({"type": "begin", "name": "The ford"}, PLAIN_HIT)
    change, before = {"options": {"wounds_on": "Critical"}}, gm.do({"type": "history"})

    preview = gm.do({"type": "preview_rules", **change})

    assert gm.do({"type": "history"}) == before
    assert "The ford would have ended otherwise for 1 creature" in preview["last_fight"][0]
    day, landings = preview["odds"]
    now, changed = (float(cell.split()[0]) for cell in day["rows"][0][1:])
    assert changed < now
    assert landings["rows"][-1] == ["head", "5.0%"]
    gm.do({"type": "tables", **change})
    assert gm.do({"type": "history", "limit": 1})["rows"][0]["steps"] == preview["changes"]


def test_the_last_fight_is_played_by_all_the_new_rules_and_not_only_by_the_change(gm):
    gm.do(
        {"type": "begin"},
        PLAIN_HIT,
        {"type": "end"},
        {"type": "tables", "options": {"wounds_on": "critical"}},
    )
    preview = gm.do({"type": "preview_rules", "options": {"rest_eases": 1}})
    assert preview["changes"] == ["option rest_eases: 0 to 1"]
    assert "would have ended otherwise" in preview["last_fight"][0]


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_a_written_file_reads_back_as_no_change(gm, encoding, newline):
    gm.do({"type": "tables", "options": {"surge_eases": 2}})
    content = gm.do({"type": "write_tables"})["text"].replace("\n", newline).encode(encoding)
    file = gm.do(reading(content))
    assert file["options"] == {"surge_eases": 2}
    assert gm.do({"type": "preview_rules", **file})["changes"] == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (write_tables(Gurps()).encode(), "house.toml holds tables for GURPS, not D&D 4e"),
        (b"ruleset = ", "house.toml: Not valid TOML"),
        (b"#" * 250_001, "house.toml is too large"),
    ],
    ids=["another rule set", "not TOML", "too large"],
)
def test_a_faulty_file_is_refused_with_its_cause(gm, content, cause):
    assert cause in gm.ask(reading(content))["error"]["message"]


@pytest.mark.parametrize("query", ["preview_rules", "write_tables"])
def test_a_campaign_that_has_not_started_has_no_rules(bridge, query):
    assert bridge.join().refusal({"type": query}) == "not_started"
