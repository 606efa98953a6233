import pytest

from tests.core.rules.gurps.given import released_tables

BLOW = {"target": "wolf", "aim": "torso_flesh", "damage": 12, "damage_type": "pi"}


def last_row(game):
    return game.do("history", limit=1)["rows"][0]


def offers(game):
    [row] = [row for row in game.do("history")["rows"] if row["type"] == "hit"]
    return {each["label"]: each for each in row["amendments"]}


def test_what_only_the_gm_knows_is_offered_and_can_be_taken_back(blank):
    blank.do("start", ruleset="gurps")
    blank.do("enroll", combatant="wolf", stats={"ht": 12, "max_hp": 99, "dr": 4, "weaknesses": {"silver": 3}})
    blank.do("hit", id="shot", armor_divisor=2, **BLOW)
    assert list(offers(blank)) == ["Silver x3", "Half damage", "Shotgun", "Hardened DR"]
    for label, hp in [("Silver x3", 69), ("Half damage", 87), ("Hardened DR", 93), ("Silver x3", 97)]:
        blank.do("amend", action="shot", changes=offers(blank)[label]["set"])
        assert blank["wolf"]["hp"] == hp
    assert [label for label, each in offers(blank).items() if each["is_on"]] == ["Half damage", "Hardened DR"]


def test_lists_of_words_may_be_typed_in_any_way(blank):
    blank.do("start", ruleset="gurps")
    typed = {"ht": 9, "Body": "Winged Quadruped", "tolerance": "Unliving, No Brain", "lacks": ["Left Wing"]}
    blank.do("enroll", combatant="wolf", stats=typed)
    read = {"body": "winged_quadruped", "tolerance": ["unliving", "no_brain"], "lacks": ["left_wing"]}
    assert blank["wolf"]["stats"].items() >= read.items()


@pytest.mark.parametrize(("thresholds", "max_hp", "warns"), [("ht", 45, 1), ("ht", 18, 0), ("max_hp", 45, 0)])
def test_a_large_creature_under_thresholds_by_ht_is_warned_of(blank, thresholds, max_hp, warns):
    blank.do("start", ruleset="gurps", options={"thresholds": thresholds})
    blank.do("enroll", combatant="elephant", stats={"ht": 12, "max_hp": max_hp})
    said = [step for step in last_row(blank)["steps"] if "7 injury cripples" in step and "max_hp" in step]
    assert len(said) == warns


def test_updating_the_tables_keeps_the_gms_edits_and_says_what_changed(blank):
    tables = released_tables()
    tables["multipliers"]["pi"] = 3
    blank.do("start", ruleset="gurps", tables=tables)
    sheet = {"traits": [{"name": "Diffuse"}]}
    blank.do("enroll", combatant="wolf", stats={"ht": 12, "max_hp": 99, "sheet": sheet})
    assert blank.do("hit", id="early", **BLOW)["injury"] == 36
    additions = blank.do("rules")["additions"]

    blank.do("tables", update=True, options={"thresholds": "max_hp"})
    assert last_row(blank)["steps"] == [*additions, 'option thresholds: "ht" to "max_hp"']
    rules = blank.do("rules")
    assert (len(additions), rules["additions"], rules["tables"]["multipliers"]["pi"]) == (5, [], 3)
    assert blank.do("hit", **BLOW)["injury"] == 1
    blank.do("amend", action="early", changes={"damage": 10})
    assert blank["wolf"]["hp"] == 99 - 30 - 1


def test_new_tables_name_each_difference(blank):
    blank.do("start", ruleset="gurps")
    tables = blank.do("rules")["tables"]
    tables["areas"]["head"]["aim"] = -4
    del tables["bodies"]["sphere"]
    blank.do("tables", tables=tables)
    assert last_row(blank)["steps"] == ["areas.head.aim: -5 to -4", "bodies.sphere: removed"]


def test_a_4e_trap_takes_damage_and_no_wound(blank):
    blank.do("start", ruleset="dnd4e")
    blank.do("enroll", combatant="trap", stats={"max_hp": 30, "locations": False})
    assert blank.do("hit", target="trap", damage=7, critical=True)["location"] is None
    assert (blank["trap"]["hp"], blank["trap"]["wounds"], blank.state()["pending"]) == (23, [], [])
    assert last_row(blank)["dice"] == []


def test_a_bane_passes_through_armour_and_a_slip_in_its_name_is_refused(blank):
    blank.do("start", ruleset="gurps")
    hide = {"name": "Damage Resistance 10", "notes": "Bane (Silver); Partial"}
    sheet = {"body_plan": "Humanoid", "rows": [{"name": "Torso", "dr": 11}], "traits": [hide]}
    blank.do("enroll", combatant="wolf", stats={"ht": 12, "max_hp": 99, "sheet": sheet})
    assert [blank.do("hit", **BLOW, source=each)["injury"] for each in ("oak", "Silver")] == [1, 11]
    assert "Did you mean 'silver'" in blank.reply("hit", **BLOW, source="sliver")["error"]["message"]


def test_a_refusal_names_whom_first_aid_cannot_help(blank):
    blank.do("start", ruleset="gurps")
    blank.do("enroll", combatant="ann", name="Ann", stats={"ht": 10})
    blank.do("hit", target="ann", aim="left_hand", damage=9, damage_type="cut", dice={"amputation": 18})
    assert "cannot help Ann." in blank.reply("treat", target="ann")["error"]["message"]


def test_older_tables_warn_of_a_skeleton_and_say_how_to_get_the_newer_back(blank):
    blank.do("start", ruleset="gurps")
    [said] = blank.do("tables", tables=released_tables())["steps"]
    bones = blank.do("stats", stats={"ht": 10, "sheet": {"traits": [{"name": "Unliving"}]}})
    assert [each.endswith("woundledger rules update") for each in (said, bones["warnings"][-1])] == [
        True,
        True,
    ]
