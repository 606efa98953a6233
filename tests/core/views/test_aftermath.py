import pytest

from woundledger.rules.dnd4e import Dnd4e

TORSO = {"dice": {"location": 15, "save": 1}}
LEG = {"aim": "right_leg", "critical": True, "penalty": "speed"}


@pytest.fixture
def tor(blank):
    blank.do("start", ruleset="dnd4e")
    blank.do("enroll", combatant="tor", name="Tor", stats={"max_hp": 37, "speed": 12})
    blank.do("enroll", combatant="ogre", name="Ogre", side="foe", alias="A brute", stats={"max_hp": 20})
    return blank


@pytest.mark.parametrize(
    ("who", "hp", "vitality"),
    [("tor", 1, "up"), ("tor", -17, "down"), ("tor", -18, "dead"), ("ogre", 0, "dead")],
)
def test_vitality_follows_hit_points_and_side(tor, who, hp, vitality):
    tor.do("adjust", target=who, set=hp)
    assert tor[who]["vitality"] == vitality


def test_a_pick_about_the_dead_returns_with_them(tor):
    steps = tor.do("hit", id="blow", target="ogre", attacker="tor", damage=20, **TORSO)["steps"]
    assert (tor.state()["pending"], steps[-1], "pick" in " ".join(steps)) == ([], "dead", False)
    said = tor.do("amend", action="blow", changes={"damage": 19})["consequences"]
    assert said == ["Ogre: 0 to 1 hit points, back up, open choices 0 to 1."]
    assert [each["action"] for each in tor.state()["pending"]] == ["blow"]


def test_players_are_told_of_a_foes_death_but_not_of_its_hit_points(tor):
    tor.do("hit", id="blow", target="ogre", attacker="tor", damage=23, **TORSO)
    steps = tor.row("blow")["players"]["steps"]
    assert (steps[-1], "hit points" in " ".join(steps)) == ("dead", False)


def test_a_command_of_another_rule_set_is_refused_with_the_campaigns_own(tor):
    error = tor.campaign.send({"type": "wait", "seconds": 60}).error
    assert (error.code, error.message) == (
        "unknown_command",
        "No command 'wait'. This campaign plays by 'dnd4e'.",
    )


def test_the_dead_neither_surge_nor_rest_unless_their_sheet_has_healed(tor):
    tor.do("hit", target="tor", damage=99, **LEG)
    for verb, fields in [("surge", {}), ("rest", {}), ("adjust", {"hp": 5})]:
        assert tor.do(verb, target="tor", **fields)["steps"] == ["the dead regain no hit points"]
    assert (tor["tor"]["hp"], tor["tor"]["surges_spent"], tor["tor"]["penalties"]) == (-18, 0, {"speed": 2})
    owed = tor["tor"]["owed"]
    tor.do("adjust", target="tor", hp=5, observed={"hp": 23})
    assert (tor["tor"]["hp"], tor["tor"]["vitality"], tor["tor"]["owed"]) == (5, "up", owed)


def test_the_released_tables_let_the_dead_play_on_until_they_are_updated(blank):
    tables = Dnd4e.shipped_tables()
    del tables["aftermath"]
    blank.do("start", ruleset="dnd4e", tables=tables)
    blank.do("enroll", combatant="tor", stats={"max_hp": 37})
    for update, hp, picks in [(False, 9, 1), (True, -18, 0)]:
        blank.do("tables", update=update)
        blank.do("hit", target="tor", damage=99, **TORSO)
        assert len(blank.state()["pending"]) == picks
        blank.do("surge", target="tor")
        assert blank["tor"]["hp"] == hp


def test_a_correction_that_kills_lists_the_later_attacks_and_reaches_past_a_rest(tor):
    tor.do("hit", id="blow", target="tor", damage=30, **LEG)
    tor.do("hit", id="answer", target="ogre", attacker="tor", **LEG)
    tor.do("rest", target="tor")
    assert tor.do("amend", action="blow", changes={"damage": 40})["attacks"][0]["text"].endswith(
        "down by then."
    )
    assert tor["tor"]["hp"] == 37
    assert tor.do("amend", action="blow", changes={"damage": 99})["attacks"][0]["text"].endswith(
        "dead by then."
    )
    assert tor["tor"]["hp"] == -18


