from pathlib import Path
from typing import Annotated

import typer


def command(
    out: Annotated[Path, typer.Option(help="A new or empty folder.")],
    seed: Annotated[int, typer.Option(help="Keep it secret to keep the answers secret.")] = 0,
    per_level: Annotated[int, typer.Option(min=1, max=20, help="Fewer scenes, for a quick try.")] = 20,
) -> None:
    """Generate the Grid3D benchmark."""
    from sceneboard.grid3d.dataset import generate_grid3d

    print(*generate_grid3d(out, seed=seed, per_level=per_level), sep="\n")
