import shlex
from pathlib import Path
from typing import Annotated

import typer

from sceneboard.progress import say


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where the snapshot goes.")],
    table: Annotated[
        Path | None, typer.Option("--from", help="Your results table, to draft site.yaml from its columns.")
    ] = None,
) -> None:
    """Start a snapshot: a sample, or one around your own table."""
    from sceneboard.starter import init

    snapshot = init(folder, table)
    for note in snapshot.notes:
        say(note)
    if snapshot.problems:
        say("\n".join(["To settle before it builds:", *map(str, snapshot.problems)]))
    say(f"Next: edit site.yaml, then run `sceneboard build --src {shlex.quote(str(folder))}`.")
    print(folder / "site.yaml")
