"""What the checks find."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

CheckStatus = Literal["passed", "failed", "skipped"]


class Fault(NamedTuple):
    where: str
    message: str


class Screenshot(NamedTuple):
    caption: str
    file: str
    """Relative to the report."""
    width: int
    height: int


class NothingToCheck(Exception):
    """The site lacks what a check is about. The message says what."""


@dataclass
class Outcome:
    """One check's result, which the check fills in as it goes."""

    name: str
    title: str
    summary: str = ""
    skipped: bool = False
    faults: list[Fault] = field(default_factory=list)
    screenshots: list[Screenshot] = field(default_factory=list)
    remembered: bool = False
    """It was not run, because the same files had this result before."""

    @property
    def status(self) -> CheckStatus:
        if self.faults:
            return "failed"
        return "skipped" if self.skipped else "passed"

    def add(self, where: str, messages: Iterable[str]) -> None:
        """Record faults at `where`, such as a page's address. Any fault fails the check."""
        self.faults = list(dict.fromkeys([*self.faults, *(Fault(where, text) for text in messages)]))


@dataclass(frozen=True)
class Report:
    site: Path
    browser: str
    """Its version, and what it drew WebGL with."""
    outcomes: list[Outcome]
    page: Path
    """The HTML report. Its JSON twin lies beside it."""

    @property
    def failed(self) -> bool:
        return any(outcome.faults for outcome in self.outcomes)

    @property
    def tally(self) -> str:
        statuses = [outcome.status for outcome in self.outcomes]
        return ", ".join(f"{statuses.count(s)} {s}" for s in ("failed", "passed", "skipped") if s in statuses)
