from pathlib import Path
from typing import Annotated

import typer


def command(
    old: Annotated[Path, typer.Argument(help="A snapshot or a built site.")],
    new: Annotated[Path, typer.Argument(help="A later one.")],
    markdown: Annotated[bool, typer.Option("--markdown", help="Print Markdown tables.")] = False,
) -> None:
    """Show who joined, left or moved, and which cases changed."""
    from sceneboard.comparing import diff

    changes = diff(old, new)
    print(changes.as_markdown() if markdown else changes.as_text())
