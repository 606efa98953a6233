"""Serves the stand-in, its libraries and the module under the paths that Foundry uses."""

import json
import subprocess
import threading
from functools import reduce
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

from .world import merge

MODULE_ID = "wound-ledger"
MODULE = Path(__file__).parents[3] / "foundry-module"
STANDIN = Path(__file__).parents[1] / "standin"
FOLDERS = {
    "/standin/": STANDIN,
    "/modules/dice-so-nice/": STANDIN / "dice-so-nice",
    "/vendor/": MODULE / "node_modules",
    f"/modules/{MODULE_ID}/": MODULE,
}


def bundle(into):
    """Joins the scripts, styles and translations into a few files. Returns the folders to serve.

    A tab that fetches them one by one costs more than most tests do.
    """
    options = ["--bundle", "--format=esm", "--keep-names", "--external:/systems/*", "--log-level=error"]
    scripts = {
        "standin/boot": STANDIN / "boot.mjs",
        f"module/{MODULE_ID}": MODULE / f"scripts/{MODULE_ID}.mjs",
    }
    entries = [f"{name}={path}" for name, path in scripts.items()]
    esbuild = MODULE / "node_modules/.bin/esbuild"
    subprocess.run([esbuild, *entries, *options, f"--outdir={into}", "--out-extension:.js=.mjs"], check=True)
    joined = {f"/modules/{MODULE_ID}/{name}": into / name for name in join_assets(into)}
    return joined | {
        "/standin/boot.mjs": into / "standin/boot.mjs",
        f"/modules/{MODULE_ID}/scripts/": into / "module",
    }


def join_assets(into):
    """Writes the module's manifest with one style sheet and one file of translations. Returns their names."""
    manifest = json.loads((MODULE / "module.json").read_bytes())
    styles = [(MODULE / style["src"]).read_text("utf-8") for style in manifest["styles"]]
    strings = [json.loads((MODULE / each["path"]).read_bytes()) for each in manifest["languages"]]
    manifest |= {"styles": [{"src": "all.css"}], "languages": [{"lang": "en", "path": "all.json"}]}
    files = {
        "module.json": json.dumps(manifest),
        "all.css": "\n".join(styles),
        "all.json": json.dumps(reduce(merge, strings)),
    }
    for name, text in files.items():
        (into / name).write_text(text, "utf-8")
    return files.keys()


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

    def __init__(self, system=None, bundles=None):
        """`system` is the folder of a real game system to serve. `bundles` is what `bundle` returned."""
        self.system = system
        self.folders = (bundles or {}) | FOLDERS | ({f"/systems/{system.name}/": system} if system else {})
        super().__init__(("127.0.0.1", 0), Handler)
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, request, client_address):
        """A tab that closes in mid-request is no fault, and a failed request shows in its console."""
