from pathlib import Path

import click

from sceneboard.commands import options
from sceneboard.progress import say


@click.command()
@click.argument("file", type=options.PATH)
@click.option("--out", type=options.PATH, required=True, help="Where scene.json and its files go.")
@click.option("--detail", is_flag=True, help="Also write textures of up to 2048 px.")
@click.option("--cache", type=options.PATH, help="Keep finished work here for the next run.")
@click.option("--up", metavar="AXIS", help="The file's axis that points up: x, y, z, -x, -y or -z.")
@click.option("--unit", metavar="UNIT", help="What a length of 1 in the file is, such as m or mm.")
@options.allow_links
def command(
    file: Path, out: Path, detail: bool, cache: Path | None, up: str | None, unit: str | None
) -> None:
    """Pack a scene so that it loads in stages.

    FILE is a .glb or .gltf file, or in one of the scientific formats.
    """
    from sceneboard.artifacts.folder import pack
    from sceneboard.artifacts.gltf import StageSizes

    say(StageSizes().adding([pack(file, out, detail=detail, cache=cache, up=up, unit=unit)]).table())
    print(out / "scene.json")
