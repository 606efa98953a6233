"""Edited tables: what is refused, what they change, and what they leave alone."""

import pytest

from tests.core.rules.gurps.given import FAIL, Given
from woundledger import RefusalError
from woundledger.rules.catalog import rule_set, rule_sets

GONE = object()


def edited(ruleset, *changes):
    """Each change is a dotted path, and then its new value."""
    tables = rule_set(ruleset).shipped_tables()
    for path, value in zip(changes[::2], changes[1::2], strict=True):
        *outer, last = path.split(".")
        holder = tables
        for step in outer:
            holder = holder[int(step) if isinstance(holder, list) else step]
        if value is GONE:
            del holder[last]
        else:
            holder[last] = value
    return tables


FAULTS = {
    "dnd4e": [
        ("locations.left_leg.roll", [5, 7], "[locations] has a gap: no entry for 4 on d20, after right_leg"),
        ("locations.left_leg.roll", [3, 7], "[locations.left_leg] overlaps right_leg at 3"),
        ("locations.head.roll", [20, 21], "[locations.head] rolls [20, 21], which is no range on d20"),
        ("locations.head", 20, "[locations.head]: it must be a set of named values, not a number"),
        ("locations.head.colour", "red", "[locations.head]: it has no field 'colour'"),
        ("locations.head.menu", "hed", "[locations.head] No menu 'hed'. Did you mean 'head'?"),
        ("locations.head.figure", ["tail"], "[locations.head] No region 'tail'"),
        ("locations.Head", {}, "[locations.head] is given twice"),
        ("menus.leg.sped", 1, "[menus.leg] No stat or group 'sped'. Did you mean 'speed'?"),
        ("menus.leg.speed", 0, "[menus.leg.speed]: it must be at least 1"),
        ("groups.int_skills", ["latin"], "[groups.int_skills] No stat 'latin'"),
        ("groups.int_skills", "arcana", "[groups.int_skills]: it must be a list, not text"),
        ("save_targit", 10, "'save_targit' (did you mean 'save_target'?)"),
        ("ruleset", "gurps", "[ruleset] is 'gurps', and this campaign plays by 'dnd4e'"),
    ],
    "gurps": [
        ("areas.arm.roll", [12], "[areas] has a gap: no entry for 11 on 3d6, after torso"),
        ("areas.arm.roll", [10, 12], "[areas.arm] overlaps torso at 10"),
        ("areas.arm.notes", [16], "[areas.arm] No note '16'"),
        ("parts.leg", GONE, "[parts.leg] has a gap: no entry for 1"),
        ("areas. ", {}, "[areas] has a name that is not 1 to 64 characters long"),
        ("parts.tail", {}, "[parts] No area 'tail'"),
        ("parts.head.jaw", GONE, "[parts.head] has a gap: no entry for 5 on d6, after ear"),
        ("parts.head.jaw.roll", [5, 6], "[parts.head.neck] overlaps jaw at 6"),
        ("parts.head.jaw.aim", GONE, "[parts.head.jaw]: aim is missing"),
        ("parts.head.jaw.penalty", -6, "[parts.head.jaw]: it has no field 'penalty'"),
        ("multipliers.cut", "1,5", "[multipliers.cut]: it must be a number, not text"),
        ("multipliers.cut", float("nan"), "[multipliers.cut]"),
        ("multipliers.imp", GONE, "[limbs] No damage type 'imp'"),
        ("notes.brain", {}, "[notes.brain] must be named by a number"),
        ("notes.8.multipliers.fire", 2, "[notes.8] No damage type 'fire'"),
        ("notes.2.reaches.note", 99, "[notes.2] No note '99'"),
        ("notes.4.effects.0.any_type_in", ["hed"], "[notes.4] No area 'hed'"),
        ("notes.4.effects.0.roll", "part", "[notes.4] needs another name for its roll"),
        ("notes.6.effects.0.over", "T/0", "[notes.6]: 'T/0' is no threshold"),
        ("notes.6.effects.0.at_least", 2, "[notes.6]: give at_least or over, not both"),
        (
            "notes.6.effects.0.condition",
            "dizzy",
            "[notes.6]: condition of item 1 of effects cannot be 'dizzy'",
        ),
        ("notes.6.effects.0.modifier", {"flat": 1}, "[notes.6]: a modifier needs a roll"),
        ("notes.13.effects.0.roll", "break", "[notes.13]: crippled needs a threshold and takes no roll"),
        ("reminders.major_wound_over", "half", "[reminders]: 'half' is no threshold"),
    ],
}


@pytest.mark.parametrize(
    ("ruleset", "path", "value", "cause"), [(name, *fault) for name, own in FAULTS.items() for fault in own]
)
def test_a_fault_is_refused_with_its_table_and_entry(ruleset, path, value, cause):
    with pytest.raises(RefusalError) as refused:
        rule_sets()[ruleset](edited(ruleset, path, value))
    assert refused.value.code == "invalid_tables"
    assert cause in refused.value.message


