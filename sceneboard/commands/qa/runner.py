"""Runs the checks against a site."""

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from sceneboard.browser.host import host_with_storage
from sceneboard.browser.site_files import require_site
from sceneboard.cache import DEFAULT_CACHE, Cache
from sceneboard.commands.qa.findings import Outcome, Report
from sceneboard.commands.qa.report import PAGE_NAME, prepare_folder, write_report
from sceneboard.problems import InputError, Problem, require_extra


def check_site(
    site: str | Path,
    report: str | Path = "build/qa",
    *,
    only: Collection[str] = (),
    viewer: bool = False,
    timeout: float = 60,
    fresh: bool = False,
    cache: str | Path | None = None,
    on_outcome: Callable[[Outcome], None] = lambda outcome: None,
) -> Report:
    """Check a built site, and write report.html and report.json into the folder `report`.

    It checks the author's content. `viewer` adds the checks of the viewer itself, or `only` names each one.
    `timeout` is the seconds that any one page or scene may take. What passes is remembered in `cache`, and is
    not checked again while it stays the same, unless `fresh`.
    A site that fails gives a Report whose `failed` is true; a folder that is no site raises InputError.
    """
    site, folder = Path(site), Path(report)
    require_site(site)
    require_extra("browser", "playwright", "sceneboard qa")
    from sceneboard.commands.qa.checks import CHECKS
    from sceneboard.commands.qa.memory import QaMemory
    from sceneboard.commands.qa.schedule import run_checks
    from sceneboard.commands.qa.session import QaSession

    if unknown := [name for name in only if name not in CHECKS]:
        fix = f"choose from {', '.join(CHECKS)}."
        raise InputError(*(Problem("--only", "", f"no check is named {name!r}.", fix) for name in unknown))
    prepare_folder(folder, site)

    wanted = only or [name for name, check in CHECKS.items() if viewer or not check.of_viewer]
    chosen = {name: check for name, check in CHECKS.items() if name in wanted}
    memory = QaMemory(Cache(Path(cache or DEFAULT_CACHE)), site, folder, timeout, fresh)
    with host_with_storage(site) as (base, storage):
        open_session = partial(QaSession, site, base, storage, folder, timeout, memory)
        outcomes, browser = run_checks(chosen, open_session, memory, on_outcome)
    result = Report(site, browser, outcomes, folder / PAGE_NAME)
    write_report(result)
    return result
