"""Facts: the events that rules produce. A fact's tag is its stored name: a new shape needs a new tag."""

from typing import ClassVar

from msgspec import Struct

from woundledger.rules.dice import Roll


class Event(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="event", gc=False):
    """Anything that is stored. It forms no cycle, so the collector need not stop play to walk a history."""


class Fact(Event, frozen=True, kw_only=True):
    """Something that happened to one combatant. The ledger fills in `action` and `target`."""

    is_arithmetic: ClassVar[bool] = False
    """It only moves hit points or a clock, so a correction that changes it need not say so apart."""
    is_of_hit_points: ClassVar[bool] = False
    """Players are told it as it truly is, even where a secret has had a part in it."""
    own_roll: ClassVar[str] = ""
    """What its roll is called, if the target's player would make it at a table."""

    action: str = ""
    target: str = ""
    rolls: tuple[Roll, ...] = ()
    origin: str = ""
    """The earlier action whose wound or condition this is about."""


class Offer(Struct, frozen=True):
    penalty: str
    points: int
    effect: str
    room: int | None = None
    """What the cap would still leave afterwards, if there is a cap."""
    origin: str = ""
    """The action whose wound it would ease."""


class ChoiceOpened(Fact, frozen=True, kw_only=True, tag="choice_opened"):
    """Several penalties are on offer and none was named. Play goes on until somebody picks."""

    chooser: str | None
    location: str | None = None
    offers: tuple[Offer, ...]


class LocationLeftOut(Fact, frozen=True, kw_only=True, tag="location_left_out"):
    """A hit on a combatant with the stat `locations: false`."""


class Slain(Fact, frozen=True, kw_only=True, tag="slain"):
    """Dead whatever its hit points, until it is revived."""


class Revived(Fact, frozen=True, kw_only=True, tag="revived"):
    pass


class WastedOnTheDead(Fact, frozen=True, kw_only=True, tag="wasted_on_the_dead"):
    """Healing or rest did nothing."""

    is_of_hit_points = True
