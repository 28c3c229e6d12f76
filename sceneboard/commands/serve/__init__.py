"""The preview: a site on loopback that is rebuilt, and reloads itself, when its snapshot changes."""

from contextlib import suppress
from pathlib import Path

import click

from sceneboard.commands import options


@click.command(cls=options.ReadsSrc)
@options.src("A snapshot folder, or a built site.")
@click.option(
    "--port",
    type=click.IntRange(0, 65534),
    default=8000,
    help="Pages use this port, binary files the next. 0 takes any.",
)
@options.allow_links
def command(src: Path, port: int) -> None:
    """Preview a site, rebuilding and reloading on change."""
    from sceneboard.commands.serve.preview import serve

    with suppress(KeyboardInterrupt):
        serve(src, port, on_ready=lambda address: print(address, flush=True))
