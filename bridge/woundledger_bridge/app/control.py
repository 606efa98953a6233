"""`Control`: the websocket of one open page.

The page sends a task, such as `{"task": "export", "campaign": "keep"}`, and gets `done` or `failed` back.
A file goes either way as binary frames, just before the frame that it belongs to. An `overview` comes first,
and again whenever it changes.
"""

import asyncio
import logging
from pathlib import Path
from tempfile import TemporaryDirectory

from websockets.exceptions import ConnectionClosed

from woundledger import WoundLedgerError
from woundledger.toolkit import read
from woundledger_bridge.app.campaigns import Done
from woundledger_bridge.app.tasks import Tasks
from woundledger_bridge.server.connection import Connection
from woundledger_bridge.server.messages import encode, internal_error

log = logging.getLogger(__name__)

LOOK_SECONDS = 0.25
PIECE_BYTES = 2**18


class Control:
    def __init__(self, connection: Connection, tasks: Tasks) -> None:
        self._connection = connection
        self._tasks = tasks
        self._port: int = connection.local_address[1]
        self._shown = b""

    async def run(self) -> None:
        watching = asyncio.create_task(self._watch())
        try:
            while True:
                with TemporaryDirectory(prefix="woundledger-") as folder:
                    await self._do_one(Path(folder))
        finally:
            watching.cancel()

    async def _watch(self) -> None:
        while True:
            self._show()
            await asyncio.sleep(LOOK_SECONDS)

    def _show(self) -> None:
        if (overview := encode({"overview": self._tasks.overview(self._port)})) != self._shown:
            self._shown = overview
            self._connection.push(overview)

    async def _do_one(self, folder: Path) -> None:
        with (folder / "upload").open("wb") as upload:
            while isinstance(frame := await self._connection.recv(), bytes):
                upload.write(frame)
        try:
            done = await self._tasks.do(read(frame), folder, self._port)
            await self._send_file(done, folder)
            answer: object = {"done": done}
        except WoundLedgerError as error:
            answer = {"failed": error.message}
        except OSError as error:
            answer = {"failed": ": ".join(map(str, filter(None, [error.filename, error.strerror or error])))}
        except ConnectionClosed:
            raise
        except Exception:
            log.exception("A task of the page failed.")
            answer = {"failed": internal_error().message}
        self._show()
        self._connection.push(encode(answer))

    async def _send_file(self, done: Done, folder: Path) -> None:
        if done.file:
            with (folder / "download").open("rb") as download:
                while piece := download.read(PIECE_BYTES):
                    await self._connection.send(piece)
