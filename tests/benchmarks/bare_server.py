"""The floor for a round trip: commit each frame to SQLite, with the ledger's settings, and send it back."""

import asyncio
import sqlite3
import sys
from http import HTTPStatus

from websockets.asyncio.server import serve


async def main(path, port):
    database = sqlite3.connect(path, isolation_level=None)
    database.executescript(
        "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE frames (frame BLOB)"
    )

    async def handle(connection):
        async for frame in connection:
            database.execute("INSERT INTO frames VALUES (?)", (frame,))
            await connection.send(frame)

    def health(connection, request):
        return connection.respond(HTTPStatus.OK, "OK") if request.path == "/health" else None

    async with serve(handle, "127.0.0.1", port, compression=None, process_request=health) as server:
        await server.serve_forever()


asyncio.run(main(sys.argv[1], int(sys.argv[2])))
