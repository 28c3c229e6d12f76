from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from sceneboard.problems import CheckFailed
from sceneboard.progress import say


def command(
    tasks: Annotated[Path, typer.Argument(help="A folder of fields or Grid3D tasks.")],
    model: Annotated[str, Option(help="As Inspect AI names it, or baseline/random, baseline/pixels.")] = "",
    setting: Annotated[str, Option(help="views-1, views-3, views-6 (the default), views-12 or tools.")] = "",
    runs: Annotated[int, Option(min=1, max=1000, help="Of each task.")] = 1,
    out: Annotated[Path, Option(help="The snapshot that gets the answers.")] = Path("snapshot"),
    split: Annotated[str, Option(help="Of Grid3D: test, train or all.")] = "test",
    track: Annotated[str, Option(help="The track's id. [default: the setting]")] = "",
    name: Annotated[str, Option(help="The model's id on the site. [default: --model]")] = "",
    base_url: Annotated[str | None, Option(help="The provider's address.")] = None,
    temperature: float | None = None,
    max_tokens: int | None = None,
    reasoning_effort: str | None = None,
    max_steps: Annotated[int, Option(min=1, help="Turns with tools before the answer is due.")] = 30,
    max_cost: Annotated[float | None, Option(min=0, help="Start no trial past this many USD.")] = None,
    concurrency: Annotated[int, Option(min=1, help="Trials at once.")] = 4,
    harbor: Annotated[Path | None, Option(help="Export Harbor task trees here, and run nothing.")] = None,
    image: Annotated[str, Option(help="For --harbor: a container image with Sceneboard.")] = "sceneboard",
) -> None:
    """Run a model on tasks, into a snapshot; or export them for Harbor."""
    if bool(harbor) == bool(model):
        raise typer.BadParameter("give either --model or --harbor.")
    if harbor:
        from sceneboard.harness.harbor import export_harbor
        from sceneboard.harness.settings import SETTINGS

        print(
            *export_harbor(
                tasks, harbor, settings=[setting] if setting else SETTINGS, split=split, image=image
            ),
            sep="\n",
        )
        return

    from sceneboard.harness.running import run

    result = run(
        tasks,
        model,
        out,
        setting=setting or "views-6",
        runs=runs,
        split=split,
        track=track,
        name=name,
        base_url=base_url,
        temperature=temperature,
        max_tokens=max_tokens,
        reasoning_effort=reasoning_effort,
        max_steps=max_steps,
        max_cost=max_cost,
        concurrency=concurrency,
    )
    for failure in result.failures[:5]:
        say(f"Blocked: {failure}")
    print(result.receipt)
    counts = result.coverage
    summary = f"{counts['answered']:,} of {counts['expected']:,} trials answered"
    summary += f", for ${result.spent:,.2f} at list prices." if result.spent else "."
    if counts["answered"] < counts["expected"]:
        raise CheckFailed(
            f"{summary} {counts['blocked']:,} blocked, {counts['pending']:,} pending. Run it again."
        )
    say(summary)
