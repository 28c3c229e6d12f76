"""Turns a column of cells into ids or numbers, reading each distinct value once."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from sceneboard.model.quantities import BYTES, SECONDS, amount_of, in_unit
from sceneboard.model.spelling import LARGEST, SPREAD, DecimalMark, read_number, yes_or_no
from sceneboard.problems import Problems

MOST_LISTED = 10
LONGEST_ID = 500


class Numeral(str):
    """A JSON number as it was typed. Its point is a decimal point, whatever the text beside it uses."""

    __slots__ = ()


# A zero-width space, or a colour code that came along from a terminal.
_INVISIBLE = re.compile(r"\u200b|\x1b(\[[\d;]*m)?")


def report_rows(
    problems: Problems, path: Path, rows: "pd.Series[Any]", describe: Callable[[Any], str], fix: str
) -> None:
    """Report a fault that the cells in `rows` share. Past the first few, only say how many there are."""
    for row, value in rows.head(MOST_LISTED).items():
        problems.add(path, f"row {row}, column '{rows.name}'", describe(value), fix)
    if len(rows) > MOST_LISTED:
        problems.add(
            path, f"column '{rows.name}'", f"{len(rows) - MOST_LISTED:,} more rows are like this.", fix
        )


def _distinct(cells: "pd.Series[Any]", path: Path, problems: Problems) -> tuple[NDArray[np.intp], list[Any]]:
    """Each cell's position among the distinct values, with -1 for a blank, and those values."""
    try:
        codes, values = pd.factorize(cells)
    except TypeError:
        nested = cells.map(lambda cell: isinstance(cell, list | dict | np.ndarray))
        report_rows(problems, path, cells[nested], lambda _: "this is a list or object.", "give one value.")
        codes, values = pd.factorize(cells.mask(nested))
    return codes, list(values)


def _as_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    if isinstance(cell, bytes):  # Some Parquet writers store text so. Bad bytes are reported as not text.
        cell = cell.decode(errors="surrogateescape")
    return _INVISIBLE.sub("", unicodedata.normalize("NFC", str(cell))).replace("\xa0", " ").strip()


def text_cells(cells: "pd.Series[Any]", path: Path, problems: Problems) -> "pd.Series[Any]":
    """A categorical of trimmed text, in order of first appearance. A blank is ''."""
    codes, values = _distinct(cells, path, problems)
    texts = [*map(_as_text, values), ""]
    unfit = np.array(
        [len(text) > LONGEST_ID or bool(re.search("[\0-\x08\ud800-\udfff]", text)) for text in texts]
    )
    if unfit.any():
        message = f"this is over {LONGEST_ID} characters long, or is not text."
        report_rows(
            problems,
            path,
            cells[unfit[codes]],
            lambda _: message,
            "use a short name, with no control characters.",
        )
        texts = ["?" if bad else text for text, bad in zip(texts, unfit, strict=True)]
    merged, names = pd.factorize(np.array(texts, dtype=object))
    categories = pd.Index(names, dtype=object)
    return pd.Series(pd.Categorical.from_codes(merged[codes], categories), cells.index, name=cells.name)


def without_units(cells: "pd.Series[Any]", unit: str) -> "pd.Series[Any]":
    """Cells such as '1h 30m' or '512 MB' become numbers in `unit`. Any other cell stays as it is."""
    if not unit or pd.api.types.is_numeric_dtype(cells):
        return cells
    texts = cells.astype(str)
    with_letters = texts[texts.str.contains("[a-zA-Z]", na=False)].unique()
    amounts = texts.map({text: in_unit(text, unit) for text in with_letters})
    return cells.astype(object).mask(amounts.notna(), amounts) if amounts.notna().any() else cells


