"""Whatever is sent gets one reply, keeps its connection, and records nothing unless it was sound."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.bridge.server.harness import AUST, LEG_HIT, START, TOKEN, hello
from tests.core.fights import SEEDED
from woundledger.engine.parse import command_types
from woundledger.rules.catalog import rule_sets

WORDS = [
    "aust",
    "leg",
    "speed",
    "right_leg",
    "cut",
    "foe",
    "dnd4e",
    "location",
    "target",
    "ht",
    "hp",
    "x" * 257,
]
SCALARS = st.one_of(
    st.sampled_from(WORDS),
    st.integers(-3, 25),
    st.sampled_from([None, True, False, 0.5, 10**6 + 1, 2**53 + 1, -(2**64), 10**30, "", "\0", "\ud800"]),
    st.text(max_size=8),
)
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=3),
    max_leaves=6,
)


@st.composite
def near_misses(draw, ruleset):
    """A command with the right field names, and anything at all in them."""
    kind, shape = draw(st.sampled_from(list(command_types(rule_sets()[ruleset]).items())))
    likely = {"target": "aust", "action": "aust", "damage": 3, "damage_type": "cut", "combatant": "aust"}
    fields = {name: value for name, value in likely.items() if name in shape.__struct_fields__}
    fields |= draw(st.dictionaries(st.sampled_from(shape.__struct_fields__), VALUES, max_size=3))
    return {"type": kind, **fields}


@st.composite
def mangled(draw, sound):
    frame = json.dumps(sound).encode()
    cut = draw(st.integers(0, len(frame)))
    return frame[:cut] + draw(st.binary(max_size=4)) + frame[cut + draw(st.integers(0, 40)) :]


def check(script, frame):
    script.pushed.clear()
    reply = script.ask(frame)
    if not reply["ok"]:
        assert reply["error"]["code"] != "internal_error"
        assert len(reply["error"]["message"].splitlines()) == 1
        assert script.pushed == []
    assert script.ask({"type": "encounters", "id": "still there"})["id"] == "still there"


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        ("", "invalid_json"),
        ('{"type": "hit", ', "invalid_json"),
        (b'{"type": "\xff"}', "invalid_json"),
        ('{"type": "\\ud800"}', "invalid_json"),
        ('{"type": "adjust", "hp": NaN}', "invalid_json"),
        ("9" * 5000, "invalid_json"),
        ("[]", "invalid_command"),
        ("null", "invalid_command"),
        ("[" * 500_000, "invalid_command"),
        ('{"a":' * 20 + "1" + "}" * 20, "invalid_command"),
    ],
    ids=lambda value: ascii(value[:20]),
)
@pytest.mark.parametrize("greeted", [False, True])
def test_a_frame_that_is_no_command_is_refused_without_an_id(bridge, gm, greeted, frame, code):
    script = gm if greeted else bridge.connect()
    reply = script.ask(frame)
    assert (reply["id"], reply["error"]["code"]) == (None, code)
    assert script.do({"type": "state"} if greeted else hello())


@pytest.mark.parametrize(
    "command",
    [
        {"type": "batch", "commands": [{"type": "miss", "target": "aust"}] * 1001},
        {"type": "enroll", "combatant": "x" * 257},
        {"type": "hit", "target": "aust", "damage": 1_000_001},
        {"type": "history", "limit": 501},
    ],
    ids=lambda command: command["type"],
)
def test_a_command_past_a_limit_is_refused(gm, command):
    assert (gm.refusal(command), gm.pushed) == ("invalid_command", [])


def test_a_binary_frame_is_read_like_text(gm):
    gm.socket.send(json.dumps(LEG_HIT).encode())
    assert gm.reply()["ok"]


@settings(SEEDED, max_examples=200)
@given(frame=st.binary(max_size=40) | VALUES.map(json.dumps) | mangled(LEG_HIT))
def test_noise(gm, frame):
    check(gm, frame)


@pytest.mark.parametrize("ruleset", rule_sets())
def test_commands_that_are_nearly_right(bridge, ruleset):
    script = bridge.join()
    script.do(
        START | {"ruleset": ruleset}, AUST | {"stats": {"ht": 10} if ruleset == "gurps" else {"hp": 30}}
    )
    commands = near_misses(ruleset)
    batches = st.builds(dict, type=st.just("batch"), commands=st.lists(commands, max_size=3))

    @settings(SEEDED, max_examples=400)
    @given(commands | batches)
    def survives(command):
        check(script, command)

    survives()


@settings(SEEDED, max_examples=100)
@given(changes=st.dictionaries(st.sampled_from([*hello(), "seen", "writes"]), VALUES, min_size=1, max_size=2))
def test_hellos_that_are_nearly_right_get_data_only_with_the_token(bridge, changes):
    script = bridge.connect()
    reply = script.ask(hello(**changes))
    script.close()
    assert not reply["ok"] or "token" not in changes
    assert reply["ok"] or reply["error"]["code"] != "internal_error"
    assert TOKEN not in json.dumps(reply)
