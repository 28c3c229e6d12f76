"""The command line. Each module in `commands` is one command, and imports its work only when run."""

import atexit
import gc
import io
import os
import sys
from importlib import import_module
from keyword import iskeyword

import click

from sceneboard import __version__
from sceneboard.problems import SceneboardError
from sceneboard.progress import say, say_notes

# In the order in which a benchmark comes to need them.
COMMANDS = (
    "init", "build", "serve", "render", "qa", "diff", "freeze", "replace", "publish",
    "export", "check", "import", "score", "pack", "grid3d", "run", "mcp",
)  # fmt: skip


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # For an unknown name, Click suggests one of those that it has been given.
        for name in [cmd_name] if cmd_name in COMMANDS else COMMANDS:
            module = f"{name}_" if iskeyword(name) else name
            self.add_command(import_module(f"sceneboard.commands.{module}").command, name)
        return self.commands.get(cmd_name)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            # Click would exit with 1, which here means a failed check.
            sys.exit(130)


@click.group(cls=_Commands, context_settings={"show_default": True, "max_content_width": 110})
@click.version_option(__version__, message="%(version)s")
def sceneboard() -> None:
    """Turn benchmark results into a project page, leaderboard, 3D case explorer and gallery."""


def main(arguments: list[str] | None = None) -> None:
    # Our matrices are small, and idle BLAS threads spin on the cores that packing needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Most objects come from imports and live to the end, so frequent searches for garbage find none.
    gc.set_threshold(100_000, 50)
    # A thread that only passes through Python between calls into C should not wait 5 ms each time.
    sys.setswitchinterval(0.0005)
    atexit.register(gc.freeze)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # As standard error does: a name that the terminal cannot show must not stop a command.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        sceneboard(arguments, prog_name="sceneboard")
    except SceneboardError as error:
        say_notes(error.notes)
        say(str(error))
        sys.exit(error.exit_code)
    except OSError as error:
        say(f"{error.filename or 'sceneboard'}: {error.strerror or error}.")
        sys.exit(1)
