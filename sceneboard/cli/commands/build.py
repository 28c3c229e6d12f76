from pathlib import Path
from typing import Annotated

import typer

from sceneboard.problems import name_some
from sceneboard.progress import say


def command(
    src: Annotated[Path, typer.Option(help="The snapshot folder.")] = Path("snapshot"),
    out: Annotated[Path, typer.Option(help="Where the site goes.")] = Path("site"),
    cache: Annotated[
        Path | None, typer.Option(help="Where finished work is kept. [default: build/cache]")
    ] = None,
) -> None:
    """Build a snapshot into a site."""
    from sceneboard.pipeline import build

    result = build(src, out, cache)
    for note in result.notes:
        say(f"Note: {note}")
    for board in result.standings.boards:
        left_out = name_some((f"{each.model.id} ({each.reason})" for each in board.excluded), 3)
        say(f"{board.name}: {len(board.rows)} ranked{f'; not ranked: {left_out}' if left_out else ''}.")
    if result.scene_table:
        say(result.scene_table)
    say(str(result.site.size))
    print(out / "index.html")
