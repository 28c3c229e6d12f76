from pathlib import Path
from typing import Annotated

import typer

from sceneboard.progress import say


def command(
    file: Annotated[Path, typer.Argument(help="A .glb or .gltf file, or one of the scientific formats.")],
    out: Annotated[Path, typer.Option(help="Where scene.json and its files go.")],
    detail: Annotated[bool, typer.Option("--detail", help="Also write textures of up to 2048 px.")] = False,
    cache: Annotated[Path | None, typer.Option(help="Keep finished work here for the next run.")] = None,
) -> None:
    """Pack a scene so that it loads in stages."""
    from sceneboard.formats.folder import pack
    from sceneboard.scenes import stage_table

    say(stage_table([pack(file, out, detail=detail, cache=cache)]))
    print(out / "scene.json")
