"""Case scores from a judge's verdicts, by Code4Scene's rules."""

from pathlib import Path
from typing import Any, ClassVar

from sceneboard.files.json_values import clipped
from sceneboard.scoring.scorer import Blocked, Result, Scorer
from sceneboard.suites.code4scene.alignment import detailed_alignment, overview_alignment, row_value
from sceneboard.suites.code4scene.cases import TEXT_WEIGHTS, Evidence
from sceneboard.suites.code4scene.explanation import SceneExplanation
from sceneboard.suites.code4scene.scorer import CaseScorer
from sceneboard.suites.judge.records import Verdict

WEIGHTS = {"detailed": 0.25, "overview": 0.75}
"""Code4Scene's, scaled up for the lack of Physical Safety, which needs its engine."""


class JudgeScorer(Scorer[None]):
    """Its verdicts come from judging/ alone. An answer that stated its own verdict would prove nothing."""

    version = "1.0"
    score_range = (0, 1)
    metric = "Model-judged score"
    components: ClassVar = {name: CaseScorer.components[name] for name in WEIGHTS}

    def prepare(self, task: dict[str, Any]) -> None:
        raise Blocked("a_judged_track_takes_outputs_and_no_answers")

    def score(self, task: None, answer: Any) -> Result:
        raise Blocked("a_judged_track_takes_outputs_and_no_answers")

    def gold(self, task: None) -> Any:
        raise Blocked("a_judged_case_has_no_gold_answer")

    def sources(self) -> list[Path]:
        return [Path(__file__), *CaseScorer().sources()]


def outcome_without_judge(evidence: Evidence) -> Result | Blocked | None:
    """That of a bundle which is invalid or unusable whatever a judge says. None for any other."""
    try:
        result = CaseScorer().score(True, evidence | {"judgement": None, "decisions": None})
    except Blocked as error:
        return error
    return result if result.problem else None


def judged_result(verdict: Verdict, evidence: Evidence | None) -> Result:
    """`evidence` is a bundle's, whose own verdicts are replaced. Raises Blocked if a part is lacking."""
    detailed, overview = detailed_alignment(verdict.decisions), overview_alignment(verdict.judgement)
    if detailed is None or overview is None:
        raise Blocked("incomplete_verdict")
    if evidence is not None:
        return CaseScorer().score(
            True, evidence | {"judgement": verdict.judgement, "decisions": verdict.decisions}
        )

    def explain(reveal: bool) -> SceneExplanation:
        explanation: SceneExplanation = {
            "kind": "text-to-scene",
            "families": detailed.families,
            "dimensions": overview.dimensions,
            "capped": overview.capped,
            "missing": [],
        }
        if reveal:
            explanation["requirements"] = [
                {
                    "text": clipped(str(row.get("text", "")), 300),
                    "family": row["semantic_family"],
                    "score": row_value(row),
                }
                for row in detailed.rows
            ]
        return explanation

    parts = {"detailed": detailed.score, "overview": overview.score}
    return Result(round(sum(WEIGHTS[name] * parts[name] for name in WEIGHTS), 4), parts, explain=explain)


def weights_of(has_bundles: bool) -> dict[str, float]:
    return TEXT_WEIGHTS if has_bundles else WEIGHTS
