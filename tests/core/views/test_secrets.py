"""Players see the fight that there would have been without its secret actions."""

import pytest
from hypothesis import given, settings

from tests.core.fights import SEEDED, Fight, fights
from tests.core.game import Game, plain
from woundledger.rules.dnd4e import Dnd4e
from woundledger.views.replay import ReplayRequest, compile_replay

OWN_HIT_POINTS = {"hp", "temp_hp", "swings", "reminders", "taken", "healed", "dealt"}
REMINDERS = ("Shock", "Major wound", "Low hit points", "Knocked back")


def less_hit_points(seen):
    """A hero's own hit points are always the true ones, so they are all that may differ."""
    if isinstance(seen, dict):
        return {name: less_hit_points(value) for name, value in seen.items() if name not in OWN_HIT_POINTS}
    if isinstance(seen, list):
        return [less_hit_points(each) for each in seen if not is_of_hit_points(each)]
    return seen


def is_of_hit_points(line):
    return isinstance(line, str) and ("hit points" in line or "hp " in line or line.startswith(REMINDERS))


def rows(game):
    return game.do("history", limit=500)["rows"]


def replay(game):
    """With everyone's standing in each frame, since a frame holds only those that changed."""
    found = plain(compile_replay(game.campaign.journal, ReplayRequest("Campaign", for_players=True)))
    for view in ("corrected", "table"):
        statuses = {}
        for frame in found[view]:
            frame["statuses"] = statuses = statuses | frame["statuses"]
    return found


def all_that_players_see(game):
    view = plain(game.campaign.players_view())
    cards = [(row["players"], row["stands"], row["amended"]) for row in rows(game) if row["players"]]
    return less_hit_points({"view": view, "cards": [*map(list, cards)], "replay": replay(game)})


class Intrigue(Fight):
    """Many secrets, some revealed or made later, and picks from what players are offered."""

    def _action(self):
        action = super()._action()
        if action["type"] in ("round", "retire"):
            return self._action()
        return action if action["type"] in ("enroll", "tables") else action | self._some(0.25, secret=True)

    def _any(self, campaign):
        if self._maybe(0.08):
            changes = {"secret": self._maybe()}
            return {"type": "amend", "action": self._earlier("hit", "surge", "treat"), "changes": changes}
        if (choices := campaign.players_view().choices) and self._maybe(0.3):
            action, choice = self.chance.choice(list(choices.items()))
            return {"type": "choose", "action": action, "penalty": self.chance.choice(choice.offers).penalty}
        command = super()._any(campaign)
        # These would mean another entry, or another action, in the fight without secrets.
        is_bare = command["type"] in ("undo", "redo") and "action" not in command
        is_vague = is_bare or command.get("changes", {}).keys() & {"secret", "target"}
        return self._any(campaign) if is_vague else command


def one_by_one(commands):
    for command in commands:
        yield from command.get("commands", [command])


def send_without_secrets(sent, real, plain_one):
    secret, latest, present = {row["id"] for row in rows(real) if row["secret"]}, {}, 0
    # A place in the fight is named by an action, so a secret that names one leaves an empty one behind.
    places = {each.get("before") for each in sent} | {each["id"] for each in sent if "before" in each}
    for command in sent:
        told, version = {name: value for name, value in command.items() if name != "secret"}, present
        if "before" in command:
            told["before"] = latest[command["before"]]
        if command["type"] == "rewind":
            told["action"] = latest[command["action"]]
        is_told = command["id"] not in secret and "secret" not in command.get("changes", {})
        if (is_told and plain_one.campaign.send(told).ok) or (
            command["id"] in places
            and plain_one.do("miss", target="aust", secret=True, before=told.get("before"))
        ):
            version = plain_one.campaign.version
        latest[command["id"]], present = version, present if "before" in command else version


@settings(SEEDED, max_examples=40)
@given(fights(length=50))
def test_players_see_the_same_as_in_the_fight_without_its_secrets(new_campaign, fight):
    fight = Intrigue(fight.ruleset, fight.chance, fight.length)
    real, plain_one = Game(new_campaign()), Game(new_campaign())
    sent = [each for each in one_by_one(fight.commands(real.campaign)) if real.campaign.send(each).ok]
    send_without_secrets(sent, real, plain_one)
    assert all_that_players_see(real) == all_that_players_see(plain_one)


@pytest.fixture
def ambushed(game):
    """Aust has melee -2 from a hidden foe and -1 openly, which fills his cap."""
    game.wound("aust", "melee_attack", 8, id="hidden", attacker="ogre", critical=True, secret=True)
    game.do("adjust", id="damage", target="aust", hp=-10, cause="hidden", secret=True)
    game.wound("aust", "melee_attack", 8, id="open")
    return game


def steps(game, action):
    return game.row(action)["players"]["steps"]


def test_a_surge_offers_the_wounds_that_the_token_shows_with_their_open_totals(ambushed):
    ambushed.wound("aust", "speed")
    ambushed.do("surge", id="surge", target="aust")
    offers = ambushed.campaign.players_view().choices["surge"].offers
    assert [offer.effect for offer in offers] == ["melee attack -1 to 0", "speed -1 to 0"]
    ambushed.do("choose", action="surge", penalty="melee_attack")
    assert steps(ambushed, "surge") == ["heals 8: 22 to 30 hit points", "melee attack eased by 1, now 7"]


