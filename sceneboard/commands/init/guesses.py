"""Guesses from their headers what the columns of a results table hold."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from sceneboard.commands.init.ids import fill_in_ids, ids_in, named_variants
from sceneboard.commands.init.metric_guesses import (
    MetricGuesses,
    guess_against,
    guess_metrics,
    metric_notes,
    suggest_metrics,
)
from sceneboard.commands.init.ranking import guess_ranking
from sceneboard.commands.init.tracks import TrackGuess, guess_tracks, ranking_notes
from sceneboard.commands.init.units import units_in_cells
from sceneboard.model.setting_values import UNKNOWN
from sceneboard.model.spelling import BLANKS, fold
from sceneboard.model.trial import STATED
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.snapshot.cells import number_cells
from sceneboard.snapshot.columns import NUMBERS, TEXTS, VARIANT, Columns
from sceneboard.snapshot.tables import Table, read_table
from sceneboard.snapshot.tables.markdown import linked_cells
from sceneboard.snapshot.unread import only_counts_rows, why_it_may_mark_private

# Other names for our columns, the likeliest first.
OTHER_NAMES = {
    "model": "model_name model_id method agent system llm approach algorithm configuration submethod",
    "case": "case_id task_id instance_id scene_id problem_id question_id sample_id example_id item_id "
    "scene task instance problem question sample example item id",
    "track": "metric benchmark suite dataset",
    "score": "value",
    "run": "run_id seed trial repeat repetition attempt epoch",
    "cost": "cost_usd total_cost total_cost_usd usd cost($) cost(usd)",
    "input_tokens": "prompt_tokens tokens_in",
    "output_tokens": "completion_tokens tokens_out",
}
# Enough to find the header row of a table that names no model or case in a usual way.
COMMON_METRICS = "accuracy psnr ssim lpips f1 iou error"
MOST_GROUPS = 20


@dataclass(frozen=True)
class Guess:
    renamed: dict[str, str]
    """The table's header for each of our columns that it calls something else."""
    tracks: dict[str, TrackGuess]
    metrics: MetricGuesses = field(default_factory=dict)
    against: str = ""
    listed_models: list[str] = field(default_factory=list)
    """The variants that have a name, where others have none and can only be points on a curve."""
    models: list[str] = field(default_factory=list)
    """The ids in the model column."""
    links: dict[str, str] = field(default_factory=dict)
    """Where a Markdown table's cells lead, by their text."""
    model_columns: list[str] = field(default_factory=list)
    """The headers that are models, where each has a column."""
    other_numbers: list[str] = field(default_factory=list)
    other_metrics: MetricGuesses = field(default_factory=dict)
    """Beside several metrics, the settings that would show each of `other_numbers` as one more."""
    groupings: list[str] = field(default_factory=list)
    """Text columns that sort the cases into a few groups."""
    unread: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def guess_columns(path: Path, sources: Iterable[Path] = ()) -> Guess:
    """Read a results table, and guess the settings that would rank it as its author would.

    `sources` are the files that it was joined from, if any.
    """
    names = {ours: [ours, *OTHER_NAMES.get(ours, "").split()] for ours in (*TEXTS, *NUMBERS)}
    every_name = [*(name for spellings in names.values() for name in spellings), *COMMON_METRICS.split()]
    table = read_table(path, Columns({name: name for name in every_name}, {}))
    if table.frame.empty:
        raise InputError(Problem(path, "", "the table has no rows.", "add one row per trial."))

    # 1. Which columns say whose result a row is.
    found = _by_header(table, names)
    rest = [
        header
        for header, cells in table.frame.items()
        if header not in found.values() and cells.notna().any() and not only_counts_rows(cells)
    ]
    numbers = [str(header) for header in rest if _holds_numbers(table, str(header))]
    texts = [str(header) for header in rest if header not in numbers]
    units = units_in_cells(table, texts)
    texts = [header for header in texts if header not in units]
    fill_in_ids(table, found, texts, numbers)

    # 2. Which hold the scores, and what they measure.
    ranking = guess_ranking(table, found, numbers)
    if len(ranking.metrics) == 1:
        found["score"] = ranking.metrics[0]
    tracks = guess_tracks(table, found, ranking)
    metrics = guess_metrics(table, ranking, units)
    listed = named_variants(table, found)

    # 3. What is left. A column that may mark private cases stays open, so that the build asks.
    cases = table.frame[found["case"]].astype(str) if "case" in found else None
    unread = [
        header
        for header in (*ranking.others, *texts, *([] if metrics else units))
        if not why_it_may_mark_private(table.frame[header], cases, "private" in found)
    ]
    renamed = {
        ours: header for ours, header in found.items() if ours == VARIANT or fold(header) != fold(ours)
    }
    reading = ", ".join(f"{header!r} as {ours}" for ours, header in renamed.items() if ours != UNKNOWN)
    return Guess(
        renamed,
        tracks,
        metrics,
        guess_against(metrics, found),
        listed,
        models=ids_in(table, found["model"]) if "model" in found and VARIANT not in found else [],
        links=_links_in([path, *sources]),
        model_columns=ranking.models,
        other_numbers=ranking.others,
        other_metrics=suggest_metrics(ranking.others, metrics),
        groupings=[
            header for header in texts if "case" in found and _groups_cases(table, header, found["case"])
        ],
        unread=unread,
        notes=[
            *([f"Reading {reading}."] if reading else []),
            *metric_notes(metrics),
            *ranking_notes(ranking, tracks),
            *([f"Rows with no {found[VARIANT]!r} are points on their method's curve."] if listed else []),
        ],
    )


def _links_in(paths: Iterable[Path]) -> dict[str, str]:
    markdown = (path for path in paths if path.suffix.lower() == ".md")
    return {text: address for path in markdown for text, address in linked_cells(path).items()}


def _by_header(table: Table, names: dict[str, list[str]]) -> dict[str, str]:
    by_fold = {fold(header): header for header in table.frame.columns}
    found = {}
    for ours, spellings in names.items():
        if matches := [by_fold[fold(name)] for name in spellings if fold(name) in by_fold]:
            found[ours] = matches[0]
    if fold(found.get("case", "")) == "id" and "model" in found:
        ids, models = table.frame[found["case"]], table.frame[found["model"]]
        if ids.astype(str).is_unique and models.astype(str).nunique() > 1:  # It only numbers the rows.
            del found["case"]
    return found


def _holds_numbers(table: Table, header: str) -> bool:
    """A few bad cells leave it a column of numbers; the build will name them."""
    cells = table.frame[header].dropna()
    cells = cells[~cells.astype(str).str.strip().str.lower().isin([*BLANKS, *STATED])]
    return bool(number_cells(cells, table.path, Problems()).count() > len(cells) / 2)


def _groups_cases(table: Table, header: str, case: str) -> bool:
    pairs = table.frame[[case, header]].astype(str).drop_duplicates()
    return pairs[case].is_unique and 1 < pairs[header].nunique() <= min(MOST_GROUPS, len(pairs) - 1)
