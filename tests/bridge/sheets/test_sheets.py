import json
from types import SimpleNamespace

import pytest

from tests.bridge.sheets.files import HUMANOID, actor, gcs, item
from tests.core.rules.gurps.given import Given, released_tables
from woundledger import RefusalError
from woundledger.rules.gurps import Gurps
from woundledger.rules.gurps.facts import InjuryDealt
from woundledger.views.state import stats_read
from woundledger_bridge.sheets import LARGEST_FILE, read_sheet

HIGH, LOW = {"name": "High Pain Threshold"}, {"name": "LOW pain  threshold"}


@pytest.fixture
def read(tmp_path):
    def read(content, tables=None):
        path = tmp_path / "character"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        name, given = read_sheet(path)
        read = stats_read(Gurps(tables), given)
        stats = json.loads(json.dumps(read.stats))
        return SimpleNamespace(name=name, given=given, stats=stats, lines=read.lines, warnings=read.warnings)

    return read


def stopped(sheet, *aims, damage_type="burn"):
    """What the rules take off a blow at each place."""
    found = []
    for aim in aims:
        struck = Given(**sheet.stats)
        struck.hit(aim, 99, damage_type)
        found.append(struck.fact(InjuryDealt).dr)
    return found


def test_a_gcs_sheet_gives_its_totals_and_says_what_was_read(read):
    mail = {"all": 4, "crushing": -2}
    sheet = read(gcs({"Torso": mail, "Vitals": mail}, [HIGH], name="Ysolde", gender="Female"))
    worn = {"default": 4, "cr": 2}
    assert sheet.name == "Ysolde"
    assert sheet.stats == {
        "ht": 11,
        "hp": 11,
        "max_hp": 15,
        "pain_threshold": "high",
        "male": False,
        "st": 13,
        "dr": {"torso": worn, "abdomen": worn, "genitals": 0},
    }
    assert sheet.lines == [
        "HT 11, 11 of 15 hit points",
        "Pain threshold: high",
        "Sex: Female",
        "DR 2: Skull",
        "DR 4 (2 against crushing): Torso, Vitals",
    ]
    assert sheet.warnings == []


@pytest.mark.parametrize("root", ["system", "data"])
def test_an_actor_gives_what_was_imported_and_not_its_stale_totals(read, root):
    sheet = read(actor(root=root))
    assert sheet.stats == {
        "ht": 13,
        "hp": -2,
        "max_hp": 14,
        "dr": 0,
        "pain_threshold": "normal",
        "male": True,
    }
    assert (sheet.name, sheet.warnings) == ("Brannoch", [])


def test_each_location_of_a_sheet_covers_its_parts(read):
    covers = {
        "Eyes": "left_eye right_eye",
        "Skull": "cranium",
        "Face": "nose left_ear right_ear jaw",
        "Neck": "neck",
        "Torso": "left_shoulder rib spine torso_flesh stomach bladder intestines right_hip abdomen_flesh",
        "Vitals": "heart lung",
        "Groin": "genitals",
        "Right Arm": "right_upper_arm right_elbow right_forearm right_wrist",
        "Left Arm": "left_upper_arm left_elbow left_forearm left_wrist",
        "Hand": "left_hand right_hand left_fingers right_fingers",
        "Right Leg": "right_upper_leg right_knee right_lower_leg right_ankle",
        "Left Leg": "left_upper_leg left_knee left_lower_leg left_ankle",
        "Foot": "left_foot right_foot left_toes right_toes",
    }
    sheet = read(gcs({name: {"all": dr} for dr, name in enumerate(covers, 3)}))
    for dr, parts in enumerate(covers.values(), 3):
        assert set(stopped(sheet, *parts.split())) == {dr}, parts


def test_bare_parts_stay_bare_beside_armoured_ones(read):
    sheet = read(gcs({name: {"all": 5} for name in ("Face", "Torso", "Left Arm", "Right Leg")}))
    assert (
        stopped(sheet, "cranium", "eye", "neck", "heart", "genitals", "left_hand", "right_toes")
        == [2] + [0] * 6
    )


@pytest.mark.parametrize(("skull", "dr"), [("2", 2), ("6", 6), ("", 2), (None, 2)])
def test_the_skull_counts_once_whether_or_not_the_file_has_it(read, skull, dr):
    assert stopped(read(actor({"Skull": {"import": skull}})), "cranium") == [dr]


