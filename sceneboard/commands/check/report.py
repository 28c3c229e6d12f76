"""The Markdown for a submission's pull request. It is made from the public cases alone."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

import pandas as pd

from sceneboard.model.trial import Status
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.snapshot import Snapshot
from sceneboard.standings.board import Board, Row
from sceneboard.standings.compute import compute_standings
from sceneboard.submissions.effects import public_part
from sceneboard.submissions.rules import TrackRules
from sceneboard.submissions.submission import Submission, joined
from sceneboard.wording import counted, name_some

MOST_LINES = 60
LONGEST_LINE = 400
NEIGHBOURS = 2


@dataclass(frozen=True)
class SubmissionReport:
    id: str
    problems: list[Problem]
    """Why it is refused. Empty if it is accepted."""
    sections: list[str] = field(default_factory=list)
    """What would change on each track, in Markdown."""
    notes: list[str] = field(default_factory=list)
    fingerprint: str = ""

    @property
    def is_accepted(self) -> bool:
        return not self.problems

    def as_markdown(self) -> str:
        """Every text that a team wrote stands in code, where no link, mention or picture is made of it."""
        if not self.is_accepted:
            lines = [Problem(*(_line(str(text)) for text in problem)) for problem in self.problems]
            faults = _block(str(InputError(*lines)).splitlines())
            return f"## Submission {_code(self.id)}: refused\n\n{faults}"
        notes = ["### Notes", _block(map(_line, self.notes))] if self.notes else []
        closing = (
            "No other entry's results change. A maintainer who has reproduced it adds "
            f"{_code(f'{self.id}: {self.fingerprint}')} under `submissions.verified` in `site.yaml`."
        )
        return "\n\n".join([f"## Submission {_code(self.id)}: accepted", *self.sections, *notes, closing])


def entry_sections(before: Snapshot, entry: Submission, rules: Mapping[str, TrackRules]) -> list[str]:
    """For each track that the entry would join, overall ones included."""
    before = _ranked_only(before)
    old, new = (
        {board.id: board for board in compute_standings(public_part(snapshot), Problems()).boards}
        for snapshot in (before, joined(before, [entry]))
    )
    sections = []
    for track in before.tracks:
        rows = new[track].rows if track in new else []
        at = next((at for at, row in enumerate(rows) if row.model.id == entry.id), None)
        if track in entry.tracks:
            parts = [f"### {_code(rules[track].name)}", " ".join(_facts(entry, rules[track]))]
        elif at is not None:
            parts = [f"### {_code(new[track].name)}"]
            if before.private_cases:
                parts.append("Public cases only.")
        else:
            continue
        if at is not None:
            parts += _standing(old.get(track), new[track], at)
        sections.append("\n\n".join(parts))
    return sections


def _ranked_only(snapshot: Snapshot) -> Snapshot:
    """A model that lacks only private cases would rank here, though the site may keep it off the page."""
    boards = compute_standings(snapshot, Problems()).boards
    unranked = [(board.id, out.model.id) for board in boards for out in board.excluded]
    owners = pd.MultiIndex.from_frame(snapshot.trials[["track", "model"]])
    return replace(snapshot, trials=snapshot.trials[~owners.isin(unranked)]) if unranked else snapshot


def _facts(entry: Submission, rules: TrackRules) -> Iterator[str]:
    rows = entry.rows[entry.rows["track"] == rules.id]
    public = rows[rows["case"].isin(rules.public)]
    yield f"{entry.tracks[rules.id].capitalize()}."
    if rules.public:
        invalid = int((public["status"] == Status.INVALID).sum())
        failures = f", with {counted(invalid, 'invalid trial')}" if invalid else ""
        yield f"It has {public['case'].nunique():,} of {counted(len(rules.public), 'public case')}{failures}."
    if rules.private:
        yield "This report leaves out the private cases, so the site's numbers and ranks will differ."
        if not rows["case"].isin(rules.private).any():
            outcome = "they count as failures" if rules.may_miss else "the site lists it as not ranked"
            yield f"**Until its results on them are added, {outcome}.**"


def _standing(old: Board | None, new: Board, at: int) -> list[str]:
    ranks = {row.model.id: row.rank for row in old.rows} if old else {}

    def line(row: Row) -> str:
        was = ranks.get(row.model.id)
        change = "**new**" if was is None else "" if was == row.rank else f"was {was}"
        name = _code(row.model.label).replace("|", "\\|")
        interval = row.interval.text if row.interval else ""
        return f"| {row.rank} | {name} | {row.score.text} | {interval} | {change} |"

    metric = _code(new.metric.name).replace("|", "\\|")
    head = [f"| Rank | Model | {metric} | 95% interval | Change |", "| ---: | --- | ---: | --- | --- |"]
    near = new.rows[max(at - NEIGHBOURS, 0) : at + NEIGHBOURS + 1]
    moved = [
        f"{_code(row.model.label)} ({ranks[row.model.id]} to {row.rank})"
        for row in new.rows
        if ranks.get(row.model.id, row.rank) != row.rank
    ]
    summary = f"It would rank {new.rows[at].rank} of {len(new.rows)}. "
    summary += f"These move: {name_some(moved, 10)}." if moved else "No other rank moves."
    return ["\n".join([*head, *map(line, near)]), summary]


def _line(text: str) -> str:
    """One short line that cannot end the code that it stands in."""
    text = text if len(text) <= LONGEST_LINE else f"{text[:LONGEST_LINE]}…"
    return "".join(sign if sign.isprintable() else " " for sign in text).replace("`", "'")


def _code(text: str) -> str:
    return f"`{_line(text).strip() or '?'}`"


def _block(lines: Iterable[str]) -> str:
    lines = list(lines)
    more = [f"… and {counted(len(lines) - MOST_LINES, 'more line')}."] if len(lines) > MOST_LINES else []
    return "\n".join(["```text", *lines[:MOST_LINES], *more, "```"])
