import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.fights import SEEDED
from woundledger import Campaign, Reply
from woundledger.views.results import Problem
from woundledger_bridge.cli.run import LONGEST_LINE

START = b'{"type": "start", "ruleset": "dnd4e"}\n'
ENROLL = '{"type": "enroll", "combatant": "zoë", "stats": {"hp": 30, "speed": 6}}\n'.encode()
HIT = (
    '{"type": "hit", "target": "zoë", "damage": 7, "penalty": "speed", "aim": "left_leg", "critical": true}\n'
)
FIGHT = START + ENROLL + HIT.encode()
STATE = b'{"type": "state"}\n'


def test_prints_the_arithmetic_of_each_command(cli):
    Path("fight.jsonl").write_bytes(FIGHT)
    assert cli("run fight.jsonl").out.splitlines()[-2:] == [
        "   3  zoë is hit",
        "      called: left leg; critical, no save; speed -2, now 4; 7 damage: 30 to 23 hit points",
    ]


def test_json_is_one_ascii_reply_a_line(cli):
    called = cli("run - --json", stdin=FIGHT + STATE)
    assert [reply["ok"] for reply in called.replies] == [True] * 4
    assert called.replies[3]["result"]["combatants"]["zoë"]["hp"] == 23
    assert called.out.isascii()


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(b"\xef\xbb\xbf" + FIGHT, id="byte-order mark"),
        pytest.param(FIGHT.replace(b"\n", b"\r\n"), id="CRLF"),
        pytest.param(FIGHT.replace(b"\n", b"\r"), id="CR"),
        pytest.param(b"\n" + FIGHT.replace(b"\n", b" \n\t\n"), id="blank lines"),
        pytest.param(FIGHT.rstrip(), id="no last newline"),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_replies(cli, saved):
    assert cli("run - --json", stdin=saved) == cli("run - --json --db clean.db", stdin=FIGHT)


@pytest.mark.parametrize(("encoding", "line"), [("utf-16", 1), ("cp1252", 2)])
def test_another_encoding_is_named_as_the_cause(cli, encoding, line):
    refusal = cli("run -", stdin=FIGHT.decode().encode(encoding)).refusal
    assert refusal == f"line {line}: Not UTF-8 text. Save the file as UTF-8."


def test_a_broken_line_is_named_and_stops_the_run(cli):
    called = cli("run - --json", stdin=START + b'\n{"type": "hit",\n' + ENROLL)
    assert called.refusal.startswith("line 3: Not valid JSON")
    assert [(reply["id"], reply["ok"]) for reply in called.replies] == [("auto-1", True), (None, False)]
    assert cli("status --json").json["combatants"] == {}


def test_a_command_over_several_lines_is_named_as_the_cause(cli):
    spread = json.dumps(json.loads(START), indent=2).encode()
    assert cli("run -", stdin=spread).refusal.endswith("Each line holds one whole command.")


def test_running_a_mended_file_again_doubles_nothing(cli, state_of):
    lines = [json.dumps(json.loads(line) | {"id": f"c{n}"}) for n, line in enumerate(FIGHT.splitlines())]
    cli("run -", stdin="\n".join([*lines, "{"]).encode())
    assert cli("run -", stdin="\n".join(lines).encode()).status == 0
    assert state_of("zoë")["hp"] == 23


def test_keep_going_runs_the_rest_and_still_fails(cli, state_of):
    called = cli("run - --keep-going", stdin=START + b'{"type": "hit", "target": "x"}\n' + ENROLL)
    assert called.refusal == "line 2: No combatant 'x'."
    assert state_of("zoë")["hp"] == 30


def test_keep_going_stops_at_a_command_that_could_not_be_stored(cli, monkeypatch):
    full = Reply(None, False, error=Problem("disk_full", "The disk is full.", retry=True))
    monkeypatch.setattr(Campaign, "send", lambda *_: full)
    assert cli("run - --keep-going", stdin=FIGHT).refusal == "line 1: The disk is full."


