from fractions import Fraction

import pytest

from tests.core.rules.gurps.given import FAIL, Given, released_tables
from woundledger import RefusalError
from woundledger.rules.display import figure_named
from woundledger.rules.gurps import Gurps
from woundledger.views.odds import location_odds

RULES = Gurps()
BODIES = RULES.tables.bodies
WITH_HANDS = {"humanoid", "winged_humanoid", "tailed_humanoid", "snakeman", "centaur"}


def odds(**stats):
    return location_odds(RULES, None, Given(**stats).body)


def share(chances, *endings):
    return sum(chance for location, chance in chances.items() if location.endswith(endings))


@pytest.mark.parametrize("body", BODIES)
def test_a_body_is_whole_even_sided_and_as_hard_to_hit_in_the_head_as_a_human(body):
    chances = odds(body=body)
    assert sum(chances.values()) == 1
    assert bool(share(chances, "hand", "fingers")) == (body in WITH_HANDS)
    assert share(chances, "cranium") == (0 if body == "amorphous" else odds()["cranium"])
    if body != "humanoid":
        assert all(chances[name.replace("left_", "right_")] == chance for name, chance in chances.items())


@pytest.mark.parametrize("body", BODIES)
def test_the_figure_of_a_body_has_just_the_regions_that_its_wounds_mark(body):
    marked = {region for location in odds(body=body) for region in RULES.regions[location]}
    assert RULES.figure(Given(body=body).body) == body
    assert set(RULES.figures[body].regions) == marked


def test_a_figure_leaves_out_what_the_creature_lacks():
    name = RULES.figure(Given(tolerance=["no_neck"], lacks=["left_arm", "eye"]).body)
    absent = RULES.figures["humanoid"].regions.keys() - figure_named(RULES.figures, name).regions.keys()
    assert absent == {"neck", "left_arm", "left_hand"}


def test_an_ooze_has_one_location_and_nothing_to_knock_out():
    ooze = Given(body="amorphous")
    assert odds(body="amorphous") == {"body": 1}
    assert ooze.hit("cranium", 9, rolls=FAIL).items() >= {"location": "body", "injury": 9}.items()
    assert ooze.kinds == []


def test_a_python_has_no_fingers_and_no_joints():
    python = Given(body="vermiform")
    struck = [python.hit(aim, 1)["location"] for aim in ("fingers", "shoulder", "hip")]
    assert struck == ["torso_flesh", "torso_flesh", "abdomen_flesh"]
    assert python.told[0].endswith("hip, so abdomen flesh")


@pytest.mark.parametrize(
    ("body", "aim", "location"),
    [
        ("quadruped", "right_hind_knee", "right_hind_knee"),
        ("quadruped", "left_knee", "left_front_knee"),
        ("quadruped", "left_hindleg", "left_hind_upper_leg"),
        ("arachnoid", "leg_5-6", "right_third_upper_leg"),
        ("octopod", "leg_5-6", "right_third_tentacle"),
        ("cancroid", "left_arm", "left_claw"),
        ("humanoid", "vitals", "lung"),
        ("humanoid", "skull", "cranium"),
        ("humanoid", "face", "cranium"),
        ("humanoid", "groin", "genitals"),
    ],
)
def test_an_aim_finds_the_part_that_it_means(body, aim, location):
    assert Given(body=body).hit(aim, 1, dice={"part": 1, "side": 2})["location"] == location


@pytest.mark.parametrize(
    ("body", "aim", "injury", "disabled"),
    [
        ("avian", "left_wing", 6, ["left_wing"]),
        ("octopod", "left_hind_tentacle", 6, ["left_hind_tentacle"]),
        ("ichthyoid", "left_fin", 4, ["left_fin"]),
        ("quadruped", "tail", 4, ["tail"]),
        ("quadruped", "left_hind_foot", 4, ["left_hind_foot"]),
        ("quadruped", "left_shoulder", 20, ["left_front_leg"]),
        ("centaur", "left_shoulder", 20, ["left_arm"]),
        ("centaur", "left_hip", 20, ["left_hind_leg"]),
    ],
)
def test_a_limb_cripples_like_its_human_counterpart(body, aim, injury, disabled):
    beast = Given(body=body)
    assert beast.hit(aim, 20)["injury"] == injury
    assert (beast.body.limits().disabled, beast.body.limits().grounded) == (disabled, body == "avian")


def test_a_blow_passes_from_a_lost_part_to_the_next_that_is_there():
    sam = Given(max_hp=90)
    for cut, then in [("toes", "foot"), ("lower_leg", "knee"), ("upper_leg", "hip")]:
        sam.hit(f"left_{cut}", 20, "cut", FAIL)
        assert sam.conditions == [("amputated", f"left_{cut}")]
        result = sam.hit("left_toes", 1)
        assert (result["location"], result["instead_of"]) == (f"left_{then}", "left_toes")
    assert sam.told[0] == "aimed (-8): it has lost its left toes, so left hip"
    assert sam.hit("right_toes", 1)["location"] == "right_toes"
    marks = RULES.look(sam.body).marks
    assert (marks["left_leg"], marks["left_foot"]) == ("lost", "lost")


