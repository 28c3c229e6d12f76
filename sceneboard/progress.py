"""Messages and progress, all on standard error."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count

SECONDS_BETWEEN_LINES = 15


def say(text: str) -> None:
    print(text, file=sys.stderr)


def say_notes(notes: Iterable[str]) -> None:
    for note in notes:
        say(f"Note: {note}")


@contextmanager
def progress(label: str, total: int, logged: bool = False) -> Iterator[Callable[[], None]]:
    """Show a bar on a terminal. Call the yielded function, from any thread, once per finished step.

    Work that may take hours is `logged`: without a terminal, it prints a line now and then.
    """
    if not total or not sys.stderr.isatty():
        yield _logger(label, total) if logged else lambda: None
        return

    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(label, total=total)
        yield lambda: bar.advance(task)


def _logger(label: str, total: int) -> Callable[[], None]:
    steps, said_at = count(1), time.monotonic()

    def advance() -> None:
        nonlocal said_at
        done = next(steps)
        if time.monotonic() - said_at >= SECONDS_BETWEEN_LINES:
            said_at = time.monotonic()
            say(f"{label}: {done:,} of {total:,}")

    return advance
