"""Reads a table file of any supported format into cells under headers."""

import csv
import io
import json
import re
import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from sceneboard.files import check_readable, not_utf8, read_text
from sceneboard.problems import InputError, Problem, name_some, require_extra
from sceneboard.snapshot.cells import Numeral
from sceneboard.snapshot.columns import TOKENS, Columns
from sceneboard.snapshot.config import SiteConfig
from sceneboard.snapshot.spelling import fold

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

MOST_MEGABYTES = 2000
MOST_COLUMNS = 5000
HEADER_WITHIN_ROWS = 50


@dataclass(frozen=True)
class Table:
    path: Path
    frame: pd.DataFrame
    """Cells as the file has them, indexed by the row number that its author sees. Blanks are NaN."""


def read_table(path: Path, columns: Columns | None = None) -> Table:
    """`columns` helps to find the header below any title rows."""
    if path.suffix.lower() not in _READERS:
        raise InputError(Problem(path, "", "this is not a table.", f"save it as {', '.join(SUFFIXES)}."))
    check_readable(path, MOST_MEGABYTES)
    frame = _READERS[path.suffix.lower()](path, columns or Columns.of(SiteConfig()))
    if len(frame.columns) > MOST_COLUMNS:
        message = f"it has more than {MOST_COLUMNS:,} columns."
        raise InputError(Problem(path, "", message, "use one row per trial, and drop unused columns."))

    frame.columns = pd.Index([str(header).strip() for header in frame.columns])
    # A column with no header is a spreadsheet's margin or pandas's index.
    frame = frame.loc[:, ~frame.columns.str.fullmatch(r"|Unnamed: \d+")].dropna(how="all")
    counts = Counter(map(fold, frame.columns))
    if repeated := [header for header in frame.columns if counts[fold(header)] > 1]:
        message = f"these columns have the same name: {name_some(repeated)}."
        raise InputError(Problem(path, "header", message, "rename or remove all but one."))
    return Table(path, frame)


def _header_quality(row: Sequence[object], columns: Columns) -> tuple[int, int]:
    """Known names count first. Among rows with none, the header is the first of full width."""
    cells = [str(cell) for cell in row if str(cell).strip()]
    known = [name for name in columns.find(cells) if ":" not in name]
    return len(known) if len(cells) > 1 else 0, len(cells)


def _header_position(rows: Sequence[Sequence[object]], columns: Columns) -> int:
    return max(range(len(rows)), key=lambda position: _header_quality(rows[position], columns))


def _empty(path: Path) -> InputError:
    return InputError(Problem(path, "", "the table is empty.", "add a header and one row per trial."))


def _read_delimited(path: Path, columns: Columns) -> pd.DataFrame:
    try:
        with path.open(encoding="utf-8-sig") as file:
            top = list(islice(file, HEADER_WITHIN_ROWS))
            if not "".join(top).strip():
                raise _empty(path)
            splits = {
                mark: [next(csv.reader([line], delimiter=mark, skipinitialspace=True), []) for line in top]
                for mark in ",;\t|"
            }
            mark = max(splits, key=lambda mark: max(_header_quality(row, columns) for row in splits[mark]))
            position = _header_position(splits[mark], columns)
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


# Numbers stay as typed, so that a case named 1.10 is not read as 1.1.
_JSON = json.JSONDecoder(parse_float=Numeral, parse_int=str, parse_constant=str)


def parse_json(text: str, path: Path, first_line: int = 1, decoder: json.JSONDecoder = _JSON) -> Any:
    try:
        return decoder.decode(text)
    except json.JSONDecodeError as error:
        place = f"line {first_line + error.lineno - 1}, column {error.colno}"
        message = f"this is not valid JSON: {error.msg}."
        raise InputError(Problem(path, place, message, "correct it, or export the file again.")) from error
    except RecursionError as error:
        message = "the JSON is nested too deeply."
        raise InputError(Problem(path, f"line {first_line}", message, "flatten it.")) from error


