"""Why a trial got its score, as the explorer shows it. Each suite adds fields of its own to `Explanation`."""

from typing import Final, NotRequired, TypedDict

MOST_RESULT_CHARACTERS = 2000
"""Of a step that is stored."""
EXPERT_STEPS: Final = "expert_steps"
"""The key, in a task and in an explanation."""


class Explanation(TypedDict):
    """The fields that any scorer's explanation may have."""

    kind: str
    """Picks the view in explorer/explanations/explain.js. One that has no view shows these fields alone."""
    problem: NotRequired[str | None]
    """Why the trial is invalid or blocked."""
    question: NotRequired[str]
    """Only under `publish_answers`, as are the response and the steps."""
    response: NotRequired[str]
    steps: NotRequired[object]
    """Any JSON. A list of `ToolStep` can be replayed."""
    expert_steps: NotRequired[object]
    """The recorded session of whoever gave the gold, in the same form."""


class ToolStep(TypedDict):
    """One call of a tool during a run."""

    tool: str
    arguments: NotRequired[object]
    result: NotRequired[object]
    frame: NotRequired[str | None]
    """The picture that it returned: a path in a snapshot, and an address in a site."""


BROWSER_TYPES = (Explanation, ToolStep)
