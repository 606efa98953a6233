"""`status`: hit points and wounds, by default of those in play."""

from contextlib import suppress
from hashlib import sha256
from typing import Annotated

from msgspec import json
from platformdirs import user_data_path
from typer import Argument, Option

from woundledger.toolkit import (
    RECENT,
    AnyCombatant,
    Journal,
    Json,
    Side,
    in_play,
    label,
    last_of,
    moment_after,
    open_choices,
    present,
    state_among,
    state_of,
    unknown,
)
from woundledger_bridge.cli import arguments
from woundledger_bridge.cli.open_ledger import reading
from woundledger_bridge.cli.options import AsJson, CampaignName, Db
from woundledger_bridge.cli.output import print_json, say, text
from woundledger_bridge.cli.print_entries import print_hanging
from woundledger_bridge.cli.print_state import print_choices, print_combatants, print_state
from woundledger_bridge.cli.rules import offer_update

MOST_BLOWS = 8
"""Of those that one creature bears the marks of, unless it is asked for by name."""
MOST_DEAD_NAMED = 6


def status(
    names: Annotated[
        list[str] | None, Argument(metavar="[WHO]...", help="Only these, by id or name, and in full.")
    ] = None,
    side: Annotated[Side | None, Option(case_sensitive=False, help="Only this side.")] = None,
    unfolded: Annotated[
        bool, Option("--all", help="With the dead, the long absent, and every old wound and pick.")
    ] = False,
    at: Annotated[
        str | None, Option(metavar="ENTRY", help="As the table saw it right after this entry.")
    ] = None,
    as_json: AsJson = False,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Show hit points, wounds and penalties, and the picks that are open."""
    with reading(db, campaign) as found:
        journal, moment = found.journal, found.version if at is None else arguments.reference(at)
        version = last_of(journal, moment)
        everyone = list(present(journal, version).values())
        named = _named(journal, everyone, names, version) if names else everyone
        wanted = [each for each in named if side in (None, each.side)]
        if as_json:
            print_json(_state(journal, wanted, version))
            return
        entry = journal.find(moment)
        in_round = f", round {now}" if (now := moment_after(journal, version, version).round) else ""
        say((found.name, "bold"), (f" ({found.ruleset}){in_round}, after entry {entry.number}", "dim"))
        say()
        if not everyone:
            print_state(_state(journal, [], version), journal.index.numbers.__getitem__)
        elif not wanted:
            say(f"{'None of those is' if names else 'Nobody is'} on the side {side!r}.")
        elif unfolded or names:
            _print(journal, _state(journal, wanted, version), version)
        else:
            _print_folded(journal, wanted, version)
        additions = journal.rules().lexicon().additions
        if additions and at is None and _is_first_offer(found.checksum(1), additions):
            say()
            offer_update(additions)


def _named(
    journal: Journal, everyone: list[AnyCombatant], names: list[str], version: int
) -> list[AnyCombatant]:
    """A name that several share means all of them."""
    words = {each.id: (each.id, each.name, label(journal, each, version)) for each in everyone}
    found: set[str] = set()
    for name in names:
        meant = [each for each, own in words.items() if name.casefold() in map(str.casefold, own)]
        if not meant:
            raise unknown("combatant", name, (word for own in words.values() for word in own))
        found.update([name] if name in words else meant)
    return [each for each in everyone if each.id in found]


def _state(journal: Journal, combatants: list[AnyCombatant], version: int) -> Json:
    plain: Json = json.decode(json.encode(state_among(journal, combatants, version)))
    return plain


def _print(journal: Journal, state: Json, version: int, most_blows: int | None = None) -> None:
    number_of = journal.index.numbers.__getitem__
    print_combatants(state["combatants"], number_of, most_blows)
    parties = {each[part] for each in state["pending"] for part in ("chooser", "target")} - {None}
    states = (state_of(journal, each, version) for each in parties)
    labels = {each.id: {"label": label(journal, each, version)} for each in states if not each.retired}
    print_choices(state["pending"], number_of, labels)


def _print_folded(journal: Journal, wanted: list[AnyCombatant], version: int) -> None:
    playing = in_play(journal, version)
    state = _state(journal, [each for each in wanted if each.id in playing], version)
    living = {id_: each for id_, each in state["combatants"].items() if each["vitality"] != "dead"}
    dead = [each["label"] for id_, each in state["combatants"].items() if id_ not in living]
    picks = [each for each in state["pending"] if journal.index.numbers[each["action"]] > version - RECENT]
    _print(journal, {"combatants": living, "pending": picks}, version, MOST_BLOWS)
    old_picks = len(open_choices(journal, wanted)) - len(picks)
    counts = {
        "dead" + f" ({', '.join(dead)})" * (len(dead) <= MOST_DEAD_NAMED): len(dead),
        "long absent": len(wanted) - len(state["combatants"]),
        "old pick" + "s" * (old_picks > 1): old_picks,
    }
    if folded := ", ".join(f"{count:,} {what}" for what, count in counts.items() if count):
        say()
        print_hanging(text(f"Not shown without --all: {folded}.", style="dim"), indent=0)


def _is_first_offer(campaign: str | None, additions: list[str]) -> bool:
    """Noted outside the ledger, which `status` only reads."""
    name = sha256(repr((campaign, additions)).encode()).hexdigest()[:16]
    note = user_data_path("woundledger", appauthor=False) / "offers" / name
    is_first = not note.exists()
    with suppress(OSError):
        note.parent.mkdir(parents=True, exist_ok=True)
        note.touch()
    return is_first
