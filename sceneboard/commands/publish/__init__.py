"""Publishes a built site to a Hugging Face static Space."""

from pathlib import Path

import click

from sceneboard.commands import options
from sceneboard.problems import CheckFailed
from sceneboard.progress import say


@click.command()
@click.argument("site", type=options.PATH)
@click.argument("space", metavar="OWNER/NAME")
@click.option("--public", is_flag=True, help="Make a new Space public.")
@click.option("--dry-run", is_flag=True, help="List the files, bytes and leaderboard changes; send nothing.")
@click.option(
    "--make-room",
    is_flag=True,
    help="Delete old revisions' assets for good, and take the old site down first if the two do not fit.",
)
@click.option(
    "--ignore-limits", is_flag=True, help="Try even past the limits that the Hub does not document."
)
def command(site: Path, space: str, **choices: bool) -> None:
    """Publish a built site to a Hugging Face Space.

    The Space is created if need be.
    """
    from sceneboard.commands.publish.steps import publish

    publication = publish(site, space, **choices)
    print(publication.as_text())
    for note in publication.notes:
        say(note)
    if publication.shortfalls:
        raise CheckFailed("\n".join(["The site would not fit.", *publication.shortfalls]))
