"""Decides which checks must run, and runs the scenes' beside the pages'."""

from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from threading import Event

from playwright.sync_api import Error

from sceneboard.commands.qa.checks import SiteCheck
from sceneboard.commands.qa.findings import NothingToCheck, Outcome
from sceneboard.commands.qa.memory import QaMemory
from sceneboard.commands.qa.session import QaSession
from sceneboard.problems import CheckFailed

SCENES = "scenes"


def run_checks(
    checks: Mapping[str, SiteCheck],
    open_session: Callable[[ExitStack, Event], QaSession],
    memory: QaMemory,
    on_outcome: Callable[[Outcome], None],
) -> tuple[list[Outcome], str]:
    """Returns the outcomes in the order of `checks`, and the browser's name."""
    # 1. Recall what this very site has passed. A check that runs may give the log's readers more to judge.
    recalled = {
        name: found
        for name, check in checks.items()
        if not check.of_viewer and (found := memory.recall_check(name, check.title))
    }
    if len(recalled) < len(checks):
        recalled = {name: found for name, found in recalled.items() if not checks[name].reads_log}

    outcomes: dict[str, Outcome] = {}
    stop = Event()

    def finish(outcome: Outcome) -> None:
        outcomes[outcome.name] = outcome
        on_outcome(outcome)

    def outcome_of(name: str, session: QaSession) -> Outcome:
        return recalled[name].outcome if name in recalled else _run(name, checks[name], session)

    def check_scenes() -> tuple[Outcome | None, QaSession]:
        with ExitStack() as cleanup:
            own = open_session(cleanup, stop)
            return outcome_of(SCENES, own) if SCENES in checks else None, own

    with ThreadPoolExecutor(1) as pool, ExitStack() as cleanup:
        cleanup.callback(stop.set)
        # 2. The scenes get a browser of their own, while this one goes through the pages.
        scenes = pool.submit(check_scenes)
        session = open_session(cleanup, stop)
        for name, check in checks.items():
            if name != SCENES and not check.reads_log:
                finish(outcome_of(name, session))
        of_scenes, beside = scenes.result()
        if of_scenes:
            finish(of_scenes)
        # 3. Judge what both browsers logged.
        session.log.extend(beside.log)
        for name, check in checks.items():
            if check.reads_log:
                finish(outcome_of(name, session))

    # 4. Remember what passed, unless something was logged: without its cause, the next run would miss it.
    names = [session.browser_name, beside.browser_name, *(found.browser for found in recalled.values())]
    browser = next(filter(None, names), "no browser")
    for name, outcome in outcomes.items():
        if not (outcome.faults or len(session.log) or name in recalled or checks[name].of_viewer):
            memory.remember_check(outcome, browser)
    return [outcomes[name] for name in checks], browser


def _run(name: str, check: SiteCheck, session: QaSession) -> Outcome:
    outcome = Outcome(name, check.title)
    try:
        outcome.summary = check.run(session, outcome)
    except NothingToCheck as reason:
        outcome.summary, outcome.skipped = str(reason), True
    except (CheckFailed, Error) as error:
        # A page that hangs or crashes fails this check, and the others still run.
        outcome.summary = "The check could not finish."
        outcome.add("Site", [str(error).splitlines()[0]])
    return outcome
