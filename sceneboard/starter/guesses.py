"""Guesses from their headers what the columns of a results table hold."""

from dataclasses import dataclass
from pathlib import Path

from sceneboard.problems import InputError, Problem, Problems
from sceneboard.snapshot.cells import number_cells, text_cells
from sceneboard.snapshot.columns import KEYS, NUMBERS, STATUSES, TEXTS, TOKENS, VARIANT, Columns
from sceneboard.snapshot.spelling import BLANKS, fold, words
from sceneboard.snapshot.tables import Table, read_table
from sceneboard.starter.metrics import direction, is_acronym
from sceneboard.starter.ranking import Ranking, guess_ranking, ranking_notes
from sceneboard.wording import name_some

# Other names for our columns, the likeliest first.
OTHER_NAMES = {
    "model": "model_name model_id method agent system llm approach algorithm configuration submethod",
    "case": "case_id task_id instance_id scene_id problem_id question_id sample_id example_id item_id "
    "scene task instance problem question sample example item id",
    "track": "benchmark suite dataset metric",
    "score": "value",
    "run": "run_id seed trial repeat repetition attempt epoch",
    "cost": "cost_usd total_cost total_cost_usd usd cost($) cost(usd)",
    "input_tokens": "prompt_tokens tokens_in",
    "output_tokens": "completion_tokens tokens_out",
}
# Words in the header of a column that tells apart the settings of one model.
VARIANT_WORDS = "submethod variant config configuration setting version mode format effort agent"
# Enough to find the header row of a table that names no model or case in a usual way.
COMMON_METRICS = "accuracy psnr ssim lpips f1 iou error"
MOST_GROUPS = 20


@dataclass(frozen=True)
class Guess:
    renamed: dict[str, str]
    """The table's header for each of our columns that it calls something else."""
    ranking: Ranking
    tracks: dict[str, str]
    """The values of the track column, if there is one, each with the way that is better."""
    models: list[str]
    groupings: list[str]
    """Text columns that sort the cases into a few groups."""
    notes: list[str]


def guess_columns(path: Path) -> Guess:
    names = {ours: [ours, *OTHER_NAMES.get(ours, "").split()] for ours in (*TEXTS, *NUMBERS)}
    every_name = [*(name for spellings in names.values() for name in spellings), *COMMON_METRICS.split()]
    table = read_table(path, Columns({name: name for name in every_name}, {}))
    if table.frame.empty:
        raise InputError(Problem(path, "", "the table has no rows.", "add one row per trial."))

    found = _by_header(table, names)
    rest = [header for header in table.frame.columns if header not in found.values()]
    numbers = [header for header in rest if _holds_numbers(table, header)]
    texts = [header for header in rest if header not in numbers and table.frame[header].notna().any()]
    _fill_in_ids(table, found, texts, numbers)

    ranking = guess_ranking(table, found, numbers)
    if len(ranking.metrics) == 1:
        found["score"] = next(iter(ranking.metrics))
    renamed = {
        ours: header for ours, header in found.items() if ours == VARIANT or fold(header) != fold(ours)
    }
    reading = ", ".join(f"{header!r} as {ours}" for ours, header in renamed.items())
    tracks = dict.fromkeys(_values(table, found["track"]) if "track" in found else [], ranking.better)
    # A track called 'distance' may be a topic, but one called 'lpips' is a metric.
    lists_metrics = fold(found.get("track", "")) == "metric"
    tracks |= {
        name: direction(name) or ranking.better for name in tracks if lists_metrics or is_acronym(name)
    }
    return Guess(
        renamed,
        ranking,
        tracks=tracks,
        models=_values(table, found["model"]) if "model" in found and VARIANT not in found else [],
        groupings=[
            header for header in texts if "case" in found and _groups_cases(table, header, found["case"])
        ],
        notes=[*([f"Reading {reading}."] if renamed else []), *ranking_notes(ranking, tracks)],
    )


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


def _fill_in_ids(table: Table, found: dict[str, str], texts: list[str], numbers: list[str]) -> None:
    """Where the headers don't say, a lone text column can still only be the model or the case."""
    metrics = [header for header in numbers if direction(header)]
    # In a wide table, one model may happen to be called CD-Net.
    has_scores = "score" in found or len(metrics) > (0 if texts else len(numbers) // 2)
    if "model" not in found and has_scores and len(texts) == 1:
        found["model"] = texts.pop()
    if "model" not in found and (has_scores or "case" not in found):
        message = f"none of these columns is clearly the model: {name_some(table.frame.columns, 12)}."
        fix = "name it `model`. In a table with a column for each model, name the first column `case`."
        raise InputError(Problem(table.path, "header", message, fix))

    def repeats(*more: str) -> int:
        keys = [found[name] for name in KEYS if name in found]
        return int(table.frame[[*keys, *more]].astype(str).duplicated().sum())

    if "model" in found and repeats():
        settings = [header for header in texts if set(words(header)) & set(VARIANT_WORDS.split())]
        if settings and repeats(best := min(settings, key=repeats)) < repeats():
            found[VARIANT] = best
            texts.remove(best)
    if "case" not in found and len(texts) == 1 and repeats():
        found["case"] = texts.pop()
    if "case" not in found:
        # With no cases these are sums over a whole run, which the page would show as the cost of one case.
        for name in ("cost", *TOKENS):
            if name in found and found[name] != name and (name in TOKENS or "total" in fold(found[name])):
                numbers.append(found.pop(name))


def _holds_numbers(table: Table, header: str) -> bool:
    """A few bad cells leave it a column of numbers; the build will name them."""
    cells = table.frame[header].dropna()
    cells = cells[~cells.astype(str).str.strip().str.lower().isin([*BLANKS, *STATUSES])]
    return bool(number_cells(cells, table.path, Problems()).count() > len(cells) / 2)


def _values(table: Table, header: str) -> list[str]:
    values = text_cells(table.frame[header], table.path, Problems()).unique()
    return [value for value in values if value and fold(value) != fold(header)]


def _groups_cases(table: Table, header: str, case: str) -> bool:
    pairs = table.frame[[case, header]].astype(str).drop_duplicates()
    return pairs[case].is_unique and 1 < pairs[header].nunique() <= min(MOST_GROUPS, len(pairs) - 1)
