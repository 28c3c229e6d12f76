"""Applies each break to a copy of the project, and judges what the tests make of it."""

import tomllib
from collections.abc import Iterator, Sequence
from importlib.util import cache_from_source
from pathlib import Path
from typing import NamedTuple

from scripts.mutation.testing import run_tests


class Break(NamedTuple):
    file: str
    tests: list[str]
    rule: str
    old: str
    new: str

    def __str__(self) -> str:
        return f"{self.file}, {self.rule}"


class Verdict(NamedTuple):
    caught: bool
    reason: str


def read_breaks(path: Path) -> list[Break]:
    """Each table is a source file, with `tests` and `breaks`: [rule, old text, new text, *own tests]."""
    return [
        Break(file, own_tests or table["tests"], rule, old, new)
        for file, table in tomllib.loads(path.read_text("utf-8")).items()
        for rule, old, new, *own_tests in table["breaks"]
    ]


def prove(breaks: Sequence[Break], project: Path) -> Iterator[tuple[Break, Verdict]]:
    """Alters the files in `project`. Exits at once if the tests fail with nothing broken."""
    unbroken = run_tests(sorted({test for each in breaks for test in each.tests}), project)
    if not unbroken.passed:
        raise SystemExit(f"The tests do not pass with nothing broken:\n{unbroken.output}")
    for each in breaks:
        yield each, _judge(each, project)


def _judge(each: Break, project: Path) -> Verdict:
    file = project / each.file
    sound = file.read_text("utf-8") if file.is_file() else ""
    if (count := sound.count(each.old)) != 1:
        return Verdict(False, f"no longer applies, as its old text occurs {count} times")
    _write(file, sound.replace(each.old, each.new))
    try:
        run = run_tests(each.tests, project)
    finally:
        _write(file, sound)
    if run.failed_test:
        return Verdict(True, run.failed_test)
    return Verdict(
        False, "survived" if run.passed else f"proves nothing, as the code did not run:\n{run.output}"
    )


def _write(file: Path, text: str) -> None:
    file.write_text(text, "utf-8")
    # Python trusts compiled code while the source has the same size and the same second.
    Path(cache_from_source(str(file))).unlink(missing_ok=True)
