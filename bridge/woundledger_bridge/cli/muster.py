"""The verbs that start a campaign and say who is in it."""

from typing import Annotated

from typer import Argument, Option

from woundledger import RefusalError
from woundledger_bridge.cli import typed
from woundledger_bridge.cli.desk import Desk, open_desk
from woundledger_bridge.cli.ledgers import writing
from woundledger_bridge.cli.options import CampaignName, Db, Secret, Target
from woundledger_bridge.cli.typed import given


def start(
    ruleset: Annotated[str, Argument(metavar="RULESET", help="dnd4e or gurps.")],
    options: Annotated[
        list[str] | None,
        Argument(metavar="OPTION=VALUE", help="The rule set's options, as in foes_pick=yes."),
    ] = None,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Start a campaign."""
    command = given(type="start", ruleset=ruleset, options=typed.assignments(options) or None)
    with writing(db, campaign, create=True) as send:
        try:
            Desk(send).record(command)
        except RefusalError as refusal:
            if refusal.code != "already_started":
                raise
            raise RefusalError(refusal.code, f"{refusal} For another, add --campaign NAME.") from None


def enroll(
    combatant: Annotated[str, Argument(metavar="ID", help="A short word to type, such as aust.")],
    stats: Annotated[
        list[str] | None,
        Argument(metavar="STAT=VALUE", help="As in hp=32 speed=6, or ht=12 dr.torso=4 dr.arm.cr=1."),
    ] = None,
    name: Annotated[str | None, Option("--name", metavar="NAME", help="By default, the id.")] = None,
    foe: Annotated[
        bool | None, Option("--foe/--party", help="Players never see a foe's name or numbers.")
    ] = None,
    alias: Annotated[str | None, Option(metavar="NAME", help="The name that players see.")] = None,
    secret: Secret = False,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Add a combatant, or give one new stats."""
    fields = typed.assignments(stats)
    side = None if foe is None else "foe" if foe else "party"
    with open_desk(db, campaign) as desk:
        enrolled = desk.ask("state")["combatants"]
        if combatant not in enrolled:
            combatant = next(
                (each for each in enrolled if each.casefold() == combatant.casefold()), combatant
            )
        who = given(combatant=combatant, name=name, alias=alias, side=side)
        desk.record(given(type="enroll", **who, stats=fields or None, secret=secret))


def retire(target: Target, secret: Secret = False, db: Db = None, campaign: CampaignName = None) -> None:
    """Take a combatant out of the state. It stays in the history."""
    with open_desk(db, campaign) as desk:
        desk.record(given(type="retire", target=desk.who(target), secret=secret))
