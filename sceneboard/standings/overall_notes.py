"""What the note under an overall track says of how its tracks were combined."""

from collections.abc import Sequence

from sceneboard.model.settings import TrackConfig
from sceneboard.standings.mean_rank import SHARED_RANKS, weighed_names
from sceneboard.standings.notes import formula
from sceneboard.standings.overall_field import Contribution
from sceneboard.standings.ranking import Field
from sceneboard.standings.reported_rows import reported_notes
from sceneboard.wording import counted


def overall_notes(track: TrackConfig, parts: Sequence[Contribution], field: Field) -> list[str]:
    """The formula, who counts, and why there are no intervals if there are none."""
    weights = {part.board.name: part.weight for part in parts}
    if parts[0].rank_weights:
        ranked_on = dict.fromkeys(map(_ranked_on, parts))
        on = f", for {next(iter(ranked_on))}" if len(ranked_on) == 1 else ""
        how = f"{track.metric} is the mean of a model's ranks on {weighed_names(weights)}{on}. {SHARED_RANKS}"
    else:
        how = f"{track.metric} is {formula(weights)}."

    skipping = sum(map(bool, field.score.notes))
    if track.missing != "skip":
        who = "A model must rank on each of them."
    elif skipping:
        who = (
            f"A track on which a model does not rank is skipped, and the others weigh more. That is so for "
            f"{counted(skipping, 'model')}, whose numbers are not over the same tracks as the others'."
        )
    else:
        who = "A track on which a model does not rank would be skipped, but every model here has them all."
    return [f"{how} {who}", *_why_no_intervals(parts, field), *reported_notes(field)]


def _ranked_on(part: Contribution) -> str:
    return weighed_names(
        {part.field.measures[key].metric.name: own for key, own in part.rank_weights.items()}
    )


def _why_no_intervals(parts: Sequence[Contribution], field: Field) -> list[str]:
    kinds = {part.board.kind for part in parts}
    if field.sample:
        return []
    if kinds == {"cases"}:
        return ["Such a number has no intervals."]
    basis = "reported totals" if "reported" in kinds else "ratings from separate votes"
    return [f"It rests on {basis}, so it has no intervals."]
