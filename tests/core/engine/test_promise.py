"""The promise of a correction, against a plain rebuild that knows nothing of how the ledger keeps it."""

import sqlite3
from contextlib import closing

from hypothesis import given, settings

from tests.core.fights import ACTIONS, SEEDED, fights
from tests.core.game import plain
from woundledger import Ledger

THOROUGH = settings(SEEDED, max_examples=30)
OF_A_MISS = ("type", "id", "target", "attacker", "secret")


class Notebook:
    """What a GM with a pencil would keep: the commands in order, some struck out, some with notes."""

    def __init__(self):
        self.opening = []
        self.lines = {}
        self.struck = set()
        self.ids = {}
        self.order = []

    def note(self, command, result):
        self.ids[result["number"]] = command["id"]
        kind = command["type"]
        enrolled = {each.get("combatant") for each in self.opening}
        self.order.insert(
            self.order.index(command["before"]) if "before" in command else len(self.order), command["id"]
        )
        if kind == "batch":
            for member, reply in zip(command["commands"], result["replies"], strict=True):
                self.note(member, reply["result"])
        elif kind == "start" or (kind == "enroll" and command["combatant"] not in enrolled):
            self.opening.append(command)
        elif kind in ACTIONS:
            picked = {"penalty": result["penalty"]} if "penalty" in result else {}
            self.lines[command["id"]] = picked | command
        elif kind in ("choose", "amend", "tables"):
            self.lines[command["id"]] = command
        elif kind in ("undo", "redo", "rewind"):
            self.struck ^= {self.ids[number] for number in result["corrects"]}

    def fair_copy(self):
        standing = [line for line in self.lines.values() if line["id"] not in self.struck]
        kept = {line["id"]: dict(line) for line in standing if line["type"] in (*ACTIONS, "tables")}
        actions = {each: kept[each] for each in self.order if each in kept}
        opening = {line["id"]: dict(line) for line in self.opening}
        for line in standing:
            if line["type"] in ("choose", "amend") and (action := (actions | opening).get(line["action"])):
                changes = line.get("changes") or {"penalty": line["penalty"]}
                dice = {"dice": action.get("dice", {}) | changes["dice"]} if "dice" in changes else {}
                action.update(changes | dice)
        yield from opening.values()
        given = {
            each for each, action in actions.items() if action["type"] != "miss" and "cause" not in action
        }
        causes = {each: action.pop("cause", None) for each, action in actions.items()}
        for action in sorted(actions.values(), key=lambda action: list(self.lines).index(action["id"])):
            if (cause := causes[action["id"]]) in given:
                if action["type"] == "surge":
                    if actions[cause].get("lost") or actions[cause]["target"] == action["target"]:
                        continue
                elif action["target"] == self.lines[cause]["target"]:
                    action["target"] = actions[cause]["target"]
                given.add(action["id"])
        for action in actions.values():
            # What a sheet did counts only for the dead who were healed on it, and stays with that sheet.
            if action["type"] != "adjust" or action["target"] != self.lines[action["id"]]["target"]:
                action.pop("observed", None)
            if action["type"] == "miss":
                yield {name: action[name] for name in OF_A_MISS if name in action}
            elif action["id"] in given:
                fields = action | {"cause": causes[action["id"]] if action["type"] == "adjust" else None}
                yield {
                    name: value for name, value in fields.items() if value is not None and name != "before"
                }


def give_afresh(campaign, commands):
    """A hit may wait for its damage, so that keeps its cause, unless the cause is refused or yet to come."""
    given = set()
    for command in commands:
        fields = {name: value for name, value in command.items() if name != "cause" or value in given}
        if (reply := campaign.send(fields)).ok:
            given.add(command["id"])
        yield command, reply


def without_debts(state):
    """`owed` also counts what was observed of actions since undone, which a rebuild never hears of."""
    for combatant in state["combatants"].values():
        del combatant["owed"]
    return state


def play(fight, campaign):
    """Each command that was accepted, with its result."""
    for command in fight.commands(campaign):
        if (reply := plain(campaign.send(command)))["ok"]:
            yield command, reply["result"]


@THOROUGH
@given(fights())
def test_the_state_is_that_of_the_standing_commands_given_afresh(new_campaign, fight):
    campaign, notebook = new_campaign(), Notebook()
    for command, result in play(fight, campaign):
        notebook.note(command, result)
        if command["type"] not in ACTIONS or "before" in command:
            afresh = new_campaign()
            list(give_afresh(afresh, notebook.fair_copy()))
            assert without_debts(plain(campaign.state())) == without_debts(plain(afresh.state()))


@THOROUGH
@given(fights())
def test_a_preview_gives_exactly_what_the_commit_gives_and_changes_nothing(new_campaign, fight):
    campaign = new_campaign()
    for command in fight.commands(campaign):
        if command["type"] not in ("undo", "redo", "amend", "rewind", "choose") and "before" not in command:
            campaign.send(command)
            continue
        before = campaign.version, campaign.state()
        previewed = plain(campaign.send(command | {"preview": True}))
        assert (campaign.version, campaign.state()) == before
        committed = plain(campaign.send(command))
        if previewed["ok"]:
            assert previewed["result"].pop("state") == plain(campaign.state())
        assert previewed == committed


@THOROUGH
@given(fights())
def test_undo_then_redo_changes_nothing(new_campaign, fight):
    campaign = new_campaign()
    accepted = [command["id"] for command, _ in play(fight, campaign)]
    before = plain(campaign.state())
    undos = [{"type": "undo", "action": action} for action in accepted]
    rewinds = [{"type": "rewind", "action": action} for action in accepted[::8]]
    for correction in undos + rewinds:
        if campaign.send(correction).ok:
            assert campaign.send({"type": "redo"}).ok
            assert plain(campaign.state()) == before


@THOROUGH
@given(fights())
def test_the_past_reads_as_the_table_saw_it(new_campaign, fight):
    campaign = new_campaign()
    seen = [(command, result, plain(campaign.state())) for command, result in play(fight, campaign)]
    for command, result, state in seen:
        assert plain(campaign.state(at=command["id"])) == state
        assert plain(campaign.send(command))["result"] == result


@THOROUGH
@given(fights())
def test_a_client_that_follows_the_updates_has_the_state(new_campaign, fight):
    campaign, version, combatants, seen = new_campaign(), 0, {}, {}
    for _ in play(fight, campaign):
        update, version = plain(campaign.update(version)), campaign.version
        assert all(combatants.get(each) != state for each, state in update["combatants"].items())
        combatants |= update["combatants"]
        seen |= update["players"]["combatants"]
        for retired in update["retired"]:
            del combatants[retired], seen[retired]
        assert {"combatants": combatants, "pending": update["pending"]} == plain(campaign.state())
        assert seen == plain(campaign.players_view())["combatants"]


@settings(SEEDED, max_examples=4)
@given(fights(length=330))
def test_no_stored_event_ever_changes_and_reading_them_gives_the_state(tmp_path_factory, fight):
    path = tmp_path_factory.mktemp("long") / "ledger.db"
    with Ledger(path, seed=1) as ledger, closing(sqlite3.connect(path)) as database:
        campaign, stored = ledger.campaign(), []
        for _ in play(fight, campaign):
            if campaign.version % 10 == 0:
                rows = database.execute("SELECT * FROM stored_events ORDER BY originator_version").fetchall()
                assert rows[: len(stored)] == stored
                stored = rows
        state, history = campaign.state(), campaign.send({"type": "history", "limit": 500})
    with Ledger(path) as ledger:
        assert ledger.campaign().state() == state
        assert ledger.campaign().send({"type": "history", "limit": 500}) == history