def read_json_lines(path: Path, decoder: json.JSONDecoder = _JSON) -> dict[int, Any]:
    """Each line's value by line number."""
    lines = enumerate(read_text(path, MOST_MEGABYTES).split("\n"), start=1)
    return {number: parse_json(line, path, number, decoder) for number, line in lines if line.strip()}


def _read_json(path: Path, columns: Columns) -> pd.DataFrame:
    records = parse_json(read_text(path, MOST_MEGABYTES), path)
    if not isinstance(records, list):
        fix = 'write one object per trial: [{"model": "a", "case": "b", "score": 0.5}].'
        raise InputError(Problem(path, "", "a JSON table must be an array of objects.", fix))
    return _from_records(path, dict(enumerate(records, start=1)))


def _from_records(path: Path, records: dict[int, Any]) -> pd.DataFrame:
    if not records:
        raise _empty(path)
    for number, record in records.items():
        if not isinstance(record, dict):
            fix = 'write each trial as {"model": "a", "case": "b", "score": 0.5}.'
            raise InputError(Problem(path, f"row {number}", "this is not an object.", fix))
    if len({key for record in records.values() for key in record}) > MOST_COLUMNS:
        raise InputError(Problem(path, "", f"it has over {MOST_COLUMNS:,} keys.", "drop the unused ones."))
    return pd.DataFrame(list(records.values()), index=list(records), dtype=object)


def _read_workbook(path: Path, columns: Columns) -> pd.DataFrame:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_path(path)
        sheets = {
            name: _cells_of(book.get_sheet_by_name(name, load_merged_cells=True)) for name in book.sheet_names
        }
    except CalamineError as error:
        raise InputError(
            Problem(path, "", f"the workbook cannot be read: {error}.", "save it again.")
        ) from error
    positions = {
        name: _header_position(rows[:HEADER_WITHIN_ROWS], columns) for name, rows in sheets.items() if rows
    }
    if not positions:
        raise _empty(path)
    results = [name for name, row in positions.items() if _header_quality(sheets[name][row], columns)[0]]
    # A sheet that only describes the models is no rival.
    results = [name for name in results if _holds_results(sheets[name][positions[name]], columns)] or results
    if len(results) > 1:
        message = f"several sheets hold results: {name_some(results)}."
        raise InputError(
            Problem(path, "", message, "keep them on one sheet, with a `track` column if need be.")
        )
    name = next(iter(results or positions))
    header, *rows = sheets[name][positions[name] :]
    headers = [int(cell) if isinstance(cell, float) and cell.is_integer() else cell for cell in header]
    frame = pd.DataFrame(rows, columns=headers, dtype=object)
    frame.index += positions[name] + 2
    return frame.mask(frame == "")


def _holds_results(header: Sequence[object], columns: Columns) -> bool:
    return any(name == "case" or name in columns.numbers for name in columns.find(map(str, header)))


def _cells_of(sheet: "CalamineSheet") -> list[list[Any]]:
    """A cell merged downward, such as a model's name beside its cases, belongs to every row that it spans."""
    rows = sheet.to_python(skip_empty_area=False)
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or []:
        for row in rows[top + 1 : bottom + 1]:
            row[column : column + 1] = rows[top][column : column + 1]
    return rows


def _read_parquet(path: Path, columns: Columns) -> pd.DataFrame:
    require_extra("parquet", "pyarrow", path)
    from pyarrow import ArrowException, parquet

    try:
        frame: pd.DataFrame = parquet.read_table(path).to_pandas(ignore_metadata=True)
    except (ArrowException, OSError) as error:
        raise InputError(Problem(path, "", f"this is not Parquet: {error}", "export it again.")) from error
    frame.index += 1
    return frame.drop(columns="__index_level_0__", errors="ignore")


_READERS: dict[str, Callable[[Path, Columns], pd.DataFrame]] = {
    ".json": _read_json,
    ".csv": _read_delimited,
    ".tsv": _read_delimited,
    ".jsonl": lambda path, columns: _from_records(path, read_json_lines(path)),
    ".xlsx": _read_workbook,
    ".parquet": _read_parquet,
}
SUFFIXES = tuple(_READERS)
