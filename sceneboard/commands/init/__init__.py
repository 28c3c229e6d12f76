"""Starts a snapshot: a small sample, or a draft around the author's own table."""

import shlex
from pathlib import Path

import click

from sceneboard.commands import options
from sceneboard.commands.init.workflows import WORKFLOWS, draft_workflows
from sceneboard.problems import InputError
from sceneboard.progress import say


@click.command()
@click.argument("folder", type=options.PATH, metavar="DIR")
@click.option(
    "--from",
    "table",
    type=options.PATH,
    help="Your results table, or a pattern: 'results/{model}/{case}.csv' or 'results.json#{model}/{case}'.",
)
@click.option(
    "--workflow",
    "workflows",
    type=click.Choice(WORKFLOWS),
    multiple=True,
    help="Write a GitHub workflow too; or only that, if DIR is a snapshot already. May be repeated.",
)
@click.option(
    "--install-from",
    metavar="URL[@COMMIT]",
    default="",
    show_default=False,
    help="Where workflows clone Sceneboard from.",
)
def command(folder: Path, table: Path | None, workflows: tuple[str, ...], install_from: str) -> None:
    """Start a snapshot: a sample, or one around your own table or outputs."""
    from sceneboard.commands.init.folder import init, is_snapshot

    if install_from and not workflows:
        raise click.UsageError("--install-from goes with --workflow.")
    drafts = draft_workflows(folder, workflows, install_from) if workflows else None
    snapshot = None if drafts and not table and is_snapshot(folder) else init(folder, table)
    if drafts:
        drafts.write()
        say("\n".join(drafts.notes))
    if snapshot is None:
        return
    for note in snapshot.notes:
        say(note)
    if snapshot.problems:
        say(f"To settle before it builds:\n{InputError(*snapshot.problems)}")
    say(f"Next: edit site.yaml, then run `sceneboard build --src {shlex.quote(str(folder))}`.")
    print(folder / "site.yaml")
