"""From a journal to a whole replay."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from woundledger.errors import RefusalError
from woundledger.ledger.journal import Journal
from woundledger.ledger.standing import parties
from woundledger.ledger.timeline import state_of
from woundledger.rules.values import spoken
from woundledger.views.narration import is_correction
from woundledger.views.odds import location_odds
from woundledger.views.replay import statistics
from woundledger.views.replay.audience import Audience, GameMaster, Players
from woundledger.views.replay.frames import Camera
from woundledger.views.replay.model import Frame, Member, Replay, Scene, Who
from woundledger.views.replay.stretches import (
    Stretch,
    find_encounter,
    is_event,
    one_fight,
    subjects,
    whole_campaign,
)

Progress = Callable[[int, int], object]
"""Is told how much of the work is done, and how much there is."""


class Wanted(NamedTuple):
    campaign: str
    """Its name, for a title."""
    encounter: int | str | None = None
    """None is the whole campaign."""
    for_players: bool = False


def compile_replay(journal: Journal, wanted: Wanted, progress: Progress | None = None) -> Replay:
    replay = numbered_replay(journal, wanted, progress)
    return _renumbered(replay) if wanted.for_players else replay


def numbered_replay(journal: Journal, wanted: Wanted, progress: Progress | None = None) -> Replay:
    """Its moments are still the ledger's own numbers, so they must not reach players."""
    rules = journal.rules()
    audience = Players(journal) if wanted.for_players else GameMaster(journal)
    stretches = _stretches(audience, wanted.encounter)
    total, done = sum(len(each.numbers()) for each in stretches), 0
    everyone: dict[str, Who] = {}
    members: list[Member] = []
    scenes: list[Scene] = []
    corrected: list[Frame] = []
    table: list[Frame] = []
    for stretch in stretches:
        cast = {each: everyone.setdefault(each, len(everyone)) for each in _cast(audience, stretch)}
        members += [audience.member(each, stretch.last) for each, who in cast.items() if who >= len(members)]
        cameras = [Camera(audience, stretch, cast, at_table=at_table) for at_table in (False, True)]
        for entry in map(journal.entry, stretch.numbers()):
            for camera in cameras:
                camera.film(entry)
            done += 1
            if progress:
                progress(done, total)
        as_corrected, as_seen = (camera.finish() for camera in cameras)
        if as_seen:
            corrected += [replace(frame, scene=len(scenes)) for frame in as_corrected]
            table += [replace(frame, scene=len(scenes)) for frame in as_seen]
            scenes.append(_scene(audience, stretch, cast, as_corrected))
    if not corrected:
        raise RefusalError("nothing_to_replay", "There is nothing here that players may see.")
    return Replay(
        title=scenes[0].name if len(scenes) == 1 and stretches[0].encounter else wanted.campaign,
        ruleset=rules.name,
        for_players=wanted.for_players,
        cast=members,
        scenes=scenes,
        corrected=corrected,
        table=table,
        places={
            spoken(place.name): place.figure
            for number in journal.of_kind("tables")
            for place in journal.rules(number).lexicon().places
        },
        odds={
            spoken(name): str(chance)
            for name, chance in location_odds(journal.rules(stretches[-1].last)).items()
        },
        ways={
            str(die): statistics.ways(die)
            for die in dict.fromkeys(each.die for scene in scenes for each in scene.throws)
        },
    )


def _stretches(audience: Audience, encounter: int | str | None) -> list[Stretch]:
    if encounter is not None:
        return [one_fight(audience.journal, find_encounter(audience.journal, encounter))]
    stretches = list(whole_campaign(audience.journal))
    # Between encounters there is often nothing but enrolments.
    return [each for each in stretches if each.encounter or _is_eventful(audience, each)] or stretches


def _is_eventful(audience: Audience, stretch: Stretch) -> bool:
    entries = map(audience.journal.entry, stretch.numbers())
    return any(is_event(audience.journal, entry) and audience.sees(entry) for entry in entries)


def _cast(audience: Audience, stretch: Stretch) -> list[str]:
    named = {*audience.bystanders(stretch), *_taking_part(audience, stretch)}
    return sorted(filter(None, named), key=audience.journal.index.enrolments.__getitem__)


def _taking_part(audience: Audience, stretch: Stretch) -> Iterator[str | None]:
    """In either view, and only in what the audience sees."""
    journal = audience.journal
    for entry in map(journal.entry, stretch.numbers()):
        if not (is_event(journal, entry) and audience.sees(entry)):
            continue
        for action in subjects(journal, entry, audience.sees) if is_correction(journal, entry) else [entry]:
            if action.number <= stretch.last and audience.sees(action):
                yield from parties(journal, action, audience.reads_at(action, entry.number))
                yield from parties(journal, action, None)


def _scene(audience: Audience, stretch: Stretch, cast: dict[str, Who], frames: list[Frame]) -> Scene:
    journal = audience.journal
    states = (state_of(journal, each, stretch.last) for each in cast)
    veiled = {cast[each.id] for each in states if not audience.knows_numbers(each)}
    interlude = "Between encounters" if journal.of_kind("begin") else "The story"
    return Scene(
        name=audience.title(stretch.encounter) if stretch.encounter else interlude,
        day=journal.entry(stretch.first).header.at.astimezone().date(),
        rounds=max((frame.round or 0 for frame in frames), default=0),
        cast=list(cast.values()),
        scores=statistics.scores(frames, cast.values(), veiled),
        throws=statistics.throws(frames),
    )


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
