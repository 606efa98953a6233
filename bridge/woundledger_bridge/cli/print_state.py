"""Prints the state: everyone's hit points and wounds, and the picks that are open."""

from collections.abc import Callable

from rich.text import Text

from woundledger.toolkit import Json, spoken
from woundledger_bridge.cli.output import console, say, text
from woundledger_bridge.cli.print_entries import GUTTER, print_hanging, print_headline, print_steps

BAR_LENGTH = 10
WIDEST_NAME = 32
"""A longer name moves only its own hit points along."""
LONGEST_ID = 20
"""Nobody types a longer one, such as Foundry's, since the name does as well."""


def print_state(state: Json, number_of: Callable[[str], int]) -> None:
    """`state` is plain JSON, and `number_of` gives the short number of an action's id."""
    if not state["combatants"]:
        say("Nobody is enrolled. Add a combatant with: woundledger enroll ID")
    print_combatants(state["combatants"], number_of)
    print_choices(state["pending"], number_of, state["combatants"])


def print_choices(choices: list[Json], number_of: Callable[[str], int], combatants: Json) -> None:
    for choice in choices:
        say()
        print_choice(choice, number_of(choice["action"]), combatants, indent=0)


def print_combatants(
    combatants: Json, number_of: Callable[[str], int], most_blows: int | None = None
) -> None:
    names = {id_: _name(id_, combatant) for id_, combatant in combatants.items()}
    width = min(max((name.cell_len for name in names.values()), default=0), WIDEST_NAME)
    for id_, combatant in sorted(combatants.items(), key=lambda each: each[1]["side"] == "foe"):
        say(names[id_], " " * (width - names[id_].cell_len), "  ", hit_points(combatant))
        _print_hurts(combatant["hurts"], number_of, most_blows)
        print_steps(combatant["summary"], "yellow")


def print_choice(choice: Json, number: int, combatants: Json, indent: int = GUTTER) -> None:
    chooser = combatants.get(choice["chooser"], {}).get("label", "The GM")
    target = combatants[choice["target"]]["label"]
    what = f"for {target}'s {spoken(choice['location'])}" if choice["location"] else "what to ease"
    asked = text((f"{chooser} picks {what}: ", "yellow"), f"woundledger choose {number} PENALTY")
    print_hanging(asked, indent=indent)
    width = max(map(len, choice["options"]))
    for offer in choice["offers"]:
        effect = offer["effect"].removeprefix(f"{spoken(offer['penalty'])} ")
        room = {None: "", 0: "reaches the cap"}.get(offer["room"], f"{offer['room']} more to the cap")
        line = text((offer["penalty"].ljust(width), "bold"), f"  {effect}  ", (room, "dim"))
        print_hanging(line, indent=indent + 2)


def _print_hurts(hurts: list[Json], number_of: Callable[[str], int], most: int | None) -> None:
    """One line for all that a blow did, under the number that would undo it."""
    costs: dict[tuple[int, str], list[str]] = {}
    for hurt in hurts:
        costs.setdefault((number_of(hurt["action"]), hurt["location"]), []).append(hurt["cost"]["text"])
    earlier = len(costs) - most if most and len(costs) > most + 1 else 0
    if earlier:
        print_steps([f"{earlier:,} earlier wounds"], "dim")
    for (number, location), own in sorted(costs.items())[earlier:]:
        print_headline(number, f"{spoken(location)}: {', '.join(own)}")


def _name(id_: str, combatant: Json) -> Text:
    is_foe = combatant["side"] == "foe"
    is_handy = len(id_) <= LONGEST_ID and id_.casefold() != combatant["name"].casefold()
    notes = [id_] * is_handy + ["foe"] * is_foe
    name = (combatant["label"], "bold red" if is_foe else "bold")
    return text(name, (f" ({', '.join(notes)})" if notes else "", "dim"))


def hit_points(combatant: Json) -> Text:
    hp, most = combatant["hp"], combatant["max_hp"]
    if hp is None:
        line = text("hit points not tracked", style="dim")
    else:
        line = text(_bar(hp, most), f" {hp}/{most}") if most else text(f"{hp} hit points")
    if temporary := combatant.get("temp_hp"):
        line.append(f" +{temporary} temporary")
    if note := combatant.get("hp_note"):
        line.append(text((f"  {note}", "dim")))
    return line


def _bar(hp: int, most: int) -> Text:
    full, empty = ("#", ".") if console().options.ascii_only else ("■", "·")
    filled = min(max(hp * BAR_LENGTH // most, int(hp > 0)), BAR_LENGTH)
    return text((full * filled, "green" if hp * 2 > most else "red"), (empty * (BAR_LENGTH - filled), "dim"))
