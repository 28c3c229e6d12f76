from pathlib import Path

import click

from sceneboard.commands import options
from sceneboard.progress import say


@click.command()
@click.argument("asset", type=options.PATH, required=False, metavar="[FILE]")
@click.option("--views", default=6, help="How many fixed views of FILE: 1, 3, 6 or 12.")
@click.option("--out", type=options.PATH, default="views", help="Where those views go.")
@options.src("The snapshot, which receives the files.")
@click.option("--width", type=click.IntRange(64, 4096), default=960, help="Of each picture, in pixels.")
@click.option("--videos/--no-videos", default=True, help="Make comparison videos, which needs ffmpeg.")
@options.cache
@options.allow_links
@options.cluster
def command(
    asset: Path | None, views: int, out: Path, src: Path, width: int, videos: bool, cache: Path
) -> None:
    """Draw the pictures and videos that a snapshot lacks, or whose scenes have changed.

    Given a 3D FILE, draw its fixed views instead.
    """
    if asset and (asset / "site.yaml").exists():
        raise click.UsageError(f"Name a snapshot with --src: sceneboard render --src {asset}")
    if asset:
        from sceneboard.inspection.view_sets import render_views

        print(*render_views(asset, out, views, size=width), sep="\n")
        return

    from sceneboard.rendering import render

    result = render(src, width=width, videos=videos, cache=cache)
    for note in result.notes:
        say(note)
    for path in result.written:
        print(path)
    source = f"with {result.driver}" if result.driver else "from the cache"
    say(f"Files drawn: {len(result.written):,}, {source}." if result.written else "Nothing to draw.")
