"""`begin`, `round` and `end`: encounters and their rounds."""

from typing import Annotated

from typer import Argument, Option

from woundledger_bridge.cli import arguments
from woundledger_bridge.cli.arguments import given
from woundledger_bridge.cli.options import CampaignName, Db, Rolls, Secret, Target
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


def turn(
    target: Target,
    moved: Annotated[bool, Option("--moved", help="The combatant moved, and may fall on hurt toes.")] = False,
    roll: Rolls = None,
    secret: Secret = False,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Take a combatant's turn. In GURPS, this rolls for choking, stun and falling."""
    fields = given(moved=moved, dice=arguments.dice(roll), secret=secret)
    with open_session(db, campaign) as session:
        session.record({"type": "turn", "target": session.who(target), **fields})


def wait(
    time: Annotated[str, Argument(metavar="TIME", help="Seconds, or such as 5m or 2h.")],
    secret: Secret = False,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Let time pass for everyone (GURPS)."""
    command = given(type="wait", seconds=arguments.seconds(time), secret=secret)
    with open_session(db, campaign) as session:
        session.record(command)