def number_cells(
    cells: "pd.Series[Any]", path: Path, problems: Problems, *, whole: bool = False
) -> "pd.Series[float]":
    """Floats, with NaN for a blank. In `whole` numbers, a comma or point can only separate thousands."""
    if cells.dtype in (np.float32, np.float16):
        cells = cells.astype(str).astype(float)  # By way of text, for the shortest decimal.
    if pd.api.types.is_numeric_dtype(cells) and not (cells.astype(float).abs() > LARGEST).any():
        return cells.astype(float)

    codes, values = _distinct(cells, path, problems)
    texts = [str(value) for value in values]
    with suppress(ValueError):
        plain = np.array([*texts, "0"], dtype=object).astype(float)
        if (np.abs(plain) <= LARGEST).all() and not (whole and any("." in text for text in texts)):
            return pd.Series(np.where(codes < 0, np.nan, plain[codes]), cells.index)

    numbers, faults = _read_spelled(values, whole)
    if any(map(SPREAD.search, texts)):
        problems.note(f"{path}: in a cell such as '0.7 ± 0.1', only the number before the ± is read.")
    for fix, messages in faults.items():
        failed = np.isin(codes, list(messages))
        rows = pd.Series(codes[failed], cells.index[failed], name=cells.name)
        report_rows(problems, path, rows, messages.__getitem__, fix)
    return pd.Series(numbers[codes], cells.index)


def _read_spelled(cells: list[Any], whole: bool) -> tuple[NDArray[np.float64], dict[str, dict[int, str]]]:
    """The numbers, then a NaN for blanks; and for each fix, the message of each text that needs it."""
    texts, readings = list(map(str, cells)), list(map(_readings, cells))
    proven = {mark for reading in readings if len(reading) == 1 for mark in reading}
    has_percent = any("%" in text for text in texts)
    numbers = np.full(len(texts) + 1, np.nan)
    faults: dict[str, dict[int, str]] = {}
    for position, (text, reading) in enumerate(zip(texts, readings, strict=True)):
        options = list(dict.fromkeys(reading.values()))
        if len(options) == 2 and whole:
            options = [max(option or 0 for option in options)]
        elif len(options) == 2 and len(proven) == 1:
            options = [reading[next(iter(proven))]]
        elif len(options) == 2 and not proven and "," not in text:
            options = [reading["."]]

        shown = repr(text.strip()[:60])
        if not options and any(amount_of(text, units) is not None for units in (SECONDS, BYTES)):
            fix = "write a plain number, or give its metric such a `unit` and no `scale` in site.yaml."
            faults.setdefault(fix, {})[position] = f"{shown} has a unit that this column does not take."
        elif not options:
            fix = "write a number, or leave the cell blank. For a trial that failed, write invalid."
            faults.setdefault(fix, {})[position] = f"{shown} is not a finite number."
        elif len(options) == 2:
            fix = "write decimals with a point, and no separator between thousands."
            faults.setdefault(fix, {})[position] = f"{shown} could mean {options[0]:g} or {options[1]:g}."
        elif has_percent and "%" not in text and abs(options[0] or 0) > 1:
            fix = "add the % sign, or write every cell as a fraction."
            faults.setdefault(fix, {})[position] = f"{shown} has no % sign, but other cells here do."
        elif options[0] is not None:
            numbers[position] = options[0]
    return numbers, faults


def _readings(cell: object) -> dict[DecimalMark, float | None]:
    readings: dict[DecimalMark, float | None] = {}
    marks: tuple[DecimalMark, ...] = (".", ",")
    is_typed_text = isinstance(cell, str) and not isinstance(cell, Numeral)
    for mark in marks:
        with suppress(ValueError):
            readings[mark] = read_number(str(cell), mark if is_typed_text else ".")
    return readings


def is_figure(cell: object) -> bool:
    """Whether the cell is a number in digits, in either way of writing decimals."""
    return yes_or_no(str(cell)) is None and any(number is not None for number in _readings(cell).values())


def cells_where(cells: "pd.Series[Any]", test: Callable[[str], object]) -> "pd.Series[bool]":
    """Which cells hold words that pass a test. It runs once for each text, and not on a column of numbers."""
    if pd.api.types.is_float_dtype(cells) or pd.api.types.is_integer_dtype(cells):
        return pd.Series(False, cells.index)
    codes, texts = pd.factorize(cells.astype(str))
    return pd.Series(np.array([*(bool(test(text)) for text in texts), False])[codes], cells.index)
