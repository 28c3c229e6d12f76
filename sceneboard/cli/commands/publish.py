from pathlib import Path
from typing import Annotated

import typer

from sceneboard.progress import say


def command(
    site: Annotated[Path, typer.Argument(help="The folder that the build wrote.")],
    space: Annotated[str, typer.Argument(metavar="OWNER/NAME", help="The Space. It is created if need be.")],
    public: Annotated[bool, typer.Option("--public", help="Make a new Space public.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="List the files, bytes and leaderboard changes; send nothing.")
    ] = False,
) -> None:
    """Publish a built site to a Hugging Face Space."""
    from sceneboard.publishing import publish

    publication = publish(site, space, public=public, dry_run=dry_run)
    print(publication.as_text())
    for note in publication.notes:
        say(note)
