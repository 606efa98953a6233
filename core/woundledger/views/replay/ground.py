"""The part of a scene that a fight covered, with the walls cut to it."""

from collections.abc import Collection, Iterable, Iterator
from itertools import groupby, pairwise
from math import ceil, floor, hypot

from woundledger.rules.battlefield import Line, Plan
from woundledger.views.replay.model import Box, Ground, Spot

MOST_TILES = 160
"""Along one side. A tile is half a cell, unless the fight ranged very far."""

Tile = tuple[int, int]


def ground_of(key: str, plan: Plan, spots: Collection[Spot], *, for_players: bool) -> Ground:
    """Players get a cell's margin around the spots, and of that only what no wall or door shut off."""
    tiles = _Tiles(_around(plan, spots, margin=1 if for_players else 2), plan.cell)
    walls, doors = ([*filter(None, map(tiles.inside, lines))] for lines in (plan.walls, plan.doors))
    boxes = [tiles.area]
    if for_players and (walls or doors):
        reached = tiles.reached_from(spots, walls + doors)
        walls, doors = (
            [part for each in own for part in tiles.beside(reached, each)] for own in (walls, doors)
        )
        boxes = tiles.boxes(reached)
    origin = plan.origin or (plan.cell // 2, plan.cell // 2)
    return Ground(
        key=key,
        grid=plan.grid,
        cell=plan.cell,
        origin=origin,
        area=tiles.area,
        floor=boxes,
        walls=walls,
        doors=doors,
    )


def _around(plan: Plan, spots: Collection[Spot], margin: int) -> Box:
    """The margin ends at the scene's edge, but a token may stand beyond it."""

    def along(axis: int) -> tuple[int, int]:
        ends = [spot[axis] + way * spot[axis + 2] * plan.cell / 2 for spot in spots for way in (-1, 1)]
        low, high = min(ends) - margin * plan.cell, max(ends) + margin * plan.cell
        if bounds := plan.bounds:
            low, high = max(low, bounds[axis]), min(high, bounds[axis] + bounds[axis + 2])
        return floor(min(low, *ends)), ceil(max(high, *ends))

    (left, right), (top, bottom) = along(0), along(1)
    return left, top, right - left, bottom - top


class _Tiles:
    """An area in squares. A wall lies between two neighbours if it crosses the line between their middles."""

    def __init__(self, area: Box, cell: int) -> None:
        self.area = area
        self._side = max(cell / 2, max(area[2:]) / MOST_TILES)
        self._counts = ceil(area[2] / self._side), ceil(area[3] / self._side)

    def inside(self, line: Line) -> Line | None:
        start, end = 0.0, 1.0
        for axis in (0, 1):
            low, run = self.area[axis] - line[axis], line[axis + 2] - line[axis]
            high = low + self.area[axis + 2]
            if run:
                enters, leaves = sorted((low / run, high / run))
                start, end = max(start, enters), min(end, leaves)
            elif not low <= 0 <= high:
                return None
        return _part(line, start, end) if start < end else None

    def reached_from(self, spots: Iterable[Spot], walls: list[Line]) -> set[Tile]:
        barred = {step for wall in walls for axis in (0, 1) for step in self._barred(wall, axis)}
        reached = {self._at(x, y) for x, y, _, _ in spots}
        edge, (columns, rows) = list(reached), self._counts
        while edge:
            here = column, row = edge.pop()
            for there in ((column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)):
                is_new = there not in reached and 0 <= there[0] < columns and 0 <= there[1] < rows
                if is_new and (min(here, there), max(here, there)) not in barred:
                    reached.add(there)
                    edge.append(there)
        return reached

    def beside(self, reached: set[Tile], wall: Line) -> Iterator[Line]:
        """The stretches of a wall that have one of these tiles on either side."""
        run = wall[2] - wall[0], wall[3] - wall[1]
        length = hypot(*run) or 1
        count, reach = ceil(length / self._side), 0.51 * self._side / length

        def is_beside(piece: int) -> bool:
            x, y = (wall[axis] + run[axis] * (piece + 0.5) / count for axis in (0, 1))
            return any(self._at(x - run[1] * way, y + run[0] * way) in reached for way in (-reach, 0, reach))

        for start, end in _runs(filter(is_beside, range(count))):
            yield _part(wall, start / count, end / count)

    def boxes(self, reached: set[Tile]) -> list[Box]:
        """Tiles side by side make one box, and so do equal rows of them."""
        rows: dict[tuple[int, int], list[int]] = {}
        for row, own in groupby(sorted(reached, key=lambda tile: tile[::-1]), key=lambda tile: tile[1]):
            for across in _runs(column for column, _ in own):
                rows.setdefault(across, []).append(row)
        spans = (
            (self._span(across, 0), self._span(down, 1)) for across in rows for down in _runs(rows[across])
        )
        return [(left, top, width, height) for (left, width), (top, height) in spans]

    def _span(self, run: tuple[int, int], axis: int) -> tuple[int, int]:
        start, end = (min(round(count * self._side), self.area[axis + 2]) for count in run)
        return self.area[axis] + start, end - start

    def _at(self, x: float, y: float) -> Tile:
        return floor((x - self.area[0]) / self._side), floor((y - self.area[1]) / self._side)

    def _barred(self, wall: Line, axis: int) -> Iterator[tuple[Tile, Tile]]:
        """The steps along one axis that it is in the way of. Here the tiles' middles are whole numbers."""
        scaled = [(wall[place] - self.area[place % 2]) / self._side - 0.5 for place in range(4)]
        (along, across), (along_to, across_to) = ((scaled[n + axis], scaled[n + 1 - axis]) for n in (0, 2))
        if across == across_to:
            return
        for lane in range(ceil(min(across, across_to)), floor(max(across, across_to)) + 1):
            before = floor(along + (along_to - along) * (lane - across) / (across_to - across))
            yield from pairwise((lane, step) if axis else (step, lane) for step in (before, before + 1))


def _part(line: Line, start: float, end: float) -> Line:
    x, y, to_x, to_y = (round(line[n] + (line[n + 2] - line[n]) * t) for t in (start, end) for n in (0, 1))
    return x, y, to_x, to_y


def _runs(rising: Iterable[int]) -> Iterator[tuple[int, int]]:
    """Each unbroken run of numbers, from its first to just past its last."""
    for _, run in groupby(enumerate(rising), key=lambda pair: pair[1] - pair[0]):
        numbers = [number for _, number in run]
        yield numbers[0], numbers[-1] + 1
