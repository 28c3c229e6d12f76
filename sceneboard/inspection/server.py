"""Serves the tools over MCP, on standard input and output or on loopback HTTP."""

import asyncio
import base64
import hashlib
import json
import traceback
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Any

import orjson

from sceneboard import __version__
from sceneboard.inspection import tools  # noqa: F401 - fills the catalogue
from sceneboard.inspection.access import TEXT_PROMPTED, Shelf, TaskAccess, permitted_tools
from sceneboard.inspection.catalogue import TOOLS, Json, Reply, ToolError
from sceneboard.inspection.frames import snapshot_of
from sceneboard.inspection.segmenting import DETECTOR, MASK_MODEL
from sceneboard.inspection.segmenting.models import PretrainedSegmenter
from sceneboard.inspection.workbench import Workbench
from sceneboard.problems import InputError, Problem, SceneboardError, require_extra
from sceneboard.progress import say

if TYPE_CHECKING:
    from mcp.server.lowlevel import Server

NAME = "sceneboard"


def tool_surface(task: str | Path | None = None, viewer_family: str = "", segmentation: bool = False) -> Json:
    """The tools that a server with these settings offers, and hashes that change whenever they do."""
    names = permitted_tools(TOOLS, TaskAccess.read(Path(task)) if task else None, viewer_family, segmentation)
    listed = [
        {"name": name, "schema_sha256": _hash(TOOLS[name].arguments.model_json_schema())} for name in names
    ]
    return {
        "schema_version": "sciencevision.mcp_surface.v1",
        "server": NAME,
        "viewer_family": viewer_family or None,
        "gated": len(names) < len(permitted_tools(TOOLS, None, "", segmentation)),
        "tool_count": len(names),
        "tool_names": names,
        "tools": listed,
        "catalog_sha256": _hash(names),
        "schema_sha256": _hash(listed),
    }


def _hash(value: object) -> str:
    return hashlib.sha256(
        json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()
    ).hexdigest()


def serve_tools(
    root: str | Path,
    *,
    task: str | Path | None = None,
    viewer_family: str = "",
    port: int | None = None,
    segmentation: bool = False,
    detector: str = DETECTOR,
    mask_model: str = MASK_MODEL,
) -> None:
    """Serve the assets under `root` until stopped: over stdio, or at http://127.0.0.1:`port`/mcp.

    `segmentation` adds the text-prompted tools. Their two models are names on the Hub, or folders.
    """
    require_extra("mcp", "mcp", "sceneboard mcp")
    if not Path(root).is_dir():
        raise InputError(Problem(root, "", "this is not a folder.", "give the folder that holds the assets."))
    shelf = Shelf(Path(root).resolve(), TaskAccess.read(Path(task)) if task else None)
    names = permitted_tools(TOOLS, shelf.task, viewer_family, segmentation)
    snapshot_of(shelf.root)  # A fault in site.yaml is the user's to read, and not an agent's.
    segmenter = PretrainedSegmenter(detector, mask_model) if TEXT_PROMPTED.intersection(names) else None
    # Playwright must stay on the thread that started it, and off the one that runs the event loop.
    with ThreadPoolExecutor(1) as thread:
        workbench = Workbench(shelf, segmenter)
        try:
            asyncio.run(_run(_server(workbench, names, thread), port))
        finally:
            thread.submit(workbench.close)


def answer(workbench: Workbench, names: Collection[str], name: str, arguments: Json) -> Reply:
    """A failure is an ordinary reply with an `error`, which never names a path outside the served folder."""
    try:
        if name not in names:
            raise ToolError(f"There is no tool '{name[:80]}' here.")
        return workbench.call(name, arguments)
    except (ToolError, SceneboardError) as error:
        message = str(error)
    except Exception as error:  # An agent's whole run would be lost with the server.
        say(traceback.format_exc())
        message = f"The tool failed ({type(error).__name__})."
    return Reply({"error": message.replace(f"{workbench.shelf.root}/", "")})


def _server(workbench: Workbench, names: list[str], thread: ThreadPoolExecutor) -> "Server[Any]":
    from mcp import types
    from mcp.server.lowlevel import Server

    async def list_tools(context: Any, params: Any) -> types.ListToolsResult:
        return types.ListToolsResult(
            tools=[
                types.Tool(
                    name=name,
                    description=TOOLS[name].description,
                    input_schema=TOOLS[name].arguments.model_json_schema(),
                )
                for name in names
            ]
        )

    async def call_tool(context: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
        reply = await asyncio.wrap_future(
            thread.submit(answer, workbench, names, params.name, params.arguments or {})
        )
        text = orjson.dumps(reply.result, option=orjson.OPT_SERIALIZE_NUMPY).decode()
        images = [
            types.ImageContent(data=base64.b64encode(image).decode(), mime_type="image/png")
            for image in reply.images
        ]
        return types.CallToolResult(
            content=[types.TextContent(text=text), *images], is_error="error" in reply.result
        )

    return Server(NAME, version=__version__, on_list_tools=list_tools, on_call_tool=call_tool)


async def _run(server: "Server[Any]", port: int | None) -> None:
    if port is None:
        from mcp.server.stdio import stdio_server

        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())
        return

    import socket

    import uvicorn

    with socket.create_server(("127.0.0.1", port)) as listener:
        say(f"Serving at http://127.0.0.1:{listener.getsockname()[1]}/mcp")
        # For a loopback host the SDK refuses requests that come from other sites.
        await uvicorn.Server(uvicorn.Config(server.streamable_http_app(), log_level="warning")).serve(
            [listener]
        )
