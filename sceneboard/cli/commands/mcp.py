from pathlib import Path
from typing import Annotated

import typer


def command(
    root: Annotated[Path, typer.Argument(help="The only folder whose assets can be opened.")] = Path(),
    task: Annotated[
        Path | None, typer.Option(help="A task's JSON record: its assets and allowed tools.")
    ] = None,
    viewer_family: Annotated[str, typer.Option(help="Offer only one viewer's tools, as gltf.v1.")] = "",
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="Serve loopback HTTP, not stdio.")
    ] = None,
    surface: Annotated[bool, typer.Option("--surface", help="Print the catalogue and its hash.")] = False,
) -> None:
    """Serve the 3D viewer to agents, as MCP tools."""
    import json

    from sceneboard.inspection import serve_tools, tool_surface

    if surface:
        print(json.dumps(tool_surface(task, viewer_family), indent=2))
    else:
        serve_tools(root, task=task, viewer_family=viewer_family, port=port)
