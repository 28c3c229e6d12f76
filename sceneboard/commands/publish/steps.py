"""Publishes in an order that never shows a visitor a page without its assets."""

from collections import deque
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sceneboard.commands.publish.claims import CLAIMS_NAME
from sceneboard.commands.publish.local import LocalSite, Upload, read_local_site
from sceneboard.commands.publish.plan import FEWEST_PER_COMMIT, Commit, ReadFile, UploadPlan, plan_commits
from sceneboard.commands.publish.report import Publication
from sceneboard.commands.publish.room import Remedy, Room, Shortfall
from sceneboard.commands.publish.state import SpaceState
from sceneboard.output import read_record
from sceneboard.output.destination import locked
from sceneboard.output.paths import ATTRIBUTES, is_hashed
from sceneboard.output.size import bytes_text
from sceneboard.problems import CheckFailed, Problem, SceneboardError, require_extra
from sceneboard.progress import say
from sceneboard.wording import counted, name_some

if TYPE_CHECKING:
    from sceneboard.commands.publish.space import Space


class _Choices(NamedTuple):
    public: bool
    dry_run: bool
    make_room: bool
    ignore_limits: bool


def publish(
    site: str | Path,
    space: str,
    *,
    public: bool = False,
    dry_run: bool = False,
    make_room: bool = False,
    ignore_limits: bool = False,
) -> Publication:
    """Publish the site that a build wrote in the folder `site` to the Space `space`, given as OWNER/NAME.

    Uses the login of `hf auth login`, or HF_TOKEN. A Space that does not exist is created, and is private
    unless `public`. If the work is cut short, the Space still serves a whole site; call again to finish.
    A site that would not fit raises CheckFailed before anything is sent. `make_room` lets it delete old
    revisions' assets for good, and take the old site down first. `ignore_limits` leaves it to the Hub.
    """
    require_extra("publish", "huggingface_hub", "sceneboard publish")
    from sceneboard.commands.publish.space import Space

    folder, target = Path(site), Space(space)
    read_record(folder)  # Refuses what is no site, before it is locked.
    if not target.token and not dry_run:
        fix = "run `hf auth login`, or set HF_TOKEN, with a token that may write."
        raise SceneboardError(str(Problem(space, "", "you are not logged in to Hugging Face.", fix)))
    with locked(folder):
        return _publish(read_local_site(folder), target, _Choices(public, dry_run, make_room, ignore_limits))


def _publish(site: LocalSite, space: "Space", choices: _Choices) -> Publication:
    # 1. See whether it fits, before so much as creating the Space.
    found, dry_run = space.state(), choices.dry_run
    state = found or SpaceState(private=not choices.public)
    created = found is None
    read, plan = _plan(site, space, state, created)
    room = Room(plan, state)
    obstacles = [str(each) for each in room.shortfalls() if _stands(each, choices)]
    if obstacles and not dry_run:
        raise CheckFailed("\n".join([f"The site does not fit {space.name}. Nothing was sent.", *obstacles]))
    if created and not dry_run:
        created = space.create(public=choices.public)
        state = space.existing_state()
        read, plan = _plan(site, space, state, created)
    if ".gitignore" in state.files and space.token:
        _check_not_ignored(plan, space)

    # 2. Make room, and send it.
    notes = plan.notes + list(room.notes())
    deleted = plan.deletions()
    if choices.make_room and found and not obstacles:
        notes += _make_room(site, space, state, room, dry_run)
        if not dry_run:
            state = space.existing_state()
            read, plan = _plan(site, space, state, is_new=False)
    if not dry_run:
        _carry_out(plan, space, state.head)

    uploads = plan.uploads()
    if created and not space.token:
        notes.append("You are not logged in, so a private Space of this name would look like none.")
    if state.private and not dry_run:
        notes.append(
            f"The Space is private. Open it up at {space.url}/settings, or with "
            f"`hf repos settings {space.name} --repo-type space --public`."
        )
    return Publication(
        url=space.url,
        dry_run=dry_run,
        created=created,
        private=state.private,
        uploaded={path: upload.facts.size for path, upload in uploads.items()},
        deleted=deleted,
        unchanged=len(plan.files) - len(uploads),
        leaderboard_changes=_leaderboard_changes(read, site) if dry_run else "",
        notes=notes,
        commits=len(plan.commits()),
        shortfalls=obstacles,
    )


