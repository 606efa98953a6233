"""Serves the stand-in, its libraries and the module under the paths that Foundry uses."""

import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

MODULE_ID = "wound-ledger"
MODULE = Path(__file__).parents[3] / "foundry-module"
STANDIN = Path(__file__).parents[1] / "standin"
FOLDERS = {"/standin/": STANDIN, "/vendor/": MODULE / "node_modules", f"/modules/{MODULE_ID}/": MODULE}


def locate(url, folders):
    path = unquote(urlsplit(url).path)
    for prefix, folder in folders.items():
        if path.startswith(prefix) and ".." not in path:
            return folder / path.removeprefix(prefix)
    if path.startswith(("/icons/", "/ui/", "/modules/")):  # Real actors use other modules' pictures.
        return STANDIN / "icon.svg"
    return STANDIN / ("index.html" if path == "/game" else "no-such-file")


class Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def translate_path(self, path):
        return str(locate(path, self.server.folders))

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=3600")
        super().end_headers()

    def log_message(self, *_):
        pass


class FileServer(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, system=None):
        """`system` is the folder of a real game system to serve."""
        self.system = system
        self.folders = FOLDERS | ({f"/systems/{system.name}/": system} if system else {})
        super().__init__(("127.0.0.1", 0), Handler)
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, request, client_address):
        """A tab that closes in mid-request is no fault, and a failed request shows in its console."""
