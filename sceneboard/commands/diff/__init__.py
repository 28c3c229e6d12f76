"""Tells what changed between two versions of a leaderboard."""

from pathlib import Path

import click

from sceneboard.commands import options


@click.command()
@click.argument("old", type=options.PATH)
@click.argument("new", type=options.PATH, required=False)
@options.src("The snapshot whose rounds are meant, and NEW if it is left out.")
@click.option("--markdown", is_flag=True, help="Print Markdown tables.")
@options.allow_links
def command(old: Path, new: Path | None, src: Path, markdown: bool) -> None:
    """Show who joined, left or moved, and which cases changed.

    OLD and NEW are each a snapshot, a built site, or a round's id or file.
    """
    from sceneboard.commands.diff.published import diff

    changes = diff(old, new, src=src)
    print(changes.as_markdown() if markdown else changes.as_text())
