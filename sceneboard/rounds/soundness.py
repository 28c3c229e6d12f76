"""Checks that the parts of a round agree, so that a damaged file gets a message and not a wrong page."""

from collections.abc import Iterable, Iterator

from sceneboard.rounds.stored import Round, StoredTrack

_COSTS = ("median_cost", "mean_cost")


def flaws(stored: Round) -> Iterator[str]:
    """Each is a phrase that says what does not agree."""
    if len({track.id for track in stored.tracks}) < len(stored.tracks):
        yield "two tracks share an id"
    if stored.comparison:
        yield from _unknown("model", stored.comparison.rows, stored.models)
    for track in stored.tracks:
        voted = track.votes.models if track.votes else []
        named = [*(row.model for row in track.rows), *track.excluded, *voted]
        for flaw in (*_unknown("model", named, stored.models), *_table_flaws(track), *_size_flaws(track)):
            yield f"track '{track.id}': {flaw}"


def _table_flaws(track: StoredTrack) -> Iterator[str]:
    columns = [column.metric.id for column in track.columns]
    charted = [axis for chart in track.charts for axis in chart]
    yield from _unknown(
        "column", [track.ranked_by, *track.sub_scores, *track.rank_weights, *charted], columns
    )
    models = {row.model for row in track.rows}
    for row in track.rows:
        needed = ["score", track.ranked_by]
        if any(cost in row.figures for cost in _COSTS):
            needed.append(f"{track.rules.cost}_cost")
        yield from _unknown(f"number of '{row.model}' for", needed, row.figures)
        traded = [name for name in (*_COSTS, *(own.id for own in track.against)) if name in row.figures]
        yield from _unknown(f"`beaten_by` of '{row.model}' for", traded, row.beaten_by)
        yield from _unknown("row", (model for own in row.beaten_by.values() for model in own), models)
        yield from _unknown(
            "footnote", (mark for own in row.footnotes.values() for mark in own), track.footnotes
        )


def _size_flaws(track: StoredTrack) -> Iterator[str]:
    if votes := track.votes:
        matrices = (votes.wins, votes.ties, votes.percent)
        lengths = {*map(len, matrices), *(len(line) for matrix in matrices for line in matrix)}
        if lengths != {len(votes.models)} or not votes.models:
            yield "the votes are not models by models"
    public = len(track.cases.public) if track.cases else 0
    matrices_by_model = (track.case_scores, *track.case_metrics.values())
    if any(len(values) != public for by_model in matrices_by_model for values in by_model.values()):
        yield "the scores do not match the cases"
    if cases := track.cases:
        count = len({*cases.public, *cases.private})
        listed = {len(cases.weights), public + len(cases.private)}
        if listed != {count} or any(at >= count for own in cases.groups.values() for at in own):
            yield "the weights or groups do not match the cases"
    elif track.kind == "cases":
        yield "the cases are missing"


def _unknown(kind: str, names: Iterable[str], known: Iterable[str]) -> Iterator[str]:
    return (f"there is no {kind} '{name}'" for name in sorted(set(names).difference(known)))
