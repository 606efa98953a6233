"""`reveal`: tell the players an encounter's secret actions and hidden tokens, or a foe's true name."""

from typing import Annotated

from typer import Argument, BadParameter

from woundledger.toolkit import nothing_to_do
from woundledger_bridge.cli.arguments import given
from woundledger_bridge.cli.options import CampaignName, Db, Encounter
from woundledger_bridge.cli.session import open_session


def reveal(
    who: Annotated[
        str | None, Argument(metavar="[WHO]", help="The foe whose true name players are to learn.")
    ] = None,
    encounter: Encounter = None,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Reveal the secrets of a fight, by default the last, or a foe's name. One undo takes it back."""
    if who is not None and encounter is not None:
        raise BadParameter("give either a foe or --encounter.")
    with open_session(db, campaign) as session:
        about = given(combatant=who and session.who(who), encounter=encounter)
        if not (amendments := session.ask("secrets", **about)["amendments"]):
            raise nothing_to_do(
                "Players know that name already." if who else "That fight has no secret action."
            )
        session.record(*amendments)