@pytest.mark.parametrize(("points", "left"), [(0, [2, 2]), (3, [1]), ("all", [])])
def test_a_rest_can_ease_the_oldest_wounds(tor, points, left):
    tor.do("tables", options={"rest_eases": points})
    for _ in range(2):
        tor.do("hit", target="tor", **LEG)
    tor.do("rest", target="tor")
    assert [wound["points"] for wound in tor["tor"]["wounds"]] == left


def test_a_wait_names_whoever_is_still_choking(blank):
    blank.do("start", ruleset="gurps")
    for name in ("Ada", "Bo", "Cy"):
        blank.do("enroll", combatant=name, stats={"ht": 10, "max_hp": 30})
    for name in ("Ada", "Cy"):
        blank.do("hit", target=name, aim="neck", damage=4, damage_type="cr", dice={"throat": 18})
    assert [each.partition(": Still choking")[0] for each in blank.do("wait", seconds=5)["reminders"]] == [
        "Ada",
        "Cy",
    ]


def test_the_medical_record_keeps_scars_and_players_get_it_without_secrets(tor):
    tor.do("begin", name="The ford", alias="A river")
    tor.do("hit", target="tor", attacker="ogre", aim="right_leg", penalty="speed", dice={"save": 1})
    tor.do("end")
    tor.do("surge", target="tor")
    tor.do("hit", id="mistake", target="tor", **LEG)
    tor.do("undo", action="mistake")
    open_record = tor.do("wounds", combatant="tor", for_players=True)
    tor.do("hit", target="tor", secret=True, **LEG)
    tor.do("surge", target="tor", secret=True)

    healed, standing = tor.do("wounds", combatant="tor")["wounds"]
    dealt = {
        "location": "right_leg",
        "what": "speed -1",
        "round": 1,
        "now": None,
        "ended": "eased by a surge",
    }
    assert healed == {**dealt, "number": 5, "attacker": "Ogre", "encounter": "The ford"}
    assert (standing["what"], standing["now"], standing["ended"]) == ("speed -2", "speed -1", None)
    assert open_record["wounds"] == [{**dealt, "number": None, "attacker": "A brute", "encounter": "A river"}]
    assert tor.do("wounds", combatant="tor", for_players=True) == open_record


def test_the_medical_record_has_deaths_too(tor):
    tor.do("hit", target="tor", attacker="ogre", damage=99, **TORSO)
    tor.do("revive", target="tor")
    [death] = tor.do("wounds", combatant="tor")["wounds"]
    assert (death["what"], death["attacker"], death["ended"]) == ("dead", "Ogre", "revived")


@pytest.fixture
def played_out(blank):
    blank.do("start", ruleset="gurps", options={"base_game": "4e", "recovery": True})
    for each in ("ann", "ogre"):
        blank.enroll(each, ht=12)
    return blank


def test_shock_ends_with_death(played_out):
    played_out.do("hit", target="ann", aim="torso_flesh", damage=2, damage_type="cr")
    assert played_out["ann"]["limits"]["shock"] == -2
    played_out.do("slay", target="ann")
    played_out.do("revive", target="ann")
    assert played_out["ann"]["limits"]["shock"] == 0


def test_a_mortal_wound_names_who_dealt_it_and_the_dead_are_promised_no_waking(played_out):
    blow = {"aim": "torso_flesh", "damage": 25, "damage_type": "cr", "dice": {"knockdown": 3, "death": 13}}
    played_out.do("hit", target="ann", attacker="ogre", **blow)

    def faint():
        wounds = played_out.do("wounds", combatant="ann")["wounds"]
        return next((each["attacker"], each["now"]) for each in wounds if each["what"] == "unconscious")

    assert faint() == ("Ogre", "unconscious for at least 15 minutes")
    played_out.do("slay", target="ann")
    assert faint() == ("Ogre", "unconscious")