@pytest.mark.parametrize(
    "file",
    [
        gcs({"Skull": {"all": 6, "Crushing": -2}, "Neck": {"all": 3, "crushing": -3}}),
        actor({"Skull": {"import": 6, "split": {"cr": 4}}, "Neck": {"import": "3", "split": {"cr": 0}}}),
    ],
)
def test_split_dr_is_a_difference_in_gcs_and_a_total_in_an_actor(read, file):
    assert stopped(read(file), "cranium", "neck") == [6, 3]
    assert stopped(read(file), "cranium", "neck", damage_type="cr") == [4, 0]


def test_dr_against_piercing_holds_for_every_size_that_has_none_of_its_own(read):
    sheet = read(gcs({"Torso": {"all": 5, "huge piercing": 1, "piercing/cutting": 7}}))
    by_type = [
        stopped(sheet, "rib", damage_type=each)[0] for each in ("pi-", "pi", "pi+", "pi++", "cut", "cr")
    ]
    assert by_type == [12, 12, 12, 6, 12, 5]


def test_worn_items_and_edits_by_hand_add_to_dr(read):
    items = [
        item('DR +2 *Arm "Left Leg"\nD:Kick +1\n[DR+4 torso]'),
        item("DR +1", "data", globalid="ring"),
        item("DR +1", globalid="ring"),
        item("DR +3 neck", type="feature", equipped=False),
        item("DR +50", equipped=False),
        item("DR +50", carried=False),
    ]
    sheet = read(actor({"Torso": {"import": "3", "drMod": -1, "split": {"cr": 1}}}, items=items))
    assert stopped(sheet, "right_elbow", "left_knee", "right_knee", "rib", "neck") == [3, 3, 1, 7, 4]
    assert stopped(sheet, "rib", damage_type="cr") == [5]


def test_a_translated_actor_is_known_by_its_rolls(read):
    sheet = read(actor({"Left Arm": {"where": "Linker Arm", "roll": "12", "penalty": "-2", "import": "4"}}))
    assert (stopped(sheet, "left_elbow", "right_elbow"), sheet.warnings) == ([4, 0], [])


def test_locations_in_a_sub_table_are_read(read):
    file = gcs()
    locations = file["settings"]["body_type"]["locations"]
    neck = locations.pop(-2) | {"calc": {"dr": {"all": 7}}}
    locations[2]["sub_table"] = {"locations": [neck]}
    assert stopped(read(file), "neck") == [7]


BEAST = ("Eyes", "Skull", "Face", "Neck", "Torso", "Groin", "Vitals")
WOLF = gcs(
    {name: {"all": dr} for dr, name in enumerate(("Torso", "Foreleg", "Hindleg", "Foot", "Tail"), 1)},
    [{"name": "Unliving"}, {"name": "No Brain"}, {"name": "No Manipulators"}],
    body="Quadruped",
    locations=(*BEAST, "Foreleg", "Hindleg", "Foot", "Tail"),
)


def test_a_quadruped_has_its_armour_on_its_own_parts(read):
    sheet = read(WOLF)
    assert stopped(sheet, "rib", "front_knee", "hind_ankle", "hind_toes", "tail") == [1, 2, 3, 4, 5]
    assert (sheet.lines[1], sheet.warnings) == ("Quadruped with a tail. Unliving, no brain.", [])


def test_the_released_tables_take_a_quadruped_for_a_human_and_say_so(read):
    sheet = read(WOLF, released_tables())
    assert stopped(sheet, "rib", "elbow", "knee", "hand", "foot") == [1, 2, 3, 4, 4]
    assert "Update the tables" in sheet.warnings[0]
    assert sheet.warnings[1] == "Not understood, and left out: the row Tail."


def test_each_pair_of_a_spiders_legs_has_its_own_armour(read):
    legs = ("Leg 1-2", "Leg 3-4", "Leg 5-6", "Leg 7-8")
    worn = {name: {"all": dr} for dr, name in enumerate(legs, 1)}
    sheet = read(gcs(worn, body="Arachnoid", locations=(*BEAST, *legs)))
    assert stopped(sheet, "front_knee", "second_toes", "third_knee", "hind_knee") == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("plan", "rows", "said"),
    [
        ("Quadruped, Winged", (*BEAST, "Foreleg", "Hindleg", "Wing"), "Winged quadruped with no tail."),
        ("Seraph", (*HUMANOID, "Wings"), "Winged humanoid."),
        ("Humanoid", (*HUMANOID, "Tail"), "Tailed humanoid."),
        ("Squid", (*BEAST, "Arm", "Extremity"), "Octopod."),
        ("Snakemen", (*BEAST, "Arm", "Hand"), "Snakeman with a tail."),
        ("Vermiform", ("Skull", "Torso"), "Vermiform."),
        ("Pudding", ("Pudding",), "Amorphous."),
        ("Humanoid", ("Swarm Body",), "Amorphous."),
        ("Humanoid", (*BEAST[:-2], "Arm"), "Humanoid with no legs or groin. No vitals."),
    ],
)
def test_the_body_is_read_from_the_plan_and_the_rows(read, plan, rows, said):
    sheet = read(gcs(body=plan, locations=rows))
    assert (sheet.lines[1], sheet.warnings) == (said, [])


