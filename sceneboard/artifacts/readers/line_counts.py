"""Holds a text file that has no header to the limit on points, before it is loaded."""

from pathlib import Path

from sceneboard.artifacts.geometry import MOST_POINTS, check_count

_SHORTEST_POINT = len("0 0 0\n")
_BLOCK_BYTES = 2**20


def check_lines(path: Path, start: str = "") -> None:
    """Raise ValueError if more lines begin with `start` than a file may have points. It takes no memory."""
    if path.stat().st_size < _SHORTEST_POINT * MOST_POINTS:
        return
    count = 0
    # As text, any line ending reads as LF.
    with path.open(encoding="latin-1") as file:
        while block := file.read(_BLOCK_BYTES):
            lines = "\n" + (block + file.readline(_BLOCK_BYTES)).removesuffix("\n")
            count += lines.count(f"\n{start}")
    check_count(count, MOST_POINTS, f"`{start.strip()}` lines" if start else "lines")
