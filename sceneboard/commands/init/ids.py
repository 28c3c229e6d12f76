"""Guesses which columns hold the models, cases and tracks, where their headers do not say."""

import pandas as pd

from sceneboard.commands.init.metrics import direction, is_acronym
from sceneboard.model.setting_values import UNKNOWN
from sceneboard.model.spelling import fold, words
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.snapshot.cells import text_cells
from sceneboard.snapshot.columns import KEYS, TOKENS, VARIANT
from sceneboard.snapshot.tables import Table
from sceneboard.wording import name_some

# Words in the header of a column that tells apart the settings of one model.
VARIANT_WORDS = "submethod variant config configuration setting version mode format effort agent"
# Words in the header of a column that parts a table of totals into several leaderboards.
TRACK_WORDS = "family split subset"


def ids_in(table: Table, header: str) -> list[str]:
    """A column's distinct values, without blanks or repeats of its header."""
    values = text_cells(table.frame[header], table.path, Problems()).unique()
    return [value for value in values if value and fold(value) != fold(header)]


def lists_metrics(table: Table, header: str) -> bool:
    """Whether a column's cells name metrics. A case called 'distance' is a topic, but 'lpips' is no case."""
    names = ids_in(table, header)
    by_acronym = sum(any(map(is_acronym, words(name)[:1])) for name in names)
    return fold(header) == "metric" or by_acronym >= max(2, len(names) / 2)


def fill_in_ids(table: Table, found: dict[str, str], texts: list[str], numbers: list[str]) -> None:
    """Add to `found`, moving each column out of `texts`. A lone column of text can only be an id."""

    def repeats(*more: str) -> int:
        keys = [found[name] for name in KEYS if name in found]
        return int(table.frame[[*keys, *more]].astype(str).duplicated().sum())

    # 1. Metrics are never cases: each is a track.
    for header in [*texts, *([found["case"]] if "case" in found else [])]:
        if lists_metrics(table, header) and not ("track" in found and lists_metrics(table, found["track"])):
            if header in texts:
                texts.remove(header)
            else:
                del found["case"]
            texts += [found["track"]] if "track" in found else []
            found["track"] = header

    # 2. The models. In a wide table, one of them may happen to be called CD-Net.
    metrics = [header for header in numbers if direction(header)]
    has_scores = "score" in found or len(metrics) > (0 if texts else len(numbers) // 2)
    is_wide = not has_scores and ("case" in found or "track" in found)
    if "model" not in found and not is_wide:
        likeliest = [header for header in texts if fold(header) == "name"] or texts
        if len(likeliest) != 1:
            message = f"none of these columns is clearly the model: {name_some(table.frame.columns, 12)}."
            fix = "name it `model`. In a table with a column for each model, name the first column `case`."
            raise InputError(Problem(table.path, "header", message, fix))
        # Names down the side and names across: either may be the models.
        found["model" if has_scores or len(numbers) == 1 else UNKNOWN] = header = likeliest[0]
        texts.remove(header)

    # 3. Whatever tells a model's rows apart.
    if "model" in found and repeats():
        settings = [header for header in texts if set(words(header)) & set(VARIANT_WORDS.split())]
        if settings and repeats(best := min(settings, key=repeats)) < repeats():
            found[VARIANT] = best
            texts.remove(best)
    if "case" not in found and repeats():
        shared = [header for header in texts if _is_shared(table, header, found)]
        deciding = shared if len(texts) == 1 else [header for header in shared if not repeats(header)]
        if len(deciding) == 1:
            is_track = "track" not in found and set(words(deciding[0])) & set(TRACK_WORDS.split())
            found["track" if is_track else "case"] = deciding[0]
            texts.remove(deciding[0])

    # 4. With no cases these are sums over a whole run, which the page would show as the cost of one case.
    if "case" not in found:
        for name in ("cost", *TOKENS):
            if name in found and found[name] != name and (name in TOKENS or "total" in fold(found[name])):
                numbers.append(found.pop(name))


def _is_shared(table: Table, header: str, found: dict[str, str]) -> bool:
    """Whether the models have the column's values in common, as they have cases, but not their sources."""
    if "model" not in found:
        return True
    pairs = table.frame[[found["model"], header]].astype(str).drop_duplicates()
    models, values = pairs.nunique()
    return bool(len(pairs) > models * values / 2)


def named_variants(table: Table, found: dict[str, str]) -> list[str]:
    """The ids that get a row, if a table of totals has several rows for one model with no variant's name."""
    if VARIANT not in found or "case" in found:
        return []
    keys = [key for key in (*KEYS, VARIANT) if key in found]
    rows = pd.DataFrame({key: text_cells(table.frame[found[key]], table.path, Problems()) for key in keys})
    is_named = rows[VARIANT] != ""
    repeated = rows["model"][~is_named & rows.duplicated()]
    if repeated.empty:
        return []
    # A model with no named variant keeps its row, if it has only one.
    kept = rows[is_named | ~rows["model"].isin([*repeated, *rows["model"][is_named]])]
    return list(
        dict.fromkeys(
            f"{model} {name}".strip() for model, name in zip(kept["model"], kept[VARIANT], strict=True)
        )
    )
