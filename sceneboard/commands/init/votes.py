"""Recognises a table of votes, and words a site.yaml for it."""

from dataclasses import dataclass
from itertools import chain, permutations
from pathlib import Path

from sceneboard.commands.init.draft import as_yaml, overall_suggestion
from sceneboard.commands.init.ids import ids_in
from sceneboard.model.spelling import flow_yaml, fold, words
from sceneboard.problems import InputError
from sceneboard.snapshot.cells import is_figure
from sceneboard.snapshot.columns import Columns
from sceneboard.snapshot.summaries import is_summary_name
from sceneboard.snapshot.tables import Table, read_table
from sceneboard.snapshot.unread import unread_headers, why_it_may_mark_private

# The likeliest first. Names come before ids, which some tables have beside them.
_SIDES = (
    "model_a model_b, left right, model_left model_right, left_model right_model, method_a method_b, "
    "system_a system_b, model_1 model_2, method_1 method_2, m1 m2, a b, model_x model_y"
)
_SIDE_MARKS = (("a", "b"), ("1", "2"), ("left", "right"))
_OTHER_NAMES = {
    "winner": "winner vote choice preference preferred outcome result verdict",
    "case": "case case_id prompt_id question_id task_id scene_id item_id scene task prompt question item",
    "track": "track criterion criteria dimension aspect",
    "judge": "judge judge_id worker worker_id annotator annotator_id rater voter user user_id",
    "private": "private",
}


@dataclass(frozen=True)
class VotesDraft:
    site_file: str
    notes: list[str]
    """The guesses to check."""


def draft_for_votes(path: Path, title: str) -> VotesDraft | None:
    """None unless the table has a column for each of two models, and one for the winner."""
    pairs = [pair.split() for pair in _SIDES.split(", ")]
    names = {ours: spellings.split() for ours, spellings in _OTHER_NAMES.items()}
    every_name = [name for group in (*pairs, *names.values()) for name in group]
    try:
        table = read_table(path, Columns({name: name for name in every_name}, {}))
    except InputError:
        return None  # It may still read as a results table, whose header is looked for by other names.

    # 1. Find our columns.
    cells = table.frame
    headers = {fold(header): header for header in cells.columns}
    sides = next((pair for pair in pairs if all(fold(name) in headers for name in pair)), [])
    sides = sides or _sides_by_content(table)
    found = {ours: headers[fold(name)] for ours, name in zip(("model_a", "model_b"), sides, strict=False)}
    for ours, spellings in names.items():
        if header := next((headers[fold(name)] for name in spellings if fold(name) in headers), None):
            found[ours] = header
    if not sides or "winner" not in found or "model" in headers:
        return None

    # 2. Write the guesses down. A column that may mark private cases is left for the build to ask about.
    parts = [
        "# Drafted from the columns of a table of votes. Check the guesses.\n" + flow_yaml({"title": title})
    ]
    renamed = {ours: header for ours, header in found.items() if fold(header) != fold(ours)}
    if renamed:
        parts.append("# What the table calls our columns.\n" + flow_yaml({"columns": renamed}))
    if "track" in found:
        # The first track leads the page, and without this list they would stand in the order of their names.
        criteria = sorted(ids_in(table, found["track"]), key=lambda name: not is_summary_name(name))
        tracks: dict[str, dict[str, str]] = {name: {} for name in criteria}
        listed = as_yaml({"tracks": tracks}) + overall_suggestion(criteria)
        parts.append("# A leaderboard for each, in this order.\n" + listed.rstrip())
    others, cases = cells.drop(columns=list(found.values())), cells.get(found.get("case"))
    unread = [
        header
        for header in unread_headers(others, Columns({}, {}))
        if not why_it_may_mark_private(others[header], cases, "private" in found)
    ]
    if unread:
        parts.append("# Columns that are not used.\n" + flow_yaml({"ignore": {"columns": unread}}))

    notes = ["This is a table of votes, so the models get Bradley-Terry ratings."]
    notes += [f"Column '{header}' is read as `{ours}`." for ours, header in renamed.items()]
    if "case" not in found:
        notes.append(
            "No column names the case. If one does, set `columns.case`, or intervals are too narrow."
        )
    return VotesDraft("\n\n".join(parts) + "\n", notes)


def _sides_by_content(table: Table) -> list[str]:
    """Headers such as generator_a and generator_b. Of several pairs, the models' has the fewest names."""
    marked = [header for header in table.frame.columns if set(words(header)) & set(chain(*_SIDE_MARKS))]
    names = {header: set(ids_in(table, header)) for header in marked}
    pairs = [
        [first, second]
        for first, second in permutations(marked, 2)
        if any(
            [right if word == left else word for word in words(first)] == words(second)
            for left, right in _SIDE_MARKS
        )
        and not all(map(is_figure, names[first]))
        and names[first] & names[second]
    ]
    return min(pairs, key=lambda pair: len(names[pair[0]] | names[pair[1]]), default=[])
