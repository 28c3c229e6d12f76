"""The embedded scorer: from tasks and raw answers, or evidence bundles, to the rows of a results table."""

from sceneboard.scoring.batch import score_answer, score_batch
from sceneboard.scoring.registry import ScorerStamp
from sceneboard.scoring.scorer import Blocked, Result, Scorer
from sceneboard.scoring.tracks import score_folder
from sceneboard.scoring.trials import ScoredTrack, TrackScoring

__all__ = [
    "Blocked",
    "Result",
    "ScoredTrack",
    "Scorer",
    "ScorerStamp",
    "TrackScoring",
    "score_answer",
    "score_batch",
    "score_folder",
]
