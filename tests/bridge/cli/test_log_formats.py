import csv
import io
import json

import pytest

from woundledger_bridge.cli import output, progress


@pytest.fixture
def run(dnd4e):
    def send(*commands):
        assert dnd4e("run -", stdin="\n".join(map(json.dumps, commands)).encode()).status == 0

    return send


@pytest.fixture
def fought(dnd4e, run):
    blow = {"type": "hit", "attacker": "corvac", "damage": 9, "dice": {"location": 1, "save": 1}}
    run(
        {"type": "begin", "name": "Ambush"},
        {**blow, "target": "aust", "penalty": "speed"},
        {**blow, "target": "mira", "penalty": "speed"},
        {"type": "undo", "reason": "cover"},
        {"type": "round"},
        {"type": "turn", "target": "mira"},
        {"type": "miss", "attacker": "mira", "target": "corvac"},
        {"type": "end"},
    )
    return dnd4e


def lines(called):
    return list(csv.DictReader(io.StringIO(called.out.removeprefix("\ufeff"), newline="")))


def test_the_recap_tells_the_fight_as_corrected(fought):
    assert fought("log --format markdown").out == (
        "# Ambush\n\n"
        "## Round 1\n\n"
        "- **Corvac hits Aust** (d20 1: right leg; save d20 1 against 10: failed; speed -1, now 5; "
        "9 damage: 32 to 23 hit points)\n\n"
        "## Round 2\n\n"
        "- Mira misses Corvac\n\n"
        "## The reckoning\n\n"
        "| Who | Hits | Misses | Dealt | Taken | Wounds | Surges |\n"
        "|---|--:|--:|--:|--:|--:|--:|\n"
        "| Aust | 0 | 0 | 0 | 9 | 1 | 0 |\n"
        "| Mira | 0 | 1 | 0 | 0 | 0 | 0 |\n"
        "| Corvac | 1 | 0 | 9 | 0 | 0 | 0 |\n"
    )


@pytest.mark.parametrize("only", ["--combatant Mira", "--text misses", "--last 2"])
def test_the_filters_of_log_hold_in_the_recap(fought, only):
    assert fought(f"log --format markdown {only}").out == "# Ambush\n\n## Round 2\n\n- Mira misses Corvac\n"


@pytest.mark.parametrize(
    ("name", "item"),
    [
        ("[x](y) <b>*|", r"- \[x\](y) \<b\>\*\| is missed"),
        ("1. Orc", r"- 1\. Orc is missed"),
        ("- Orc\n# Big", r"- \- Orc \# Big is missed"),
    ],
)
def test_a_name_is_not_markdown(dnd4e, run, name, item):
    run({"type": "enroll", "combatant": "odd", "name": name}, {"type": "miss", "target": "odd"})
    assert item in dnd4e("log --format markdown").out.splitlines()


def test_csv_has_a_line_for_each_entry_with_what_became_of_it(fought):
    found = lines(fought("log --format csv --encounter last"))
    assert [line["number"] for line in found] == [str(number) for number in range(5, 13)]
    columns = ("encounter", "round", "stands", "attacker", "target", "location", "damage", "dice")
    assert [found[2][column] for column in columns] == [
        *("Ambush", "1", "no", "Corvac", "Mira", "right_leg", "9", "location d20 1 | save d20 1")
    ]
    assert found[3]["reason"] == "cover"


@pytest.mark.parametrize(
    "name",
    ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "\r=1", "\uff1d1", "x;=1+1", 'x;"=1', "x\n=1", "\0=1"],
)
@pytest.mark.parametrize("audience", ["gm", "players"])
def test_no_name_can_become_a_formula(dnd4e, run, name, audience):
    run(
        {"type": "begin", "name": name, "alias": name},
        {"type": "enroll", "combatant": "odd", "name": name},
        {"type": "miss", "id": name, "by": name, "attacker": "odd", "target": "odd"},
        {"type": "undo", "action": name, "reason": name},
    )
    out = dnd4e(f"log --format csv --for {audience}").out
    assert "misses" in out
    for delimiter in ",;\t":
        cells = [
            cell for line in csv.reader(io.StringIO(out, newline=""), delimiter=delimiter) for cell in line
        ]
        assert [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@\uff1d"))] == []


@pytest.mark.parametrize("call", ["log --format csv", "log --format markdown", "replay --html fight.html"])
def test_a_long_export_shows_its_progress(fought, monkeypatch, call):
    monkeypatch.setattr(progress, "LONG", 3)
    monkeypatch.delattr("os.nice")
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    output._console_on.cache_clear()
    called = fought(call)
    assert "entries" in called.err
    assert "entries" not in called.out
