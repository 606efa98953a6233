"""A fight in a few lines. They are made from its frames, so they tell nothing that those do not."""

from collections.abc import Container, Iterator
from typing import NamedTuple, get_args

from woundledger.rules.display import Severity
from woundledger.views.replay.model import Frame, RecapPart, Status, Who

_WORSE = (None, *get_args(Severity))
_LOWER = ("up", "down", "dead")


class _Change(NamedTuple):
    frame: Frame
    who: Who
    was: Status
    now: Status
    last_hit: Frame | None


def recap(frames: list[Frame], party: Container[Who]) -> list[RecapPart]:
    """Of one scene as corrected. A part with nothing to say is left out."""
    last: dict[Who, Status] = {}
    changes: list[_Change] = []
    hits: dict[Who | None, Frame] = {}
    for frame in frames:
        if frame.kind == "hit":
            hits[frame.target] = frame
        changes += (
            _Change(frame, who, last[who], now, hits.get(who))
            for who, now in frame.statuses.items()
            if who in last
        )
        last |= frame.statuses
    heroes = {who: now for who, now in last.items() if who in party and now.presence == "here"}
    parts = {
        "Who fell": _falls(changes, last),
        "The closest call": _closest_call(changes, heroes, last),
        "The worst wound": _worst_wound(frames, changes, last),
        "Into next week": map(_burden, heroes.values()),
    }
    return [RecapPart(heading, said) for heading, lines in parts.items() if (said := list(lines))]


def _falls(changes: list[_Change], last: dict[Who, Status]) -> Iterator[str]:
    for frame, who, was, now, last_hit in changes:
        if _LOWER.index(now.vitality) > _LOWER.index(was.vitality):
            name, is_dead = last[who].name, now.vitality == "dead"
            if frame.attacker is not None and frame.attacker != who == frame.target:
                verb = "killed" if is_dead else "dropped"
                yield f"{last[frame.attacker].name} {verb} {name}{_with(frame)}{_when(frame)}."
            else:
                # A failed roll on one's own turn is how most fall in GURPS.
                blow = _after(last_hit, last, "last struck") if last_hit else ""
                yield f"{name} {'died' if is_dead else 'went down'}{_when(frame)}{blow}."


def _closest_call(
    changes: list[_Change], heroes: dict[Who, Status], last: dict[Who, Status]
) -> Iterator[str]:
    """The lowest that a hero was brought who lived to tell of it."""
    lows = [
        (now.hp / now.max_hp, frame, who, now)
        for frame, who, was, now, _ in changes
        if who in heroes and heroes[who].vitality != "dead" and frame.swings.get(who, 0) < 0
        if now.hp is not None and now.max_hp and now.hp != was.hp
    ]
    if lows:
        _, frame, who, now = min(lows, key=lambda low: low[0])
        left = f"{now.hp} of {now.max_hp} hit points"
        yield f"{last[who].name} was down to {left}{_when(frame)}{_after(frame, last)}."


def _worst_wound(frames: list[Frame], changes: list[_Change], last: dict[Who, Status]) -> Iterator[str]:
    """By the mark that it left, then by how much it costs, then by being critical, then by its damage."""
    marked = {each.frame.moment: _worst_new_mark(each) for each in changes if each.who == each.frame.target}

    def gravity(frame: Frame) -> tuple[int, ...]:
        return marked.get(frame.moment, 0), len(frame.wounds), frame.critical, -sum(frame.swings.values())

    worst = max((frame for frame in frames if frame.wounds and frame.location), key=gravity, default=None)
    if worst and worst.target is not None:
        where = f"{last[worst.target].name}, in the {worst.location}{_when(worst)}{_after(worst, last)}"
        yield f"{where}: {', '.join(worst.wounds)}."


def _worst_new_mark(change: _Change) -> int:
    new = change.now.marks.items() - change.was.marks.items()
    return max((_WORSE.index(mark) for _, mark in new), default=0)


def _burden(hero: Status) -> str:
    if hero.vitality == "dead":
        return f"{hero.name} is dead."
    health = [f"{hero.hp} of {hero.max_hp} hit points"] * (hero.hp is not None)
    return f"{hero.name}: {'; '.join([*health, *(hero.summary or ['no wounds'])])}."


def _after(frame: Frame, last: dict[Who, Status], verb: str = "struck") -> str:
    return "" if frame.attacker is None else f", {verb} by {last[frame.attacker].name}{_with(frame)}"


def _with(frame: Frame) -> str:
    return f" with {frame.weapon}" if frame.weapon else ""


def _when(frame: Frame) -> str:
    return f" in round {frame.round}" if frame.round else ""
