"""Runs some of the default suite in a fresh process, up to the first failure."""

import io
import multiprocessing
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import Phase, settings

_OPTIONS = ["-x", "-q", "--tb=line", "--assert=plain", "--disable-plugin-autoload", "-p", "pytest_timeout"]
_SELECTION = ["--timeout=120", "-m", "not slow and not corpus and not browser"]
# Importing these takes longer than most runs, so each process is forked from one that has them.
_LIBRARIES = [
    __name__,
    "jinja2",
    "pandas",
    "PIL.Image",
    "playwright.sync_api",
    "pydantic.main",
    "scipy.stats",
]
_NEVER_RAN = (SyntaxError, ImportError, NameError)


class Run(NamedTuple):
    passed: bool
    failed_test: str
    """Empty unless a test failed for what the code did, not because the code would not load."""
    output: str


class _Failures:
    first = ""

    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> None:
        if call.excinfo and not call.excinfo.errisinstance((*_NEVER_RAN, pytest.skip.Exception)):
            self.first = self.first or f"{item.nodeid.partition('[')[0]}, {call.excinfo.typename}"


def run_tests(tests: list[str], project: Path) -> Run:
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_LIBRARIES)
    with ProcessPoolExecutor(1, context) as process:
        return process.submit(_run, tests, project).result()


def _run(tests: list[str], project: Path) -> Run:
    os.chdir(project)
    # Both must come before the editable install, which leads to the checkout.
    sys.path.insert(0, str(project))
    os.environ["PYTHONPATH"] = str(project)
    sys.dont_write_bytecode = False
    # Any failing example will do. The suite's own profile inherits this.
    settings.register_profile("unshrunk", phases=[Phase.explicit, Phase.generate])
    settings.load_profile("unshrunk")
    failures, output = _Failures(), io.StringIO()
    with redirect_stdout(output), redirect_stderr(output):
        code = pytest.main([*_OPTIONS, *_SELECTION, *tests], [failures])
    return Run(code == pytest.ExitCode.OK, failures.first, output.getvalue())
