"""The process that makes one replay page: an order on standard input, the whole reply on standard output."""

import os
import sys

import msgspec

from woundledger import Ledger, Reply, WoundLedgerError
from woundledger_bridge.server.messages import GetReplay, ReplayPage, encode, refusal


class Order(msgspec.Struct, frozen=True):
    db: str
    campaign: str
    query: GetReplay


def fill(order: Order) -> Reply:
    from woundledger_bridge.replay import render_page  # The bridge imports this module only for `Order`.

    query = order.query
    try:
        with Ledger(order.db, read_only=True) as ledger:
            html = render_page(ledger.campaign(order.campaign), query.encounter, query.for_players)
    except WoundLedgerError as error:
        return refusal(query.id, error)
    return Reply(query.id, True, ReplayPage(html))


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(19)
    sys.stdout.buffer.write(encode(fill(msgspec.json.decode(sys.stdin.buffer.read(), type=Order))))
