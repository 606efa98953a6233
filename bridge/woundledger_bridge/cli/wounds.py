"""`wounds`: one combatant's medical record."""

from itertools import groupby

from woundledger.toolkit import Json, spoken
from woundledger_bridge.cli.options import AsJson, Audience, CampaignName, Db, For, Target
from woundledger_bridge.cli.output import print_json, say
from woundledger_bridge.cli.print_entries import print_headline
from woundledger_bridge.cli.session import open_session


def wounds(
    target: Target,
    audience: Audience = For.GM,
    as_json: AsJson = False,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """List every wound that a combatant ever had: who dealt it, when, and how it ended."""
    with open_session(db, campaign, read_only=True) as session:
        record = session.ask("wounds", combatant=session.who(target), for_players=audience is For.PLAYERS)
    if as_json:
        print_json(record)
        return
    say((record["name"], "bold"), "" if record["wounds"] else " has never been wounded.")
    for encounter, own in groupby(record["wounds"], key=lambda wound: wound["encounter"]):
        say(encounter or "Outside any fight", style="dim")
        for wound in own:
            print_headline(wound["number"], _dealt(wound), _outcome(wound))


def _dealt(wound: Json) -> str:
    by = f", by {wound['attacker']}" if wound["attacker"] else ""
    when = f" in round {wound['round']}" if wound["round"] else ""
    where = f"{spoken(wound['location'])}: " * bool(wound["location"])
    return f"{where}{wound['what']}{by}{when}. "


def _outcome(wound: Json) -> tuple[str, str]:
    if wound["ended"]:
        return f"{wound['ended'][0].upper()}{wound['ended'][1:]}.", "green"
    if wound["now"] != wound["what"]:
        return f"Now {wound['now']}.", "yellow"
    return "Still there." if wound["location"] else "Still so.", "yellow"
