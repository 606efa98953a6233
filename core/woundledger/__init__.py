"""Wound Ledger's core. The names here are its stable API; everything below them may change."""

from importlib import import_module
from typing import TYPE_CHECKING

from woundledger.errors import RefusalError, StorageError, WoundLedgerError
from woundledger.views.results import Reply
from woundledger.views.state import State
from woundledger.views.updates import Update

if TYPE_CHECKING:
    from woundledger.campaign import Campaign
    from woundledger.ledger import Ledger
else:

    def __getattr__(name: str) -> object:
        """These two bring in the databases, which whoever wants only the rules need not load."""
        if name not in ("Campaign", "Ledger"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{name.lower()}"), name)


__all__ = [
    "Campaign",
    "Ledger",
    "RefusalError",
    "Reply",
    "State",
    "StorageError",
    "Update",
    "WoundLedgerError",
]