def test_the_odds_of_a_lost_part_go_to_its_stump():
    sam = Given()
    sam.hit("left_hand", 20, "cut", FAIL)
    chances = location_odds(RULES, None, sam.body)
    assert chances["left_wrist"] == 3 * odds()["left_wrist"]
    assert {"left_hand", "left_fingers"}.isdisjoint(chances)


def test_an_amputation_ends_the_conditions_of_what_it_carries_off():
    sam = Given()
    for part in ("left_fingers", "left_hand", "left_elbow"):
        sam.hit(part, 9)
    sam.hit("left_hand", 9, "cut", FAIL)
    assert sam.conditions == [("crippled", "left_elbow"), ("amputated", "left_hand")]


def test_only_a_treatment_that_names_it_restores_a_part():
    sam = Given()
    sam.hit("left_forearm", 9, "cut", FAIL)
    with pytest.raises(RefusalError, match="name amputated"):
        sam.treat()
    sam.treat(condition="amputated")
    assert sam.hit("left_fingers", 1)["location"] == "left_fingers"


def test_a_head_that_is_off_cannot_be_hit():
    sam = Given()
    sam.hit("neck", 9, "cut", dice={"decapitation": FAIL})
    assert {sam.hit(aim, 1)["location"] for aim in ("cranium", "eye", "neck")} == {"torso_flesh"}


def test_what_is_lacking_passes_a_blow_along_its_chain():
    chances = odds(lacks=["head", "left_leg", "genitals"])
    assert share(chances, "cranium", "neck", "left_knee", "genitals") == 0
    assert chances["torso_flesh"] - odds()["torso_flesh"] == Fraction(4, 216)
    assert chances["left_hip"] - odds()["left_hip"] == Fraction(3, 216)


def test_losing_the_one_eye_blinds():
    sam = Given(lacks=["left_eye"])
    assert not sam.body.limits().blind
    sam.hit("right_eye", 3)
    assert sam.body.limits().blind


@pytest.mark.parametrize(
    ("stats", "cause"),
    [
        ({"body": "quadriped"}, "quadruped"),
        ({"tolerance": ["no_brian"]}, "no_brain"),
        ({"lacks": ["wnig"]}, "wing"),
        ({"lacks": ["torso"]}, "Nothing can lack"),
        ({"vulnerability": {"silver": 2}}, "damage type"),
        ({"damage_reduction": 0}, "at least 1"),
        ({"body": "avian", "tables": released_tables()}, "rules update"),
    ],
)
def test_a_faulty_stat_is_refused_with_its_cause(stats, cause):
    with pytest.raises(RefusalError, match=cause):
        Given(**stats)


@pytest.mark.parametrize(
    ("section", "entry", "cause"),
    [
        ("bodies", {"snail": {"head": [3, 4], "torso": [6, 18]}}, "gap: no entry for 5"),
        ("bodies", {"snail": {"head": [3, 4], "shell": [5, 18]}}, "bodies.snail.*shell"),
        ("bodies", {"humanoid": {"torso": [3, 18]}}, "house rule's own"),
        ("other_areas", {"shell": {"aim": 0, "notes": [77]}}, "other_areas.shell.*77"),
        ("tolerances", {"odd": {"includes": ["odder"]}}, "odder"),
        ("tolerances", {"odd": {"divides": {"pie": 2}}}, "pie"),
        ("tolerances", {"odd": {"lacks": ["spleen"]}}, "spleen"),
        ("creatures", {"flesh": "meat"}, "meat"),
    ],
)
def test_a_faulty_section_is_refused_by_name(section, entry, cause):
    tables = Gurps.shipped_tables()
    tables[section] |= entry
    with pytest.raises(RefusalError, match=cause):
        Gurps(tables)


def test_a_gm_can_add_a_body_which_borrows_the_likest_figure():
    tables = Gurps.shipped_tables()
    tables["bodies"]["hound"] = tables["bodies"]["quadruped"]
    hound = Given(tables=tables, body="hound")
    assert (hound.hit("tail", 1)["location"], hound.rules.figure(hound.body)) == ("tail", "quadruped")


def test_other_bodies_outlive_edits_to_the_humanoid():
    tables = Gurps.shipped_tables() | {"area_dice": 1, "area_die": 2}
    tables["areas"] = {"trunk": {"roll": [1], "aim": 0}, "leg": tables["areas"]["leg"] | {"roll": [2]}}
    tables["parts"] = {"trunk": tables["parts"]["torso"], "leg": tables["parts"]["leg"]}
    tables["notes"]["4"]["effects"][0].pop("any_type_in")
    for body in BODIES:
        beast = Given(tables=tables, body=body, tolerance=["no_head"])
        assert sum(location_odds(beast.rules, None, beast.body).values()) == 1


def test_the_released_tables_play_as_they_did():
    sam = Given(tables=released_tables(), max_hp=99)
    assert sam.hit("cranium", 4, "tox")["injury"] == 8
    assert sam.hit("torso_flesh", 4, armor_divisor=0.5)["injury"] == 4
    sam.treat()
    sam.hit("left_hand", 9)
    sam.hit("left_hand", 9, "cut", FAIL)
    assert sam.kinds == ["crippled", "amputated"]
    assert sam.hit("left_fingers", 1)["location"] == "left_fingers"
    sam.treat()
    assert sam.kinds == []
