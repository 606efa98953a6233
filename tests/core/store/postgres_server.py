"""A real PostgreSQL for the tests: on loopback, with a password, in a folder of its own."""

import os
import select
import shutil
import socket
import subprocess
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

PASSWORD = "open-sesame"


def find_programs():
    """Debian keeps them off PATH."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(each).resolve().parent for each in reversed(found) if each), None)


class PostgresServer:
    def __init__(self, programs):
        self._programs = programs
        self._folder = Path(tempfile.mkdtemp(prefix="woundledger-postgres-"))
        self._user = "nobody" if os.geteuid() == 0 else None  # The server refuses to run as root.
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        (self._folder / "password").write_text(PASSWORD)
        if self._user:
            for path in (self._folder, self._folder / "password"):
                shutil.chown(path, self._user)
        self._run(
            "initdb",
            "-U",
            "gm",
            "--pwfile=password",
            "-A",
            "scram-sha-256",
            "-E",
            "UTF8",
            "--no-locale",
            "-N",
        )

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k '' -F"
        self._run("pg_ctl", "start", "--wait", "--log=log", "-o", options)

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    def restart(self, mode="fast"):
        self.stop(mode)
        self.start()

    def remove(self):
        with suppress(subprocess.CalledProcessError):
            self.stop("immediate")
        shutil.rmtree(self._folder)

    def empty_database(self):
        url = f"postgresql://gm:{PASSWORD}@127.0.0.1:{self.port}/postgres"
        execute(url, "DROP SCHEMA IF EXISTS woundledger CASCADE")
        return url

    def _run(self, program, *arguments):
        command = [self._programs / program, *arguments, "-D", "data"]
        subprocess.run(command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL)


def execute(url, statement):
    import psycopg

    with psycopg.connect(url, autocommit=True, options="-c search_path=woundledger") as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


class Relay:
    """Stands between a ledger and the test server, and can lose the reply to a commit."""

    def __init__(self, server_port):
        self._server_port = server_port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.refusing = False
        self.replies_lost = 0
        self._trap = None
        self._abandoned = []
        threading.Thread(target=self._accept, daemon=True).start()

    def lose_next_commit_reply(self, *, then_refuse):
        """The server is not told, so it keeps that session and its locks."""
        self._trap = {"then_refuse": then_refuse}

    def close(self):
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        for each in (self._listener, *self._abandoned):
            each.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._carry, args=self._listener.accept()[:1], daemon=True).start()

    def _carry(self, client):
        with client, suppress(OSError):
            if self.refusing:
                return
            with socket.create_connection(("127.0.0.1", self._server_port)) as server:
                while data := (ready := select.select([client, server], [], [])[0][0]).recv(65536):
                    if ready is server and self._trap and b"INSERT 0" in data:
                        self.refusing, self._trap = self._trap["then_refuse"], None
                        self.replies_lost += 1
                        self._abandoned.append(server.dup())
                        return
                    (client if ready is server else server).sendall(data)
