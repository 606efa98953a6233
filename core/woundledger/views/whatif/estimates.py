"""Averages with their 95% intervals, kept in sums so that no trial need be remembered."""

from math import sqrt

from msgspec import Struct

Z = 1.96


class Estimate(Struct, frozen=True):
    value: float
    low: float
    high: float


class Sums:
    __slots__ = ("count", "squares", "total")

    def __init__(self) -> None:
        self.count, self.total, self.squares = 0, 0.0, 0.0

    def add(self, value: float) -> None:
        self.count += 1
        self.total += value
        self.squares += value * value

    def mean(self, *, of_chances: bool = False) -> Estimate:
        """For a difference of chances, what never happened in n trials may still happen 3 times in n."""
        mean = self.total / self.count
        variance = max(self.squares - self.total * mean, 0) / (self.count - 1)
        margin = max(Z * sqrt(variance / self.count), min(3 / self.count, 1) * of_chances)
        return Estimate(mean, mean - margin, mean + margin)

    def amount(self) -> Estimate:
        mean = self.mean()
        return Estimate(mean.value, max(mean.low, 0), mean.high)

    def chance(self) -> Estimate:
        """Wilson's interval, which holds near 0 and 1. For a share of several days it is too wide."""
        share, pull = self.total / self.count, Z * Z / self.count
        middle = (share + pull / 2) / (1 + pull)
        margin = sqrt(pull * (max(share * (1 - share), 0) + pull / 4)) / (1 + pull)
        return Estimate(share, max(min(middle - margin, share), 0), min(max(middle + margin, share), 1))
