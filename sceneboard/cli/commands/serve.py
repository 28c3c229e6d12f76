from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer


def command(
    src: Annotated[Path, typer.Option(help="A snapshot folder, or a built site.")] = Path("snapshot"),
    port: Annotated[
        int, typer.Option(min=0, max=65534, help="Pages use this port, binary files the next. 0 takes any.")
    ] = 8000,
) -> None:
    """Preview a site, rebuilding and reloading on change."""
    from sceneboard.serving import serve

    with suppress(KeyboardInterrupt):
        serve(src, port, on_ready=lambda address: print(address, flush=True))
