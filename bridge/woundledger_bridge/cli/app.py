"""Which subcommands there are. Only the one that is called gets imported, so that each starts quickly."""

from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from woundledger_bridge.cli.help import Group, Subcommand
from woundledger_bridge.cli.output import say

PANELS: dict[str, dict[str, tuple[str, ...]]] = {
    "Set up": {
        "launch": ("app",),
        "demo": ("demo",),
        "module": ("module",),
        "serve": ("serve",),
        "token": ("token",),
        "enroll": ("start", "enroll", "retire"),
    },
    "Fight": {
        "rounds": ("begin", "round", "end"),
        "run": ("run",),
    },
    "Correct": {"corrections": ("choose", "undo", "redo", "amend", "rewind"), "reveal": ("reveal",)},
    "Look": {
        "status": ("status",),
        "wounds": ("wounds",),
        "log": ("log",),
        "encounters": ("encounters",),
        "replay": ("replay",),
        "rules": ("rules",),
        "odds": ("odds",),
        "whatif": ("whatif",),
    },
    "Keep": {"backups": ("verify", "backup", "restore"), "export_import": ("export", "import")},
}
"""The help's panels. In each, the modules of this package with the subcommands that they define.

The rule sets add one for each of their actions.
"""


def build_app(arguments: Sequence[str]) -> typer.Typer:
    """A subcommand is a function of its name, or a `Typer` if it has subcommands of its own."""
    if arguments and arguments[0].partition("=")[0] in ("--db", "--campaign"):
        raise typer.BadParameter("--db and --campaign go after the subcommand, as in: status --db FILE")
    app = typer.Typer(
        cls=Group,
        callback=_woundledger,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    homes = {
        name: (panel, module)
        for panel, modules in PANELS.items()
        for module, names in modules.items()
        for name in names
    }
    if not homes.keys() & arguments[:1]:
        from woundledger_bridge.cli.actions import ActionSubcommand, actions_by_tag, subcommand

        for tag in actions_by_tag().keys() & arguments[:1] or actions_by_tag():
            app.command(tag, cls=ActionSubcommand, rich_help_panel="Actions")(subcommand(tag))
        if actions_by_tag().keys() & arguments[:1]:
            return app
    for name in homes.keys() & arguments[:1] or homes:
        panel, module = homes[name]
        defined = vars(import_module(f"{__package__}.{module}"))
        found = defined.get(f"{name}_") or defined[name]  # Python has its own `import` and `round`.
        if isinstance(found, typer.Typer):
            app.add_typer(found, name=name, rich_help_panel=panel)
        else:
            app.command(name, cls=Subcommand, rich_help_panel=panel)(found)
    return app


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"Wound Ledger {version('woundledger')}")
        raise typer.Exit


def _woundledger(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """Hit locations and lasting wounds in Foundry VTT or at a table."""
