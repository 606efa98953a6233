"""Which pictures a replay can show. The ledger holds none, so a client that has them adds them."""

from msgspec import Struct

from woundledger.engine.events import PlanDrawn
from woundledger.engine.journal import Journal
from woundledger.rules.battlefield import Plan
from woundledger.views.players import key
from woundledger.views.replay.model import Box, Replay, Who


class Cutting(Struct, frozen=True):
    """The part of a scene's picture that one ground shows."""

    scene: str
    bounds: Box | None
    """Where the whole picture lay at the time."""
    area: Box
    floor: list[Box]
    """Nothing outside these may be in the cutting."""


class PictureSources(Struct, frozen=True):
    """By true ids, which must not reach the page."""

    grounds: dict[int, Cutting]
    portraits: dict[Who, str]


def ground_key(journal: Journal, scene: str, plan: Plan) -> str:
    return key(journal, f"{scene} {plan.bounds}")


def picture_sources(journal: Journal, replay: Replay) -> PictureSources:
    drawn = (journal.entry(n).event(PlanDrawn) for own in journal.index.plans.values() for n in own)
    scenes = {ground_key(journal, each.scene, each.plan): (each.scene, each.plan.bounds) for each in drawn}
    combatants = {key(journal, each): each for each in journal.index.enrolments}
    on_the_map = {who for frame in (*replay.corrected, *replay.table) for who in frame.spots}
    return PictureSources(
        {
            place: Cutting(*scenes[ground.key], ground.area, ground.floor)
            for place, ground in enumerate(replay.grounds)
            if ground.key in scenes
        },
        {who: combatants[replay.cast[who].key] for who in sorted(on_the_map)},
    )
