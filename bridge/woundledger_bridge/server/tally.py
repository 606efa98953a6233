"""`Tally`: how often something has happened lately."""

from collections import deque
from time import monotonic


class Tally:
    def __init__(self, most: int, seconds: float) -> None:
        self._times: deque[float] = deque(maxlen=most)
        self._seconds = seconds

    @property
    def is_full(self) -> bool:
        """Whether it has happened `most` times within `seconds`."""
        return len(self._times) == self._times.maxlen and monotonic() - self._times[0] < self._seconds

    def add(self) -> None:
        self._times.append(monotonic())

    def clear(self) -> None:
        self._times.clear()
