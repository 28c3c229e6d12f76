from pathlib import Path
from typing import Annotated

import typer


def command(
    src: Annotated[Path, typer.Option(help="The snapshot, which receives the files.")] = Path("snapshot"),
    width: Annotated[int, typer.Option(min=64, max=4096, help="Of each picture, in pixels.")] = 960,
    videos: Annotated[bool, typer.Option(help="Make comparison videos, which needs ffmpeg.")] = True,
    cache: Annotated[
        Path | None, typer.Option(help="Where packed scenes are kept. [default: build/cache]")
    ] = None,
) -> None:
    """Draw the posters, gallery views and comparison videos that a snapshot lacks."""
    from sceneboard.progress import say
    from sceneboard.rendering import render

    result = render(src, width=width, videos=videos, cache=cache)
    for note in result.notes:
        say(note)
    for path in result.written:
        print(path)
    say(f"Files drawn: {len(result.written):,}." if result.written else "Nothing to draw.")
