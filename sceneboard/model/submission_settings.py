"""What site.yaml says about submissions, and how a submitted row came by its figures."""

# ruff: noqa: RUF012  (pydantic copies each default)

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from sceneboard.model.setting_values import Link, Settings


class SubmissionsConfig(Settings):
    """How other teams add their results, as `submissions/<id>/`."""

    open: bool = True
    """`false` hides the Submit section, and `check` refuses new entries. Merged ones stay."""
    repository: Link | None = None
    """Where teams open their pull requests."""
    most_megabytes: Annotated[int, Field(gt=0)] = 200
    """The largest size of one submission, all files together."""
    verified: dict[str, str] = {}
    """The submissions that you have reproduced: each id, with the fingerprint that `check` prints."""


class Provenance(StrEnum):
    """How far a submitted row can be trusted, from least to most. Each value is its tag on the page."""

    SELF_REPORTED = "self-reported"
    SCORED_HERE = "scored here"
    VERIFIED = "verified"
