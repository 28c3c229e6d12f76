"""The report, as text for the terminal, as a page and as JSON."""

from pathlib import Path

import orjson
from jinja2 import Environment, StrictUndefined

from sceneboard.commands.qa.findings import Outcome, Report, Screenshot
from sceneboard.output.paths import is_site_path
from sceneboard.problems import InputError, Problem
from sceneboard.writing import write_whole

PAGE_NAME = "report.html"
MOST_PRINTED = 5

_JSON_NAME = "report.json"
_SCREENSHOTS = "screenshots"
_TEMPLATE = Path(__file__).with_name("report.html.jinja")


def prepare_folder(folder: Path, site: Path) -> None:
    """Refuse a folder among the site's files, and remove an earlier report so that it cannot mislead."""
    page, top = (folder / PAGE_NAME).resolve(), site.resolve()
    if page.is_relative_to(top) and is_site_path(page.relative_to(top).as_posix()):
        fix = "choose another folder with --report."
        raise InputError(Problem(folder, "", "the report would lie among the site's files.", fix))
    folder.mkdir(parents=True, exist_ok=True)
    for file in (folder / PAGE_NAME, folder / _JSON_NAME, *folder.glob(f"{_SCREENSHOTS}/qa-*.jpg")):
        file.unlink(missing_ok=True)


def add_screenshot(outcome: Outcome, folder: Path, jpeg: bytes, caption: str, size: tuple[int, int]) -> None:
    """Save a picture in the report's `folder`, as the check's next screenshot."""
    file = f"{_SCREENSHOTS}/qa-{outcome.name}-{len(outcome.screenshots) + 1}.jpg"
    write_whole(folder / file, jpeg)
    outcome.screenshots.append(Screenshot(caption, file, *size))


def outcome_text(outcome: Outcome) -> str:
    """A check's result for the terminal, with its first few faults."""
    status = outcome.status.upper() if outcome.faults else outcome.status
    lines = [f"{status:8} {outcome.name:14} {_summary(outcome)}"]
    lines += [f"{'':9}{where}: {message}" for where, message in outcome.faults[:MOST_PRINTED]]
    if (more := len(outcome.faults) - MOST_PRINTED) > 0:
        lines.append(f"{'':9}and {more:,} more in the report.")
    # Faults quote the site's own text, which must not steer the terminal.
    return "\n".join("".join(c if c.isprintable() else " " for c in line) for line in lines)


def _summary(outcome: Outcome) -> str:
    is_old = outcome.remembered and not outcome.skipped
    return f"{outcome.summary} Unchanged since it passed." if is_old else outcome.summary


def write_report(report: Report) -> None:
    """Write the report's HTML page, and the same facts as JSON beside it."""
    checks = [
        {
            "name": outcome.name,
            "title": outcome.title,
            "status": outcome.status,
            "summary": _summary(outcome),
            "remembered": outcome.remembered,
            "faults": [fault._asdict() for fault in outcome.faults],
            "screenshots": [screenshot._asdict() for screenshot in outcome.screenshots],
        }
        for outcome in report.outcomes
    ]
    facts = {
        "version": 1,
        "site": report.site.resolve().name,
        "browser": report.browser,
        "failed": report.failed,
        "checks": checks,
    }
    report.page.with_name(_JSON_NAME).write_bytes(orjson.dumps(facts, option=orjson.OPT_INDENT_2))
    templates = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    page = templates.from_string(_TEMPLATE.read_text("utf-8")).render(facts, tally=report.tally)
    report.page.write_text(page, "utf-8")
