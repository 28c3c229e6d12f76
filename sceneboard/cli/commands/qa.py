from pathlib import Path
from typing import Annotated

import typer


def command(
    site: Annotated[Path, typer.Argument(help="The folder of a built site.")],
    report: Annotated[Path, typer.Option(help="The folder for the report.")] = Path("build/qa"),
    only: Annotated[
        list[str] | None, typer.Option(help="Run only these checks, such as links,layout. May be repeated.")
    ] = None,
    timeout: Annotated[float, typer.Option(min=1, help="Seconds that one page or scene may take.")] = 60,
) -> None:
    """Check a built site in Chromium, and write a report with screenshots."""
    from sceneboard.qa import check_site
    from sceneboard.qa.report import outcome_text

    result = check_site(
        site,
        report,
        only=[name.strip() for names in only or () for name in names.split(",")],
        timeout=timeout,
        on_outcome=lambda outcome: print(outcome_text(outcome), flush=True),
    )
    print(f"{result.tally}. Report: {result.page}")
    if result.failed:
        raise typer.Exit(1)
