"""Builds a whole replay from a journal."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from woundledger.engine.course import standing
from woundledger.engine.index import end_of
from woundledger.engine.journal import Journal
from woundledger.engine.revisions import parties
from woundledger.engine.timeline import state_of
from woundledger.errors import RefusalError
from woundledger.rules.display import figure_named
from woundledger.rules.values import spoken
from woundledger.views.narration import is_correction
from woundledger.views.odds import location_odds
from woundledger.views.replay import statistics
from woundledger.views.replay.audience import Audience, GameMaster, Players
from woundledger.views.replay.frames import FrameBuilder
from woundledger.views.replay.model import Frame, Ground, Member, Replay, Scene, Who
from woundledger.views.replay.recap import recap
from woundledger.views.replay.scenes import (
    SceneRange,
    find_encounter,
    is_event,
    one_fight,
    subjects,
    whole_campaign,
)
from woundledger.views.replay.spots import Mapper

Progress = Callable[[int, int], object]
"""Is told how much of the work is done, and how much there is."""


class ReplayRequest(NamedTuple):
    campaign: str
    """Its name, for a title."""
    encounter: int | str | None = None
    """None is the whole campaign."""
    for_players: bool = False
    since: int = 0
    """The first entry of interest. Scenes that end before it may be left out."""


def compile_replay(journal: Journal, wanted: ReplayRequest, progress: Progress | None = None) -> Replay:
    replay = _placed(journal, numbered_replay(journal, wanted, progress))
    return _renumbered(replay) if wanted.for_players else replay


def numbered_replay(journal: Journal, wanted: ReplayRequest, progress: Progress | None = None) -> Replay:
    """Its moments are still the ledger's own numbers, so they must not reach players."""
    rules = journal.rules()
    audience = Players(journal) if wanted.for_players else GameMaster(journal)
    scene_ranges = _scene_ranges(audience, wanted.encounter, wanted.since)
    total, done = sum(len(each.numbers()) for each in scene_ranges), 0
    everyone: dict[str, Who] = {}
    members: list[Member] = []
    scenes: list[Scene] = []
    grounds: list[Ground] = []
    corrected: list[Frame] = []
    table: list[Frame] = []
    for scene_range in scene_ranges:
        cast = {each: everyone.setdefault(each, len(everyone)) for each in _cast(audience, scene_range)}
        members += [
            audience.member(each, scene_range.last) for each, who in cast.items() if who >= len(members)
        ]
        views, mapper = [], Mapper(audience, scene_range, cast, len(grounds))
        for at_table, numbers in ((False, scene_range.in_order(journal)), (True, scene_range.numbers())):
            builder = FrameBuilder(audience, scene_range, cast, mapper.opening(), at_table=at_table)
            for entry in map(journal.entry, numbers):
                builder.add(entry)
                done += 1
                if progress:
                    progress(min(done // 2, total), total)  # Each entry is passed in both views.
            frames = mapper.mapped(builder.finish(), at_table=at_table)
            views.append([replace(frame, scene=len(scenes)) for frame in frames])
        grounds += mapper.grounds()
        as_corrected, as_seen = views
        if as_seen or as_corrected:
            corrected += as_corrected
            table += _shared(as_seen, as_corrected)
            scenes.append(_scene(audience, scene_range, cast, members, as_corrected))
    if wanted.since and wanted.encounter is None and len(scenes) <= 1:
        return numbered_replay(journal, wanted._replace(since=0))  # Players saw nothing of the others.
    if not corrected:
        raise RefusalError("nothing_to_replay", "There is nothing here that players may see.")
    return Replay(
        title=scenes[0].name if len(scenes) == 1 and scene_ranges[0].encounter else wanted.campaign,
        ruleset=rules.title,
        has_criticals=any("critical" in action.__struct_fields__ for action in rules.actions),
        counted=list(rules.counted),
        figures={
            name: figure_named(rules.figures, name)
            for name in sorted({s.figure for f in (*corrected, *table) for s in f.statuses.values()})
        },
        for_players=wanted.for_players,
        cast=members,
        scenes=scenes,
        grounds=grounds,
        corrected=corrected,
        table=table,
        places={
            spoken(place): regions
            for number in journal.of_kind("tables")
            for place, regions in journal.rules(number).regions.items()
        },
        odds={
            spoken(name): str(chance)
            for name, chance in location_odds(journal.rules(at=end_of(scene_ranges[-1].last))).items()
        },
        usual_figure=next(iter(rules.figures)),
        ways={
            str(die): statistics.ways(die)
            for die in dict.fromkeys(each.die for scene in scenes for each in scene.throws)
        },
    )


def _shared(frames: list[Frame], others: list[Frame]) -> list[Frame]:
    """The two views mostly agree, and a long campaign's frames take half the memory if each is kept once."""
    twins = {other.moment: other for other in others}
    return [twin if (twin := twins.get(frame.moment, frame)) == frame else frame for frame in frames]


def _scene_ranges(audience: Audience, encounter: int | str | None, since: int) -> list[SceneRange]:
    if encounter is not None:
        return [one_fight(audience.journal, find_encounter(audience.journal, encounter))]
    scene_ranges = list(whole_campaign(audience.journal, since))
    # Between encounters there is often nothing but enrolments.
    return [each for each in scene_ranges if each.encounter or _is_eventful(audience, each)] or scene_ranges


def _is_eventful(audience: Audience, scene_range: SceneRange) -> bool:
    entries = map(audience.journal.entry, {*scene_range.numbers(), *scene_range.in_order(audience.journal)})
    return any(is_event(audience.journal, entry) and audience.sees(entry) for entry in entries)


def _cast(audience: Audience, scene_range: SceneRange) -> list[str]:
    named = {*audience.bystanders(scene_range), *_taking_part(audience, scene_range)}
    return sorted(filter(None, named), key=audience.journal.index.enrolments.__getitem__)


def _taking_part(audience: Audience, scene_range: SceneRange) -> Iterator[str | None]:
    """In either view, and only in what the audience sees."""
    journal = audience.journal
    own = set(scene_range.in_order(journal))
    for entry in map(journal.entry, own.union(scene_range.numbers())):
        if not (is_event(journal, entry) and audience.sees(entry)):
            continue
        for action in subjects(journal, entry, audience.sees) if is_correction(journal, entry) else [entry]:
            if (action.number <= scene_range.last or action.number in own) and audience.sees(action):
                yield from parties(journal, action, audience.reads_at(action, entry.number))
                yield from parties(journal, action, None)


def _scene(
    audience: Audience,
    scene_range: SceneRange,
    cast: dict[str, Who],
    members: list[Member],
    frames: list[Frame],
) -> Scene:
    journal = audience.journal
    states = (state_of(journal, each, scene_range.last) for each in cast)
    veiled = {cast[each.id] for each in states if not audience.knows_numbers(each)}
    interlude = "Between encounters" if standing(journal, "begin") else "The story"
    return Scene(
        name=audience.title(scene_range.encounter) if scene_range.encounter else interlude,
        day=journal.entry(scene_range.first).header.at.astimezone().date(),
        rounds=max((frame.round or 0 for frame in frames), default=0),
        cast=list(cast.values()),
        scores=statistics.scores(frames, cast.values(), veiled, journal.rules().counted),
        throws=statistics.throws(frames),
        recap=recap(frames, {who for who in cast.values() if members[who].side == "party"}),
    )


def _placed(journal: Journal, replay: Replay) -> Replay:
    """Moments must rise, so a forgotten action gets one between those of its neighbours."""
    moments: dict[float, float] = {}
    shown = [int(frame.moment) for frame in replay.corrected if frame.moment in journal.index.places]
    for ahead_of, group in groupby(shown, key=lambda number: journal.index.place(number)[0]):
        numbers = list(group)
        moments |= {each: ahead_of - 1 + rank / (len(numbers) + 1) for rank, each in enumerate(numbers, 1)}
    corrected = [replace(f, moment=moments[f.moment]) if f.moment in moments else f for f in replay.corrected]
    return replace(replay, corrected=corrected)


def _renumbered(replay: Replay) -> Replay:
    """The gaps between the ledger's own numbers would show where the secrets are."""
    shown = sorted({frame.moment for frame in (*replay.corrected, *replay.table)})
    counted = {number: count for count, number in enumerate(shown, 1)}

    def recount(frame: Frame) -> Frame:
        strikes, restores = (
            [counted[number] for number in numbers if number in counted]
            for numbers in (frame.strikes, frame.restores)
        )
        return replace(frame, moment=counted[frame.moment], strikes=strikes, restores=restores)

    return replace(replay, corrected=[*map(recount, replay.corrected)], table=[*map(recount, replay.table)])
