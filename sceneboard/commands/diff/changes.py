"""Who joined, left or moved, and which cases changed."""

from collections.abc import Iterator
from dataclasses import dataclass

from pydantic import BaseModel

from sceneboard.standings.figures import exact_text
from sceneboard.wording import counted, escaped_markdown, name_some

MOST_CASES_LISTED = 8
CaseValues = dict[str, list[float | None]]
"""By model, a value for each case."""


class PublishedFigure(BaseModel):
    value: float
    text: str


class PublishedRow(BaseModel):
    model: str
    rank: int
    score: float
    score_text: str
    cost_text: str | None = None
    metrics: dict[str, PublishedFigure] | None = None
    """None on a site that was built before rows had any."""


class PublishedExclusion(BaseModel):
    model: str
    reason: str


class PublishedTrack(BaseModel):
    id: str
    name: str = ""
    rows: list[PublishedRow] = []
    excluded: list[PublishedExclusion] = []
    rank_by: dict[str, float] = {}
    cases: int | None = None
    """How many there are, the private ones included."""
    case_ids: list[str] = []
    case_scores: CaseValues = {}
    case_metrics: dict[str, CaseValues] = {}

    @property
    def unlisted_cases(self) -> int:
        """The private ones; or all, on a track that combines others."""
        return (self.cases or 0) - len(self.case_ids)


Published = dict[str, PublishedTrack]


@dataclass(frozen=True)
class Change:
    kind: str
    """Joined, Left, Moved, Changed, Excluded, Cases added, Cases removed or Cases changed."""
    model: str
    """Empty for a change to the whole track."""
    detail: str


@dataclass(frozen=True)
class Changes:
    by_track: dict[str, list[Change]]
    """Only the tracks that changed, by name."""

    def as_text(self) -> str:
        lines = []
        for track, changes in self.by_track.items():
            lines.append(track)
            for change in changes:
                whose = f"{change.model}: " if change.model else ""
                lines.append(f"  {change.kind:<14} {whose}{change.detail}")
        return "\n".join(lines) or "The leaderboard is unchanged."

    def as_markdown(self) -> str:
        blocks = []
        for track, changes in self.by_track.items():
            lines = [
                f"### {escaped_markdown(track)}",
                "",
                "| Change | Model | Detail |",
                "| --- | --- | --- |",
            ]
            for change in changes:
                cells = map(escaped_markdown, (change.kind, change.model, change.detail))
                lines.append(f"| {' | '.join(cells)} |")
            blocks.append("\n".join(lines))
        return "\n\n".join(blocks) or self.as_text()


def compare(old: Published | None, new: Published | None) -> Changes:
    """What changed on each track, in its rows and its cases. None is a site with no leaderboard."""
    old, new = old or {}, new or {}
    by_track: dict[str, list[Change]] = {}
    has_private = any(_may_have_private_cases(old.get(name), track) for name, track in new.items())
    gone = {track_id: track for track_id, track in old.items() if track_id not in new}
    for track_id, track in (new | gone).items():
        before, after = (side.get(track_id, PublishedTrack(id=track_id)) for side in (old, new))
        if changes := [*_row_changes(before, after), *_case_changes(before, after, has_private)]:
            by_track.setdefault(track.name or track_id, []).extend(changes)
    return Changes(by_track)


def _may_have_private_cases(old: PublishedTrack | None, new: PublishedTrack) -> bool:
    """A track that lists no case is wholly private or combines others, and matters only if it has grown."""
    return new.unlisted_cases > (0 if new.case_ids or old is None else old.unlisted_cases)


def _row_changes(old: PublishedTrack, new: PublishedTrack) -> Iterator[Change]:
    before = {row.model: row for row in old.rows}
    for row in new.rows:
        was = before.pop(row.model, None)
        if was is None:
            yield Change("Joined", row.model, f"rank {row.rank}, score {row.score_text}")
            continue
        scores = (PublishedFigure(value=own.score, text=own.score_text) for own in (was, row))
        pairs = {
            "rank": (str(was.rank), str(row.rank)),
            "score": _texts(*scores),
            **_metric_texts(was, row, new),
            "cost": (was.cost_text or "none", row.cost_text or "none"),
        }
        if details := [
            f"{name} {first} to {second}" for name, (first, second) in pairs.items() if first != second
        ]:
            yield Change("Moved" if was.rank != row.rank else "Changed", row.model, ", ".join(details))

    reasons = {out.model: out.reason for out in new.excluded}
    for model, was in before.items():
        now = f"; now excluded: {reasons.pop(model)}" if model in reasons else ""
        yield Change("Left", model, f"was rank {was.rank}, score {was.score_text}{now}")
    earlier = {out.model: out.reason for out in old.excluded}
    yield from (
        Change("Excluded", model, reason) for model, reason in reasons.items() if earlier.get(model) != reason
    )


def _texts(old: PublishedFigure | None, new: PublishedFigure | None) -> tuple[str, str]:
    """As the pages show them, unless that would hide a change, or make one of new decimals."""
    if old is None or new is None:
        return old.text if old else "none", new.text if new else "none"
    if old.text != new.text and old.value != new.value:
        return old.text, new.text
    return exact_text(old.value), exact_text(new.value)


def _metric_texts(old: PublishedRow, new: PublishedRow, track: PublishedTrack) -> dict[str, tuple[str, str]]:
    """Of every metric but the one that is the score."""
    if old.metrics is None or new.metrics is None:
        return {}
    apart = {"score", *(track.rank_by if len(track.rank_by) == 1 else ())}
    names = [name for name in new.metrics | old.metrics if name not in apart]
    return {name: _texts(old.metrics.get(name), new.metrics.get(name)) for name in names}


def _case_changes(old: PublishedTrack, new: PublishedTrack, has_private: bool) -> Iterator[Change]:
    if not old.case_ids or not new.case_ids:
        return
    if added := sorted(set(new.case_ids) - set(old.case_ids)):
        yield Change("Cases added", "", name_some(added, MOST_CASES_LISTED))
    if removed := sorted(set(old.case_ids) - set(new.case_ids)):
        # A site does not say which cases are private, so any that has left it may be.
        counts = f"{counted(len(removed), 'case')}, removed or made private"
        yield Change("Cases removed", "", counts if has_private else name_some(removed, MOST_CASES_LISTED))

    yield from _moved_cases(old.case_ids, old.case_scores, new.case_ids, new.case_scores, "")
    for name, values in new.case_metrics.items():
        if values != new.case_scores:
            before = old.case_metrics.get(name, {})
            yield from _moved_cases(old.case_ids, before, new.case_ids, values, f"{name} on ")


def _moved_cases(
    old_ids: list[str], old: CaseValues, new_ids: list[str], new: CaseValues, of: str
) -> Iterator[Change]:
    for model in (model for model in new if model in old):
        before = dict(zip(old_ids, old[model], strict=False))
        moves = [
            (case, before[case], score)
            for case, score in zip(new_ids, new[model], strict=False)
            if before.get(case, score) != score
        ]
        moves.sort(key=lambda move: -abs((move[1] or 0) - (move[2] or 0)))
        texts = (f"{case} ({_score(was)} to {_score(now)})" for case, was, now in moves)
        if moves:
            listed = name_some(texts, MOST_CASES_LISTED)
            yield Change("Cases changed", model, f"{of}{counted(len(moves), 'case')}: {listed}")


def _score(value: float | None) -> str:
    return "no score" if value is None else exact_text(value)
