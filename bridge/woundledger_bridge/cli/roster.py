"""The state on the screen: everyone's hit points and wounds, and the picks that are open."""

from collections.abc import Callable

from rich.table import Table
from rich.text import Text

from woundledger.rules.values import Json, spoken
from woundledger_bridge.cli.output import console, say, text
from woundledger_bridge.cli.printing import GUTTER, print_hanging

BAR = 10


def print_state(state: Json, number_of: Callable[[str], int]) -> None:
    """`state` is plain JSON, and `number_of` gives the short number of an action's id."""
    combatants = state["combatants"]
    if not combatants:
        say("Nobody is enrolled. Add a combatant with: woundledger enroll ID")
        return
    table = Table(box=None, pad_edge=False, header_style="dim", padding=(0, 1))
    for heading in ("Combatant", "Hit points", "Wounds", "In effect"):
        table.add_column(heading, overflow="fold", no_wrap=heading == "Hit points")
    for id_, combatant in sorted(combatants.items(), key=lambda each: each[1]["side"] == "foe"):
        wounds = (_wound(hurt, number_of(hurt["action"])) for hurt in combatant["hurts"])
        effects = (text(line, style="yellow") for line in combatant["summary"])
        table.add_row(_name(id_, combatant), _hit_points(combatant), _lines(*wounds), _lines(*effects))
    console().print(table)
    for choice in state["pending"]:
        say()
        print_choice(choice, number_of(choice["action"]), combatants, indent=0)


def print_choice(choice: Json, number: int, combatants: Json, indent: int = GUTTER) -> None:
    chooser = combatants.get(choice["chooser"], {}).get("name", "The GM")
    target = combatants[choice["target"]]["name"]
    what = f"for {target}'s {spoken(choice['location'])}" if choice["location"] else "what the surge eases"
    asked = text((f"{chooser} picks {what}: ", "yellow"), f"woundledger choose {number} PENALTY")
    print_hanging(asked, indent=indent)
    width = max(map(len, choice["options"]))
    for offer in choice["offers"]:
        effect = offer["effect"].removeprefix(f"{spoken(offer['penalty'])} ")
        room = {None: "", 0: "reaches the cap"}.get(offer["room"], f"{offer['room']} more to the cap")
        line = text((offer["penalty"].ljust(width), "bold"), f"  {effect}  ", (room, "dim"))
        print_hanging(line, indent=indent + 2)


def _name(id_: str, combatant: Json) -> Text:
    is_foe = combatant["side"] == "foe"
    notes = [id_] * (id_.casefold() != combatant["name"].casefold()) + ["foe"] * is_foe
    name = (combatant["name"], "bold red" if is_foe else "bold")
    return text(name, (f" ({', '.join(notes)})" if notes else "", "dim"))


def _hit_points(combatant: Json) -> Text:
    hp, most = combatant["hp"], combatant["max_hp"]
    lines = [text("not tracked", style="dim") if hp is None else text(_bar(hp, most), f"{hp}/{most or '?'}")]
    if temporary := combatant.get("temp_hp"):
        lines.append(text(f"+{temporary} temporary", style="dim"))
    if surges := combatant.get("surges_spent"):
        lines.append(text(f"{surges} {'surge' if surges == 1 else 'surges'} spent", style="dim"))
    return _lines(*lines)


def _bar(hp: int, most: int | None) -> Text:
    if not most:
        return text()
    full, empty = "#." if console().options.ascii_only else "█░"
    filled = min(max(-(-hp * BAR // most), 0), BAR)  # Rounded up: whoever still stands shows some.
    return text((full * filled, "green" if hp * 2 > most else "red"), (empty * (BAR - filled), "dim"), " ")


def _wound(hurt: Json, number: int) -> Text:
    return text((f"{number} ", "cyan"), f"{spoken(hurt['location'])}: {hurt['cost']['text']}")


def _lines(*lines: Text) -> Text:
    return Text("\n").join(lines)