def modified(name, *modifiers, **fields):
    return {"name": name, "modifiers": [{"name": m} if isinstance(m, str) else m for m in modifiers]} | fields


TOLERANT = {"tolerance": ["no_blood", "no_vitals"]}
OFF = {"name": "Diffuse", "disabled": True}


@pytest.mark.parametrize(
    ("file", "stats"),
    [
        (gcs(traits=[{"name": "Injury Tolerance (No Blood, No Vitals)"}]), TOLERANT),
        (gcs(traits=[modified("Injury Tolerance", "No Blood", OFF, "NO VITALS")]), TOLERANT),
        (gcs(traits=[{"name": "No Blood"}, OFF, {"name": "No Vitals"}]), TOLERANT),
        (actor(ads={"0": {"name": "Injury Tolerance", "notes": "No Blood (A, b); No Vitals"}}), TOLERANT),
        (gcs(traits=[{"name": "Homogeneous"}]), {"tolerance": ["homogenous"]}),
        (gcs(traits=[{"name": "Injury Tolerance (Damage Reduction)", "levels": 3}]), {"damage_reduction": 3}),
        (actor(ads={"0": {"name": "Injury Reduction 4"}}), {"damage_reduction": 4}),
        (
            gcs(
                traits=[
                    modified("Vulnerability", "@x@", "Wounding x3", replacements={"x": "Crushing attacks"})
                ]
            ),
            {"vulnerability": {"cr": 3}},
        ),
        (gcs(traits=[{"name": "Vulnerability (Fire, Damage x2)"}]), {"vulnerability": {"burn": 2}}),
        (
            gcs(traits=[modified("Vulnerability", "Holy Water", "Wounding x4")]),
            {"weaknesses": {"holy_water": 4}},
        ),
        (gcs(traits=[modified("Damage Resistance", {"name": "Hardened", "levels": 2})]), {"hardened": 2}),
        (
            gcs({"Torso": {"all": 2}}, [modified("Damage Resistance", "Tough Skin", levels=2)]),
            {"flexible": True},
        ),
        (actor({"Neck": {"import": "2*"}, "Torso": {"import": "0 +8"}}), {"flexible": ["neck"]}),
        (gcs(traits=[{"name": "One Eye"}, {"name": "No Legs (Aerial)"}]), {"lacks": ["left_eye", "leg"]}),
    ],
)
def test_a_trait_is_read_in_every_spelling(read, file, stats):
    sheet = read(file)
    usual = {"hp", "ht", "max_hp", "st", "dr", "male", "pain_threshold"}
    assert {name: value for name, value in sheet.stats.items() if name not in usual} == stats
    assert sheet.warnings == []


def test_dr_against_what_is_no_damage_type_holds_for_a_blow_that_counts_as_it(read):
    dragon = Given(**read(gcs({"Torso": {"all": 1, "electrical": 4}})).given)
    assert [dragon.hit("rib", 9, "burn", source=each)["injury"] for each in (None, "Electrical")] == [8, 4]


def test_a_sheet_with_no_hit_points_is_enrolled(read):
    sheet = read({"system": {"HP": {"max": 0, "value": 0}, "attributes": {"HT": {"import": 10}}}})
    assert (sheet.stats["hp"], sheet.stats["max_hp"]) == (0, 1)


@pytest.mark.parametrize(
    ("file", "pain"),
    [
        (gcs(traits=[{"name": "Race", "children": [{"children": [LOW]}]}]), "low"),
        (gcs(traits=[HIGH | {"disabled": True}]), "normal"),
        (gcs(traits=[{"name": "Were-form", "disabled": True, "children": [HIGH]}, LOW]), "low"),
        (gcs(traits=[{"name": "Berserk", "prereqs": HIGH, "notes": "High Pain Threshold"}]), "normal"),
        (actor(ads={"00000": {"name": "Race", "contains": {"00000": HIGH}}}), "high"),
        (actor(ads={"00000": {"name": "Race", "contains": {}, "collapsed": {"00000": LOW}}}), "low"),
        (actor(ads={"00000": {"name": "Résistance à la Douleur"}}), "high"),
    ],
)
def test_a_pain_threshold_is_found_at_any_depth_unless_switched_off(read, file, pain):
    assert read(file).stats["pain_threshold"] == pain


