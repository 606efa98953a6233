"""`Session`: sends a subcommand's commands to a campaign, looks up typed names, and prints the replies."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import to_builtins
from typer import BadParameter

from woundledger import RefusalError
from woundledger.toolkit import Json
from woundledger_bridge.cli.open_ledger import Send, accepted, reading, writing
from woundledger_bridge.cli.output import text
from woundledger_bridge.cli.print_entries import print_hanging, print_result
from woundledger_bridge.cli.print_state import print_choice


class Session:
    """Speaks plain JSON, so that a campaign in this process and one behind a bridge look the same."""

    def __init__(self, send: Send) -> None:
        self._send = send

    def ask(self, kind: str, **fields: object) -> Json:
        result: Json = accepted(self._send({"type": kind, **fields})).result
        return result

    def who(self, word: str, *, by_name: bool = True) -> str:
        """A combatant by its id or its name, in any letter case: Foundry's ids are too long to type."""
        combatants = self.ask("state")["combatants"]
        if word in combatants:
            return word
        wanted = word.casefold()
        found = [each for each in combatants if each.casefold() == wanted]
        for field in ("name", "label") if by_name else ():
            found = found or [each for each in combatants if combatants[each][field].casefold() == wanted]
        if by_name and not found:  # A correction may be about one who has retired since.
            roster = self.ask("roster")["combatants"]
            found = (
                [word]
                if word in roster
                else [e for e in roster if wanted in (e.casefold(), roster[e].casefold())]
            )
        if len(found) > 1:
            listed = ", ".join(map(repr, found))
            raise RefusalError("which_combatant", f"Several are called {word!r}. Give one's id: {listed}.")
        return found[0] if found else word

    def party(self) -> list[str]:
        """Its living members."""
        combatants = self.ask("state")["combatants"].items()
        if living := [
            id_ for id_, each in combatants if each["side"] == "party" and each["vitality"] != "dead"
        ]:
            return living
        raise RefusalError("nothing_to_do", "Nobody in the party is alive. Name a combatant.")

    def has_met(self, combatant: str) -> bool:
        """Whether it was ever enrolled, even if it has since retired."""
        return self._send({"type": "history", "combatant": combatant, "limit": 1}).ok

    def number_of(self, action: str) -> int:
        number: int = self.ask("history", action=action)["rows"][0]["number"]
        return number

    def record(self, *commands: Json, is_told: bool = False) -> None:
        """Record or preview one command, or record several as a batch.

        It prints what came of it, and any pick that it opened. `is_told` leaves out the steps.
        """
        if len(commands) > 1 and commands[0].keys() & {"preview", "expect"}:
            raise BadParameter("--preview and --expect take one action at a time.")
        if commands[0].get("preview"):
            _print_preview(accepted(self._send(commands[0])).result)
            return
        command: Json = commands[0] if len(commands) == 1 else {"type": "batch", "commands": commands}
        before = [] if command["type"] == "start" else self.ask("state")["pending"]
        reply = self._send(command | {"by": "command line"})
        if reply.error and reply.error.preview:
            _print_preview(to_builtins(reply.error.preview))
        result = accepted(reply).result
        print_result(result | {"steps": []} if is_told else result, command.get("reason"))
        if command["type"] != "start":
            state = self.ask("state")
            for choice in state["pending"]:
                if choice not in before:
                    print_choice(choice, self.number_of(choice["action"]), state["combatants"])


def _print_preview(result: Json) -> None:
    print_result(result)
    confirm = f"Nothing was recorded. To do exactly this, replace --preview with --expect {result['digest']}"
    print_hanging(text(confirm, style="dim"))


@contextmanager
def open_session(db: str | None, campaign: str | None, *, read_only: bool = False) -> Iterator[Session]:
    if read_only:
        with reading(db, campaign) as found:
            yield Session(found.send)
    else:
        with writing(db, campaign) as send:
            yield Session(send)
