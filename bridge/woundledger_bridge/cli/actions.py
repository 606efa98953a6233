"""The subcommands that record an action, such as `hit`. Each is made from what the rule sets declare."""

from collections.abc import Callable, Iterable
from inspect import Parameter, signature
from typing import Annotated, Any
from uuid import uuid4

from typer import Argument, BadParameter, Option
from typer.core import TyperOption

from woundledger.toolkit import Action, AnyRuleSet, Field, Json, Miss, rule_sets
from woundledger_bridge.cli import arguments
from woundledger_bridge.cli.help import Subcommand
from woundledger_bridge.cli.options import (
    Before,
    CampaignName,
    Db,
    Expect,
    Preview,
    Reason,
    Rolls,
    Secret,
    Target,
    Targets,
    TargetsOrParty,
)
from woundledger_bridge.cli.session import Session, open_session

_TYPES = {"number": int, "fraction": float, "flag": bool, "seconds": list[str]}
_CRIT_ON = Parameter(
    "crit_on",
    Parameter.KEYWORD_ONLY,
    annotation=Annotated[list[str] | None, Option("--crit-on", hidden=True)],
    default=None,
)


class ActionSubcommand(Subcommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """`--crit` is a flag, and yet can name some of the targets: `--crit=a,b`, or `a b c --crit a b`."""
        options = (each for each in self.params if isinstance(each, TyperOption) and not each.is_flag)
        with_value = {name for each in options for name in each.opts}
        rest, words, targets = list(args), list[str](), set[str]()
        while rest:
            word, named = rest.pop(0), list[str]()
            if word.startswith("--crit="):
                named = word.removeprefix("--crit=").split(",")
            elif word == "--crit":
                while rest and targets.issuperset(rest[0].casefold().split(",")):
                    named += rest.pop(0).split(",")
            elif word[:1] != "-" and with_value.isdisjoint(words[-1:]):
                targets.add(word.casefold())
            words += [f"--crit-on={each}" for each in named] or [word]
        return super().parse_args(ctx, words)


class DeclaredOptions:
    """The options that rule sets declare for one subcommand. Several may declare the same one."""

    def __init__(self, fields: Callable[[type[AnyRuleSet]], Iterable[Field]]) -> None:
        self._meanings: dict[str, dict[str, Field]] = {}
        for name, rules in rule_sets().items():
            for field in filter(lambda each: each.cli, fields(rules)):
                self._meanings.setdefault(field.cli.split()[0].replace("-", "_"), {})[name] = field

    def parameters(self, *, negatable: bool = False) -> list[Parameter]:
        return [_parameter(key, meanings, negatable) for key, meanings in self._meanings.items()]

    def read(self, typed: Json, ruleset: str, session: Session | None = None) -> Json:
        """What was typed, by field. An option of another rule set is passed on, for the ledger to refuse."""
        values = {}
        for key, meanings in self._meanings.items():
            field = meanings.get(ruleset) or next(iter(meanings.values()))
            if typed[key] is not None:
                parsers: dict[Any, Any] = {"seconds": arguments.seconds, "entry": arguments.reference}
                parse = (parsers | {"combatant": session and session.who}).get(field.kind)
                values[field.name] = parse(typed[key]) if parse else typed[key]
        return values


def taking(*parameters: Parameter) -> Callable[[Any], Any]:
    """Have Typer pass these to a function's `**typed`. The options that it names itself come last."""

    def decorate(function: Any) -> Any:
        own = [each for each in signature(function).parameters.values() if each.kind != each.VAR_KEYWORD]
        every = [each.replace(kind=Parameter.KEYWORD_ONLY) for each in (*parameters, *own)]
        function.__signature__ = signature(function).replace(parameters=every)
        return function

    return decorate


def actions_by_tag() -> dict[str, dict[str, type[Action]]]:
    """Each type of action, as each rule set that has it defines it."""
    found: dict[str, dict[str, type[Action]]] = {}
    for name, rules in rule_sets().items():
        actions: list[type[Action]] = [*rules.actions, Miss]
        for action in actions:
            found.setdefault(action.tag(), {})[name] = action
    return found


def hit_fields(rules: type[AnyRuleSet]) -> list[Field]:
    return [field for action in rules.actions if action.tag() == "hit" for field in action.fields()]


def subcommand(tag: str) -> Any:
    actions = actions_by_tag()[tag]
    first = next(iter(actions.values()))
    names = {name for action in actions.values() for name in action.__struct_fields__}
    fields = {name: action.fields() for name, action in actions.items()}
    trailing = {
        name: f for name, own in fields.items() for f in own if first.many_targets and f.cli.isupper()
    }
    declared = DeclaredOptions(
        lambda rules: (each for each in fields.get(rules.name, ()) if each not in trailing.values())
    )
    target = Parameter("target", Parameter.KEYWORD_ONLY, annotation=Targets if first.many_targets else Target)
    if trailing:
        after = " ".join(f"{rule_sets()[name].title}: {each.help}" for name, each in trailing.items())
        target = target.replace(
            annotation=Annotated[
                list[str], Argument(metavar="TARGET", help=f"Ids or names, and then what. {after}")
            ]
        )
    if first.is_for_the_party:
        target = target.replace(annotation=TargetsOrParty, default=None)
    roll = Parameter("roll", Parameter.KEYWORD_ONLY, annotation=Rolls, default=None)

    @taking(
        *[target] * ("target" in names),
        *declared.parameters(),
        *[_CRIT_ON] * ("critical" in names),
        *[roll] * ("dice" in names),
    )
    def record(
        secret: Secret = False,
        before: Before = None,
        preview: Preview = False,
        expect: Expect = None,
        reason: Reason = None,
        db: Db = None,
        campaign: CampaignName = None,
        **typed: Any,
    ) -> None:
        past = arguments.forgotten(before, preview, expect, reason)
        targets: list[Any] = (typed["target"] or []) if first.many_targets else [typed.get("target")]
        if typed.get("roll") and len(targets) > 1:
            raise BadParameter("each target has its own dice, so --roll takes one target at a time.")
        common = arguments.given(type=tag, dice=arguments.dice(typed.get("roll")), secret=secret)
        with open_session(db, campaign, read_only=preview) as session:
            ruleset = session.ask("rules")["ruleset"]
            common |= declared.read(typed, ruleset, session)
            # After several targets, only the ledger can tell whether the last word is one more.
            if (
                (last := trailing.get(ruleset))
                and len(targets) > 1
                and not session.has_met(session.who(targets[-1]))
            ):
                common[last.name] = targets.pop()
            each = [
                common | arguments.given(target=word and session.who(word))
                for word in targets or session.party()
            ]
            if typed.get("crit_on"):
                _make_critical(each, [session.who(word) for word in typed["crit_on"]])
            try:
                expand = actions.get(ruleset, first).from_command_line
                commands = [command for one in each for command in expand(one, f"{tag}-{uuid4()}")]
            except ValueError as error:
                raise BadParameter(str(error)) from None
            session.record(*(command | past for command in commands))

    summary = next(filter(None, (base.__doc__ for base in first.__mro__))).partition("\n")[0]
    record.__doc__ = f"{summary.removesuffix('.')} ({only})." if (only := _only_in(actions)) else summary
    return record


def _make_critical(hits: list[Json], named: list[str]) -> None:
    if strangers := set(named).difference(hit["target"] for hit in hits):
        raise BadParameter(f"--crit names {min(strangers)!r}, who is none of the targets.")
    for hit in hits:
        hit |= arguments.given(critical=hit["target"] in named)


def _parameter(key: str, meanings: dict[str, Field], negatable: bool) -> Parameter:
    field = next(iter(meanings.values()))
    flags = [word for word in field.cli.split() if word.startswith("-")]
    metavar = next((word for word in field.cli.split() if word not in flags), None)
    helps = " ".join({each.help: None for each in meanings.values()})
    if negatable and field.kind == "flag":
        flags[0] += f"/--no-{flags[0][2:]}"
    if flags:
        how = Option(*flags, metavar=metavar, help=helps, rich_help_panel=_only_in(meanings) or None)
    else:
        how = Argument(metavar=metavar, help=helps)
    shape: Any = _TYPES.get(field.kind or "", str) | None
    default = Parameter.empty if field.required and not flags else None
    return Parameter(key, Parameter.KEYWORD_ONLY, annotation=Annotated[shape, how], default=default)


def _only_in(names: Iterable[str]) -> str:
    titles = [rule_sets()[name].title for name in names]
    return ", ".join(titles) if len(titles) < len(rule_sets()) else ""
