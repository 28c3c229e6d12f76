"""A trial is one model's attempt at one case. This module names it, and says how it can end."""

import unicodedata
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import quote, unquote

DEFAULT_TRACK = "results"
FIRST_RUN = "1"

INPUT = "input"
GROUND_TRUTH = "ground-truth"
REFERENCES = {INPUT: "Input", GROUND_TRUTH: "Ground truth"}
"""What a case may have beside its models' outputs, and the label of each."""
FRAMES = "frames"
"""The folder of pictures that tools returned during runs."""


class TrialId(NamedTuple):
    """Names a trial, in the order of a path: `<track>/<case>/<model>@<run>`."""

    track: str
    case: str
    model: str
    """A model's id. A file may also belong to one of the REFERENCES."""
    run: str = ""
    """Empty where a file stands for the model on this case, whatever the run."""


class Status(StrEnum):
    """How a trial ended. A case with several runs takes the status that comes last here."""

    MISSING = "missing"
    """There is no such trial."""
    BLOCKED = "blocked"
    """The task or the infrastructure was at fault."""
    INVALID = "invalid"
    """The model gave no valid answer."""
    SCORED = "scored"
    PENDING = "pending"


STATED = (Status.SCORED, Status.INVALID, Status.BLOCKED, Status.PENDING)
"""The statuses that a table or a record may give."""
UNFINISHED = (Status.BLOCKED, Status.PENDING)
"""A trial with one of these has no score, and a later attempt replaces it."""


def plain_id(text: str) -> str:
    """As a results table reads it. Some file systems store an accent as a character of its own."""
    return unicodedata.normalize("NFC", text).strip()


def path_part(identifier: str) -> str:
    """Spell an id as it stands in a path: 'lab/heron' is 'lab%2Fheron'."""
    spelled = quote(identifier, safe="")
    return spelled.replace(".", "%2E") if spelled.startswith(".") else spelled


@lru_cache(maxsize=2**14)
def path_id(part: str) -> str:
    """The id that a part of a path spells. It undoes `path_part`."""
    return plain_id(unquote(part))


@lru_cache(maxsize=2**14)
def model_and_run(part: str) -> tuple[str, str]:
    """Split the `<model>@<run>` of a path. The run is '' if it names none."""
    model, _, run = part.rpartition("@")
    return (path_id(model), path_id(run)) if model and run else (path_id(part), "")
