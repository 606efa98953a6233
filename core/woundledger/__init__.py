"""Wound Ledger's core. The names here are its stable API; everything below them may change."""

from woundledger.campaign import Campaign
from woundledger.errors import RefusalError, StorageError, WoundLedgerError
from woundledger.ledger import Ledger
from woundledger.views.results import Reply
from woundledger.views.state import State
from woundledger.views.updates import Update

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
