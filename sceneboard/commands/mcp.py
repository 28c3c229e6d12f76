import json
from pathlib import Path
from typing import Any

import click

from sceneboard.commands import options
from sceneboard.inspection.segmenting import DETECTOR, MASK_MODEL


@click.command()
@click.argument("root", type=options.PATH, default=".")
@click.option("--task", type=options.PATH, help="A task's JSON record: its assets and allowed tools.")
@click.option(
    "--viewer-family", default="", show_default=False, help="Offer only one viewer's tools, as gltf.v1."
)
@click.option("--port", type=click.IntRange(0, 65535), help="Serve loopback HTTP, not stdio.")
@click.option("--surface", is_flag=True, help="Print the catalogue and its hash.")
@click.option("--segmentation", is_flag=True, help="Add the text-prompted tools, which load two models.")
@click.option("--detector", default=DETECTOR, help="For those: an open-vocabulary detector, or its folder.")
@click.option("--mask-model", default=MASK_MODEL, help="For those: a SAM model, or its folder.")
def command(
    root: Path, task: Path | None, viewer_family: str, surface: bool, segmentation: bool, **given: Any
) -> None:
    """Serve the 3D viewer to agents, as MCP tools.

    Only assets under ROOT can be opened.
    """
    from sceneboard.inspection.server import serve_tools, tool_surface

    if not segmentation and (given["detector"], given["mask_model"]) != (DETECTOR, MASK_MODEL):
        raise click.UsageError("--detector and --mask-model need --segmentation.")
    task = task and _as_served(task)
    if surface:
        print(json.dumps(tool_surface(task, viewer_family, segmentation), indent=2))
    else:
        serve_tools(root, task=task, viewer_family=viewer_family, segmentation=segmentation, **given)


def _as_served(task: Path) -> Path:
    """The file or, if it is in ScienceVision's terms, a copy in ours that lasts as long as the command."""
    from tempfile import TemporaryDirectory

    from sceneboard.files.data_files import read_object
    from sceneboard.inspection.access import TaskAccess
    from sceneboard.suites.sciencevision.access import in_our_terms

    stated = read_object(task)
    if (ours := in_our_terms(stated)) is stated:
        return task
    copy = Path(click.get_current_context().with_resource(TemporaryDirectory())) / task.name
    copy.write_text(TaskAccess.checked(ours, task).model_dump_json(), encoding="utf-8")
    return copy
