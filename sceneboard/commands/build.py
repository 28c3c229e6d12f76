import gc
from pathlib import Path

import click

from sceneboard.commands import options
from sceneboard.commands.build_report import report_lines
from sceneboard.progress import say


@click.command(cls=options.ReadsSrc)
@options.src()
@click.option("--out", type=options.PATH, default="site", help="Where the site goes.")
@options.cache
@click.option("--strict", is_flag=True, help="Fail, and write no site, if there is any note.")
@click.option("--anonymous", is_flag=True, help="Leave out who made it, for double-blind review.")
@options.allow_links
@options.cluster
def command(src: Path, out: Path, cache: Path, strict: bool, anonymous: bool) -> None:
    """Build a snapshot into a site."""
    # A large site is a million small objects, which all live until the build ends.
    gc.set_threshold(3_000_000)
    from sceneboard.pipeline import build

    result = build(src, out, cache, strict=strict, anonymous=anonymous)
    for line in report_lines(result):
        say(line)
    print(out / "index.html")
