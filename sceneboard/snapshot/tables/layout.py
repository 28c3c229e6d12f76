"""What every format shares: the limits, and where the header is."""

from collections.abc import Sequence
from pathlib import Path

from sceneboard.problems import InputError, Problem
from sceneboard.snapshot.columns import Columns

MOST_MEGABYTES = 2000
MOST_COLUMNS = 5000
HEADER_WITHIN_ROWS = 50


def header_quality(row: Sequence[object], columns: Columns) -> tuple[int, int]:
    """Known names count first. Among rows with none, the header is the first of full width."""
    cells = [str(cell) for cell in row if str(cell).strip()]
    known = [name for name in columns.find(cells) if ":" not in name]
    return len(known) if len(cells) > 1 else 0, len(cells)


def header_position(rows: Sequence[Sequence[object]], columns: Columns) -> int:
    return max(range(len(rows)), key=lambda position: header_quality(rows[position], columns))


def empty_table(path: Path) -> InputError:
    return InputError(Problem(path, "", "the table is empty.", "add a header and one row per trial."))
