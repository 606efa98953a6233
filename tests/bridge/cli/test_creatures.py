import shutil
from fractions import Fraction

from tests.core.store.formats.make import FORMATS


def test_odds_are_those_of_a_body_or_of_a_combatant_as_it_is_now(cli):
    bird = cli("odds --ruleset gurps --body avian --json").json["locations"]
    assert (bird["left_wing"], sum(map(Fraction, bird.values()))) == ("13/108", 1)
    assert "left wing" in cli("odds --ruleset gurps --body avian").out
    cli("start gurps")
    cli("enroll orc ht=10 lacks=head")
    cli("hit orc -d 9 -t cut --aim left_hand --roll amputation=18")
    orc = cli("odds --combatant orc --json").json["locations"]
    assert ({"cranium", "left_fingers"} & orc.keys(), "right_fingers" in orc) == (set(), True)
    cli("enroll orc locations=no")
    assert cli("odds orc -d 3 -t cut --json").json == {
        "locations": {},
        "wound": "0",
        "injury": {"4": "1"},
        "conditions": {},
    }


def test_a_creature_is_typed_in_and_hit_with_the_base_games_words(cli):
    cli("start gurps")
    cli("enroll bones ht=10 tolerance=Unliving,no_brain weaknesses.silver=1.5")
    told = cli("hit bones -d 13 -t pi --aim vitals --as Silver --half-damage").out
    assert "6 pi - DR 0 = 6, x3 (note 12), x1.5 (vulnerability) = 27 injury" in told


def test_a_large_creature_is_warned_of_once(cli):
    cli("start gurps")
    assert "".join(cli("enroll elephant ht=12 hp=45")[1:]).count("thresholds=max_hp") == 1


def test_status_offers_newer_tables_once_and_update_adopts_them(cli, db):
    shutil.copy(FORMATS / "1" / "gurps.sqlite", db)
    before = cli("status --json").json
    assert ["rules update" in cli(each).out for each in ("status", "status", "rules show")] == [
        True,
        False,
        True,
    ]
    assert "rules update" in cli("enroll wolf ht=12 body=quadruped").refusal
    assert "Lost parts cannot be hit again" in cli("rules update").out
    assert cli("status --json").json == before
    assert cli("enroll wolf ht=12 body=quadruped").status == 0
    assert cli("rules update").out == "The tables are up to date.\n"
