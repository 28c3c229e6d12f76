"""Waits for a snapshot to change, even if its whole folder is replaced."""

import os
import threading
from collections.abc import Generator
from contextlib import closing, suppress
from pathlib import Path

from watchfiles import Change, DefaultFilter, watch

_LOOK_EVERY_MS = 100


def changes(src: Path, written: Path, stop: threading.Event) -> Generator[None, None, None]:
    """Yield at once, and then whenever `src` has changed since the last yield, until `stop` is set.

    Changes under `written`, where builds go, do not count.
    """
    home, src, written = Path.cwd(), src.absolute(), written.absolute()
    while not stop.is_set():
        if home.is_relative_to(src):
            # A process stays in a folder that was replaced, and every relative path with it.
            with suppress(OSError):
                os.chdir(home)
        # A watcher follows a folder and not its name, so each round takes a new one.
        folder = _identity(src)
        with closing(_steps(src, written, stop)) as steps:
            # It starts at its first step. Taking that now keeps the edits made during a build.
            next(steps, None)
            yield
            for is_edited in steps:
                if is_edited or _identity(src) != folder:
                    break


def _steps(src: Path, written: Path, stop: threading.Event) -> Generator[bool, None, None]:
    """Says, several times a second, whether there has been an edit."""
    # The folder may be absent, or go while the watcher walks it.
    with suppress(FileNotFoundError):
        for edits in watch(
            src.resolve(),
            watch_filter=Edits(src, written),
            stop_event=stop,
            rust_timeout=_LOOK_EVERY_MS,
            yield_on_timeout=True,
        ):
            yield bool(edits)
    while not stop.wait(_LOOK_EVERY_MS / 1000):
        yield src.exists()


def _identity(folder: Path) -> tuple[int, int] | None:
    try:
        stat = folder.stat()
    except OSError:
        return None
    return stat.st_dev, stat.st_ino


class Edits(DefaultFilter):
    """Leaves out hidden files, editors' drafts, and `written` where it lies inside the snapshot."""

    def __init__(self, src: Path, written: Path) -> None:
        super().__init__(ignore_dirs=())
        self.src, self.written = src.resolve(), written.resolve()

    def __call__(self, change: Change, path: str) -> bool:
        file = Path(path)
        if file.is_relative_to(self.written) and self.written.is_relative_to(self.src):
            return False
        hidden = any(name.startswith((".", "~$")) for name in file.parts[len(self.src.parts) :])
        return not hidden and super().__call__(change, path)
