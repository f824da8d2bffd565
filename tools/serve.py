"""Serve the book on this computer, rebuilding it and reloading the open page on every save."""

import argparse
import contextlib
import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from watchfiles import Change, DefaultFilter, watch

from . import ROOT, TEXT
from .build import add_page_option, site_folder
from .templating import render

HOST = "127.0.0.1"
PORTS_TO_TRY = 100
SCRIPT = Path(__file__).with_name("reload.js")


class Server(ThreadingHTTPServer):
    # On Windows this option would let two servers share a port.
    allow_reuse_address = os.name == "posix"

    def __init__(self, port: int, site: Path) -> None:
        super().__init__((HOST, port), Handler)
        self.site = site
        self.status = {"build": "", "problems": ""}

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A reload drops its requests.
            super().handle_error(request, client_address)


class Handler(SimpleHTTPRequestHandler):
    """Serves the site, adding the reloading script to pages as they are sent."""

    server: Server
    # A browser refuses these under any other type, and the system's own list may be wrong.
    extensions_map = SimpleHTTPRequestHandler.extensions_map | {
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
    }

    def __init__(self, request: Any, client_address: Any, server: Server) -> None:
        super().__init__(request, client_address, server, directory=str(server.site))

    def do_GET(self) -> None:
        route = urlsplit(self.path).path
        status = self.server.status
        if route == "/_serve/status":
            self.send(json.dumps(status).encode(), "application/json")
        elif route == "/_serve/reload.js":
            self.send(SCRIPT.read_bytes(), "text/javascript")
        elif route.endswith((".html", "/")):
            file = Path(self.translate_path(route), "index.html" if route.endswith("/") else "")
            found = file.is_file()
            page = file.read_bytes() if found else render("not-built.html").encode()
            page += render("reload.html", build=status["build"]).encode()
            self.send(page, "text/html", HTTPStatus.OK if found else HTTPStatus.NOT_FOUND)
        else:
            super().do_GET()

    def send(self, body: bytes, kind: str, code: HTTPStatus = HTTPStatus.OK) -> None:
        self.send_response(code)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Keep the terminal for the build's messages."""


def listen(first_port: int, site: Path) -> Server:
    if not 0 <= first_port < 2**16:
        sys.exit(f"A port is a number from 0 to 65535, not {first_port}.")
    for port in range(first_port, min(first_port + PORTS_TO_TRY, 2**16)):
        with contextlib.suppress(OSError):
            return Server(port, site)
    sys.exit(f"No port is free from {first_port} on. Choose another with --port.")


def watch_sources(saved: threading.Event, stop: threading.Event) -> list[threading.Thread]:
    """Set `saved` whenever a source changes. Returns once the watching has begun."""
    ready = threading.Semaphore(0)

    def is_setting(change: Change, path: str) -> bool:
        return Path(path).name in ("_config.yml", "_toc.yml")

    def follow(*folders: Path, **options: Any) -> None:
        batches = watch(
            *folders, stop_event=stop, yield_on_timeout=True, rust_timeout=200, **options
        )
        for count, changes in enumerate(batches):
            if changes:
                saved.set()
            if count == 0:
                ready.release()

    folders = [path for path in (*TEXT, ROOT / "lessonlib", ROOT / "tools") if path.is_dir()]
    # Editors save by replacing a file, so watch the settings' folder and not the files.
    settings = {"recursive": False, "watch_filter": is_setting}
    threads = [
        threading.Thread(target=follow, args=folders, kwargs={"watch_filter": DefaultFilter()}),
        threading.Thread(target=follow, args=[ROOT], kwargs=settings),
    ]
    for thread in threads:
        thread.start()
    for _ in threads:
        if not ready.acquire(timeout=30):
            stop.set()
            sys.exit("Could not watch the book's files for changes.")
    return threads


def rebuild(server: Server, pages: Sequence[Path]) -> None:
    """Build in a new process, so that changes to the extension take effect too."""
    print("Building...", flush=True)
    started = time.monotonic()
    result = subprocess.run(
        [sys.executable, "-X", "utf8", "-m", "tools.build", *(f"--page={page}" for page in pages)],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    problems = (result.stdout or "The build was stopped.") if result.returncode else ""
    server.status = {"build": str(time.time_ns()), "problems": problems}
    outcome = "The build failed" if problems else f"Built in {time.monotonic() - started:.0f} s"
    print(f"{result.stdout}{outcome}. Watching for changes; Ctrl+C stops.", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.serve", description=__doc__)
    parser.add_argument("--port", type=int, default=8000, help="the first port to try")
    add_page_option(parser)
    options = parser.parse_args()

    server = listen(options.port, site_folder(options.page))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    print(f"The book is at http://{HOST}:{server.server_port}/", flush=True)
    saved, stop = threading.Event(), threading.Event()
    watchers = []
    try:
        watchers = watch_sources(saved, stop)
        while True:
            saved.clear()
            rebuild(server, options.page)
            while not saved.wait(timeout=1):  # On Windows, Ctrl+C cannot end an endless wait.
                pass
    except KeyboardInterrupt:
        print()
    finally:
        stop.set()
        for watcher in watchers:
            watcher.join()


if __name__ == "__main__":
    main()
