"""`begin`, `round` and `end`: encounters and their rounds."""

from typing import Annotated

from typer import Argument, Option

from woundledger_bridge.cli.arguments import given
from woundledger_bridge.cli.options import CampaignName, Db
from woundledger_bridge.cli.session import open_session


def begin(
    name: Annotated[str | None, Argument(metavar="NAME", help="What you call the fight.")] = None,
    alias: Annotated[str | None, Option(metavar="NAME", help="The name that players see.")] = None,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Begin an encounter, in round 1."""
    with open_session(db, campaign) as session:
        session.record(given(type="begin", name=name, alias=alias))


def round_(
    number: Annotated[int | None, Argument(metavar="N", help="By default, the next.")] = None,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Go on to the next round."""
    with open_session(db, campaign) as session:
        session.record(given(type="round", round=number))


def end(db: Db = None, campaign: CampaignName = None) -> None:
    """End the encounter. Wounds stay."""
    with open_session(db, campaign) as session:
        session.record({"type": "end"})
