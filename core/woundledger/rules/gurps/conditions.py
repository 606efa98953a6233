"""A body's conditions, kept so that a new or passing one costs a veteran no more than a newcomer."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from operator import attrgetter

from msgspec import Struct

from woundledger.rules.display import Region
from woundledger.rules.gurps.table_schema import Kind, Outlook

_PAGE = 32
_ACTION_OF = attrgetter("action")
_WHAT_IT_DOES = attrgetter(
    "kind", "location", "seconds", "outlook", "disables", "max_move", "physical_skills"
)


class Condition(Struct, frozen=True, omit_defaults=True):
    kind: Kind
    location: str
    action: str
    attacker: str | None
    note: int
    seconds: int | None = None
    """How long it has left, if it ends by itself."""
    disables: tuple[Region, ...] = ()
    max_move: int | None = None
    physical_skills: int = 0
    origin: str = ""
    """The earlier action that it comes of, as a fall does of hurt toes."""
    outlook: Outlook | None = None


Test = Callable[[Condition], object]
"""It must give one answer for conditions that are alike, so it may not ask which action caused them."""


class _Page(Struct, frozen=True, gc=False):
    own: tuple[Condition, ...] = ()
    distinct: tuple[Condition, ...] = ()
    """Among those of this page and all before it."""


class Conditions(Struct, frozen=True, gc=False):
    """Oldest first. All pages but the last are full, so equal conditions make equal pages."""

    pages: tuple[_Page, ...] = (_Page(),)

    def __iter__(self) -> Iterator[Condition]:
        return self._from(0)

    def __len__(self) -> int:
        return (len(self.pages) - 1) * _PAGE + len(self.pages[-1].own)

    @property
    def distinct(self) -> tuple[Condition, ...]:
        """The newest of any that are alike. Unlike all of them, these stay few."""
        return self.pages[-1].distinct

    def where(self, test: Test) -> list[Condition]:
        return [*filter(test, self._from(self._first_with(test)))]

    def plus(self, *gained: Condition) -> "Conditions":
        return self._rewritten(len(self.pages) - 1, (*self.pages[-1].own, *gained))

    def changing(self, test: Test, change: Callable[[Condition], Condition | None]) -> "Conditions":
        """Of those that pass the test, each gives way to what `change` returns. None ends it."""
        first = min(self._first_with(test), len(self.pages) - 1)
        changed = (change(each) if test(each) else each for each in self._from(first))
        return self._rewritten(first, filter(None, changed))

    def changing_those_of(self, action: str, change: Callable[[Condition], Condition | None]) -> "Conditions":
        """An action's conditions lie together, and mostly among the newest."""
        first = len(self.pages) - 1
        while first and action not in map(_ACTION_OF, self.pages[first].own):
            first -= 1
        while first and self.pages[first - 1].own[-1].action == action:
            first -= 1
        changed = (change(each) if each.action == action else each for each in self._from(first))
        return self._rewritten(first, filter(None, changed))

    def _first_with(self, test: Test) -> int:
        return bisect_left(self.pages, True, key=lambda page: any(map(test, page.distinct)))

    def _from(self, first: int) -> Iterator[Condition]:
        return chain.from_iterable(page.own for page in self.pages[first:])

    def _rewritten(self, first: int, conditions: Iterable[Condition]) -> "Conditions":
        pages, rest = list(self.pages[:first]), tuple(conditions)
        for start in range(0, len(rest) + 1, _PAGE):
            own = rest[start : start + _PAGE]
            so_far = (*pages[-1].distinct, *own) if pages else own
            newest = dict(zip(map(_WHAT_IT_DOES, so_far), so_far, strict=True))
            pages.append(_Page(own, tuple(newest.values())))
        return Conditions(tuple(pages))