@pytest.mark.parametrize(("gender", "male"), [("Male", True), (" FEMALE ", False), ("f", False), ("", True)])
def test_sex_is_read_in_any_letter_case(read, gender, male):
    sheet = read(gcs(gender=gender))
    assert (sheet.stats["male"], sheet.name, sheet.warnings) == (male, "character", [])


@pytest.mark.parametrize(
    ("file", "warning"),
    [
        (gcs(gender="Construct"), "'Construct' is taken as male"),
        (gcs(traits=[HIGH, LOW]), "both a high and a low pain threshold"),
        (gcs(locations=(*HUMANOID, "Feelers")), "Not understood, and left out: the row Feelers."),
        (gcs(traits=[{"name": "Injury Tolerance (Unbreakable Bones)"}]), "Tolerance (unbreakable bones)"),
        (actor({"Neck": {"import": "4/2*"}}), "Neck has DR 4/2*, which does not say against what"),
        (gcs(locations=()), "no hit locations"),
        (
            actor({"Torso": {"import": "5/3"}}),
            "Torso has DR 5/3, which does not say against what: taken as 5",
        ),
    ],
)
def test_a_guess_comes_with_a_warning(read, file, warning):
    [given] = read(file).warnings
    assert warning in given


def test_a_byte_order_mark_and_windows_line_ends_change_nothing(read):
    saved = "\ufeff\r\n" + json.dumps(gcs(name="Zoë"), indent=1, ensure_ascii=False).replace("\n", "\r\n")
    assert read(saved.encode()) == read(gcs(name="Zoë"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "It is empty"),
        (b"<?xml version='1.0'?><character/>", "It is XML"),
        (b"\x89PNG\r\n", "not UTF-8 text"),
        (json.dumps(gcs()).encode("utf-16"), "not UTF-8 text"),
        (json.dumps(gcs()).encode()[:-9], "truncated"),
        (b"[" * 100_000, "nested too deeply"),
        ([1, 2], "neither a GCS sheet nor an actor"),
        ({"version": 5, "rows": []}, "a GCS template, a library"),
        (gcs() | {"settings": None}, "no body type. Open it in GCS 5"),
        (gcs() | {"attributes": [{"attr_id": "ht", "adj": 2}]}, "no total for HT"),
        (gcs() | {"traits": 7}, "traits must be a list"),
        (gcs({"Neck": {"all": "thick"}}), "DR of 'Neck' is 'thick'"),
        (gcs({"Neck": {"all": 1e300}}), "no number that a character has"),
        ({"name": "Badger", "system": {"attributes": {"hp": {}}}}, "no actor of the GURPS system"),
        ({"system": {"HP": {}, "hitlocationsV2": []}}, "version 1 of Foundry's GURPS system"),
        ({"system": {"HP": {"max": 9}, "attributes": {"HT": {"import": 0}}}}, "must be above 0"),
    ],
    ids=lambda value: value if isinstance(value, str) else "file",
)
def test_any_other_file_is_refused_with_its_name_and_the_cause(read, content, cause):
    with pytest.raises(RefusalError) as refused:
        read(content)
    assert cause in refused.value.message
    assert "character" in refused.value.message


def test_a_file_over_the_size_limit_is_refused(read):
    at_the_limit = json.dumps(gcs()).encode().ljust(LARGEST_FILE)
    assert read(at_the_limit).stats["ht"] == 11
    with pytest.raises(RefusalError, match="too large"):
        read(at_the_limit + b" ")


@pytest.mark.parametrize(
    "content",
    [
        gcs(traits=[{"name": None}, HIGH], name=None),
        actor(ads={"00000": {"name": None}, "00001": HIGH}) | {"name": None},
    ],
    ids=["gcs", "actor"],
)
def test_a_sheet_with_no_name_is_named_after_its_file(read, content):
    sheet = read(content)
    assert (sheet.name, sheet.stats["pain_threshold"]) == ("character", "high")


@pytest.mark.parametrize("source", ["sheet", "typed"])
def test_armour_stays_on_an_area_that_the_tables_rename(tmp_path, source):
    (file := tmp_path / "knight.gcs").write_text(json.dumps(gcs({"Torso": {"all": 6}})))
    stats = read_sheet(file).stats if source == "sheet" else {"dr": {"torso": 6}}
    knight, tables = Given(**stats), Gurps.shipped_tables()
    for section in ("areas", "parts"):
        tables[section]["trunk"] = tables[section].pop("torso")
    knight.rules = Gurps(tables)
    assert [knight.hit(place, 6, "cut")["injury"] for place in ("rib", "neck")] == [0, 12]
