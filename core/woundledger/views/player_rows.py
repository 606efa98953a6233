"""A row of the history as players may see it."""

from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from woundledger.engine.apply_rules import target_of
from woundledger.engine.events import Entry
from woundledger.engine.journal import Journal
from woundledger.engine.without_secrets import Step, shadows
from woundledger.rules.dice import Roll
from woundledger.rules.display import Region, Severity
from woundledger.rules.facts import WastedOnTheDead
from woundledger.rules.interface import AnyRuleSet
from woundledger.views.headlines import headline
from woundledger.views.narration import Passage, Story, figure_struck, last_seen_standing, marks_left, passage
from woundledger.views.players import is_foe, is_unseen, key, visible_text


class OwnRoll(Struct, frozen=True):
    """The point in an action at which a hero's player would pick up the dice."""

    name: str
    dice: list[Roll]
    """The last of the row's dice, from that roll on."""
    steps: list[str]
    """Those that can be told before it."""


class SeenRow(Struct, frozen=True, kw_only=True):
    key: str
    headline: str
    steps: list[str] = []
    dice: list[Roll] = []
    target: str | None = None
    """An opaque key, as is `attacker`."""
    attacker: str | None = None
    location: str | None = None
    critical: bool = False
    reminders: list[str] = []
    marks: dict[Region, Severity] = {}
    figure: str | None = None
    own_roll: OwnRoll | None = None


def seen_row(journal: Journal, entry: Entry, told: Story, as_of: int | None = None) -> SeenRow | None:
    if is_unseen(journal, entry):
        return None
    if entry.number < told.as_of < (as_of or journal.version):  # It no longer stands.
        seen_at = last_seen_standing(
            journal, entry, told.as_of + 1, lambda each: not is_unseen(journal, each)
        )
        told = told._replace(as_of=seen_at)
    told = seen_story(journal, entry, told)
    marks, figure = marks_left(journal, entry, told), figure_struck(journal, entry, told)
    words = seen_words(journal, entry, told, as_of)
    return replace(words, marks=marks, figure=figure, own_roll=_own_roll(journal, entry, told))


def seen_words(journal: Journal, entry: Entry, seen: Story, as_of: int | None) -> SeenRow:
    """The row of a story that has been through `seen_story`, less its figure."""
    own_key = key(journal, entry.header.id)
    title = headline(journal, entry, as_of, seen.action, for_players=True)
    if seen.action is None:
        return SeenRow(key=own_key, headline=title)
    target, attacker = target_of(seen.action), getattr(seen.action, "attacker", None)
    of_foe = any(is_foe(journal, each.before) for each in seen.passages)
    return SeenRow(
        key=own_key,
        headline=title,
        steps=[text for each in seen.passages for text in visible_text(each.lines, of_foe)],
        dice=seen.dice(),
        target=target and key(journal, target),
        attacker=attacker and key(journal, attacker),
        location=seen.result.get("location"),
        critical=seen.result.get("critical", False),
        reminders=[] if of_foe else seen.result.get("reminders", []),
    )


def seen_story(journal: Journal, entry: Entry, told: Story) -> Story:
    """As it would have gone without the secret actions, but with the true hit points."""
    if told.action is None or (target := target_of(told.action)) is None:
        return told._replace(passages=[], result={})  # An action on everyone would name those who are hidden.
    known = shadows(journal)
    if not known or not (
        step := known.up_to(target, entry.number, told.as_of).step(entry.number, told.as_of)
    ):
        return told
    rules = journal.rules_for(entry, told.as_of)
    truth = next((each for each in told.passages if each.before.id == target), None)
    seen = _with_true_hit_points(rules, step, truth) if truth else passage(rules, step.facts, step.before)
    return told._replace(passages=[seen] if step.facts else [], result=rules.result(seen.facts))


def _own_roll(journal: Journal, entry: Entry, seen: Story) -> OwnRoll | None:
    if not seen.passages:
        return None
    [whole] = seen.passages
    own = (at for at, fact in enumerate(whole.facts) if fact.own_roll and not fact.rolls[0].given)
    if (first := next(own, None)) is None or is_foe(journal, whole.before):
        return None
    # A line may depend on later facts, so only those count that read the same without them.
    early = passage(journal.rules_for(entry, seen.as_of), whole.facts[:first], whole.before).lines
    shared = takewhile(lambda pair: pair[0] == pair[1], zip(early, whole.lines, strict=False))
    dice = [roll for fact in whole.facts[first:] for roll in fact.rolls]
    return OwnRoll(whole.facts[first].own_roll, dice, [line.text for line, _ in shared])


def _with_true_hit_points(rules: AnyRuleSet, step: Step, truth: Passage) -> Passage:
    ending = truth.after if any(fact.is_of_hit_points for fact in step.facts) else truth.before
    before = replace(step.before, body=rules.with_hit_points(step.before.body, truth.before.body))
    after = replace(step.after, body=rules.with_hit_points(step.after.body, ending.body))
    true_ones = (fact for fact in truth.facts if fact.is_of_hit_points)
    facts = [each for fact in step.facts for each in (true_ones if fact.is_of_hit_points else [fact])]
    if any(isinstance(fact, WastedOnTheDead) for fact in truth.facts):
        facts = list(step.facts)  # They may not know that it is dead.
    return passage(rules, facts, before, after, (step.before, step.after))
