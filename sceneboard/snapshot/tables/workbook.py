"""Reads the sheet of an Excel workbook that holds the results."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from sceneboard.problems import InputError, Problem
from sceneboard.snapshot.columns import Columns
from sceneboard.snapshot.tables.layout import HEADER_WITHIN_ROWS, empty_table, header_position, header_quality
from sceneboard.wording import name_some

if TYPE_CHECKING:
    from python_calamine import CalamineSheet


def read_workbook(path: Path, columns: Columns) -> pd.DataFrame:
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
        name: header_position(rows[:HEADER_WITHIN_ROWS], columns) for name, rows in sheets.items() if rows
    }
    if not positions:
        raise empty_table(path)
    results = [name for name, row in positions.items() if header_quality(sheets[name][row], columns)[0]]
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
