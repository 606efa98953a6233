"""A replay in the forms that people pass around: one page, a Markdown recap, or CSV."""

from woundledger_bridge.replay.document import render_page

__all__ = ["render_page"]
