"""Reads the start of a file whose header is text, whatever follows it."""

import re
from pathlib import Path

_MOST_HEADER_BYTES = 1_000_000
_FIRST_LINE_ENDS_IN_CR = re.compile(rb"[^\r\n]*\r+[^\r\n]")


def read_top(path: Path) -> bytes:
    """Enough to hold any header. If lines end in a bare CR, each becomes an LF, so offsets still hold."""
    with path.open("rb") as file:
        top = file.read(_MOST_HEADER_BYTES)
    return top.replace(b"\r", b"\n") if _FIRST_LINE_ENDS_IN_CR.match(top) else top
