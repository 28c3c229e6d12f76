"""Guesses from their headers what the columns of a results table hold."""

import re
from dataclasses import dataclass
from pathlib import Path

from sceneboard.problems import InputError, Problem, Problems, name_some
from sceneboard.snapshot.cells import number_cells, text_cells
from sceneboard.snapshot.columns import NUMBERS, TEXTS, Columns
from sceneboard.snapshot.spelling import fold
from sceneboard.snapshot.tables import Table, read_table

# Other names for our columns, the likeliest first.
OTHER_NAMES = {
    "model": "model_name model_id method agent system llm approach algorithm",
    "case": "case_id task_id instance_id scene_id problem_id question_id sample_id example_id item_id "
    "scene task instance problem question sample example item id",
    "track": "benchmark suite dataset",
    "run": "run_id seed trial repeat repetition attempt epoch",
    "cost": "cost_usd total_cost total_cost_usd usd cost($) cost(usd)",
    "input_tokens": "prompt_tokens tokens_in",
    "output_tokens": "completion_tokens tokens_out",
}
HIGHER_IS_BETTER = (
    "score accuracy acc correct resolved success passed pass solved reward f1 iou miou psnr ssim"
)
LOWER_IS_BETTER = "lpips fid kid chamfer rmse mse mae wer cer error loss perplexity"
# With one of these, a header such as 'accuracy_std' names a spread or a count, not a metric.
NOT_A_METRIC = "std stdev stderr se sd sem ci standard var variance count n num"
MOST_GROUPS = 20


@dataclass(frozen=True)
class Guess:
    renamed: dict[str, str]
    """The table's header for each of our columns that it calls something else."""
    metrics: dict[str, str]
    """The headers to rank by, each with the way that is better. Empty where each model has a column."""
    tracks: list[str]
    """The values of the track column, if there is one."""
    models: list[str]
    other_numbers: list[str]
    groupings: list[str]
    """Text columns that sort the cases into a few groups."""
    notes: list[str]


def guess_columns(path: Path) -> Guess:
    names = {ours: [ours, *OTHER_NAMES.get(ours, "").split()] for ours in (*TEXTS, *NUMBERS)}
    every_name = [name for spellings in names.values() for name in spellings]
    every_name += f"{HIGHER_IS_BETTER} {LOWER_IS_BETTER}".split()
    table = read_table(path, Columns({name: name for name in every_name}, {}))
    if table.frame.empty:
        raise InputError(Problem(path, "", "the table has no rows.", "add one row per trial."))

    by_fold = {fold(header): header for header in table.frame.columns}
    found = {}
    for ours, spellings in names.items():
        if matches := [by_fold[fold(name)] for name in spellings if fold(name) in by_fold]:
            found[ours] = matches[0]
    rest = [header for header in table.frame.columns if header not in found.values()]
    numbers = [header for header in rest if _holds_numbers(table, header)]
    texts = [header for header in rest if header not in numbers and table.frame[header].notna().any()]
    _fill_in_ids(table, found, texts, numbers)

    metrics, notes = _metrics(path, found, numbers)
    if len(metrics) == 1 or (metrics and "track" in found):
        found["score"] = next(iter(metrics))
        metrics = {found["score"]: metrics[found["score"]]}
    renamed = {ours: header for ours, header in found.items() if fold(header) != fold(ours)}
    if renamed:
        notes.insert(0, f"Reading {', '.join(f'{header!r} as {ours}' for ours, header in renamed.items())}.")
    notes += [f"Ranking by {header!r}, where {better} is better." for header, better in metrics.items()]
    return Guess(
        renamed,
        metrics,
        tracks=_values(table, found["track"]) if "track" in found else [],
        models=_values(table, found["model"]) if "model" in found else numbers,
        other_numbers=[header for header in numbers if header not in metrics] if metrics else [],
        groupings=[
            header for header in texts if "case" in found and _groups_cases(table, header, found["case"])
        ],
        notes=notes,
    )


def _fill_in_ids(table: Table, found: dict[str, str], texts: list[str], numbers: list[str]) -> None:
    """Where the headers don't say, a lone text column can still only be the model or the case."""
    has_scores = "score" in found or any(map(_direction, numbers))
    if "model" not in found and has_scores and len(texts) == 1:
        found["model"] = texts.pop()
    if "model" not in found and (has_scores or "case" not in found):
        message = f"none of these columns is clearly the model: {name_some(table.frame.columns, 12)}."
        fix = "name it `model`. In a table with a column for each model, name the first column `case`."
        raise InputError(Problem(table.path, "header", message, fix))
    if "case" not in found and len(texts) == 1:
        keys = [found[name] for name in ("model", "track", "run") if name in found]
        if table.frame.duplicated(keys).any():
            found["case"] = texts.pop()


def _metrics(path: Path, found: dict[str, str], numbers: list[str]) -> tuple[dict[str, str], list[str]]:
    if "score" in found:
        return {found["score"]: "higher"}, []
    if "model" not in found:
        return {}, ["Reading each column of numbers as one model's scores, where higher is better."]
    if known := {header: better for header in numbers if (better := _direction(header))}:
        return known, []
    if not numbers:
        raise InputError(Problem(path, "header", "no column holds scores.", "add a `score` column."))
    note = f"No header names a usual metric, so {numbers[0]!r} is only a guess, and so is its direction."
    return {numbers[0]: "higher"}, [note]


def _direction(header: str) -> str:
    """Which way is better, or '' if the header does not name a usual metric."""
    words = set(re.findall(r"[a-z0-9]+", header.lower()))
    if words & set(NOT_A_METRIC.split()):
        return ""
    if "↓" in header or words & set(LOWER_IS_BETTER.split()):
        return "lower"
    return "higher" if "↑" in header or words & set(HIGHER_IS_BETTER.split()) else ""


def _holds_numbers(table: Table, header: str) -> bool:
    """A few bad cells leave it a column of numbers; the build will name them."""
    cells = table.frame[header].dropna()
    return bool(number_cells(cells, table.path, Problems()).count() > len(cells) / 2)


def _values(table: Table, header: str) -> list[str]:
    values = text_cells(table.frame[header], table.path, Problems()).unique()
    return [value for value in values if value and fold(value) != fold(header)]


def _groups_cases(table: Table, header: str, case: str) -> bool:
    pairs = table.frame[[case, header]].astype(str).drop_duplicates()
    return pairs[case].is_unique and 1 < pairs[header].nunique() <= min(MOST_GROUPS, len(pairs) - 1)
