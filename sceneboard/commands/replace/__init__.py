"""Replaces one track's results with those of a re-run."""

import datetime
from pathlib import Path

import click

from sceneboard.commands import options
from sceneboard.progress import say, say_notes
from sceneboard.wording import name_some


@click.command()
@click.argument("track")
@click.argument("table", type=options.PATH)
@options.src()
@click.option(
    "--date", type=options.DATE, help="Of the new results. It selects their prices.  [default: today]"
)
@click.option(
    "--round",
    "round_id",
    default="",
    show_default=False,
    help="The id under which to freeze the old standings.",
)
@options.cache
@options.allow_links
def command(
    track: str, table: Path, src: Path, date: datetime.datetime | None, round_id: str, cache: Path
) -> None:
    """Replace one TRACK's results with those in TABLE.

    The old standings are frozen, unless a round has them already, and the prose about them keeps quoting
    that round. Other tracks, and all scenes and pictures, stay as they are.
    """
    from sceneboard.commands.replace.steps import replace_results

    result = replace_results(track, table, src, cache, date=date.date() if date else None, round_id=round_id)
    say_notes(result.notes)
    say(f"Track '{track}' now takes its results from {result.table}.")
    if result.round_id:
        say(f"The old standings are {'now' if result.is_new_round else 'already'} round '{result.round_id}'.")
    if result.pinned:
        say(f"This prose now quotes that round: {name_some(result.pinned, 10)}.")
    print(result.changes.as_text())
