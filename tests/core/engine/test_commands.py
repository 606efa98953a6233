"""What is accepted, what is refused, and that a command counts once."""

from types import MappingProxyType

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.core.fights import SEEDED, fights
from tests.core.game import plain


def test_nothing_comes_before_start_and_start_comes_once(blank):
    assert blank.refusal("hit", target="aust")["code"] == "not_started"
    assert blank.refusal("enroll", combatant="aust")["code"] == "not_started"
    assert blank.refusal("start", ruleset="dnd5e")["message"] == "No rule set 'dnd5e'. Did you mean 'dnd4e'?"
    blank.do("start", ruleset="dnd4e")
    assert blank.refusal("start", ruleset="dnd4e")["code"] == "already_started"


@pytest.mark.parametrize(
    ("kind", "fields", "code", "cause"),
    [
        ("hit", {"target": "auts"}, "unknown_combatant", "Did you mean 'aust'?"),
        ("hit", {"target": "aust", "attacker": "Ogre"}, "unknown_combatant", "Did you mean 'ogre'?"),
        ("hit", {"target": "aust", "dice": {"location": 21}}, "impossible_die", "d20: it cannot show 21"),
        ("hit", {"target": "aust", "critical": True, "dice": {"save": 0}}, "impossible_die", "save"),
        ("hit", {"target": "aust", "dice": {"locaton": 2}}, "unknown_die", "Did you mean 'location'?"),
        ("hit", {"target": "aust", "aim": "tail"}, "unknown_location", "'tail'"),
        ("hit", {"target": "aust", "penalty": "sped"}, "unknown_penalty", "Did you mean 'speed'?"),
        ("hit", {"target": "aust", "damage": -1}, "invalid_command", "damage"),
        ("hit", {"target": "aust", "damage": 10**7}, "invalid_command", "damage"),
        ("hit", {"target": "aust", "dmg": 1}, "invalid_command", "it has no field 'dmg'"),
        ("hit", {"target": "aust", "id": "x" * 257}, "invalid_command", "256"),
        ("hit", {"target": "aust", "observed": {"hp": 10**7}}, "invalid_command", "observed"),
        ("hit", {}, "invalid_command", "target"),
        ("hti", {}, "unknown_command", "Did you mean 'hit'?"),
        ("wait", {"seconds": 1}, "unknown_command", "'wait'"),
        ("adjust", {"target": "aust"}, "invalid_command", "exactly one of"),
        ("adjust", {"target": "aust", "hp": 1, "set": 1}, "invalid_command", "exactly one of"),
        ("adjust", {"target": "aust", "hp": 1, "cause": "h9"}, "unknown_action", "'h9'"),
        ("adjust", {"target": "aust", "hp": 1, "cause": "start"}, "invalid_command", "a hit or a surge"),
        ("enroll", {"combatant": "kit", "stats": {"sped": 6}}, "unknown_stat", "Did you mean 'speed'?"),
        ("enroll", {"combatant": "kit", "stats": {"speed": "6"}}, "invalid_command", "speed"),
        ("enroll", {"combatant": "aust", "stats": {"hp": 3}}, "invalid_command", "adjust"),
        ("treat", {"target": "aust"}, "nothing_to_do", "no penalty"),
        ("tables", {"options": {"defense_cap": "score"}}, "invalid_command", "defense_cap"),
        ("state", {"at": 99}, "unknown_action", "99"),
    ],
)
def test_a_refusal_names_its_cause_in_one_line(game, kind, fields, code, cause):
    error = game.refusal(kind, **fields)
    assert (error["code"], cause in error["message"], "\n" in error["message"]) == (code, True, False), error


@pytest.mark.parametrize("line", ["{", "[]", "3", '{"type": 3}', b"\xff", "[" * 60_000, '"\ud800"', ""])
def test_what_is_no_command_is_refused_without_an_id(game, line):
    reply = plain(game.campaign.send(line))
    assert (reply["id"], reply["ok"]) == (None, False)


def test_field_names_and_game_words_may_be_in_any_letter_case(game):
    game.campaign.send(
        {"Type": "HIT", "Target": "aust", "Aim": "Right Leg", "Penalty": "Speed", "Dice": {"Save": 2}}
    )
    assert game["aust"]["penalties"] == {"speed": 1}


def test_stray_spaces_in_a_game_word_do_not_matter(game):
    game.campaign.send(
        {"type": " hit ", "target": "aust", "aim": "right\xa0 leg ", "penalty": " speed", "dice": {"save": 2}}
    )
    assert game["aust"]["penalties"] == {"speed": 1}


def test_a_caller_cannot_change_the_ledger_through_what_it_was_given(game):
    version = game.campaign.version
    game.campaign.send(MappingProxyType({"type": "hit", "target": "aust", "damage": 3}))
    game.campaign.update(version).rows[0].command["damage"] = 20
    game.campaign.send({"type": "history"}).result["rows"][0]["command"]["damage"] = 20
    game.do("undo")
    game.do("redo")
    assert game["aust"]["hp"] == 29


def test_the_same_command_again_gets_its_first_reply_whoever_sends_it(game):
    first = game.reply("hit", id="h1", by="Ann", target="aust", damage=5)
    game.do("undo")
    version = game.campaign.version
    assert game.reply("hit", damage=5, target="aust", by="Ben", id="h1") == first
    assert (game.campaign.version, game["aust"]["hp"]) == (version, 32)


