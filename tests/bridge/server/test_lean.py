"""A lean client holds a part of what a full one does, at a cost that does not grow with the campaign."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.bridge.server.harness import AUST, START
from tests.bridge.server.test_room import Tab
from tests.core.evenings import HEROES, blow, foe, play, send
from tests.core.fights import SEEDED, fights
from tests.core.game import plain
from woundledger import Ledger
from woundledger.engine import timeline
from woundledger.views import in_play, lean, looks
from woundledger.views.patches import list_patch
from woundledger_bridge.server.messages import Seen
from woundledger_bridge.server.room import Room

CORRECTIONS = ("undo", "redo", "amend", "rewind", "choose")


def spliced(items, patch):
    items = list(items)
    for splice in patch["splices"]:
        items[splice["at"] : splice["at"] + splice["drop"]] = splice["add"]
    return items


def apply(combatants, patches):
    for each, fields in patches.items():
        held = combatants.setdefault(each, {})
        for name, new in fields.items():
            is_patch = isinstance(held.get(name), list) and isinstance(new, dict)
            held[name] = spliced(held[name], new) if is_patch else new


def assert_abridges(held, whole):
    """Only a long list may be cut, and then its newest wounds and every kind of condition stay."""
    lists = ["wounds", "conditions", "hurts"] * (len(whole["hurts"]) > looks.MOST_WOUNDS)
    assert held | dict.fromkeys(lists) == whole | dict.fromkeys(lists)
    if lists:
        wounds, kept = ([each for each in own["hurts"] if "condition" not in each] for own in (whole, held))
        assert kept in (wounds, wounds[-looks.MOST_WOUNDS :])
        kinds = [
            {(each["location"], each.get("condition")) for each in own["hurts"] if "condition" in each}
            for own in (whole, held)
        ]
        assert kinds[0] == kinds[1]


class LeanTab(Tab):
    """Does what docs/protocol.md asks of a lean client."""

    def __init__(self, room, **fields):
        super().__init__(room, lean=True, **fields)
        state, players = plain(self.welcome["state"]), plain(self.welcome["players"])
        self.combatants, self.pending = state["combatants"], state["pending"]
        self.seen, self.choices = players["combatants"], [list(each) for each in players["choices"].items()]

    def push(self, frame):
        super().push(frame)
        if (update := json.loads(frame))["type"] == "update":
            apply(self.combatants, update["combatants"])
            apply(self.seen, update["players"]["combatants"])
            self.pending = spliced(self.pending, update["pending"])
            choices = dict(self.choices) | update["players"]["choices"]
            self.choices = [[action, choices[action]] for action in update["players"]["open"]]
            for each in update["retired"]:
                self.combatants.pop(each, None)
                self.seen.pop(each, None)

    def pushed(self, command):
        assert self.ask(command)["ok"]
        [update] = self.frames
        return update

    def check(self):
        campaign = self.room.campaign
        state, players = plain(campaign.state()), plain(campaign.players_view())
        assert self.seen.keys() == self.combatants.keys()
        for each in self.combatants:
            assert_abridges(self.combatants[each], state["combatants"][each])
            assert_abridges(self.seen[each], players["combatants"][each])
        assert self.pending == state["pending"][-lean.MOST_CHOICES :]
        theirs = [list(each) for each in players["choices"].items()]
        assert self.choices == theirs[len(theirs) - len(self.choices) :]
        party = {each for each, its in state["combatants"].items() if its["side"] == "party"}
        assert party | {choice["target"] for choice in self.pending} <= self.combatants.keys()
        assert not self.sent_away


def room_after(ruleset, evenings):
    return Room(play(Ledger(":memory:", seed=1).campaign("keep"), ruleset, evenings))


def size(frame):
    return len(json.dumps(frame))


def with_names(fight, campaign):
    """A fight in which creatures also arrive in secret, share names and change them."""
    chance, extras = fight.chance, []
    for command in fight.commands(campaign):
        yield command
        if campaign.version > 4 and chance.random() < 0.3:
            extras += [f"extra-{len(extras)}"] * (not extras or chance.random() < 0.5)
            who, name = chance.choice(extras), chance.choice(["Ogre", "Ogre 2", "Aust"])
            stats = {"ht": 10} if fight.ruleset == "gurps" else {}
            identity = {"name": name, "alias": chance.choice([name, None]), "secret": chance.random() < 0.5}
            yield fight._note({"type": "enroll", "combatant": who, "side": "foe", "stats": stats, **identity})
            fight._enrolled += [who]


@given(st.lists(st.integers(0, 5)), st.lists(st.integers(0, 5)))
@SEEDED
def test_a_list_patch_turns_any_list_into_any_other(old, new):
    assert spliced(old, plain(list_patch(old, new))) == new


@given(fights(), st.sampled_from([2, 24]))
@settings(SEEDED, max_examples=16)
def test_a_lean_state_is_always_a_part_of_the_whole_and_misses_no_change(fight, most_choices):
    with pytest.MonkeyPatch.context() as patched:
        patched.setattr(in_play, "RECENT", 2)
        patched.setattr(lean, "MOST_CHOICES", most_choices)
        room = Room(campaign := Ledger(":memory:", seed=1).campaign("keep"))
        first, late, whole = LeanTab(room), LeanTab(room), {}
        for step, command in enumerate(with_names(fight, campaign)):
            first.ask(command)
            before, whole = whole, plain(campaign.state())["combatants"]
            for tab in (first, late):
                tab.check()
            assert first.combatants.keys() == whole.keys()
            assert first.choices == [*map(list, plain(campaign.players_view())["choices"].items())] or (
                most_choices == 2
            )
            old, new = ({each: its | {"label": ""} for each, its in s.items()} for s in (before, whole))
            assert {each for each in new if old.get(each) != new[each]} <= late.combatants.keys()
            if step % 4 == 0:
                room.leave(late)
                late = LeanTab(room)


@given(fights())
@settings(SEEDED, max_examples=12)
def test_a_lean_preview_is_what_its_commit_changes(fight):
    campaign = Ledger(":memory:", seed=1).campaign("keep")
    for command in with_names(fight, campaign):
        before = plain(campaign.state())
        preview = command["type"] in CORRECTIONS and campaign.send(command | {"preview": True}, lean=True)
        if campaign.send(command).ok and preview:
            changes, after = preview.result["changes"], plain(campaign.state())
            apply(before["combatants"], changes["combatants"])
            stay = {each: its for each, its in before["combatants"].items() if each not in changes["retired"]}
            choices = {choice["action"]: choice for choice in (*before["pending"], *changes["opened"])}
            assert "state" not in preview.result
            assert stay == after["combatants"]
            assert {action: each for action, each in choices.items() if action not in changes["closed"]} == {
                choice["action"]: choice for choice in after["pending"]
            }


def test_a_preview_gives_the_whole_state_to_a_released_client_and_on_request():
    room = room_after("dnd4e", 1)
    undo = {"type": "undo", "preview": True}
    whole = Tab(room).ask(undo)["result"]
    assert len(whole["state"]["combatants"]) == 28
    assert LeanTab(room).ask(undo | {"whole": True})["result"] == whole


@pytest.fixture(scope="module", params=["dnd4e", "gurps"])
def ruleset(request):
    return request.param


@pytest.fixture(scope="module")
def rooms(ruleset):
    return room_after(ruleset, 1), room_after(ruleset, 8)


def test_a_hit_and_its_preview_are_no_larger_on_a_later_evening(ruleset, rooms):
    sizes = []
    for room, evening in zip(rooms, (0, 7), strict=True):
        tab, chance = LeanTab(room), random.Random(1)
        hits = [blow(ruleset, foe(evening), HEROES[0], chance) for _ in range(10)]
        pushed = sum(size(tab.pushed(hit)) for hit in hits)
        edit = {"type": "amend", "action": room.campaign.version, "changes": {"damage": 9}, "preview": True}
        sizes.append((pushed, size(tab.ask(edit))))
        tab.check()
    assert all(later < 2 * first for first, later in zip(*sizes, strict=True))


def calls_of(monkeypatch, module, name):
    calls, usual = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *given: (calls.append(given), usual(*given))[1])
    return calls


def test_a_hit_is_worded_once_for_all_lean_clients(ruleset, monkeypatch):
    room = room_after(ruleset, 1)
    tabs, worded = [LeanTab(room) for _ in range(3)], calls_of(monkeypatch, lean, "rows_of")
    update = tabs[0].pushed(blow(ruleset, foe(0), HEROES[0], random.Random(1)))
    assert (len(worded), [tab.frames for tab in tabs]) == (1, [[update]] * 3)


def test_the_rows_of_a_rewind_cost_a_few_steps_each_and_tell_what_was_done(monkeypatch):
    room = Room(Ledger(":memory:", seed=1).campaign("keep"))
    tab = LeanTab(room)
    for command in (START, AUST):
        tab.pushed(command)
    shifts = [{"type": "adjust", "target": "aust", "shift": number} for number in range(1, 201)]
    told = [tab.pushed(shift)["rows"][0]["steps"] for shift in shifts]
    steps = calls_of(monkeypatch, timeline, "evolve")
    rows = tab.pushed({"type": "rewind", "action": "aust"})["rows"]
    assert [row["steps"] for row in rows[:-1]] == told
    assert len(steps) < 10 * len(shifts)


def test_only_a_released_client_is_welcomed_with_the_foes_of_earlier_evenings(rooms):
    assert len(Tab(rooms[1]).welcome["state"]["combatants"]) == 4 + 8 * 24
    held = LeanTab(rooms[1]).combatants
    assert {*HEROES, foe(7)} <= held.keys()
    assert all(each >= foe(5) for each in held.keys() - HEROES)


def test_a_welcome_lists_only_the_newest_of_many_gurps_wounds():
    tab = LeanTab(room_after("gurps", 5))
    assert max(len(each["wounds"]) for each in tab.combatants.values()) == looks.MOST_WOUNDS
    tab.check()


def test_a_new_name_pushes_only_what_it_changes(rooms):
    rename = {"type": "enroll", "combatant": foe(7), "name": "Grik"}
    update = LeanTab(rooms[1]).pushed(rename)
    assert update["combatants"] == {foe(7): {"name": "Grik", "label": "Grik"}}
    assert update["players"]["combatants"] == {}


def test_time_pushes_only_those_it_changes_even_where_there_are_secrets():
    room = room_after("gurps", 3)
    for _ in range(2):
        send(room.campaign, type="wait", seconds=86_400)
    send(room.campaign, type="miss", target=foe(2), secret=True)
    send(room.campaign, type="hit", target=foe(2), aim="toes", damage=1, damage_type="cr")
    tab, before = LeanTab(room), plain(room.campaign.state())["combatants"]
    update = tab.pushed({"type": "wait", "seconds": 60})
    after = plain(room.campaign.state())["combatants"]
    changed = {each for each in after if after[each] != before[each]}
    assert update["combatants"].keys() == changed >= update["players"]["combatants"].keys()


@pytest.mark.parametrize(
    "command",
    [
        {"type": "follow", "combatants": [foe(0), "nobody"]},
        {"type": "follow"},
        {"type": "adjust", "target": foe(0), "hp": -1},
        {"type": "miss", "attacker": foe(0), "target": "aust"},
        {"type": "undo", "action": "old"},
    ],
)
def test_an_old_foe_comes_back_when_it_is_asked_for_acted_on_or_corrected(command, monkeypatch):
    monkeypatch.setattr(in_play, "RECENT", 2)
    room = room_after("gurps", 1)
    send(room.campaign, type="adjust", id="old", target=foe(0), hp=-1)
    for _ in range(2):
        send(room.campaign, type="miss", target="aust")
    tab = LeanTab(room)
    assert ([*tab.combatants], tab.welcome["partial"]) == (HEROES, True)
    assert foe(0) in tab.pushed(command)["combatants"]
    tab.check()


def test_a_client_that_comes_back_is_told_all_that_it_has_missed(monkeypatch):
    monkeypatch.setattr(in_play, "RECENT", 0)
    room = room_after("gurps", 1)
    seen = Seen(room.campaign.version, room.campaign.checksum())
    send(room.campaign, type="adjust", target=foe(0, 1), hp=-1)
    send(room.campaign, type="retire", target=foe(0, 2))
    tab = LeanTab(room, seen=seen)
    assert ([*tab.combatants], tab.welcome["retired"]) == ([*HEROES, foe(0, 1)], [foe(0, 2)])


def test_secrets_do_not_move_the_players_choices_although_they_crowd_out_the_gms():
    tab = LeanTab(room_after("dnd4e", 3))
    choices, seen = tab.choices, plain(tab.seen)
    for number in range(lean.MOST_CHOICES):
        hit = {"type": "hit", "attacker": "aust", "target": foe(0, *divmod(number, 8)), "critical": True}
        tab.pushed(hit | {"aim": "torso", "secret": True})
    assert {choice["target"][:8] for choice in tab.pending} == {"foe-0000"}
    assert choices
    assert tab.choices == choices
    assert {each: tab.seen[each] for each in seen} == seen
    tab.check()
