from pathlib import Path
from typing import Annotated

import typer

from sceneboard.progress import say


def command(
    sources: Annotated[list[Path], typer.Argument(help="Files, or folders to search.")],
    into: Annotated[Path, typer.Option(help="The snapshot to add to.")] = Path("snapshot"),
    track: Annotated[str, typer.Option(help="Put every trial in this track.")] = "",
    model: Annotated[str, typer.Option(help="Give every trial this model id.")] = "",
    metric: Annotated[
        str, typer.Option(help="The Inspect scorer or Harbor reward, if there are several.")
    ] = "",
) -> None:
    """Add Inspect logs, Harbor jobs or Code4Scene case scores to a snapshot."""
    from sceneboard.importing import import_results

    result = import_results(sources, into, track=track, model=model, metric=metric)
    for note in result.notes:
        say(f"Note: {note}")
    print(f"{result.path}: {result.added} added, {result.updated} updated, {result.unchanged} unchanged.")
