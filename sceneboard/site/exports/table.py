"""A board's table as it is printed: the page's columns, figures and marks, in no particular markup."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import groupby

from markdown_it import MarkdownIt
from markupsafe import Markup

from sceneboard.site.exports import SAMPLE_NOTE
from sceneboard.site.home.table import TableColumn, table_of
from sceneboard.standings.board import Board, Row
from sceneboard.wording import name_some

ABSENT = "–"
_ESTIMATED = "est."
_MOST_UNRANKED = 20


@dataclass(frozen=True)
class PrintedHeading:
    name: str
    detail: str = ""
    better: str = ""
    """'higher' or 'lower'. Empty where neither is."""
    family: str = ""
    """The heading over it and its neighbours."""
    is_text: bool = False
    """Whether its cells are set to the left, as figures are not."""


@dataclass(frozen=True)
class PrintedCell:
    text: str
    place: int = 0
    """1, 2 or 3 if it is marked as one of the best."""
    before: str = ""
    after: str = ""
    """These two are set small."""
    footnotes: str = ""


@dataclass(frozen=True)
class PrintedTable:
    title: str
    headings: list[PrintedHeading]
    rows: list[list[PrintedCell]]
    key: list[str]
    """Sentences without which the table could be misread."""
    footnotes: list[tuple[str, str]]
    """Each one's mark and plain text."""
    notes: list[str]
    """The board's own, on how its figures were made, and who is not ranked."""

    @property
    def families(self) -> list[tuple[str, int]]:
        """Each heading over a run of columns, which may be '', and how many it spans."""
        return [(name, len(list(run))) for name, run in groupby(self.headings, lambda own: own.family)]

    @property
    def place_names(self) -> tuple[str, ...]:
        """Of the places that some cell is marked with, from the first."""
        return ("Best", "second", "third")[: max(cell.place for row in self.rows for cell in row)]


def printed_table(
    board: Board, *, is_sample: bool = False, top: int | None = None, columns: Collection[str] = ()
) -> PrintedTable | None:
    """The table that the page opens with, or None if nobody is ranked.

    `top` keeps the rows of that rank or better. `columns` keeps, beside the score, only those that have one
    of these `column_names`. Neither changes a rank or a mark: those are always of the whole board.
    """
    table = table_of(board)
    if table is None:
        return None
    rows = leading_rows(board, top)
    others = [
        own for own in table.others if (column_names(own) & {*columns} if columns else not own.is_optional)
    ]
    has_intervals = any(row.interval for row in rows) and (not columns or "interval" in columns)
    marks = table.score.marks if any(table.score.marks) else _rank_marks(board, others)

    headings = [PrintedHeading("Rank", is_text=True), PrintedHeading("Model", is_text=True)]
    headings += [_heading(table.score, family="")]
    headings += [PrintedHeading("95% interval")] if has_intervals else []
    headings += [_heading(column, column.family) for column in others]
    cells = [
        [
            PrintedCell(str(row.rank), after=_rank_range(row)),
            PrintedCell(row.model.label, after=_tags(row)),
            _figure(row, table.score, marks[at]),
            *([PrintedCell(row.interval.text if row.interval else ABSENT)] if has_intervals else []),
            *(_figure(row, column, column.marks[at]) for column in others),
        ]
        for at, row in enumerate(rows)
    ]

    key = []
    if any(_rank_range(row) for row in rows):
        key.append("In brackets, the ranks that paired tests cannot rule out.")
    if any(cell.before for row in cells for cell in row):
        key.append(f"Costs marked {_ESTIMATED} are estimated from tokens, wholly or in part.")
    key += provisos(board, rows, is_sample)
    used = {mark for row in cells for cell in row for mark in cell.footnotes.split(",")}
    footnotes = [(own.mark, _plain(own.text)) for own in board.footnotes if own.mark in used]
    return PrintedTable(board.name, headings, cells, key, footnotes, _notes(board))


def column_names(column: TableColumn) -> set[str]:
    """What an author may call a column: its id, what it measures, and the track that it comes from."""
    source = column.source
    return {column.key, column.id, *((source.subject, source.track) if source else ())} - {""}


def leading_rows(board: Board, top: int | None) -> list[Row]:
    """Models that tie at the cut all stay, so that no table favours one of them."""
    return [row for row in board.rows if top is None or row.rank <= top]


def provisos(board: Board, shown: Sequence[Row], is_sample: bool) -> list[str]:
    """What a table or a ranking chart must say of the rows that it shows."""
    sentences = [f"All run by {agent}."] if (agent := _shared_agent(board)) else []
    if len(shown) < len(board.rows):
        sentences.append(f"The best {len(shown):,} of {len(board.rows):,} ranked models.")
    return sentences + ([SAMPLE_NOTE] if is_sample else [])


def _notes(board: Board) -> list[str]:
    notes = [own.replace("Whiskers are 95% intervals", "The 95% intervals are those") for own in board.notes]
    unranked = name_some((f"{out.model.label} ({out.reason})" for out in board.excluded), _MOST_UNRANKED)
    return notes + ([f"Not ranked: {unranked}."] if unranked else [])


def _shared_agent(board: Board) -> str:
    """The agent that ran every model, if one did."""
    agents = {row.model.config.agent for row in board.rows}
    return agents.pop() if len(agents) == 1 else ""


def _rank_marks(board: Board, others: list[TableColumn]) -> list[int]:
    """The page leaves a lone score unmarked, since its bar shows the best. Print has no bar."""
    places = max([1, *(place for column in others for place in column.marks)])
    return [row.rank if row.rank <= places and row.rank < board.rows[-1].rank else 0 for row in board.rows]


def _heading(column: TableColumn, family: str) -> PrintedHeading:
    better = column.metric.better if column.can_rank else ""
    return PrintedHeading(column.metric.name, column.detail, better, family)


def _tags(row: Row) -> str:
    tags = ", ".join(filter(None, ("reported" * row.is_reported, row.provenance)))
    return f"({tags})" if tags else ""


def _rank_range(row: Row) -> str:
    low, high = row.rank_range or (0, 0)
    return f"({low}–{high})" if low != high else ""


def _figure(row: Row, column: TableColumn, place: int) -> PrintedCell:
    footnotes = ",".join(own.mark for own in row.footnotes.get(column.id, ()))
    if column.id not in row.figures:
        return PrintedCell(ABSENT, footnotes=footnotes)
    is_estimate = column.source is None and row.cost.basis in ("estimated", "mixed")
    return PrintedCell(row.figures[column.id].text, place, _ESTIMATED if is_estimate else "", "", footnotes)


def _plain(markdown: str) -> str:
    """Maths stays as it was typed: a footnote may be a stranger's, and must not become LaTeX commands."""
    return Markup(MarkdownIt("commonmark", {"html": False}).render(markdown)).striptags()
