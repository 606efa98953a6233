import pytest


def combatants(cli):
    return cli("status --json").json["combatants"]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("21d", "21 days"),
        ("3 Weeks", "21 days"),
        ("1 day 2h", "1 day 2 hours"),
        ("90", "1 minute 30 seconds"),
    ],
)
def test_a_wait_takes_time_as_it_is_said(cli, typed, said):
    cli("start gurps")
    assert cli(f"wait {typed}").out.endswith(f"Time passes: {said}\n")


@pytest.mark.parametrize("typed", ["3 fortnights", "3 4", "weeks", "1.5h"])
def test_any_other_time_is_refused(cli, typed):
    cli("start gurps")
    assert "no length of time" in cli(f"wait {typed}").err


def test_several_are_enrolled_treated_and_retired_at_once(cli):
    cli("start dnd4e")
    cli("enroll ann bo hp=20")
    for count in (2, 1):
        cli(f"enroll goblin hp=5 --foe --count {count}")
    assert list(combatants(cli)) == ["ann", "bo", "goblin1", "goblin2", "goblin3"]
    for penalty in ("speed", "reflex"):
        cli(f"hit ann bo --crit --aim right_leg -p {penalty}")
    cli("treat ann bo speed")
    cli("treat bo")
    cli("retire goblin1 goblin2 goblin3")
    assert {name: each["penalties"] for name, each in combatants(cli).items()} == {
        "ann": {"reflex": 2},
        "bo": {},
    }


@pytest.mark.parametrize("words", ["hp 20", "20", "bo --name Ann"])
def test_a_slip_does_not_enrol_another_combatant(cli, words):
    cli("start dnd4e")
    assert "is not NAME=VALUE" in cli(f"enroll ann {words}").err
    assert combatants(cli) == {}


def test_a_bare_rest_is_for_the_living_of_the_party(dnd4e):
    for name in ("aust", "mira", "corvac"):
        dnd4e(f"adjust {name} -d 10")
    dnd4e("slay mira")
    dnd4e("rest")
    assert [each["hp"] for each in combatants(dnd4e).values()] == [32, 38, 30]
    dnd4e("revive mira --hp 7")
    assert (combatants(dnd4e)["mira"]["hp"], combatants(dnd4e)["mira"]["vitality"]) == (7, "up")


def test_a_note_is_for_the_gm_and_log_takes_its_number(dnd4e):
    dnd4e("begin")
    assert "Aust takes damage: the {pit} trap" in dnd4e("adjust aust -d 4 --note 'the {pit} trap'").out
    assert dnd4e("log 6").out.splitlines()[0] == "   6  Aust takes damage: the {pit} trap"
    assert "pit" not in dnd4e("log --format csv --for players").out


def test_encounters_can_be_counted_from_one(dnd4e):
    for name in ("Ford", "Cave"):
        dnd4e(f"begin {name}")
        dnd4e("end")
    assert ["Cave" in dnd4e(f"log --encounter {which}").out for which in (1, 2, 5, 7)] == [
        False,
        True,
        False,
        True,
    ]


def test_wounds_tells_how_she_lost_her_hand_and_when_she_can_walk(cli):
    cli("start gurps -o recovery=yes")
    cli("enroll ada ogre ht=10 hp=15")
    cli("begin Ford")
    cli("hit ada --by ogre -d 9 -t cut --aim left_hand -r amputation=18")
    cli("hit ada --by ogre -d 9 -t cr --aim left_knee -r lasting=12 -r months=2")
    cli("end")
    cli("adjust ada --heal 4")
    cli("wait 3 weeks")
    assert cli("wounds ada").out.splitlines() == [
        "ada",
        "Ford",
        "   6  left hand: 4 injury, by ogre in round 1. Healed.",
        "   6  left hand: amputated, by ogre in round 1. Still there.",
        "   7  left knee: 6 injury, by ogre in round 1. Still there.",
        "   7  left knee: crippled, by ogre in round 1. Now crippled, 39 days left.",
    ]
    assert len(cli("wounds ada --json").json["wounds"]) == 4