def test_an_id_cannot_be_used_for_other_content(game):
    game.do("hit", id="h1", target="aust")
    assert game.refusal("hit", id="h1", target="mira")["code"] == "id_reused"


def test_a_batch_is_the_same_whoever_signs_its_members(game):
    first = game.reply("batch", id="b", commands=[{"type": "end", "by": "Ann"}])
    assert game.reply("batch", id="b", commands=[{"type": "end", "by": "Ben"}]) == first
    assert game.refusal("batch", id="b", commands=[{"commands": 5}])["code"] == "id_reused"


def test_a_refusal_a_preview_and_a_query_leave_their_id_free(game):
    game.do("hit", target="aust")
    assert game.refusal("hit", id="x", target="nobody")["code"] == "unknown_combatant"
    game.do("undo", id="x", preview=True)
    game.do("state", id="x")
    assert game.do("surge", id="x", target="aust")["number"] == game.campaign.version


def test_a_made_up_id_never_takes_one_that_is_in_use(game):
    taken = f"auto-{game.campaign.version + 2}"
    game.do("surge", id=taken, target="aust")
    assert game.reply("surge", target="aust")["id"] != taken
    assert game["aust"]["surges_spent"] == 2


def test_a_batch_is_recorded_whole_or_not_at_all(game):
    newcomer = {"type": "enroll", "id": "e", "combatant": "kit"}
    error = game.refusal(
        "batch", commands=[newcomer, {"type": "hit", "target": "kit"}, {"type": "hit", "target": "x"}]
    )
    assert "No combatant 'x'" in error["message"]
    assert game.refusal("hit", target="kit")["code"] == "unknown_combatant"
    replies = game.do("batch", commands=[newcomer, {"type": "hit", "id": "h", "target": "kit"}])["replies"]
    assert [reply["id"] for reply in replies] == ["e", "h"]


def test_a_refused_batch_takes_back_its_start(blank):
    error = blank.refusal(
        "batch", commands=[{"type": "start", "ruleset": "dnd4e"}, {"type": "hit", "target": "x"}]
    )
    assert "No combatant 'x'" in error["message"]
    assert blank.campaign.ruleset is None
    blank.do("batch", commands=[{"type": "start", "ruleset": "dnd4e"}, {"type": "enroll", "combatant": "x"}])
    assert list(blank.state()["combatants"]) == ["x"]


@pytest.mark.parametrize(
    "member",
    [
        {"type": "batch", "commands": [{"type": "end"}]},
        {"type": "state"},
        {"type": "undo", "preview": True},
        {"type": "surge", "id": "s", "target": "aust"},
    ],
)
def test_a_batch_holds_no_batch_query_preview_or_doubled_id(game, member):
    commands = [{"type": "surge", "id": "s", "target": "aust"}, member]
    assert game.refusal("batch", commands=commands)["code"] == "invalid_command"


def test_a_member_that_was_recorded_before_is_not_recorded_again_nor_undone_with_the_batch(game):
    known = {"type": "surge", "id": "s1", "target": "aust"}
    game.do(**known)
    game.do("batch", commands=[known, {"type": "surge", "target": "mira"}])
    game.do("undo")
    assert (game["aust"]["surges_spent"], game["mira"]["surges_spent"]) == (1, 0)


def test_the_state_at_a_member_is_that_after_its_batch_without_later_arrivals(game):
    game.do("batch", commands=[{"type": "surge", "id": name, "target": "aust"} for name in ("s1", "s2")])
    game.enroll("kit")
    then = game.do("state", at="s1")["combatants"]
    assert (then["aust"]["surges_spent"], "kit" in then) == (2, False)


def test_a_later_enrolment_moves_the_cap_from_then_on(game):
    for _ in range(3):
        game.wound("aust", "speed")
    game.do("enroll", combatant="aust", stats={"speed": 4})
    assert (game["aust"]["effective"]["speed"], game["aust"]["name"]) == (2, "Aust")
    game.do("enroll", combatant="aust", stats={"speed": 8})
    game.wound("aust", "speed")
    assert game["aust"]["effective"]["speed"] == 4


def test_a_retired_combatant_leaves_with_its_open_choices_and_can_come_back(game):
    game.wound("aust", "speed")
    game.wound("aust", None)
    game.do("retire", target="aust")
    assert ("aust" in game.state()["combatants"], game.options()) == (False, {})
    assert game.refusal("hit", target="aust")["code"] == "retired"
    game.do("enroll", combatant="aust")
    assert game["aust"]["penalties"] == {"speed": 1}


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=300),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=8), inner, max_size=3),
    max_leaves=5,
)
FIELDS = (
    "type id target attacker combatant action cause changes dice stats commands observed keep options tables"
)


@settings(SEEDED, max_examples=25)
@given(
    fights(length=20), st.lists(st.tuples(st.sampled_from(FIELDS.split()), JUNK), min_size=10, max_size=10)
)
def test_a_command_with_a_field_of_junk_gets_a_reply_and_spoils_nothing(new_campaign, fight, junk):
    campaign = new_campaign()
    for command in fight.commands(campaign):
        field, value = fight.chance.choice(junk)
        spoilt = command | {"id": None, field: value}
        amendment = {"type": "amend", "action": max(campaign.version, 1), "changes": {field: value}}
        for bad in (spoilt, amendment, {"type": "batch", "commands": [spoilt]}):
            before = campaign.version, campaign.state()
            assert campaign.send(bad).ok or (campaign.version, campaign.state()) == before
        campaign.send(command)
    assert campaign.send({"type": "history", "limit": 500}).ok
