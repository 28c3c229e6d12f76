from pathlib import Path
from typing import Any

import click

from sceneboard.commands import options
from sceneboard.commands.coverage import report_coverage
from sceneboard.progress import say, say_notes


@click.command()
@click.argument("tasks", type=options.PATH)
@click.option("--model", help="As Inspect AI names it, or baseline/random, baseline/pixels.")
@click.option("--setting", help="views-1, views-3, views-6 (the default), views-12 or tools.")
@click.option("--runs", type=click.IntRange(1, 1000), default=1, help="Of each task.")
@click.option("--out", type=options.PATH, default="snapshot", help="The snapshot that gets the answers.")
@click.option("--split", default="test", help="Of Grid3D: test, train, all, or a level of question files.")
@click.option("--track", default="", show_default=False, help="The track's id, if not the setting.")
@click.option("--name", default="", show_default=False, help="The model's id on the site, if not --model.")
@click.option("--base-url", help="The provider's address.")
@click.option("--temperature", type=float, help="Passed to the provider, as are the next two.")
@click.option("--max-tokens", type=int)
@click.option("--reasoning-effort")
@click.option(
    "--max-steps", type=click.IntRange(1), default=30, help="Turns with tools before the answer is due."
)
@click.option("--max-cost", type=click.FloatRange(0), help="Start no trial past this many USD.")
@click.option("--concurrency", type=click.IntRange(1), default=4, help="Trials at once.")
@click.option("--harbor", type=options.PATH, help="Export Harbor task trees here, and run nothing.")
@click.option("--image", default="sceneboard", help="For --harbor: a container image with Sceneboard.")
@options.allow_links
def command(
    tasks: Path, setting: str | None, split: str, harbor: Path | None, image: str, **given: Any
) -> None:
    """Run a model on tasks, or export them for Harbor.

    TASKS is a folder of fields or Grid3D tasks.
    """
    if bool(harbor) == bool(given["model"]):
        raise click.UsageError("Give either --model or --harbor.")
    if harbor:
        from sceneboard.harness.harbor import export_harbor
        from sceneboard.harness.settings import SETTINGS

        settings = [setting] if setting else SETTINGS
        print(*export_harbor(tasks, harbor, settings=settings, split=split, image=image), sep="\n")
        return

    from sceneboard.harness.running import run

    result = run(tasks, setting=setting or "views-6", split=split, **given)
    say_notes(result.notes)
    for failure in result.failures[:5]:
        say(f"Blocked: {failure}")
    print(result.receipt)
    report_coverage(result.coverage, "trials", "answered", result.spent)
