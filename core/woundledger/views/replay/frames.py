"""One scene in one view, frame by frame: a single pass over recorded outcomes."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from woundledger.engine.corrections import reworked
from woundledger.engine.course import moment_of
from woundledger.engine.events import ActionRedone, ActionUndone, Entry
from woundledger.engine.index import Place, end_of
from woundledger.engine.journal import Journal
from woundledger.engine.late_damage import hits_awaiting
from woundledger.engine.revisions import effects_of, in_force, is_amended, is_undone, outcomes, parties
from woundledger.engine.rework import action_in_force
from woundledger.engine.timeline import state_at, state_before
from woundledger.rules.actions import Revive
from woundledger.rules.values import spoken
from woundledger.views.narration import Passage, Story, is_correction, passage, story_of
from woundledger.views.replay.attacks import attack_told
from woundledger.views.replay.audience import Audience
from woundledger.views.replay.model import Frame, Presence, Status, Who
from woundledger.views.replay.scenes import SceneRange, early_comers, subjects

NO_STORY = Story(None, [], {})


class FrameBuilder:
    """Follows a cast through a scene, either as the table saw it or as it has been corrected since."""

    def __init__(
        self,
        audience: Audience,
        scene_range: SceneRange,
        cast: Mapping[str, Who],
        on_the_map: Iterable[str],
        *,
        at_table: bool,
    ) -> None:
        self._audience, self._journal = audience, audience.journal
        self._range, self._cast, self._at_table = scene_range, cast, at_table
        self._cut, self._as_of = end_of(scene_range.first - 1), scene_range.first if at_table else None
        """How far the fight has come, and the version that it is told by."""
        self._states = {each: state_at(self._journal, each, self._cut, self._as_of) for each in cast}
        self._arrived = {each for each in cast if audience.meets(each) < scene_range.first}
        self._arrived.update(on_the_map, early_comers(self._journal, scene_range, audience.sees))
        self._changed = set(cast)
        self._shown: dict[str, Status] = {}
        self._frames: list[Frame] = []
        self._dead = {
            cast[each] for each in self._arrived & cast.keys() if self._status(each).vitality == "dead"
        }

    def add(self, entry: Entry) -> None:
        """The next entry of the scene. What it changes without a frame of its own shows in the next."""
        if self._at_table:  # After the fight has ended, the picture is its end as the table then saw it.
            self._cut, self._as_of = end_of(min(entry.number, self._range.last)), entry.number
        else:
            self._cut = self._journal.index.after(entry.number)
        if (frame := self._take(entry)) is None:
            return
        statuses = dict(self._statuses())
        dead = {who for who, status in statuses.items() if status.vitality == "dead"}
        frame = replace(frame, statuses=statuses, deaths=sorted(dead - self._dead))
        self._dead = self._dead - statuses.keys() | dead
        if frame.kind == "enroll" and self._frames and self._frames[-1].kind in ("start", "begin", "enroll"):
            frame = _joined(self._frames.pop(), frame)
        self._frames.append(frame)

    def finish(self) -> list[Frame]:
        """The frames. The last has the hit points that the scene ends on, even after a secret blow."""
        for each in sorted(self._changed) if self._frames else ():
            now, shown = self._status(each), self._shown[each]
            ending = replace(shown, hp=now.hp, max_hp=now.max_hp, temp_hp=now.temp_hp)
            if ending != shown:
                self._frames[-1].statuses[self._cast[each]] = ending
        return self._frames

    def _take(self, entry: Entry) -> Frame | None:
        corrects = is_correction(self._journal, entry) or (entry.is_inserted and self._at_table)
        may_differ = self._journal.index.secrets or self._journal.index.lapses
        if may_differ and (corrects or self._journal.is_on_all(entry)):
            self._changed.update(
                self._cast
            )  # The tables, or what players know, can change where no body does.
        if corrects:
            return self._correction(entry) if self._at_table else None
        if entry.type == "enroll":
            return self._enrolment(entry)
        if self._journal.is_action(entry):
            return self._action(entry)
        if entry.type == "tables":
            self._changed.update(self._cast)
        if entry.type == "tables" or not entry.is_told or not self._audience.sees(entry):
            return None
        return None if is_undone(self._journal, entry, self._as_of) else self._frame(entry)

    def _frame(self, entry: Entry, told: Story = NO_STORY) -> Frame:
        said = self._audience.tell(entry, told, self._as_of, self._states)
        return Frame(
            moment=entry.number,
            kind=entry.type,
            headline="The story begins" if entry.type == "start" else said.headline,
            round=self._round(entry),
            steps=said.steps,
            dice=said.dice,
            rules=said.reminders,
        )

    def _round(self, entry: Entry) -> int | None:
        if not self._at_table:
            return moment_of(self._journal, entry).round
        return entry.header.round if entry.number <= self._range.last else None

    def _play(self, entry: Entry) -> list[Passage]:
        rules = self._journal.rules_for(entry, self._as_of)
        passages = [
            passage(rules, facts, self._states[each])
            for each, facts in outcomes(self._journal, entry, self._as_of).items()
            if facts and each in self._cast
        ]
        for each in passages:
            self._states[each.after.id] = each.after
            self._changed.add(each.after.id)
        return passages

    def _enrolment(self, entry: Entry) -> Frame | None:
        combatant = entry.header.command["combatant"]
        if combatant not in self._cast:
            return None
        was = self._presence(combatant, self._journal.index.place(entry.number))
        # A combatant counts as present from the start, so its first enrolment changes nothing.
        if not self._journal.is_arrival(entry):
            self._play(entry)
        self._changed.add(combatant)
        if not self._audience.sees_arrival(entry):
            return None
        self._arrive(combatant)
        if was == self._presence(combatant, self._cut):
            return None
        name = self._status(combatant).name
        return Frame(
            moment=entry.number,
            kind="enroll",
            headline=f"{name} arrives",
            round=self._round(entry),
            target=self._cast[combatant],
        )

    def _action(self, entry: Entry) -> Frame | None:
        journal, as_of = self._journal, self._as_of
        worded = self._audience.reads_at(entry, as_of)
        action, stands = action_in_force(journal, entry, worded)
        if self._at_table and hits_awaiting(journal, entry):
            self._rejudge(entry)
        passages = self._play(entry)
        if not stands or not self._audience.sees(entry):
            return None
        truth = story_of(journal, entry, action, passages, as_of or journal.version)
        told = self._audience.witnesses(entry, truth)
        own = [] if told.is_on_all else told.passages
        attacker, target = map(self._arrive, parties(journal, entry, worded))
        self._changed.update(self._cast.keys() & {each.after.id for each in own})
        location, cite = told.result.get("location"), journal.rules_for(entry, as_of).cite
        cited = [text for each in own for text in self._audience.hears([*cite(each.facts)], each.before)]
        frame = self._frame(entry, told)
        weapon, attack = attack_told(self._audience, entry, worded, self._states)
        return replace(
            frame,
            kind=action.shown_as(),
            attacker=attacker,
            target=target,
            weapon=weapon,
            attack=attack,
            location=location and spoken(location),
            critical=told.result.get("critical", False),
            amended=is_amended(self._journal, entry, as_of),
            wounds=[text for each in own for text in self._new_wounds(entry, each)],
            swings={
                self._cast[each.after.id]: swing
                for each in told.passages
                if self._audience.knows_numbers(each.before) and (swing := self._swing(told, each))
            },
            rules=cited + frame.rules,
        )

    def _rejudge(self, damage: Entry) -> None:
        """At the table, a hit that waited for its damage wounded only when that came."""
        for each in self._cast.keys() & reworked(damage):
            self._states[each] = state_before(self._journal, each, damage.number, damage.number)
            self._changed.add(each)

    def _new_wounds(self, entry: Entry, told: Passage) -> list[str]:
        if told.after.body is told.before.body:
            return []
        hurts = self._audience.look(told.as_known, self._journal.rules_for(entry, self._as_of)).hurts
        costs = [hurt.cost for hurt in hurts if hurt.action == entry.header.id]
        return self._audience.hears(costs, told.before)

    def _swing(self, told: Story, own: Passage) -> int:
        damage: int = told.result.get("damage", 0)
        if own.before.body.hp is None:
            return -damage
        if isinstance(told.action, Revive) or getattr(told.action, "set", None) is not None:
            return 0  # Setting hit points puts the books right: nobody was hurt or healed.
        tally = self._journal.rules().tally
        moved = tally(own.after.body) - tally(own.before.body)
        if "healing" in told.result:  # It may count up from 0, and so move them by more than it heals.
            return min(moved.hp, int(told.result["healing"]))
        return moved.hp + (moved.temp_hp if damage else 0)

    def _correction(self, entry: Entry) -> Frame | None:
        journal, now, last = self._journal, entry.number, self._range.last
        for each in self._cast if now > last else self._cast.keys() & reworked(entry):
            self._states[each] = state_at(journal, each, self._cut, now)
            self._changed.add(each)
        if not self._audience.sees(entry):
            return None
        about = subjects(journal, entry, self._audience.sees)
        attacker, target = (
            parties(journal, about[0], self._audience.reads_at(about[0], now)) if about else (None, None)
        )
        flipped = dict(_flipped(journal, entry, about))
        frame = self._frame(entry)
        return replace(
            replace(frame, kind="amend", headline=f"Added: {frame.headline}") if entry.is_inserted else frame,
            attacker=self._arrive(attacker),
            target=self._arrive(target),
            strikes=sorted(number for number, stands in flipped.items() if not stands),
            restores=sorted(number for number, stands in flipped.items() if stands),
        )

    def _arrive(self, combatant: str | None) -> Who | None:
        """An amendment can draw a combatant in before its enrolment."""
        if combatant is None or combatant not in self._cast:
            return None
        if combatant not in self._arrived:
            self._arrived.add(combatant)
            self._changed.add(combatant)
        return self._cast[combatant]

    def _presence(self, combatant: str, cut: Place) -> Presence:
        if combatant not in self._arrived:
            return "awaited"
        left = self._audience.has_left(self._states[combatant], cut, self._as_of)
        return "gone" if left else "here"

    def _status(self, combatant: str) -> Status:
        presence = self._presence(combatant, self._cut)
        return self._audience.status(self._states[combatant], presence, self._cut, self._as_of)

    def _statuses(self) -> Iterator[tuple[Who, Status]]:
        for each in sorted(self._changed, key=self._cast.__getitem__):
            status = self._status(each)
            if status != self._shown.get(each):
                self._shown[each] = status
                yield self._cast[each], status
        self._changed.clear()


def _flipped(journal: Journal, correction: Entry, about: list[Entry]) -> Iterator[tuple[int, bool]]:
    """The entries that a correction took back or brought back, and whether each stands now."""
    now = correction.number
    flips = (each for each in correction.events if isinstance(each, ActionUndone | ActionRedone))
    named = [flip.entry for flip in flips if journal.entry(flip.entry).type != "undo"]
    caused = sorted(effects_of(journal, (each.number for each in about)))
    for entry in (journal.entry(number) for number in named + caused if number < now):
        if (stands := in_force(journal, entry, now)[1]) != in_force(journal, entry, now - 1)[1]:
            yield entry.number, stands


def _joined(earlier: Frame, arrival: Frame) -> Frame:
    """Those who come in together, or as the scene opens, take one frame between them."""
    both = replace(earlier, moment=arrival.moment, statuses=earlier.statuses | arrival.statuses)
    return replace(both, headline="Newcomers arrive") if earlier.kind == "enroll" else both
