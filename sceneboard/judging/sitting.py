"""What the two kinds of judging share during one run of the command."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from sceneboard.judging.asking import Judge
from sceneboard.judging.questions import PROMPT_HASH
from sceneboard.problems import InputError, Problem
from sceneboard.snapshot.site_file import site_file
from sceneboard.suites.judge.entries import Docket, JudgedTrial
from sceneboard.suites.judge.records import ANOTHER_JUDGE, Ruling, sole_judge
from sceneboard.wording import name_some

Kind = TypeVar("Kind", bound=Ruling)


@dataclass(frozen=True)
class Sitting:
    docket: Docket
    judge: Judge
    name: str
    """The judge's."""
    sampling: dict[str, Any]
    saved_views: bool

    @property
    def terms(self) -> dict[str, Any]:
        """What every ruling records of how it was got."""
        return {"judge": self.name, "prompt_hash": PROMPT_HASH, "sampling": self.sampling}

    def prompts(self, entries: Iterable[JudgedTrial]) -> dict[str, str]:
        """By case. Raises InputError if any has none."""
        prompts = {entry.id.case: self.docket.prompt(entry.id.case) for entry in entries}
        if lacking := [case for case, prompt in prompts.items() if not prompt]:
            message = f"a judge needs each case's prompt, and there is none for {name_some(lacking)}."
            fix = "add `cases.<id>.prompt`, or list the cases to judge under `tracks.<id>.cases`."
            raise InputError(Problem(site_file(self.docket.folder), "cases", message, fix))
        return prompts

    def require_same_judge(self, stored: Mapping[Path, Ruling], where: Path) -> None:
        """A track's scores must all come from one judge and one wording."""
        earlier = sole_judge(list(stored.values()), where)
        if earlier and (earlier.judge, earlier.prompt_hash) != (self.name, PROMPT_HASH):
            message = (
                f"this track was judged by {earlier.judge} with prompts {earlier.prompt_hash}, "
                f"and this is {self.name} with prompts {PROMPT_HASH}."
            )
            raise InputError(Problem(where, "", message, ANOTHER_JUDGE))


def resumed(stored: Kind | None, fresh: Kind) -> Kind:
    """The stored ruling if it is on the same things by the same judge, or else the fresh one."""
    same = ("judge", "prompt_hash", "inputs", "files")
    return stored if stored and all(getattr(stored, name) == getattr(fresh, name) for name in same) else fresh
