"""Checks which cases and runs a submission has, without telling its team anything of the private ones."""

import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

import pandas as pd

from sceneboard.model.trial import FIRST_RUN, Status, path_id
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.snapshot.joining import constant, literal, report_trials, stack
from sceneboard.submissions.rules import TrackRules, Way
from sceneboard.wording import counted, name_some

_RUN = re.compile(r"[\w.=-]{1,32}", re.ASCII)


def check_other_cases(
    folder: Path, others: set[str], entered: Collection[TrackRules], private: Collection[str]
) -> None:
    """`others` are the cases that a submission names and that are not public. Raises InputError.

    They must be none, or all of the entered tracks' private cases. A right guess at one private id is then
    refused in the same words as a wrong one.
    """
    needed = {case for rules in entered for case in rules.private}
    dropped = {case for rules in entered for case in rules.dropped}
    if not others or (needed and needed <= others <= needed | dropped):
        return
    if not private:
        message = f"the benchmark has no such case: {name_some(sorted(others))}."
        raise InputError(Problem(folder, "", message, "spell each id as the site does, or leave it out."))
    message = (
        f"it has {counted(len(others), 'case')} beyond the public ones, and they are not the private set."
    )
    fix = "send the public cases alone, or with every private case of the tracks that you enter."
    raise InputError(Problem(folder, "", message, fix))


def complete_trials(folder: Path, rows: pd.DataFrame, rules: TrackRules, problems: Problems) -> pd.DataFrame:
    """Check one track's rows, and return them as they will join the snapshot."""
    # 1. A total has no case, and a trial has one of the track's.
    if rules.way is Way.TOTALS:
        fix = "send one row for the track, with no case."
        report_trials(
            problems, rows[rows["case"] != ""], f"track '{literal(rules.id)}' has totals only.", fix
        )
        report_trials(problems, rows[1:], "this is a second total.", fix)
        return rows
    if (rows["case"] == "").any():
        message = f"track '{rules.id}' takes a row for each case, not a total."
        problems.add(rows["file"].iloc[0], "header", message, "add the `case` column.")
        return rows
    rows = rows[~rows["case"].isin(rules.dropped)]
    message = f"this is no case of track '{literal(rules.id)}'."
    report_trials(problems, rows[~rows["case"].isin(rules.cases)], message, "leave it out.")

    # 2. Every case, as many times as the others ran it. More or fewer would change pass@k for them all.
    runs = rows["case"].astype(object).value_counts()
    missing = [case for case in rules.public if case not in runs]
    if rows.empty or (missing and not rules.may_miss):
        message = f"track '{rules.id}' lacks {counted(len(missing), 'case')}: {name_some(missing, 12)}."
        problems.add(folder, "", message, "add them. A run that gave no valid answer has the status invalid.")
    if 0 < len(rules.private.intersection(runs.index)) < len(rules.private):
        problems.add(folder, "", f"track '{rules.id}' has only some private cases.", "send all, or none.")
    uneven = runs.index[(runs < rules.runs[0]) | (runs > rules.runs[1])]
    message = f"track '{literal(rules.id)}' takes {rules.runs_text} of each case."
    report_trials(
        problems, rows[rows["case"].isin(uneven)].drop_duplicates("case"), message, "send that many."
    )
    odd = [run for run in rows["run"].unique() if not _RUN.fullmatch(run)]
    report_trials(problems, rows[rows["run"].isin(odd)], "the run's name is not plain.", "number the runs.")
    return stack([rows, _blocked(rows, rules)]) if rules.dropped and len(rows) else rows


def _blocked(rows: pd.DataFrame, rules: TrackRules) -> pd.DataFrame:
    """A case stays off the track only while it is blocked for every model. Its return would unrank them."""
    cases = sorted(rules.dropped)
    texts: Mapping[str, str] = {
        **{name: rows[name].iloc[0] for name in ("track", "model", "file")},
        "run": FIRST_RUN,
        "status": Status.BLOCKED.value,
    }
    columns = {name: constant(text, len(cases)) for name, text in texts.items()}
    return pd.DataFrame({**columns, "case": pd.Categorical(cases), "row": 1})


def without_names(problems: Iterable[Problem], cases: Collection[str]) -> list[Problem]:
    """The problems, with these cases' ids taken out of their paths and quotations."""

    def part(found: re.Match[str]) -> str:
        # An answer's file may be named for its case: held-1.scene.json.
        stems = (path_id(found[0][: dot.start()]) for dot in re.finditer(r"\.|$", found[0]))
        return "(not public)" if any(stem in cases for stem in stems) else found[0]

    def hidden(text: object) -> str:
        return re.sub(r"[^/\\']+", part, str(text))

    return [Problem(hidden(each.file), each.place, hidden(each.message), each.fix) for each in problems]
