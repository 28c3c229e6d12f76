"""Serves a snapshot or a built site until told to stop."""

import threading
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from sceneboard.browser.host import host
from sceneboard.browser.site_files import require_site
from sceneboard.cache import content_hash
from sceneboard.commands.build_report import report_lines
from sceneboard.commands.serve.live import LivePages
from sceneboard.commands.serve.watching import changes
from sceneboard.files import Folders, allowing_links
from sceneboard.output.record import RECORD_NAME
from sceneboard.pipeline import build
from sceneboard.problems import SceneboardError
from sceneboard.progress import say

BUILD_FOLDER = Path("build")
_STALE = "The preview still shows the last good site."


def serve(
    src: str | Path = "snapshot",
    port: int = 8000,
    *,
    allow_links: Folders = (),
    on_ready: Callable[[str], None] = print,
    stop: threading.Event | None = None,
) -> None:
    """Preview `src`, a snapshot or a built site, until `stop` is set or the user interrupts.

    `on_ready` gets the address, and `allow_links` is as for `build`.
    A snapshot that cannot be built at the start raises InputError;
    after that, the last good site stays up, and a bad edit's problems are printed and shown in its pages.
    """
    src, stop = Path(src), stop or threading.Event()
    if (src / "index.html").is_file() or (src / RECORD_NAME).is_file():
        require_site(src)
        with host(src, port, live=LivePages(src)) as address:
            on_ready(f"{address}index.html")
            # A wait with no timeout cannot be interrupted on Windows.
            while not stop.wait(1):
                pass
    else:
        with allowing_links(allow_links):
            _serve_snapshot(src, port, on_ready, stop)


def _serve_snapshot(src: Path, port: int, on_ready: Callable[[str], None], stop: threading.Event) -> None:
    out = BUILD_FOLDER / "preview" / content_hash(bytes(src.resolve()))[:8]
    if not src.is_dir():
        build(src, out)  # There is nothing to watch, and the build says why.
    pages = LivePages(out.absolute())
    with host(pages.folder, port, live=pages) as address, closing(changes(src, BUILD_FOLDER, stop)) as edits:
        next(edits, None)
        say("\n".join(report_lines(build(src, out))))
        say(f"Watching {src}. Press Ctrl+C to stop.")
        on_ready(f"{address}index.html")
        for _ in edits:
            pages.problems = _rebuild(src, out)


def _rebuild(src: Path, out: Path) -> str:
    """Build again, and say how it went. Returns the problems, or ''."""
    try:
        result = build(src, out)
    except (SceneboardError, OSError) as error:
        notes = error.notes if isinstance(error, SceneboardError) else ()
        say("\n".join([*(f"Note: {note}" for note in notes), str(error), _STALE]))
        return str(error)
    say("\n".join([*report_lines(result), "Rebuilt."]))
    return ""
