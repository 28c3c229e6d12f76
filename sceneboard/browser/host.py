"""Serves a folder on loopback, as strictly as a Hugging Face static Space does.

There is no directory index and no compression, a script is put into each page, and binary assets
are redirected to storage on another origin.
"""

import mimetypes
import re
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Protocol
from urllib.parse import quote, unquote

from sceneboard.browser.site_files import site_file
from sceneboard.output.card import is_large_file
from sceneboard.problems import InputError, Problem

STATUS_PATH = ".status"

# Any other name in the Host header is another site's, pointed at this machine to read the preview.
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d+)?", re.IGNORECASE)
_HEAD = re.compile(rb"<head>")
_RANGE = re.compile(r"bytes=(\d{1,18})-(\d{0,18})")
# A table of its own ignores the system's, which on some machines calls scripts plain text.
_TYPES = mimetypes.MimeTypes().types_map[True] | {".webp": "image/webp", ".woff2": "font/woff2"}

_HUB_SCRIPT = "<script>window.huggingface={variables:{}};</script>"


class Live(Protocol):
    """Keeps a preview's open pages up to date."""

    def markup(self) -> str:
        """For the head of each page."""

    def status(self) -> str:
        """The JSON that a page gets when it asks for STATUS_PATH."""


@contextmanager
def host(folder: Path, port: int = 0, *, live: Live | None = None) -> Iterator[str]:
    """Serve `folder` for the length of the block. Yields its address, which ends in a slash.

    Storage takes the port after `port`; with 0, both take any free one.
    """
    with host_with_storage(folder, port, live=live) as (address, _):
        yield address


@contextmanager
def host_with_storage(folder: Path, port: int = 0, *, live: Live | None = None) -> Iterator[tuple[str, str]]:
    """Like `host`, but yields the storage's address too."""
    with (
        _serving(port and port + 1, partial(_Storage, folder)) as storage,
        _serving(port, partial(_Pages, folder, storage, live)) as address,
    ):
        yield address, storage


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


@contextmanager
def _serving(port: int, handler: Callable[..., BaseHTTPRequestHandler]) -> Iterator[str]:
    try:
        server = _Server(("127.0.0.1", port), handler)
    except OSError as error:
        fix = "choose another with --port. The preview uses that port and the next."
        raise InputError(Problem(f"Port {port}", "", f"{error.strerror}.", fix)) from error
    with server:
        threading.Thread(target=server.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def __init__(self, folder: Path, *connection: Any) -> None:
        self.folder = folder
        # Browsers drop connections whenever they cancel a download.
        with suppress(ConnectionError):
            super().__init__(*connection)

    def do_GET(self) -> None:
        address, mark, query = self.path.partition("?")
        if not _LOOPBACK.fullmatch(self.headers.get("Host", "")):
            self.send_error(HTTPStatus.FORBIDDEN, explain="Open the preview at 127.0.0.1 or localhost")
        else:
            self.answer(unquote(address).removeprefix("/"), mark + query)

    do_HEAD = do_GET

    def answer(self, path: str, query: str) -> None:
        raise NotImplementedError

    def begin(self, status: HTTPStatus, length: int, headers: Mapping[str, str]) -> None:
        self.send_response(status)
        for name, value in {"Content-Length": str(length), "Cache-Control": "no-cache", **headers}.items():
            self.send_header(name, value)
        self.end_headers()

    def send_text(self, text: bytes, kind: str) -> None:
        self.begin(HTTPStatus.OK, len(text), {"Content-Type": f"{kind}; charset=utf-8"})
        if self.command == "GET":
            self.wfile.write(text)

    def send_file(self, file: Path, status: HTTPStatus, span: range, headers: Mapping[str, str]) -> None:
        kind = _TYPES.get(file.suffix, "application/octet-stream")
        with file.open("rb") as opened:
            # Scenes share files through the browser's cache, which needs a tag to keep them.
            tag = f'"{file.stat().st_mtime_ns:x}-{file.stat().st_size:x}"'
            is_cached = self.headers.get("If-None-Match") == tag
            headers = {"Content-Type": kind, "ETag": tag, **headers}
            self.begin(HTTPStatus.NOT_MODIFIED if is_cached else status, len(span), headers)
            if self.command == "GET" and span and not is_cached:
                self.connection.sendfile(opened, span.start, len(span))

    def log_message(self, format: str, *args: object) -> None:
        pass


class _Pages(_Handler):
    def __init__(self, folder: Path, storage: str, live: Live | None, *connection: Any) -> None:
        self.storage, self.live = storage, live
        super().__init__(folder, *connection)

    def answer(self, path: str, query: str) -> None:
        if not path:
            self.begin(HTTPStatus.FOUND, 0, {"Location": f"/index.html{query}"})
        elif self.live and path == STATUS_PATH:
            self.send_text(self.live.status().encode(), "application/json")
        elif not (file := site_file(self.folder, path)):
            self.send_error(HTTPStatus.NOT_FOUND, explain="A Space serves the site's files, and no folders")
        elif is_large_file(path):
            self.begin(HTTPStatus.FOUND, 0, {"Location": self.storage + quote(path)})
        elif file.suffix == ".html":
            self.send_text(self.altered(file), "text/html")
        else:
            self.send_file(file, HTTPStatus.OK, range(file.stat().st_size), {})

    def altered(self, page: Path) -> bytes:
        scripts = _HUB_SCRIPT + (self.live.markup() if self.live else "")
        text = page.read_bytes()
        # With no literal <head>, the Hub is reported to write ahead of the doctype.
        at = head.end() if (head := _HEAD.search(text)) else 0
        return text[:at] + scripts.encode() + text[at:]


class _Storage(_Handler):
    def answer(self, path: str, query: str) -> None:
        file = site_file(self.folder, path) if is_large_file(path) else None
        if not file:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        size = file.stat().st_size
        headers = {"Accept-Ranges": "bytes", "Vary": "Origin"}
        # Only the preview's own pages may read these from a script.
        if _LOOPBACK.fullmatch((origin := self.headers.get("Origin", "")).removeprefix("http://")):
            headers["Access-Control-Allow-Origin"] = origin
        # A video cannot seek without ranges. HTTP lets a server answer any other form with the whole file.
        asked = _RANGE.fullmatch(self.headers.get("Range", ""))
        if asked and (span := range(size)[int(asked[1]) : int(asked[2] or size) + 1]):
            headers["Content-Range"] = f"bytes {span[0]}-{span[-1]}/{size}"
            self.send_file(file, HTTPStatus.PARTIAL_CONTENT, span, headers)
        else:
            self.send_file(file, HTTPStatus.OK, range(size), headers)
