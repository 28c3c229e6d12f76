"""Every scene loads and shows."""

from contextlib import ExitStack
from functools import cache

from sceneboard.commands.qa.findings import Outcome
from sceneboard.commands.qa.inventory import ListedScene
from sceneboard.commands.qa.report import add_screenshot
from sceneboard.commands.qa.session import QaSession
from sceneboard.commands.qa.stage import CARD, Stage, require_scenes, stage
from sceneboard.progress import progress
from sceneboard.wording import counted

MOST_HANGS = 3

_SIZE = (CARD.width, CARD.height)


def scenes(session: QaSession, outcome: Outcome) -> str:
    """Load each scene alone, to its last stage, unless it has passed before. It must draw something."""
    listed = require_scenes(session)
    hangs = unchanged = 0
    with ExitStack() as cleanup, progress("Scenes", len(listed)) as advance:
        alone = cache(lambda: cleanup.enter_context(stage(session)))
        for tried, scene in enumerate(listed, 1):
            if earlier := session.memory.recall_scene(scene):
                add_screenshot(outcome, session.report_folder, earlier, scene.label, _SIZE)
                unchanged += 1
            else:
                hangs = 0 if _try(scene, alone(), session, outcome) else hangs + 1
            advance()
            if session.stop.is_set():
                raise KeyboardInterrupt
            # A viewer that hangs would otherwise cost the whole timeout for every scene.
            if hangs == MOST_HANGS:
                return f"Stopped after {tried:,} of {len(listed):,} scenes: {hangs} in a row hung."
    outcome.remembered = unchanged == len(listed)
    summary = f"{counted(len(listed), 'scene')}, each downloaded afresh and drawn to its last stage."
    return f"{summary} {unchanged:,} had passed before." if 0 < unchanged < len(listed) else summary


def _try(scene: ListedScene, alone: Stage, session: QaSession, outcome: Outcome) -> bool:
    """Returns False if it hung."""
    logged = len(session.log)
    if not (shown := alone.photograph(scene)):
        outcome.add(scene.manifest, [f"{scene.label} is still loading after {session.timeout:g} s."])
        session.photograph(alone.visit, outcome, scene.label)
        return False
    view, jpeg = shown
    if view.fault:
        outcome.add(scene.manifest, [view.fault])
    if view.state == "ready":
        add_screenshot(outcome, session.report_folder, jpeg, scene.label, _SIZE)
    else:
        session.photograph(alone.visit, outcome, scene.label)
    # What it made the browser log fails another check, which must hear of it next time too.
    if not view.fault and len(session.log) == logged:
        session.memory.remember_scene(scene, outcome.screenshots[-1])
    return True
