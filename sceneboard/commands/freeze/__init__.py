"""Stores today's standings as a round."""

import datetime
from pathlib import Path

import click

from sceneboard.commands import options
from sceneboard.progress import say, say_notes
from sceneboard.wording import counted


@click.command()
@click.argument("round_id", metavar="ID")
@options.src()
@click.option("--name", default="", show_default=False, help="What pages call the round.  [default: its ID]")
@click.option(
    "--date", type=options.DATE, help="The round's date.  [default: that of its results, else today]"
)
@options.cache
@options.allow_links
def command(round_id: str, src: Path, name: str, date: datetime.datetime | None, cache: Path) -> None:
    """Store the public standings as a round that can be cited.

    It writes rounds/ID.json in the snapshot. Every later site shows those numbers at rounds/ID/index.html.
    """
    from sceneboard.commands.freeze.storing import freeze

    result = freeze(round_id, src, cache, name=name, date=date.date() if date else None)
    say_notes(result.notes)
    for track in result.round.tracks:
        say(f"{track.name}: {counted(len(track.rows), 'model')} ranked.")
    say(f"The next build shows this round at rounds/{round_id}/index.html.")
    say(f"Prose that starts with `round: {round_id}` between two --- lines keeps quoting its numbers.")
    print(result.path)