def test_an_endless_line_is_one_refusal(cli):
    called = cli("run - --json --keep-going", stdin=b"x" * (3 * LONGEST_LINE) + b"\n" + START + b"[]\n")
    assert [reply["ok"] for reply in called.replies] == [False, True, False]
    assert called.err.startswith("Error: line 1: A line holds at most 1,048,576 characters.\nError: line 3:")


def test_a_missing_file_creates_no_ledger(cli, db):
    assert cli("run nowhere.jsonl").refusal == "nowhere.jsonl: No such file or directory."
    assert not db.exists()


def test_a_seed_decides_the_dice(cli):
    script = START + ENROLL + '{"type": "hit", "target": "zoë"}\n'.encode() * 8
    first, again, other = (
        cli(f"run - --seed {seed} --db {name}.db", stdin=script).out
        for name, seed in (("a", 1), ("b", 1), ("c", 2))
    )
    assert first == again != other


def test_queries_are_printed_for_people(cli):
    cli("run -", stdin=FIGHT + b'{"type": "begin", "name": "Ambush"}')
    assert "23/30" in cli("run -", stdin=STATE).out
    assert "3  zoë is hit" in cli("run -", stdin=b'{"type": "history"}').out
    assert "under way" in cli("run -", stdin=b'{"type": "encounters"}').out
    assert cli("run -", stdin=b'{"type": "rules"}').json["ruleset"] == "dnd4e"


def test_each_reply_comes_before_the_next_line_is_written(db):
    call = [sys.executable, "-m", "woundledger_bridge", "run", "-", "--json"]
    with subprocess.Popen(call, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        for number, line in enumerate((START, ENROLL), 1):
            process.stdin.write(line)
            assert json.loads(process.stdout.readline())["result"]["number"] == number
    assert process.returncode == 0


TYPES = "hit miss enroll surge adjust undo redo amend rewind batch begin round state history"
FIELDS = "id target attacker combatant name stats hp dice save damage action changes commands reason preview"
words = st.sampled_from([*TYPES.split(), *FIELDS.split(), "zoë"])
values = st.recursive(
    words
    | st.text(max_size=8)
    | st.integers(-2, 6)
    | st.integers()
    | st.booleans()
    | st.none()
    | st.floats(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=6,
)
commands = st.builds(
    lambda kind, rest: rest | {"type": kind},
    st.sampled_from(TYPES.split()),
    st.dictionaries(words, values, max_size=3),
)
lines = st.one_of(
    commands.map(lambda command: json.dumps(command).encode()),
    st.builds(lambda name: json.dumps({"type": "enroll", "combatant": name}).encode(), st.text(max_size=8)),
    st.builds(lambda cut, junk: HIT.encode()[:cut] + junk, st.integers(1, 100), st.binary(max_size=3)),
    st.binary(max_size=20).map(lambda junk: b"?" + junk),
).map(lambda line: line.replace(b"\n", b"").replace(b"\r", b""))


@settings(SEEDED, max_examples=80)
@given(st.lists(lines, min_size=1, max_size=12))
def test_any_file_gets_one_answer_a_line_and_no_escape_code(cli, tmp_path_factory, script):
    folder, saved = tmp_path_factory.mktemp("run"), FIGHT + b"\n".join(script)

    called = cli("run - --keep-going --seed 1 --json --db", folder / "a.db", stdin=saved)
    told = cli("run - --keep-going --seed 1 --db", folder / "b.db", stdin=saved)

    refused = [number for number, reply in enumerate(called.replies, 1) if not reply["ok"]]
    assert len(called.replies) == 3 + len(script)
    assert [line.split(":")[1] for line in called.err.splitlines()] == [f" line {n}" for n in refused]
    assert called.status == told.status == bool(refused)
    assert told.err == called.err
    assert not set(told.out + told.err) & set("\x00\x07\x08\r\x1b\x9b")
    assert cli("log --db", folder / "a.db").status == 0
