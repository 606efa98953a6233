"""Puts a scene's frames on the map: the ground of each, and who stands where on it."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from woundledger.engine.battlefield import Standing, fresh_start, moves_between, plan_of
from woundledger.engine.secrecy import revealed_until
from woundledger.rules.battlefield import Plan, TokenPlace
from woundledger.views.narration import is_correction
from woundledger.views.replay.audience import Audience
from woundledger.views.replay.ground import ground_of
from woundledger.views.replay.model import Frame, Ground, Spot, Status, Who
from woundledger.views.replay.pictures import ground_key
from woundledger.views.replay.scenes import SceneRange


class Sighting(NamedTuple):
    number: int
    scene: str
    places: dict[str, TokenPlace]


class Mapper:
    """For one scene of a replay. Give it both views, and then ask for its `grounds`."""

    def __init__(
        self, audience: Audience, scene_range: SceneRange, cast: Mapping[str, Who], first: int
    ) -> None:
        self._audience, self._range, self._cast = audience, scene_range, cast
        self._first = first
        """The place in `Replay.grounds` at which its own begin."""
        self._sightings = list(_sightings(audience, scene_range))
        self._covered: dict[str, set[Spot]] = {}

    def opening(self) -> list[str]:
        """Those whose tokens are seen as the encounter begins, however much later they are enrolled."""
        return [
            who for each in self._sightings[:1] if each.number == self._range.first for who in each.places
        ]

    def mapped(self, frames: list[Frame], *, at_table: bool) -> Iterator[Frame]:
        if not self._sightings:
            yield from frames
            return
        statuses: dict[Who, Status] = {}
        shown: dict[Who, Spot] = {}
        last_scene = None
        for frame in frames:
            _, scene, places = self._sighting_at(int(frame.moment), at_table)
            fallen = {
                who: shown[who] for who in shown if statuses[who].vitality == "dead" and scene == last_scene
            }
            statuses |= frame.statuses
            now = dict(self._spots(places, statuses))
            # The dead are dragged aside, hidden or deleted, but that is no part of the story.
            now |= {who: spot for who, spot in fallen.items() if statuses[who].vitality == "dead"}
            changed = {who: now.get(who) for who in sorted({*shown, *now}) if now.get(who) != shown.get(who)}
            if now:
                self._covered.setdefault(scene, set()).update(now.values())
            ground = self._first + list(self._covered).index(scene) if now else None
            yield replace(frame, ground=ground, spots=changed)
            shown, last_scene = now, scene

    def grounds(self) -> Iterator[Ground]:
        journal = self._audience.journal
        for scene, spots in self._covered.items():
            plan = plan_of(journal, scene, self._range.last) or Plan()
            yield ground_of(
                ground_key(journal, scene, plan), plan, spots, for_players=not self._audience.is_gm
            )

    def _sighting_at(self, number: int, at_table: bool) -> Sighting:
        """A forgotten action finds everyone where the next did. The first sighting opens the scene."""
        number = number if at_table else self._audience.journal.index.place(number)[0]
        return self._sightings[
            max(bisect_right(self._sightings, number, key=lambda each: each.number) - 1, 0)
        ]

    def _spots(
        self, places: dict[str, TokenPlace], statuses: dict[Who, Status]
    ) -> Iterator[tuple[Who, Spot]]:
        for combatant, who in self._cast.items():
            place = places.get(combatant)
            if place and statuses[who].presence == "here":
                yield who, (place.x, place.y, float(place.width), float(place.height))


def _sightings(audience: Audience, scene_range: SceneRange) -> Iterator[Sighting]:
    """Moves that came with a secret action are seen with the next open one, as they would be without it."""
    journal, first, last = audience.journal, scene_range.first, scene_range.last
    if not (moves := set(moves_between(journal, first, last))):
        return
    standing, is_news = Standing(), False
    revealed = revealed_until(journal, scene_range.encounter.number) if scene_range.encounter else 0
    for number in moves_between(journal, fresh_start(journal, first), first - 1):
        standing.follow(journal.entry(number))
    for entry in map(journal.entry, range(min(moves), last + 1)):
        if entry.number in moves:
            standing.follow(entry)
            is_news = True
        is_play = entry.is_told and not entry.is_inserted and not is_correction(journal, entry)
        if is_news and is_play and standing.scene and audience.sees(entry):
            sees_all = audience.is_gm or entry.number <= revealed
            places = {who: place for who, place in standing.places.items() if sees_all or not place.hidden}
            yield Sighting(entry.number, standing.scene, places)
            is_news = False
