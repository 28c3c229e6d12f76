from pathlib import Path
from typing import Any

import click

from sceneboard.commands import options
from sceneboard.progress import say, say_notes
from sceneboard.wording import counted


@click.command(cls=options.ReadsSrc)
@options.src()
@click.option("--out", type=options.PATH, default="export", help="Where the files go.")
@click.option("--round", "round_id", metavar="ID", help="Export this frozen round, not today's results.")
@click.option("--track", "tracks", metavar="ID", multiple=True, help="Only this track. May be repeated.")
@click.option("--top", type=click.IntRange(1), metavar="N", help="Only the best N in tables and rankings.")
@click.option("--column", "columns", metavar="ID", multiple=True, help="A table's column. May be repeated.")
@click.option("--case", "cases", metavar="ID", multiple=True, help="A row of the qualitative figure.")
@click.option("--model", "models", metavar="ID", multiple=True, help="A column of the qualitative figure.")
@click.option("--output", metavar="NAME", help="Which of a model's outputs that figure shows.")
@click.option("--view", type=click.IntRange(1, 4), default=1, help="Its camera: one of the gallery's four.")
@click.option("--figures/--no-figures", default=True, help="Draw figures, as well as tables and macros.")
@options.cache
@options.allow_links
def command(src: Path, out: Path, **choices: Any) -> None:
    """Write the leaderboard's tables, numbers and figures for a paper or a README."""
    from sceneboard.commands.export.steps import export

    result = export(src, out, **choices)
    say_notes(result.notes)
    print(*result.written, sep="\n")
    say(f"Exported {counted(len(result.written), 'file')} to {out}.")
