"""A cache of combatants' earlier states, so that a correction costs only the actions after it."""

from collections import deque

from woundledger.engine.combatant import AnyCombatant

STRIDE = 32

Trail = list[AnyCombatant | None]
"""Item n is the combatant after the first n of its actions, or None where that was not kept."""


class Checkpoints:
    """Only a cache: every state in it can be folded again from the entries."""

    def __init__(self, trails: dict[str, Trail]) -> None:
        self._trails = trails
        self._reached: dict[str, tuple[int, deque[AnyCombatant]]] = {}
        """Where each last fold ended, with the states before it, since a replay passes a fight twice."""
        self.superseded: dict[str, tuple[int, Checkpoints]] = {}
        """Those of a past that has been corrected since, after the number of corrections it had had."""
        self.stale: dict[str, None] = dict.fromkeys(trails)
        """The combatants whose newest state may have changed since `present` was brought up to date."""
        self.present: dict[str, AnyCombatant] = {}

    def at(self, combatant: str, position: int) -> AnyCombatant | None:
        trail = self._trails.get(combatant, ())
        return trail[position] if position < len(trail) else None

    def nearest(self, combatant: str, position: int, beyond: int = -1) -> tuple[int, AnyCombatant] | None:
        """The last state that is kept up to a position, if it lies beyond another."""
        trail = self._trails.get(combatant, ())
        end, passed = self._reached.get(combatant, (-1, ()))
        last = min(end, position)
        reached = (last, passed[last - end - 1]) if last > max(beyond, end - len(passed)) else None
        for kept in range(min(position, len(trail) - 1), last if reached else beyond, -1):
            if (state := trail[kept]) is not None:
                return kept, state
        return reached

    def offer(self, state: AnyCombatant, position: int, newest: int) -> None:
        """Keep each of the latest states, and every so many of the rest."""
        if 0 < position <= newest - STRIDE:
            self._pass(state, position)
            if position % STRIDE:
                return
        trail = self._trails.setdefault(state.id, [])
        trail += [None] * (position + 1 - len(trail))
        trail[position] = state
        if position % STRIDE and position > STRIDE:
            trail[position - STRIDE] = None

    def _pass(self, state: AnyCombatant, position: int) -> None:
        reached = self._reached.get(state.id)
        passed = reached[1] if reached and reached[0] == position - 1 else deque(maxlen=STRIDE)
        passed.append(state)
        self._reached[state.id] = position, passed

    def forget(self, combatant: str, position: int) -> Trail:
        """Drop the states from this position on, and hand them over."""
        trail = self._trails.get(combatant, [])
        dropped = trail[position:]
        del trail[position:]
        self._reached.pop(combatant, None)
        self.superseded.pop(combatant, None)
        self.stale[combatant] = None
        return dropped

    def restore(self, combatant: str, position: int, states: Trail) -> None:
        """Have these states from this position on, and no others."""
        self.forget(combatant, position)
        if any(states):
            trail = self._trails.setdefault(combatant, [])
            trail += [None] * (position - len(trail)) + states

    def thinned(self) -> dict[str, Trail]:
        """For a snapshot: the newest state, and older ones at doubling distances.

        A state that is n actions back is then never more than about n from a checkpoint.
        """
        return {combatant: _thin(trail) for combatant, trail in self._trails.items() if trail}


def _thin(trail: Trail) -> Trail:
    newest = len(trail) - 1
    thin: Trail = [None] * len(trail)
    thin[newest] = trail[newest]
    step = STRIDE
    while step <= newest:
        for position in (newest // step * step, newest // step * step - step):
            thin[position] = trail[position]
        step *= 2
    return thin