def test_two_parts_cannot_share_a_name():
    rib = {"roll": [6], "aim": 0, "figure": "abdomen"}
    with pytest.raises(RefusalError, match=r"\[parts.abdomen.rib\] needs another name"):
        Given(tables=edited("gurps", "parts.abdomen.abdomen_flesh", GONE, "parts.abdomen.rib", rib))


def test_names_may_be_written_in_any_case_and_with_spaces(blank):
    scalp = {"Roll": [20], "Menu": "Head", "Figure": ["HEAD"]}
    blank.do(
        "start", ruleset="dnd4e", tables=edited("dnd4e", "locations.head", GONE, "locations.Bald Spot", scalp)
    )
    blank.enroll("aust")
    assert blank.do("hit", target="aust", aim="Bald Spot")["location"] == "bald_spot"


def test_a_new_part_note_and_damage_type_need_no_code():
    tail = {"roll": [7], "aim": -3, "notes": [16], "figure": "abdomen"}
    effect = {"condition": "stunned", "over": "2T/3", "roll": "yelp", "modifier": {"flat": -2}}
    tables = edited("gurps", "part_die", 7, "parts.abdomen.tail", tail, "multipliers.acid", 1.2)
    tables["notes"]["16"] = {"effects": [effect]}
    for last in ("head.neck", "torso.torso_flesh", "arm.fingers", "leg.toes"):
        area, part = last.split(".")
        tables["parts"][area][part]["roll"] = [6, 7]
    sam = Given(tables=tables, ht=9)
    sam.hit(None, 6, "acid", dice={"area": 13, "part": 7, "yelp": 8})
    assert sam.told[:3] == [
        "area 13, part 7: tail",
        "6 acid - DR 0 = 6, x1.2 = 7 injury",
        "7 is over 2 x 9/3, yelp roll (note 16): HT 9 - 2 = 7, rolled 8: stunned",
    ]


def test_the_limb_cap_follows_an_edited_threshold():
    sam = Given(tables=edited("gurps", "notes.9.effects.0.over", "T"))
    assert sam.hit("elbow", 30)["injury"] == 11


def test_one_location_for_both_eyes_blinds_at_once():
    sam = Given(tables=edited("gurps", "parts.head.eye.sided", False))
    sam.hit("eye", 3)
    assert sam.body.limits().blind


def test_what_conditions_go_on_to_do_can_be_edited():
    sam = Given(
        tables=edited("gurps", "afterwards.choking_damage", 3, "afterwards.physical_skills", -2), hp=40
    )
    sam.hit("rib", 5, rolls=FAIL)
    sam.hit("neck", 4, rolls=FAIL)
    sam.turn(FAIL)
    assert (sam.body.hp, sam.body.limits().physical_skills) == (26, -2)


def test_a_4e_correction_judges_each_action_by_the_tables_of_its_time(blank):
    blank.do("start", ruleset="dnd4e")
    blank.enroll("aust")
    blank.wound("aust", "speed", 1, id="mistake")
    blank.wound("aust", "speed", 7, id="old")
    changes = "locations.right_leg.roll", [1, 7], "locations.left_leg", GONE, "menus.leg.speed", 3
    blank.do("tables", tables=edited("dnd4e", *changes))
    blank.wound("aust", "speed", 7, id="new")
    blank.do("undo", action="mistake")
    wounds = [(each["action"], each["location"], each["points"]) for each in blank["aust"]["wounds"]]
    assert wounds == [("old", "left_leg", 1), ("new", "right_leg", 3)]


def test_a_gurps_correction_judges_each_action_by_the_tables_and_options_of_its_time(blank):
    blank.do("start", ruleset="gurps")
    blank.enroll("sam", ht=10, max_hp=40)
    blow = {
        "target": "sam",
        "aim": "left_forearm",
        "damage": 1,
        "damage_type": "cut",
        "dice": {"amputation": 3},
    }
    blank.do("hit", id="old", **blow)
    blank.do("tables", tables=edited("gurps", "multipliers.cut", 3), options={"thresholds": "max_hp"})
    blank.do("hit", id="new", **blow)
    blank.do("amend", action="new", changes={"damage": 6})
    blank.do("amend", action="old", changes={"damage": 6})
    assert [wound["injury"] for wound in blank["sam"]["wounds"]] == [6, 18]
    assert [condition["action"] for condition in blank["sam"]["conditions"]] == ["old"]


def test_a_condition_outlives_the_tables_that_gave_it(blank):
    blank.do("start", ruleset="gurps")
    blank.enroll("sam", ht=10)
    blank.do("hit", target="sam", aim="left_toes", damage=3, damage_type="cr")
    blank.do("tables", tables=edited("gurps", "parts.leg.toes", GONE, "parts.leg.foot.roll", [5, 6]))
    assert blank["sam"]["limits"]["max_move"] == 3
    assert blank.do("turn", target="sam", moved=True, dice={"fall": 18})["conditions"] == ["prone"]
    blank.do("treat", target="sam", location="left_toes")
    assert blank["sam"]["conditions"] == []
