"""The areas and parts of one body, and how they hang together."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from woundledger.rules.dice import Die
from woundledger.rules.display import Place, Region
from woundledger.rules.gurps.creature_tables import Creatures, ranked
from woundledger.rules.gurps.table_schema import Area, Part

SIDES = ("right", "left")
"""By the remainder of a total: even is right."""
_MIDDLE = ("head", "neck", "chest", "abdomen")


class Spot(NamedTuple):
    """Somewhere on the body. An aim may leave the part or the side to the dice."""

    area: str
    part: str | None = None
    side: str | None = None

    @property
    def name(self) -> str:
        return sided(self.side, self.part or self.area)


class Layout(NamedTuple):
    """An area with its parts."""

    area: Area
    parts: Mapping[str, Part]
    part_at: Mapping[int, str]
    """Empty for an area that is one part."""
    is_paired: bool


def sided(side: str | None, name: str) -> str:
    return f"{side}_{name}" if side else name


class Anatomy:
    def __init__(
        self,
        name: str,
        die: tuple[str, Die],
        area_at: Mapping[int, str],
        layouts: Mapping[str, Layout],
        rulings: Creatures,
    ) -> None:
        self.name, self.die, self.area_at, self.layouts, self._rulings = name, die, area_at, layouts, rulings
        self.parts = {name: part for layout in layouts.values() for name, part in layout.parts.items()}
        self.aims = {spot.name: spot for area in layouts for spot in self.spots_in(area)}
        self.locations = {
            name: spot
            for name, spot in self.aims.items()
            if spot.part and self.has_sides(spot) == (spot.side is not None)
        }

    def spots_in(self, area: str) -> Iterator[Spot]:
        layout = self.layouts[area]
        whole = [Spot(area)] if layout.part_at else []
        for spot in (*whole, *(Spot(area, part) for part in layout.parts)):
            yield from (spot._replace(side=side) for side in (None, *SIDES * self.has_sides(spot)))

    def has_sides(self, spot: Spot) -> bool:
        return self.layouts[spot.area].is_paired or bool(spot.part and self.parts[spot.part].sided)

    def is_limb(self, spot: Spot) -> bool:
        return self.layouts[spot.area].area.limb

    def aim_penalty(self, spot: Spot) -> int:
        return self.parts[spot.part].aim if spot.part else self.layouts[spot.area].area.aim

    def area_of(self, spot: Spot) -> str:
        return sided(spot.side if self.layouts[spot.area].is_paired else None, spot.area)

    def figure(self, spot: Spot) -> tuple[Region, ...]:
        parts = [spot.part] if spot.part else self.layouts[spot.area].part_at.values()
        return tuple({each: None for part in parts for each in self._regions(self.parts[part].figure, spot)})

    def disabled_with(self, spot: Spot) -> tuple[Region, ...]:
        """What is out of use while this part is crippled."""
        assert spot.part
        if ranked(limb := self._limbs_by_joint.get(spot.part, ""))[0]:
            return self.figure(self._up_the_limb(Spot(limb, side=spot.side))[-1])
        disables = self.parts[spot.part].disables
        return self._regions(disables, spot) if disables else ()

    def places(self) -> list[Place]:
        return [
            Place(name, self.figure(spot), self.aim_penalty(spot), area if spot.part != spot.area else None)
            for name, spot in self.aims.items()
            for area in [spot.part and self.area_of(spot)]
        ]

    @cached_property
    def regions(self) -> dict[str, tuple[Region, ...]]:
        """Where each location is on the figure."""
        return {location: self.figure(spot) for location, spot in self.locations.items()}

    @cached_property
    def flesh(self) -> Spot:
        """If the tables have no part of its name, the one that is easiest to hit."""
        unsided = [spot for spot in self.locations.values() if not spot.side] or [*self.locations.values()]
        return max(unsided, key=lambda spot: (spot.part == self._rulings.flesh, self.aim_penalty(spot)))

    @cached_property
    def empty_joints(self) -> frozenset[str]:
        """A python has no shoulders."""
        joints = (name for name in self._rulings.falls_to.values() if self._is_joint(name))
        return frozenset(joints) - self._limbs_by_joint.keys()

    def chain(self, spot: Spot) -> Iterator[Spot]:
        """The spot, and then where a blow goes while each is gone. It ends with the flesh."""
        yield spot
        if self.is_limb(spot):
            limb = self._up_the_limb(spot)
            yield from limb[limb.index(spot) + 1 :]
        areas = [spot.area]
        while (onto := self._falls_to(areas[-1], spot.side)) and onto.area not in areas[:-1]:
            yield onto
            areas.append(onto.area)
        yield self.flesh

    def carried_off(self, location: str) -> list[str]:
        """A part of a limb, with all that hangs from it."""
        limb = self._limbs.get(location, [location])
        return limb[: limb.index(location) + 1]

    def named_by(self, places: Iterable[str]) -> frozenset[str]:
        """The locations in any of these areas and parts."""
        named = set(places)
        return frozenset(
            name
            for name, spot in self.locations.items()
            if named & {name, spot.part, spot.area, self.area_of(spot)}
        )

    def _up_the_limb(self, spot: Spot) -> list[Spot]:
        parts = self.layouts[spot.area].parts
        return [spot._replace(part=part) for part in sorted(parts, key=lambda part: -parts[part].roll[0])]

    def _falls_to(self, area: str, side: str | None) -> Spot | None:
        part = self._rulings.falls_to.get(area, "")
        if self._is_joint(part) and self._limbs_by_joint.get(part) != area:
            return None
        return self.locations.get(sided(side, part)) or self.locations.get(part)

    def _is_joint(self, part: str) -> bool:
        return part in self.parts and self.parts[part].disables is not None

    @cached_property
    def _limbs(self) -> dict[str, list[str]]:
        spots = ((name, spot) for name, spot in self.locations.items() if self.is_limb(spot))
        return {name: [each.name for each in self._up_the_limb(spot)] for name, spot in spots}

    @cached_property
    def _limbs_by_joint(self) -> dict[str, str]:
        joints = ((self._rulings.falls_to.get(area, ""), area) for area in reversed([*self.layouts]))
        return {joint: area for joint, area in joints if self._is_joint(joint)}

    def _regions(self, figure: str, spot: Spot) -> tuple[Region, ...]:
        layout = self.layouts[spot.area]
        if figure in _MIDDLE or not (layout.is_paired or layout.part_at):
            return (figure,)
        return tuple(sided(side, figure) for side in ((spot.side,) if spot.side else SIDES))
