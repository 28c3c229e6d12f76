"""The command line. Each module in `commands` is one command, and imports its work only when run."""

import io
import os
import pkgutil
import sys
from importlib import import_module

import typer

from sceneboard.cli import commands
from sceneboard.problems import SceneboardError
from sceneboard.progress import say


def make_app() -> typer.Typer:
    # Plain help starts several times sooner than Rich's.
    app = typer.Typer(
        add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None
    )

    @app.callback()
    def sceneboard() -> None:
        """Turn benchmark results into a project page, leaderboard, 3D case explorer and gallery."""

    for module in pkgutil.iter_modules(commands.__path__):
        app.command(module.name.rstrip("_"))(import_module(f"{commands.__name__}.{module.name}").command)
    return app


def main(arguments: list[str] | None = None) -> None:
    # Our matrices are small, and idle BLAS threads spin on the cores that packing needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # As standard error does: a name that the terminal cannot show must not stop a command.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        make_app()(arguments, prog_name="sceneboard")
    except SceneboardError as error:
        say(str(error))
        sys.exit(error.exit_code)
    except OSError as error:
        say(f"{error.filename or 'sceneboard'}: {error.strerror or error}.")
        sys.exit(1)