def _plan(site: LocalSite, space: "Space", state: SpaceState, is_new: bool) -> tuple[ReadFile, UploadPlan]:
    read = cache(lambda path: space.read(path, state))
    return read, plan_commits(site, state, read, name=space.name, is_new=is_new)


def _stands(shortfall: Shortfall, choices: _Choices) -> bool:
    is_remedied = choices.make_room and shortfall.remedy is not Remedy.SHRINK
    return not is_remedied and (shortfall.is_documented or not choices.ignore_limits)


def _make_room(site: LocalSite, space: "Space", state: SpaceState, room: Room, dry_run: bool) -> list[str]:
    """Returns notes. Storage is freed in any case, since the Hub may find a Space full when we do not."""
    takes_down = any(shortfall.remedy is Remedy.TAKE_DOWN for shortfall in room.shortfalls())
    if dry_run:
        taking_down = "The old site would be taken down first, since the two do not fit together."
        freeing = "The scenes and pictures that only old revisions have would be deleted for good."
        return [taking_down, freeing] if takes_down else [freeing]
    if takes_down:
        say("Taking the old site down, since the two do not fit together.")
        _, holding = _plan(site.holding_page(state.holds), space, state, is_new=False)
        _carry_out(holding, space, state.head)
    return [f"Freed {bytes_text(space.free_storage(site.files))} that only old revisions used."]


def _carry_out(plan: UploadPlan, space: "Space", head: str) -> None:
    from sceneboard.commands.publish.failures import HubError

    done, total = 0, len(plan.commits())

    def commit_all(stage: list[Commit], must_then_hold: dict[str, Upload]) -> None:
        nonlocal head, done, total
        waiting = deque(stage)
        while waiting:
            commit = waiting[0]
            say(f"[{done + 1}/{total}] {commit.title}: {counted(commit.size, 'file')}")
            try:
                head = space.commit(commit, head)
            except HubError as error:
                if stage is plan.switch or not error.is_too_slow or commit.size <= FEWEST_PER_COMMIT:
                    raise
                say("The Hub ran out of time, so the rest goes in smaller commits.")
                smaller = [part for each in waiting for part in _no_larger(each, (commit.size + 1) // 2)]
                total += len(smaller) - len(waiting)
                waiting = deque(smaller)
            else:
                waiting.popleft()
                done += 1
        if stage and must_then_hold:
            space.confirm(must_then_hold, head)

    commit_all(plan.assets, {path: upload for path, upload in plan.files.items() if is_hashed(path)})
    # Pages need no storage rules, so a change to those is no reason to stop.
    commit_all(plan.switch, {path: upload for path, upload in plan.files.items() if path != ATTRIBUTES})
    commit_all(plan.prunes, {})


def _no_larger(commit: Commit, size: int) -> list[Commit]:
    return [commit] if commit.size <= size else commit.halves()


def _check_not_ignored(plan: UploadPlan, space: "Space") -> None:
    sizes = {path: upload.facts.size for path, upload in plan.files.items()}
    if ignored := space.ignored(sizes | {CLAIMS_NAME: 1}):
        message = f"this would filter out {name_some(ignored)}. Nothing was uploaded."
        fix = "remove the rules that match from the Space's .gitignore, or delete that file."
        raise CheckFailed(str(Problem(space.name, ".gitignore", message, fix)))


def _leaderboard_changes(read: ReadFile, site: LocalSite) -> str:
    # These load pandas, and only a dry run needs them.
    from sceneboard.commands.diff.changes import compare
    from sceneboard.commands.diff.published import read_published

    old, new = read_published(read), read_published(site.read)
    if old is None or new is None:
        return "The Space has no leaderboard yet." if new else ""
    return compare(old, new).as_text()
