"""A tavern brawl: a blow lands on a d6, a hard one leaves a bruise, and a drink takes the oldest away."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from woundledger.errors import nothing_to_do, unknown
from woundledger.rules.actions import Action, Blow, Targeted
from woundledger.rules.dice import Dice, Die
from woundledger.rules.display import Hurt, Line, Look, Place, openly, read_figures
from woundledger.rules.facts import Fact
from woundledger.rules.fields import Field
from woundledger.rules.interface import Context, RuleSet
from woundledger.rules.stats import checked_stats
from woundledger.rules.tables import Span, by_total, document
from woundledger.rules.values import Count, Json, Positive, conform


class Punch(Blow, frozen=True, kw_only=True):
    force: Annotated[Count, Field("Force", "--force N", "How hard it is.")] = 1


class Drink(Targeted, frozen=True, kw_only=True, tag="drink"):
    """Have a drink, which takes the oldest bruise away."""

    is_announced = True

    def headline(self) -> str:
        return "{target} has a drink"


class Struck(Fact, frozen=True, kw_only=True, tag="brawl.struck"):
    attacker: str | None
    location: str
    force: int
    bruises: bool


class Soothed(Fact, frozen=True, kw_only=True, tag="brawl.soothed"):
    """The bruise that `origin` gave is gone."""


class Brawler(Struct, frozen=True):
    grit: int = 2
    bruises: tuple[Struck, ...] = ()
    hp: int | None = None
    max_hp: int | None = None


class Tables(Struct, frozen=True):
    ruleset: str
    places: dict[str, Span]


class Brawl(RuleSet[Brawler]):
    name, title = "brawl", "Tavern brawl"
    actions = (Punch, Drink)
    facts = (Struck, Soothed)
    body_type = Brawler
    stats = {"grit": Annotated[Positive, Field("Grit")]}
    figures = read_figures(Path(__file__).with_name("figures.toml"))

    def __init__(self, tables: Json | None = None, options: Json | None = None) -> None:
        self.document = written = document(self.name, tables or self.shipped_tables(), Tables)
        self.options = conform(options or {}, self.options_type, "options")
        self.dice = {"location": Die(1, 6)}
        self.spans = written.places
        self.place_at = by_total("places", self.dice["location"], self.spans)

    def check_stats(self, body: Brawler | None, stats: Json) -> Json:
        return checked_stats(stats, self.stats, tracked=False, first=body is None)

    def check(self, body: Brawler, action: Action) -> None:
        if isinstance(action, Punch) and action.aim and action.aim not in self.spans:
            raise unknown("location", action.aim, self.spans)

    def locate(self, aim: str | None, dice: Dice, body: Brawler | None = None) -> str:
        return aim or self.place_at[dice.roll("location", self.dice["location"]).total]

    def decide(self, body: Brawler, action: Action, context: Context) -> Iterator[Fact]:
        if isinstance(action, Punch):
            yield Struck(
                attacker=action.attacker,
                location=self.locate(action.aim, context.dice),
                force=action.force,
                bruises=action.force > body.grit,
                rolls=() if action.aim else (context.dice.roll("location", self.dice["location"]),),
            )
        elif body.bruises:
            yield Soothed(origin=body.bruises[0].action)
        else:
            raise nothing_to_do("{target} has no bruise.")

    @staticmethod
    def enroll(body: Brawler | None, stats: Json) -> Brawler:
        return replace(body or Brawler(), **{stat: value or 2 for stat, value in stats.items()})

    @staticmethod
    def evolve(body: Brawler, fact: Fact) -> Brawler:
        if isinstance(fact, Struck):
            return replace(body, bruises=(*body.bruises, fact)) if fact.bruises else body
        return replace(body, bruises=tuple(each for each in body.bruises if each.action != fact.origin))

    def places(self) -> list[Place]:
        return [Place(name, figure=(name,)) for name in self.spans]

    def is_wound(self, fact: Fact) -> bool:
        return isinstance(fact, Struck) and fact.bruises

    def look(self, body: Brawler) -> Look:
        hurts = [Hurt(each.action, each.attacker, each.location, openly("bruised")) for each in body.bruises]
        return Look({hurt.location: "hurt" for hurt in hurts}, [], hurts)

    def readings(self, body: Brawler) -> dict[str, int | str]:
        return {"grit": body.grit, "bruises": len(body.bruises)}

    def narrate(self, facts: Sequence[Fact], before: Brawler, after: Brawler) -> Iterator[Line]:
        for fact in facts:
            if isinstance(fact, Struck):
                outcome = f"{fact.location}: {'a' if fact.bruises else 'no'} bruise"
                yield Line(f"force {fact.force} against grit {before.grit}, {outcome}", outcome)
            elif isinstance(fact, Soothed):
                yield openly("the oldest bruise fades")

    def result(self, facts: Sequence[Fact]) -> Json:
        return next(({"location": fact.location} for fact in facts if isinstance(fact, Struck)), {})
