"""`status`: everyone's hit points and wounds."""

from contextlib import suppress
from hashlib import sha256
from typing import Annotated

from platformdirs import user_data_path
from typer import Option

from woundledger_bridge.cli import arguments
from woundledger_bridge.cli.open_ledger import reading
from woundledger_bridge.cli.options import AsJson, CampaignName, Db
from woundledger_bridge.cli.output import print_json, say
from woundledger_bridge.cli.print_state import print_state
from woundledger_bridge.cli.rules import offer_update
from woundledger_bridge.cli.session import Session


def status(
    at: Annotated[
        str | None, Option(metavar="ENTRY", help="As the table saw it right after this entry.")
    ] = None,
    as_json: AsJson = False,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Show everyone's hit points, wounds and penalties, and the picks that are open."""
    with reading(db, campaign) as found:
        moment = found.version if at is None else arguments.reference(at)
        state = Session(found.send).ask("state", at=None if at is None else moment)
        if as_json:
            print_json(state)
            return
        entry = found.journal.find(moment)
        in_round = f", round {entry.header.round}" if entry.header.round and entry.type != "end" else ""
        say((found.name, "bold"), (f" ({found.ruleset}){in_round}, after entry {entry.number}", "dim"))
        say()
        print_state(state, lambda action: found.journal.find(action).number)
        additions = found.journal.rules().lexicon().additions
        if additions and at is None and _is_first_offer(found.checksum(1), additions):
            say()
            offer_update(additions)


def _is_first_offer(campaign: str | None, additions: list[str]) -> bool:
    """Noted outside the ledger, which `status` only reads."""
    name = sha256(repr((campaign, additions)).encode()).hexdigest()[:16]
    note = user_data_path("woundledger", appauthor=False) / "offers" / name
    is_first = not note.exists()
    with suppress(OSError):
        note.parent.mkdir(parents=True, exist_ok=True)
        note.touch()
    return is_first
