"""Reads CSV and TSV, whichever separator the file really has."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, cast

import pandas as pd

from sceneboard.files import not_utf8
from sceneboard.problems import InputError, Problem
from sceneboard.snapshot.cells import MOST_LISTED, is_figure
from sceneboard.snapshot.columns import TOKENS, TOTAL_TOKENS, Columns
from sceneboard.snapshot.tables.layout import (
    HEADER_WITHIN_ROWS,
    empty_table,
    header_position,
    header_quality,
    note_rows_above,
)
from sceneboard.snapshot.tables.markdown import RULE, read_markdown
from sceneboard.snapshot.tables.pivot import pivot_position, unpivoted

LONGEST_CELL = 10**8


def read_delimited(path: Path, columns: Columns, notes: list[str]) -> pd.DataFrame:
    """Read CSV or its like. The delimiter is the one that gives the likeliest header."""
    csv.field_size_limit(LONGEST_CELL)  # An unused column may hold a model's whole answer.
    try:
        with path.open(encoding="utf-8-sig") as file:
            top = list(islice(file, HEADER_WITHIN_ROWS))
            if not "".join(top).strip():
                raise empty_table(path)
            splits = {mark: [next(_split([line], mark), []) for line in top] for mark in ",;\t|"}
            mark = max(splits, key=lambda mark: max(header_quality(row, columns) for row in splits[mark]))
            if mark == "|" and any(map(RULE.fullmatch, top)):
                return read_markdown(path, columns, notes)
            file.seek(0)
            if position := pivot_position(splits[mark], columns):
                return unpivoted(list(_split(file, mark)), position)
            position = header_position(splits[mark], columns)
            note_rows_above(splits[mark][:position], path, notes)
            headers = [header.strip() for header in splits[mark][position]]
            return _read_body(file, path, mark, position + 1, headers, columns)
    except UnicodeDecodeError as error:
        raise not_utf8(path) from error
    except csv.Error as error:
        raise InputError(Problem(path, "", f"this is not CSV: {error}.", "export it again.")) from error


def _split(lines: Iterable[str], mark: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=mark, skipinitialspace=True)


def _read_body(
    file: io.TextIOBase, path: Path, mark: str, header_row: int, headers: list[str], columns: Columns
) -> pd.DataFrame:
    def from_first_row() -> io.TextIOBase:
        file.seek(0)
        for _ in range(header_row):
            file.readline()
        return file

    try:
        frame = _parse_rows(from_first_row(), mark, headers, columns)
    except pd.errors.ParserError as error:
        line = re.search(r"(line|row) (\d+)", str(error))
        row = int(line[2]) + (line[1] == "row") + header_row if line else None
        raise _ragged(path, row, mark) from error
    frame.index += header_row + 1
    overflow = frame.iloc[:, -1].dropna()
    if len(overflow):
        raise _ragged(path, overflow.index[0], mark)
    frame = frame.iloc[:, :-1].set_axis(headers, axis="columns")
    if frame.iloc[:, -1].isna().any():
        lengths = pd.Series(map(len, _split(from_first_row(), mark)), dtype=int)
        _check_short_rows(frame, lengths.set_axis(lengths.index + header_row + 1), path, mark, columns)
    return frame


def _check_short_rows(
    frame: pd.DataFrame, lengths: "pd.Series[int]", path: Path, mark: str, columns: Columns
) -> None:
    """Which cell a short row lacks is unknown, unless it ends in a figure and only words could follow."""
    found = columns.find(frame.columns)
    numeric = {found[name] for name in columns.numbers if name in found and name != "private"}
    width = max(position + 1 for position, header in enumerate(frame.columns) if header or not position)
    # A row of one cell is a heading or a remark.
    lengths = lengths.reindex(frame.index)[frame.iloc[:, 1:].notna().any(axis="columns")]
    short = lengths[lengths < width]
    for length, rows in short.groupby(short).groups.items():
        last, *lacking = (cells for _, cells in frame.iloc[:, cast(int, length) - 1 :].items())
        if any(cells.name in numeric or any(map(is_figure, cells.unique())) for cells in lacking):
            doubtful = rows
        else:
            doubtful = rows[~last[rows].map(is_figure)]
        if len(doubtful):
            message = (
                f"this row has {length} cells, but the header has {width}, so its numbers may have moved."
            )
            fix = f"give every column a cell. For a blank, write only the {mark!r} before it."
            raise InputError(*(Problem(path, f"row {row}", message, fix) for row in doubtful[:MOST_LISTED]))


def _parse_rows(file: io.TextIOBase, mark: str, headers: list[str], columns: Columns) -> pd.DataFrame:
    found = columns.find(headers)
    texts = {found[name] for name in columns.texts if name in found}
    # Left to the C parser, which is fast; but it would read a count of 1.000 as 1.
    numbers = {
        found[name]
        for name in columns.numbers
        if name in found and (mark == "," or name not in (*TOKENS, TOTAL_TOKENS))
    }
    # Not as categories, which pandas would turn into numbers where it can.
    types: dict[Any, Any] = {
        position: object
        for position, header in enumerate([*headers, ""])
        if header in texts or header not in numbers
    }
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", (pd.errors.DtypeWarning, pd.errors.ParserWarning))
        return pd.read_csv(
            file,
            sep=mark,
            names=range(len(headers) + 1),  # One spare column shows up rows with too many cells.
            index_col=False,
            dtype=types,
            keep_default_na=False,
            na_values=[""],
            skip_blank_lines=False,
            skipinitialspace=True,
        )


def _ragged(path: Path, row: int | None, mark: str) -> InputError:
    message = "this row has more cells than the header, or a quote that is never closed."
    return InputError(
        Problem(path, f"row {row}" if row else "", message, f"put quotes around a value that holds {mark!r}.")
    )
