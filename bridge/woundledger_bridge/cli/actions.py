"""The subcommands that act on a combatant, such as `hit`."""

from typing import Annotated
from uuid import uuid4

from typer import Argument, BadParameter, Option

from woundledger_bridge.cli import arguments
from woundledger_bridge.cli.arguments import given
from woundledger_bridge.cli.options import (
    Aim,
    Attacker,
    CampaignName,
    Critical,
    Damage,
    DamageType,
    Db,
    Divisor,
    Dr,
    IgnoresDr,
    Missile,
    Pick,
    Rolls,
    Secret,
    Severs,
    Target,
)
from woundledger_bridge.cli.session import open_session

Targets = Annotated[
    list[str], Argument(metavar="TARGET", help="Combatants' ids or names. Several make one area attack.")
]


def hit(
    targets: Targets,
    by: Attacker = None,
    damage: Damage = None,
    roll: Rolls = None,
    aim: Aim = None,
    crit: Critical = False,
    pick: Pick = None,
    damage_type: DamageType = None,
    dr: Dr = None,
    divisor: Divisor = None,
    ignores_dr: IgnoresDr = False,
    missile: Missile = False,
    severs: Severs = False,
    secret: Secret = False,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Record a hit: where it lands and what it does."""
    if roll and len(targets) > 1:
        raise BadParameter("each target has its own dice, so --roll takes one target at a time.")
    blow = given(
        dice=arguments.dice(roll),
        aim=aim,
        damage=damage,
        critical=crit,
        penalty=pick,
        damage_type=damage_type,
        dr=dr,
        armor_divisor=divisor,
        ignores_dr=ignores_dr,
        missile=missile,
        severs=severs,
        secret=secret,
    )
    with open_session(db, campaign) as session:
        attacker = by and session.who(by)
        session.record(
            *(given(type="hit", target=session.who(each), attacker=attacker, **blow) for each in targets)
        )


def miss(
    targets: Targets,
    by: Attacker = None,
    secret: Secret = False,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Record a miss, so that the replay tells the whole fight."""
    with open_session(db, campaign) as session:
        attack = given(type="miss", attacker=by and session.who(by), secret=secret)
        session.record(*(attack | {"target": session.who(each)} for each in targets))


def surge(
    target: Target,
    pick: Pick = None,
    healing: Annotated[int | None, Option(metavar="N", help="In place of the surge value.")] = None,
    paid_by: Annotated[
        str | None, Option(metavar="WHO", help="Someone else spends it on the target. Each eases a point.")
    ] = None,
    lost: Annotated[bool, Option("--lost", help="Drained, not spent: it neither heals nor eases.")] = False,
    secret: Secret = False,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Spend a healing surge, which heals and eases a penalty (D&D 4e)."""
    if lost and (pick or paid_by or healing is not None):
        raise BadParameter("a lost surge takes no --pick, --healing or --paid-by.")
    with open_session(db, campaign) as session:
        common = given(type="surge", secret=secret)
        spent = common | given(target=session.who(target), penalty=pick, healing=healing, lost=lost)
        payer = session.who(paid_by or target)
        if payer == spent["target"]:
            session.record(spent)
        else:
            paid = common | {"id": f"surge-{uuid4()}", "target": payer, "healing": 0}
            session.record(paid, spent | {"own": False, "cause": paid["id"]})


def rest(
    targets: Annotated[list[str], Argument(metavar="TARGET", help="Combatants' ids or names.")],
    secret: Secret = False,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Take an extended rest: hit points and surges come back (D&D 4e)."""
    with open_session(db, campaign) as session:
        session.record(*(given(type="rest", target=session.who(each), secret=secret) for each in targets))


def adjust(
    target: Target,
    damage: Annotated[
        int | None, Option("--damage", "-d", metavar="N", min=0, help="Harm that makes no wound.")
    ] = None,
    heal: Annotated[int | None, Option(metavar="N", min=0, help="Healing that eases no penalty.")] = None,
    shift: Annotated[int | None, Option(metavar="N", help="A plain difference, whatever the rules.")] = None,
    set_to: Annotated[int | None, Option("--set", metavar="N", help="Exactly this many.")] = None,
    temp: Annotated[int | None, Option(metavar="N", help="Grant temporary hit points (D&D 4e).")] = None,
    cause: Annotated[
        str | None, Option(metavar="ENTRY", help="The hit or surge that it stands and falls with.")
    ] = None,
    secret: Secret = False,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Change hit points without a hit or a surge."""
    if sum(each is not None for each in (damage, heal, shift, set_to, temp)) != 1:
        raise BadParameter("give one of --damage, --heal, --shift, --set and --temp.")
    amount = given(hp=heal if damage is None else -damage, shift=shift, set=set_to, temp_hp=temp)
    with open_session(db, campaign) as session:
        link = cause and arguments.reference(cause)
        session.record(given(type="adjust", target=session.who(target), cause=link, secret=secret, **amount))


def treat(
    target: Target,
    what: Annotated[
        str | None, Argument(metavar="WHAT", help="A penalty or a condition. By default, everything.")
    ] = None,
    at: Annotated[str | None, Option(metavar="LOCATION", help="Only at this location (GURPS).")] = None,
    secret: Secret = False,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Lift a penalty or end a condition."""
    with open_session(db, campaign) as session:
        field = "condition" if session.ask("rules")["conditions"] else "penalty"
        session.record(
            given(type="treat", target=session.who(target), location=at, secret=secret, **{field: what})
        )


def check(
    target: Target,
    location: Annotated[str, Argument(metavar="LOCATION", help="The impaired joint, such as left_elbow.")],
    roll: Rolls = None,
    secret: Secret = False,
    db: Db = None,
    campaign: CampaignName = None,
) -> None:
    """Roll to use an impaired joint (GURPS)."""
    fields = given(location=location, dice=arguments.dice(roll), secret=secret)
    with open_session(db, campaign) as session:
        session.record({"type": "check", "target": session.who(target), **fields})
