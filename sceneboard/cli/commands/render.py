from pathlib import Path
from typing import Annotated

import typer


def command(
    asset: Annotated[Path | None, typer.Argument(help="One 3D file to draw, in place of a snapshot.")] = None,
    views: Annotated[int, typer.Option(help="How many fixed views of that file: 1, 3, 6 or 12.")] = 6,
    out: Annotated[Path, typer.Option(help="Where those views go.")] = Path("views"),
    src: Annotated[Path, typer.Option(help="The snapshot, which receives the files.")] = Path("snapshot"),
    width: Annotated[int, typer.Option(min=64, max=4096, help="Of each picture, in pixels.")] = 960,
    videos: Annotated[bool, typer.Option(help="Make comparison videos, which needs ffmpeg.")] = True,
    cache: Annotated[
        Path | None, typer.Option(help="Where packed scenes are kept. [default: build/cache]")
    ] = None,
) -> None:
    """Draw the pictures and videos that a snapshot lacks, or one file's fixed views."""
    if asset:
        from sceneboard.inspection import render_views

        print(*render_views(asset, out, views, size=width), sep="\n")
        return

    from sceneboard.progress import say
    from sceneboard.rendering import render

    result = render(src, width=width, videos=videos, cache=cache)
    for note in result.notes:
        say(note)
    for path in result.written:
        print(path)
    say(f"Files drawn: {len(result.written):,}." if result.written else "Nothing to draw.")
