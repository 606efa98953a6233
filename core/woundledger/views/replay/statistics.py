"""A scene's totals. They are added up from its frames, so they tell nothing that those do not."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable

from woundledger.rules.dice import Die
from woundledger.views.odds import distribution
from woundledger.views.replay.model import Frame, Score, Throws, Who


def scores(
    frames: list[Frame], cast: Iterable[Who], veiled: Collection[Who], counted: dict[str, str]
) -> dict[Who, Score]:
    """`veiled` are those whose damage the audience may not know."""
    found = {who: Score(taken=None, healed=None) if who in veiled else Score() for who in cast}
    for frame in frames:
        if frame.target is not None and frame.kind == "hit" and frame.location:
            score = found[frame.target]
            score.wounds += bool(frame.wounds)
            score.struck[frame.location] = score.struck.get(frame.location, 0) + 1
        if frame.attacker is not None:
            score = found[frame.attacker]
            score.hits += frame.kind == "hit"
            score.misses += frame.kind == "miss"
            score.criticals += frame.critical
            score.kills += frame.target in frame.deaths
            if frame.kind != "miss":
                harm = -sum(frame.swings.values())
                score.dealt = None if frame.target in veiled else _plus(score.dealt, harm)
        for who in frame.deaths:
            found[who].deaths += 1
        for who, swing in frame.swings.items():
            found[who].taken = _plus(found[who].taken, -swing)
            found[who].healed = _plus(found[who].healed, swing)
    actions = Counter((frame.target, frame.kind) for frame in frames)
    for who, score in found.items():
        score.counts = {column: actions[who, kind] for column, kind in counted.items()}
    return found


def _plus(total: int | None, amount: int) -> int | None:
    return None if total is None else total + max(amount, 0)


def throws(frames: Iterable[Frame]) -> list[Throws]:
    counted: dict[tuple[Who | None, str, Die], Counter[int]] = defaultdict(Counter)
    for frame in frames:
        for roll in frame.dice:
            counted[frame.target, roll.name, roll.die][roll.total] += 1
    return [Throws(who, name, die, dict(totals)) for (who, name, die), totals in counted.items()]


def ways(die: Die) -> dict[int, int]:
    """How many of the die's equally likely throws give each total."""
    return {total: int(chance * die.sides**die.count) for total, chance in distribution(die).items()}
