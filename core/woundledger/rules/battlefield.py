"""Where a fight takes place, for the replay. No rule reads it. Lengths are in the scene's pixels."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from woundledger.rules.values import Amount, Name, Positive

MOST_WALLS = 10_000
MOST_PLACES = 1000

Grid = Literal["square", "hex_rows", "hex_columns", "gridless"]
Line = tuple[Amount, Amount, Amount, Amount]
"""From x and y, to x and y."""
Lines = Annotated[tuple[Line, ...], Meta(max_length=MOST_WALLS)]
Cells = Annotated[float, Meta(gt=0, le=1000)]


class Plan(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A scene as seen from above."""

    grid: Grid = "square"
    cell: Positive = 100
    """From one side of a cell to the opposite one."""
    origin: tuple[Amount, Amount] | None = None
    """The middle of any one cell. By default, half a cell from the corner each way."""
    bounds: tuple[Amount, Amount, Positive, Positive] | None = None
    """Left, top, width and height."""
    walls: Lines = ()
    doors: Lines = ()


class TokenPlace(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The middle of a combatant's token, and its size in cells."""

    who: Name
    x: Amount
    y: Amount
    width: Cells = 1
    height: Cells = 1
    hidden: bool = False


class Battlefield(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What it leaves out stays as it was, but a `begin` or another scene starts without places."""

    scene: Name
    plan: Plan | None = None
    places: Annotated[tuple[TokenPlace, ...], Meta(max_length=MOST_PLACES)] = ()
