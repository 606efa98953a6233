"""A replay as one page that people pass around."""

from woundledger_bridge.replay.document import render_page

__all__ = ["render_page"]
