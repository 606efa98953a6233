"""What a players' copy leaves out, it leaves out of the file."""

import json
import re

import pytest

from tests.core.game import Game
from woundledger import Ledger, RefusalError
from woundledger_bridge.cli import main
from woundledger_bridge.replay import render_page

GM_ONLY = ["Vecna", "lich-id", "Assassin", "lurker-id", "blow-id", "Master Quill", "fudged", "Betrayal"]
NUMBERS = ["7919", "7906", "4243"]


@pytest.fixture
def open_table(tmp_path):
    def open_one(ruleset, file="ledger.db"):
        ledgers.append(Ledger(tmp_path / file, seed=1))
        game = Game(ledgers[-1].campaign("Campaign"))
        game.db = ledgers[-1].location
        game.do("start", ruleset=ruleset)
        return game

    ledgers = []
    yield open_one
    for ledger in ledgers:
        ledger.close()


def fight(game, *, with_secrets=True):
    gurps = game.campaign.ruleset == "gurps"
    stats = {"ht": 10} if gurps else {"speed": 6}
    blow = {"damage_type": "cr", "aim": "torso_flesh"} if gurps else {"aim": "left_leg", "penalty": "speed"}
    game.do("enroll", combatant="hero", name="Aust", stats=stats | {"max_hp": 60})
    lich = {"name": "Vecna", "alias": "The stranger", "stats": stats | {"max_hp": 7919}}
    game.do("enroll", combatant="lich-id", side="foe", **lich)
    game.do("begin", name="Betrayal", alias="The crypt")
    if with_secrets:
        game.do("enroll", combatant="lurker-id", name="Assassin", side="foe", stats=stats)
        game.do("miss", attacker="lurker-id", target="hero", secret=True)
        game.do("hit", attacker="hero", target="lich-id", damage=4243, secret=True, id="unseen", **blow)
        game.do("undo", action="unseen")
        game.do("enroll", combatant="lurker-id", alias="A lurker")
        game.do("undo", action=game.campaign.version)
        game.do("retire", target="lurker-id")
    game.do("hit", id="blow-id", by="Master Quill", attacker="hero", target="lich-id", damage=13, **blow)
    game.do("hit", id="reply", attacker="lich-id", target="hero", damage=2, **blow)
    game.do("undo", action="reply", reason="fudged")
    game.do("end")
    return game


def frames_in(page):
    return re.search(r'id="frames">(.*?)</script>', page)[1]


@pytest.fixture(params=["dnd4e", "gurps"])
def ruleset(request):
    return request.param


@pytest.fixture(params=["page", "markdown", "csv"])
def written(request, capsys):
    def write(game, for_players):
        if request.param == "page":
            return render_page(game.campaign, for_players=for_players)
        audience = "players" if for_players else "gm"
        assert main(["log", "--db", game.db, "--format", request.param, "--for", audience]) == 0
        return capsys.readouterr().out

    return write


def test_no_true_name_id_number_or_secret_is_in_the_file(open_table, ruleset, written):
    game = fight(open_table(ruleset))
    for_gm, for_players = written(game, False), written(game, True)
    assert all(word in for_gm for word in ("Vecna", "Assassin", "Betrayal", "7919"))
    assert all(word in for_players for word in ("The stranger", "The crypt", "Aust"))
    assert [word for word in (*GM_ONLY, *NUMBERS, "Foe 2", "lurker") if word in for_players] == []


def test_a_fight_with_secrets_gives_the_same_file_as_one_without(open_table, ruleset, written):
    plain = fight(open_table(ruleset, "plain.db"), with_secrets=False)
    assert written(fight(open_table(ruleset)), True) == written(plain, True)


def test_the_damage_that_a_foe_took_is_not_in_the_frames(open_table, ruleset):
    campaign = fight(open_table(ruleset)).campaign
    assert -13 in json.loads(frames_in(render_page(campaign)))
    assert -13 not in json.loads(frames_in(render_page(campaign, for_players=True)))


def test_a_hit_that_is_made_secret_later_leaves_both_views(open_table, ruleset):
    game = fight(open_table(ruleset))
    game.do("amend", action="blow-id", changes={"secret": True})
    assert "Aust hits" not in render_page(game.campaign, for_players=True)


def test_an_encounter_that_is_all_secret_is_refused(open_table):
    game = open_table("dnd4e")
    game.do("begin", name="Betrayal", secret=True)
    with pytest.raises(RefusalError, match="nothing here that players may see"):
        render_page(game.campaign, "last", for_players=True)
