"""Checks another team's submission, and reports in Markdown for its pull request."""

import sys
from pathlib import Path

import click

from sceneboard.commands import options
from sceneboard.problems import InputError


@click.command()
@click.argument("submission", type=options.PATH)
@options.src()
@options.cache
@click.option("--replace", is_flag=True, help="Let it replace a merged submission of the same id.")
@options.allow_links
def command(submission: Path, src: Path, cache: Path, replace: bool) -> None:
    """Check a folder meant for submissions/<id>/, and print what it would change.

    Exits with 2 if the submission is refused, and with 1 if the snapshot itself does not build.
    """
    from sceneboard.commands.check.checking import check_submission

    report = check_submission(submission, src, cache, replace=replace)
    print(report.as_markdown())
    if not report.is_accepted:
        sys.exit(InputError.exit_code)
