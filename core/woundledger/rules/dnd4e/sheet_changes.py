"""What a change of a 4e sheet's hit points and surges was meant to be."""

from collections.abc import Iterator

from msgspec import Struct, to_builtins

from woundledger.rules.actions import SheetChange
from woundledger.rules.values import Amount, Json, conform


class Intention(Struct, frozen=True, forbid_unknown_fields=True):
    """What the game system was asked to do. The sheet loses that: 12 healed from -5 moves it by 17."""

    hp: Amount | None = None
    """The exact amount: negative harms, positive heals."""
    per_surge: Amount | None = None
    """The least that each surge heals. Dice may add to it."""
    ongoing: bool = False
    ends_temp_hp: bool = False
    extended_rest: bool = False


def explain(change: SheetChange) -> Iterator[Json]:
    meant, moved, after = conform(change.meant, Intention, "sheet"), change.observed, change.after
    if meant.extended_rest:
        yield {"type": "rest", "hp": after.hp, "observed": to_builtins(moved)}
        return
    # Damage that is resisted in full still settles its hit, or the next hit's damage would be taken for it.
    is_resisted = meant.hp == 0 and not (moved.hp or moved.temp_hp or moved.surges or meant.ongoing)
    if is_resisted or (meant.hp and meant.hp < 0):
        of_no_hit = {"cause": None} if meant.ongoing else {}
        observed = {"hp": moved.hp, "temp_hp": moved.temp_hp}
        yield {"type": "adjust", "hp": meant.hp, **of_no_hit, "observed": observed}
        return

    spent = max(0, -moved.surges)
    for _ in range(spent):
        yield {"type": "surge", "healing": 0, "observed": {"surges": -1}}

    healed = _healed_by_surges(change, meant.per_surge, spent) if meant.hp is None else meant.hp
    if healed > 0:
        yield from _shares(healed, spent, moved.hp)
    elif moved.hp:
        yield {"type": "adjust", "shift": moved.hp, "observed": {"hp": moved.hp}}

    if moved.temp_hp or meant.ends_temp_hp:
        amount = "temp_hp" if moved.temp_hp > 0 else "set_temp_hp"
        yield {"type": "adjust", amount: after.temp_hp, "observed": {"temp_hp": moved.temp_hp}}


def _healed_by_surges(change: SheetChange, per_surge: int | None, spent: int) -> int:
    """The sheet shows the amount, unless it stopped at full health."""
    if per_surge is None:
        return 0
    shown = change.after.hp - max(0, change.before.hp)
    return max(shown, per_surge * spent) if change.after.hp == change.max_hp else shown


def _shares(healed: int, surges: int, observed: int) -> Iterator[Json]:
    """Each surge is the cause of its share of the healing, so that undoing one takes back only that."""
    shares = min(healed, max(1, surges))
    for place in range(shares):
        cause = {"cause": place} if surges else {}
        seen = {} if place else {"observed": {"hp": observed}}
        yield {"type": "adjust", "hp": (healed + place) // shares, **cause, **seen}
