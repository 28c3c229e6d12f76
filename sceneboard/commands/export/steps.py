"""The export, from a snapshot or one of its rounds to a folder of files, as a list of steps."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from sceneboard.cache import DEFAULT_CACHE, Cache
from sceneboard.commands.export.folder import check_folder, write_files
from sceneboard.commands.export.macros import numbers_file
from sceneboard.commands.export.printing import figure_files
from sceneboard.commands.export.qualitative.choosing import GridWishes
from sceneboard.commands.export.qualitative.figure import qualitative_figures
from sceneboard.commands.export.trade_offs import trade_off_charts
from sceneboard.commands.export.wishes import refuse_unknown
from sceneboard.pipeline import read_evaluate_rank
from sceneboard.problems import Problems
from sceneboard.rounds.store import read_round
from sceneboard.rounds.thawing import thaw
from sceneboard.site.exports import MARK
from sceneboard.site.exports.file_names import file_stems
from sceneboard.site.exports.latex import latex_table
from sceneboard.site.exports.latex_text import UNICODE_MACRO, unprintable
from sceneboard.site.exports.markdown_table import markdown_table
from sceneboard.site.exports.ranking import leaders_card, ranking_chart
from sceneboard.site.exports.sketch import Sketch
from sceneboard.site.exports.table import column_names, leading_rows, printed_table
from sceneboard.site.home.table import table_of
from sceneboard.site.providers import model_looks
from sceneboard.snapshot import Snapshot
from sceneboard.standings.board import Board, Standings
from sceneboard.wording import name_some

_NUMBERS = "numbers"
_ROWS_ON_A_PAGE = 45
_WARNING = f"% {MARK}. The next export replaces this file.\n"
"""The site's copy of a table lacks this, so a file into which an author pasted one stays theirs."""


@dataclass(frozen=True)
class ExportResult:
    written: list[Path]
    notes: list[str]


def export(
    src: str | Path,
    out: str | Path = "export",
    *,
    round_id: str | None = None,
    tracks: Sequence[str] = (),
    top: int | None = None,
    columns: Sequence[str] = (),
    cases: Sequence[str] = (),
    models: Sequence[str] = (),
    output: str | None = None,
    view: int = 1,
    figures: bool = True,
    cache: str | Path | None = None,
) -> ExportResult:
    """Write the tables, macros and figures of the snapshot in `src` into `out`. docs/export.md lists them.

    The other arguments are the command's options. Without Chromium there are no PDFs and no drawn scenes,
    which a note says. Bad input raises an InputError, and leaves `out` as it was.
    """
    src, out = Path(src), Path(out)
    store, problems = Cache(Path(cache or DEFAULT_CACHE)), Problems()
    wishes = GridWishes(cases, models, output, view)
    check_folder(out, src)

    # 1. Get the standings that the page shows.
    snapshot, standings, is_sample = _read(src, round_id, store, problems)
    problems.raise_if_any()
    boards = _chosen_boards(standings, tracks, columns, problems)
    if wishes.are_stated and not (snapshot and figures):
        message = "a round keeps no outputs to show." if figures else "--no-figures leaves it out."
        problems.add("The qualitative figure", "", message, "remove --case, --model and --output.")
    problems.raise_if_any()

    # 2. Set the tables and the macros.
    stems = file_stems((board.id for board in standings.boards), taken=[_NUMBERS])
    texts = {f"{_NUMBERS}.tex": numbers_file(standings)}
    for board in boards:
        if table := printed_table(board, is_sample=is_sample, top=top, columns=columns):
            texts[f"{stems[board.id]}.tex"] = _WARNING + latex_table(table)
            texts[f"{stems[board.id]}.md"] = markdown_table(table)
    _note_limits(boards, top, (text for name, text in texts.items() if name.endswith(".tex")), problems)
    files = {name: text.encode() for name, text in texts.items()}

    # 3. Draw the figures.
    if figures:
        looks = model_looks(standings)
        grids = qualitative_figures(snapshot, boards, wishes, store, problems) if snapshot else {}
        problems.raise_if_any()
        sketches: list[tuple[str, Sketch]] = []
        for board in boards:
            own = {"ranking": ranking_chart(board, looks, is_sample=is_sample, top=top)}
            own |= trade_off_charts(board, looks, is_sample)
            if board.id in grids:
                own["qualitative"] = grids[board.id]
            sketches += [(f"{stems[board.id]}-{name}", sketch) for name, sketch in own.items()]
            card = leaders_card(board, looks, is_sample=is_sample)
            files[f"{stems[board.id]}-leaders.svg"] = card.svg().encode()
        files |= figure_files(sketches, problems)

    # 4. Write them.
    written = write_files(files, out, problems)
    return ExportResult(written, list(dict.fromkeys(problems.notes)))


def _read(
    src: Path, round_id: str | None, store: Cache, problems: Problems
) -> tuple[Snapshot | None, Standings, bool]:
    """The snapshot, which a round does without, the standings, and whether they are sample data."""
    if round_id is not None:
        stored = read_round(src, round_id)
        return None, thaw(stored), stored.sample
    snapshot, standings = read_evaluate_rank(src, store, problems)
    return snapshot, standings, snapshot.config.sample


def _chosen_boards(
    standings: Standings, tracks: Sequence[str], columns: Sequence[str], problems: Problems
) -> list[Board]:
    refuse_unknown("--track", "track", tracks, [board.id for board in standings.boards], problems)
    chosen = [board for board in standings.boards if not tracks or board.id in tracks]
    tables = {board.id: table_of(board) for board in chosen}
    for track in (track for track, table in tables.items() if table is None):
        problems.note(f"Track '{track}' has no table or figure, because no model ranks on it.")
    known = {
        name for table in tables.values() if table for own in table.columns for name in column_names(own)
    }
    plain = sorted(known | {"interval"}, key=lambda name: (":" in name, name))
    refuse_unknown("--column", "column", columns, plain, problems)
    if not any(tables.values()) and not problems.found:
        problems.add("export", "", "no model is ranked, so there is nothing to export.", "add results first.")
    return [board for board in chosen if board.rows]


def _note_limits(boards: list[Board], top: int | None, latex: Iterable[str], problems: Problems) -> None:
    for board in boards:
        if (count := len(leading_rows(board, top))) > _ROWS_ON_A_PAGE:
            problems.note(f"Track '{board.id}' has {count:,} rows, too many for a page. --top N keeps fewer.")
    if runs := [run for text in latex for run in unprintable(text)]:
        problems.note(
            f"pdfLaTeX has no font for {name_some(dict.fromkeys(runs))}, and will print a stand-in. "
            f"To print the letters, define {UNICODE_MACRO} as docs/export.md shows."
        )
