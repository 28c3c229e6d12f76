"""Reads CSV and TSV, whichever separator the file really has."""

import csv
import io
import re
import warnings
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from sceneboard.files import not_utf8
from sceneboard.problems import InputError, Problem
from sceneboard.snapshot.columns import TOKENS, Columns
from sceneboard.snapshot.tables.layout import (
    HEADER_WITHIN_ROWS,
    empty_table,
    header_position,
    header_quality,
)


def read_delimited(path: Path, columns: Columns) -> pd.DataFrame:
    try:
        with path.open(encoding="utf-8-sig") as file:
            top = list(islice(file, HEADER_WITHIN_ROWS))
            if not "".join(top).strip():
                raise empty_table(path)
            splits = {
                mark: [next(csv.reader([line], delimiter=mark, skipinitialspace=True), []) for line in top]
                for mark in ",;\t|"
            }
            mark = max(splits, key=lambda mark: max(header_quality(row, columns) for row in splits[mark]))
            position = header_position(splits[mark], columns)
            file.seek(0)
            for _ in range(position + 1):
                file.readline()
            headers = [header.strip() for header in splits[mark][position]]
            frame = _parse_rows(file, mark, headers, columns)
    except UnicodeDecodeError as error:
        raise not_utf8(path) from error
    except csv.Error as error:
        raise InputError(Problem(path, "", f"this is not CSV: {error}.", "export it again.")) from error
    except pd.errors.ParserError as error:
        line = re.search(r"(line|row) (\d+)", str(error))
        row = int(line[2]) + (line[1] == "row") + position + 1 if line else None
        raise _ragged(path, row, mark) from error

    frame.index += position + 2
    overflow = frame.iloc[:, -1].dropna()
    if len(overflow):
        raise _ragged(path, overflow.index[0], mark)
    return frame.iloc[:, :-1].set_axis(headers, axis="columns")


def _parse_rows(file: io.TextIOBase, mark: str, headers: list[str], columns: Columns) -> pd.DataFrame:
    found = columns.find(headers)
    texts = {found[name] for name in columns.texts if name in found}
    # Left to the C parser, which is fast; but it would read a count of 1.000 as 1.
    numbers = {
        found[name] for name in columns.numbers if name in found and (mark == "," or name not in TOKENS)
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
