"""What stands under each cell of the qualitative figure."""

from sceneboard.model.trial import Status
from sceneboard.standings.board import Case, CaseResults


def caption(results: CaseResults, case: Case, subject: str, run: str) -> tuple[float | None, str]:
    """The score of the very run that is shown, and its text. With no `run`, that of the whole case.

    A trial that ended badly says how: '0.000 (invalid)'. A reference has neither.
    """
    models = [model.id for model in results.models]
    if subject not in models:
        return None, ""
    model, column = models.index(subject), results.cases.index(case)
    remarks = []
    if run and (trials := results.trials):
        found = ((trials.model == model) & (trials.case == column) & (trials.run == run)).nonzero()[0]
        remarks.append(f"run {run}")
        if not found.size:
            return None, remarks[0]
        at = found[0]
        value, text, status = trials.score.values[at], trials.score.texts[at], trials.status[at]
    else:
        value, text = results.score.values[model, column], results.score.texts[model, column]
        status = results.status[model, column]
    remark = ", ".join(remarks if status == Status.SCORED else [*remarks, str(status)])
    return (float(value) if text else None), f"{text} ({remark})" if text and remark else text or remark


def captions_key(results: CaseResults) -> list[str]:
    """The sentences that explain them."""
    metric = results.metric
    unit = f" in {metric.unit}" if metric.unit else ""
    return [
        f"Under each: {metric.in_sentence}{unit} on that case, {metric.better} is better.",
        "The best shown is bold.",
        *(["A number that names no run is over all runs."] if results.trials else []),
    ]
