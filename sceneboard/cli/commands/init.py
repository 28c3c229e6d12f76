import shlex
from pathlib import Path
from typing import Annotated

import typer

from sceneboard.problems import InputError
from sceneboard.progress import say


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where the snapshot goes.")],
    table: Annotated[
        Path | None,
        typer.Option(
            "--from", help="Your results table, or a pattern for many: 'results/{model}/{case}.csv'."
        ),
    ] = None,
) -> None:
    """Start a snapshot: a sample, or one around your own table."""
    from sceneboard.starter import init

    snapshot = init(folder, table)
    for note in snapshot.notes:
        say(note)
    if snapshot.problems:
        say(f"To settle before it builds:\n{InputError(*snapshot.problems)}")
    say(f"Next: edit site.yaml, then run `sceneboard build --src {shlex.quote(str(folder))}`.")
    print(folder / "site.yaml")