def test_a_cap_that_a_secret_fills_does_not_show(ambushed):
    ambushed.do("undo", action="open")
    ambushed.wound("aust", "melee_attack", 8, id="later", critical=True)
    assert ambushed.row("later")["steps"][-1] == "melee attack -1 (capped from -2), now 4"
    assert steps(ambushed, "later")[-1] == "melee attack -2, now 5"


def test_a_player_may_pick_what_only_a_secret_has_capped_and_the_gm_may_treat_it(ambushed):
    ambushed.wound("aust", None, 8, id="next", attacker="mira")
    assert "melee_attack" not in ambushed.options()["next"]
    ambushed.do("choose", action="next", penalty="melee_attack")
    assert steps(ambushed, "next")[-1] == "melee attack -1, now 5"
    ambushed.do("treat", target="aust", secret=True)
    ambushed.do("treat", target="aust")
    assert ambushed.campaign.players_view().combatants["aust"].hurts == []


def test_treating_a_secret_wound_posts_nothing(game):
    game.wound("aust", "speed", secret=True)
    game.do("treat", id="cure", target="aust")
    assert (game.row("cure")["players"], game.row("cure")["secret"]) == (None, False)


def test_the_replay_does_not_name_the_penalty_of_a_secret_wound_that_a_surge_eased(ambushed):
    ambushed.wound("aust", "stealth", secret=True)
    ambushed.do("surge", id="surge", target="aust")
    ambushed.do("choose", action="surge", penalty="stealth")
    assert "stealth" not in repr(replay(ambushed))


@pytest.mark.parametrize("at_once", [True, False])
def test_a_hidden_foe_stays_out_of_the_replay_once_its_hit_is_moved_to_a_visible_one(game, at_once):
    game.enroll("lurker", side="foe", alias="Lurker")
    game.wound("aust", "speed", id="blow", attacker="lurker", secret=True)
    game.do("adjust", target="aust", hp=-3, cause="blow")
    game.do("amend", action="blow", changes={"attacker": "ogre"} | {"secret": not at_once})
    game.do("amend", action="blow", changes={"secret": False})
    assert "Lurker" not in repr(replay(game))
    assert [frame["headline"] for frame in replay(game)["table"][1:]] == [
        "Foe 1 hits Aust",
        "Aust takes damage",
    ]


def test_the_replay_ends_on_a_heros_true_hit_points(ambushed):
    ambushed.do("adjust", target="aust", hp=-5, secret=True)
    for view in ("corrected", "table"):
        assert replay(ambushed)[view][-1]["statuses"]["0"]["hp"] == 17


def test_a_reveal_carries_to_the_damage_and_the_surge_and_corrects_nothing(game):
    game.wound("aust", "speed", id="blow", attacker="ogre", secret=True)
    game.do("adjust", id="damage", target="aust", hp=-10, cause="blow", secret=True)
    game.do("surge", id="surge", target="aust", healing=0)
    version = game.campaign.version
    assert (
        game.do("amend", action="blow", changes={"secret": False})["headline"] == "Reveal #5 (Ogre hits Aust)"
    )
    told = {row.id: row for row in game.campaign.update(version).rows}
    assert told["damage"].players.steps == ["10 damage: 32 to 22 hit points"]
    assert told["surge"].players.steps == ["speed eased by 1, now 6"]
    assert not any(row.amended for row in told.values())
    assert replay(game)["scenes"][0]["scores"]["0"]["taken"] == 10
    game.do("undo")
    assert [game.row(each)["players"] for each in ("blow", "damage")] == [None, None]


def test_a_creature_that_came_in_secret_takes_no_number_until_players_meet_it(game):
    for each in ("lurker", "guard"):
        game.do("enroll", combatant=each, side="foe", secret=each == "lurker")
    game.do("miss", attacker="lurker", target="aust", secret=True)
    for each in ("guard", "lurker"):
        game.do("miss", id=each, attacker=each, target="aust")
    headlines = [game.row(each)["players"]["headline"] for each in ("guard", "lurker")]
    assert headlines == ["Foe 2 misses Aust", "Foe 3 misses Aust"]


def test_a_refusal_a_preview_and_a_reveal_rework_only_what_follows_for_players(ambushed, monkeypatch):
    for _ in range(50):
        ambushed.do("surge", target="aust", penalty="melee_attack")
    ambushed.wound("aust", None, id="late", attacker="mira", secret=True)
    ambushed.campaign.players_view()
    judged, decide = [], Dnd4e.decide
    monkeypatch.setattr(Dnd4e, "decide", lambda *given: judged.append(given) or decide(*given))
    assert ambushed.refusal("treat", target="aust")["code"] == "nothing_to_do"
    ambushed.do("choose", action="late", penalty="speed", preview=True)
    ambushed.do("amend", action="late", changes={"secret": False})
    assert list(ambushed.campaign.players_view().choices) == ["late"]
    assert len(judged) < 10
