"""Options that several commands take."""

import shlex
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from sceneboard.files import allowing_links

PATH = click.Path(path_type=Path, readable=False)
DATE = click.DateTime(["%Y-%m-%d"])

cache = click.option("--cache", type=PATH, default="build/cache", help="Where finished work is kept.")


def _allow_links(ctx: click.Context, _: click.Parameter, folders: tuple[str, ...]) -> None:
    ctx.with_resource(allowing_links(folders))


allow_links = click.option(
    "--allow-links",
    metavar="DIR",
    multiple=True,
    expose_value=False,
    callback=_allow_links,
    help="Let links lead into this folder. May be repeated.",
)


def _use_cluster(ctx: click.Context, _: click.Parameter, address: str | None) -> None:
    if address is not None:
        from sceneboard.executor import using_cluster

        ctx.with_resource(using_cluster(address))


cluster = click.option(
    "--cluster",
    metavar="ADDRESS",
    expose_value=False,
    callback=_use_cluster,
    help="Pack, measure and draw on the workers of this Dask scheduler.",
)


def src(help: str = "The snapshot folder.") -> Callable[[Any], Any]:
    return click.option("--src", type=PATH, default="snapshot", help=help)


class ReadsSrc(click.Command):
    """A command whose folder is an option, which is easy to forget."""

    allow_extra_args = True

    def invoke(self, ctx: click.Context) -> Any:
        if ctx.args:
            ctx.fail(f"Name the folder with --src: {ctx.command_path} --src {shlex.quote(ctx.args[0])}")
        return super().invoke(ctx)
