"""Adds other tools' results to a snapshot."""

from pathlib import Path

import click

from sceneboard.commands import options
from sceneboard.progress import say_notes


@click.command()
@click.argument("sources", type=options.PATH, nargs=-1, required=True)
@click.option("--into", type=options.PATH, default="snapshot", help="The snapshot to add to.")
@click.option("--track", default="", show_default=False, help="Put every trial in this track.")
@click.option("--model", default="", show_default=False, help="Give every trial this model id.")
@click.option(
    "--metric",
    default="",
    show_default=False,
    help="The Inspect scorer or Harbor reward, if there are several.",
)
@click.option(
    "--ignore",
    multiple=True,
    metavar="SETTING",
    help="A setting that makes no difference, or `total` to accept a log's differing total. Repeatable.",
)
@click.option("--answers", is_flag=True, help="Store answers and tool steps, to be scored here, not scores.")
@options.allow_links
def command(
    sources: tuple[Path, ...],
    into: Path,
    track: str,
    model: str,
    metric: str,
    ignore: tuple[str, ...],
    answers: bool,
) -> None:
    """Add other tools' results to a snapshot.

    SOURCES are Inspect logs, Harbor jobs, Code4Scene case scores, ScienceVision's runs_leaderboard.json,
    Grid3D reports, tables in the snapshot's own columns, or folders to search for them.
    """
    from sceneboard.commands.import_.merge import import_results

    result = import_results(
        sources, into, track=track, model=model, metric=metric, ignore=ignore, answers=answers
    )
    say_notes(result.notes)
    print(f"{result.path}: {result.added} added, {result.updated} updated, {result.unchanged} unchanged.")
