"""Checks a built site in a real browser, and reports with screenshots."""

from pathlib import Path

import click

from sceneboard.commands import options
from sceneboard.progress import say


@click.command()
@click.argument("site", type=options.PATH)
@click.option("--report", type=options.PATH, default="build/qa", help="The folder for the report.")
@click.option("--only", multiple=True, help="Run only these checks, such as links,layout. May be repeated.")
@click.option(
    "--viewer", is_flag=True, help="Also check how the viewer copes with failures and hasty readers."
)
@click.option("--fresh", is_flag=True, help="Check again what has passed before.")
@options.cache
@click.option(
    "--timeout", type=click.FloatRange(1), default=60, help="Seconds that one page or scene may take."
)
def command(
    site: Path, report: Path, only: tuple[str, ...], viewer: bool, fresh: bool, cache: Path, timeout: float
) -> None:
    """Check a built site in Chromium.

    The report has screenshots.
    """
    from sceneboard.commands.qa.report import outcome_text
    from sceneboard.commands.qa.runner import check_site

    result = check_site(
        site,
        report,
        only=[name.strip() for names in only for name in names.split(",")],
        viewer=viewer,
        timeout=timeout,
        fresh=fresh,
        cache=cache,
        on_outcome=lambda outcome: print(outcome_text(outcome), flush=True),
    )
    say(f"Checked in {result.browser}.")
    print(f"{result.tally}. Report: {result.page}")
    if result.failed:
        raise SystemExit(1)
