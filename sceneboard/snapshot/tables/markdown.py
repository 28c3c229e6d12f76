"""Reads a Markdown table, as a README has it."""

import re
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from sceneboard.files import read_text
from sceneboard.problems import InputError, Problem
from sceneboard.snapshot.cells import is_figure
from sceneboard.snapshot.columns import Columns
from sceneboard.snapshot.tables.layout import header_quality
from sceneboard.wording import counted, name_some

if TYPE_CHECKING:
    from markdown_it.token import Token

MOST_MEGABYTES = 5
RULE = re.compile(r"(?=.*\|)(?=.*-)[\s|:-]+")
"""The line under a table's header."""
_BAR = re.compile(r"(?<!\\)\|")


def read_markdown(path: Path, columns: Columns, notes: list[str]) -> pd.DataFrame:
    """The one table of results in a Markdown file. Any other table is named in `notes`."""
    text = read_text(path, MOST_MEGABYTES)
    tables = _tables(text)
    if not tables:
        fix = "write a header, a line such as |---|---| under it, and one row per trial."
        raise InputError(Problem(path, "", "there is no table in it.", fix))
    results = [rows for rows in tables if header_quality(rows[min(rows)], columns)[0]] or tables
    if len(results) > 1:
        message = f"several tables hold results, on lines {name_some(map(min, results))}."
        raise InputError(Problem(path, "", message, "join them, with a `track` column if need be."))
    rows = results[0]
    if others := [min(table) for table in tables if table is not rows]:
        notes.append(f"{path}: the tables that start on these lines are not read: {name_some(others)}.")

    lines, headers = text.split("\n"), rows.pop(min(rows))
    for number in rows:
        # Markdown pads or cuts a row of another length, and its figures would move to other columns.
        count = len(_BAR.split(lines[number - 1].strip().removeprefix("|").removesuffix("|")))
        if count != len(headers):
            message = f"this row has {counted(count, 'cell')}, but the header has {len(headers)}."
            raise InputError(Problem(path, f"row {number}", message, "give every column a cell."))
    frame = pd.DataFrame(list(rows.values()), index=list(rows), columns=headers, dtype=object)
    return frame.mask(frame == "")


def linked_cells(path: Path) -> dict[str, str]:
    """For the text of each cell that has a link to a web page, the first such address."""
    links: dict[str, str] = {}
    for opening, cell in pairwise(_tokens(read_text(path, MOST_MEGABYTES))):
        for piece in (opening.type == "td_open" and cell.children) or ():
            if piece.type == "link_open" and re.match("https?://", address := str(piece.attrs["href"])):
                links.setdefault(_plain(cell.children or []), address)
    return links


def _tokens(text: str) -> "list[Token]":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark").enable("table").parse(text)


def _tables(text: str) -> list[dict[int, list[str]]]:
    """Each table's rows by line number, without the marks for bold, links and the like."""
    tables: list[dict[int, list[str]]] = []
    row: list[str] | None = None
    for token in _tokens(text):
        if token.type == "table_open":
            tables.append({})
        elif token.type == "tr_open" and token.map:
            row = tables[-1][token.map[0] + 1] = []
        elif token.type == "tr_close":
            row = None
        elif token.type == "inline" and row is not None:
            row.append(_plain(token.children or []))
    return tables


def _plain(pieces: "list[Token]") -> str:
    """A raised footnote mark must not join the digits before it, so it becomes a star."""
    text, raised = "", False
    for piece in pieces:
        if piece.type == "html_inline":
            raised = piece.content.lower() in ("<sup>", "<sub>")
            text += " " if piece.content.lower().startswith("<br") else ""
        elif piece.type in ("text", "code_inline"):
            text += "*" if raised and is_figure(text) else piece.content
    return text.strip()
