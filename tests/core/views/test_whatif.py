"""The same actions and dice under other rules."""

from hypothesis import given, settings
from msgspec import to_builtins

from tests.core.engine.test_promise import Notebook, give_afresh, play, without_debts
from tests.core.fights import SEEDED, fights
from tests.core.game import plain
from woundledger.views.whatif.recorded import what_if
from woundledger.views.whatif.script import Question

THOROUGH = settings(SEEDED, max_examples=30)


def asked(game, encounter=None, tables=None, **options):
    return what_if(game.campaign.journal, Question(options=options, tables=tables, encounter=encounter))


@THOROUGH
@given(fights(length=60))
def test_with_nothing_changed_it_gives_the_ledgers_own_state(new_campaign, fight):
    campaign = new_campaign()
    for place, _ in enumerate(play(fight, campaign)):
        if place % 10 == 0:
            version, answer = campaign.version, what_if(campaign.journal, Question())
            assert answer.state == campaign.state()
            assert (answer.parting, campaign.version) == (None, version)
            assert all(each.did == each.would for each in answer.endings)


def other_rules(fight, rules):
    tables = to_builtins(rules.document)
    if fight.ruleset == "dnd4e":
        edits = {"save_target": 14, "cap_divisor": 1, "foe_preference": tables["foe_preference"][::-1]}
        more = {"defence_cap": "score"}
    else:
        edits = {"notes": tables["notes"] | {"4": tables["notes"]["1"]}}
        more = {"thresholds": "max_hp", "knockout_needs_injury": True}
    maybe = fight.chance.choice
    return {"options": fight.options() | maybe([more, {}]), "tables": maybe([tables | edits, None])}


def with_peoples_picks(notebook, sent, campaign):
    """The fair copy, less each pick that nobody named and that the rules would make again by themselves."""
    standing = [line for line in notebook.lines.values() if line["id"] not in notebook.struck]
    named = {each["id"] for each in sent if each.get("penalty")}
    named |= {
        line["action"] for line in standing if "action" in line and "penalty" in line.get("changes", line)
    }
    copy = list(notebook.fair_copy())
    automatic = {
        each["id"]: each.pop("penalty") for each in copy if "penalty" in each and each["id"] not in named
    }
    for command, reply in give_afresh(campaign, copy):
        if reply.ok and (pick := automatic.get(command["id"])):
            campaign.send({"type": "amend", "action": command["id"], "changes": {"penalty": pick}})
            [row] = campaign.send({"type": "history", "action": command["id"]}).result["rows"]
            if row["result"].get("penalty") != reply.result.get("penalty"):
                command["penalty"] = pick
    return copy


@THOROUGH
@given(fights(length=60))
def test_with_a_change_it_gives_the_state_of_a_campaign_that_always_had_those_rules(new_campaign, fight):
    campaign, notebook, afresh = new_campaign(), Notebook(), new_campaign()
    for command, result in play(fight, campaign):
        notebook.note(command, result)
    change = other_rules(fight, campaign.journal.rules())
    commands = with_peoples_picks(notebook, fight.sent, new_campaign())
    for each in commands:
        if each["type"] in ("start", "tables"):
            each |= change | {"options": each["options"] | change["options"]}
    list(give_afresh(afresh, commands))
    answer = what_if(campaign.journal, Question(**change))
    assert without_debts(plain(answer.state)) == without_debts(plain(afresh.state()))


def test_it_tells_each_ending_and_the_first_blow_at_which_they_part(game):
    game.do("begin", name="The ford")
    game.wound("aust", "speed", damage=17, attacker="ogre")
    game.do("round")
    game.wound("mira", "speed", id="graze", damage=3, attacker="ogre")
    answer = asked(game, wounds_on="bloodied")
    assert answer.changes == ['option wounds_on: "any" to "bloodied"']
    assert answer.parting.action == "graze"
    assert answer.sentences == [
        "With the same dice, the campaign would have ended otherwise for 1 creature.",
        "Mira ended with: 45 hit points; speed -1, now 4. Under these rules: 45 hit points; no wounds.",
        "They first part at #8 (Ogre hits Mira) in round 2. "
        "It went: d20 1: right leg; save d20 1 against 10: failed; speed -1, now 4; "
        "3 damage: 48 to 45 hit points. "
        "It would have gone: d20 1: right leg; no wound unless it leaves the target bloodied; "
        "3 damage: 48 to 45 hit points.",
    ]


def test_an_encounter_starts_as_it_really_did_and_ends_where_it_ended(game):
    game.wound("aust", "speed")
    game.do("begin", name="The ford")
    game.wound("aust", "reflex", id="within")
    game.do("end")
    game.do("surge", target="aust", penalty="speed")
    game.wound("aust", "stealth", before="within")
    answer = asked(game, "the ford", wounds_on="critical")
    assert plain(answer.state)["combatants"]["aust"]["penalties"] == {"speed": 1}
    assert [len(each.did.summary) for each in answer.endings] == [3, 0]


def test_a_pick_that_the_rules_made_is_made_again_by_the_other_rules(game):
    game.do("tables", options={"foes_pick": True})
    game.do("hit", id="blow", target="aust", attacker="ogre", dice={"location": 1, "save": 1})
    assert [each.action for each in asked(game, foes_pick=False).state.pending] == ["blow"]


def test_other_tables_roll_their_own_dice_and_leave_out_what_they_would_refuse(game):
    game.do("hit", target="aust", aim="head", critical=True, penalty="will")
    for _ in range(5):
        game.do("hit", target="mira", critical=True, penalty="stealth")
    whole = {"roll": [1, 2], "menu": "leg", "figure": []}
    answer = asked(game, tables=game.do("rules")["tables"] | {"location_die": 2, "locations": {"all": whole}})
    assert [each.penalties for each in answer.state.combatants.values()] == [{}, {"stealth": 10}, {}]
    assert [each[:43] for each in answer.left_out] == ["#5 (Aust is hit): No location 'head'. Known"]
