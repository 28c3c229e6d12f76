"""Works out the commits that take a Space from what it holds to the new site."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from sceneboard.commands.publish.cards import check_serves_site, is_hub_placeholder, is_space_card
from sceneboard.commands.publish.claims import Claims, claim_for
from sceneboard.commands.publish.local import LocalSite, Upload
from sceneboard.commands.publish.state import SpaceState
from sceneboard.output.paths import ATTRIBUTES, README, REPOSITORY_FILES, is_hashed
from sceneboard.output.record import FileFacts
from sceneboard.output.size import is_stored_apart
from sceneboard.wording import name_some

FEWEST_PER_COMMIT = 100
"""The Hub advises 50 to 100, as it gives up on a commit after a minute."""
MOST_PER_COMMIT = 1000
"""As in the client's own uploader. The 100,000 files of a full Space then take under an hour's commits."""
AIMED_COMMITS = 25
"""So that several large publishes fit in one hour."""
MOST_BYTES_PER_COMMIT = 100_000_000
"""Of files kept in Git, which travel inside the request."""
NEW_SPACE_FILES = {README, ATTRIBUTES, "index.html", "style.css"}

ReadFile = Callable[[str], bytes | None]


@dataclass(frozen=True)
class Commit:
    title: str
    uploads: dict[str, Upload] = field(default_factory=dict)
    deletions: Sequence[str] = ()
    claims: Claims | None = None
    """The Space's new record, where this commit changes it."""

    @property
    def size(self) -> int:
        return len(self.uploads) + len(self.deletions)

    def halves(self) -> list["Commit"]:
        """For a commit that only adds assets, or only removes them. The record still covers every file."""
        half, uploads = self.size // 2, list(self.uploads.items())
        first = Commit(self.title, dict(uploads[:half]), self.deletions[:half])
        second = Commit(self.title, dict(uploads[half:]), self.deletions[half:])
        if self.uploads:
            return [replace(first, claims=self.claims), second]
        return [first, replace(second, claims=self.claims)]

    def shows_in(self, state: SpaceState) -> bool:
        return (
            self.claims in (None, state.claims)
            and state.files.keys().isdisjoint(self.deletions)
            and all(state.holds(path, upload) for path, upload in self.uploads.items())
        )


@dataclass(frozen=True)
class UploadPlan:
    files: dict[str, Upload]
    """What the Space will hold of the site."""
    assets: list[Commit]
    switch: list[Commit]
    """The one commit that changes what visitors see, if any is needed."""
    prunes: list[Commit]
    notes: list[str]

    def commits(self) -> list[Commit]:
        return [*self.assets, *self.switch, *self.prunes]

    def uploads(self) -> dict[str, Upload]:
        return {path: upload for commit in self.commits() for path, upload in commit.uploads.items()}

    def deletions(self) -> list[str]:
        return [path for commit in self.commits() for path in commit.deletions]


def batches(paths: Sequence[str], size: int) -> list[Sequence[str]]:
    """`paths` in order, in groups of at most `size`."""
    return [paths[start : start + size] for start in range(0, len(paths), size)]


def plan_commits(
    site: LocalSite, state: SpaceState, read: ReadFile, *, name: str, is_new: bool
) -> UploadPlan:
    """Decide what to upload and delete, and in which order. Only what a publish wrote is deleted.

    `read` fetches a file of the Space `name`; `is_new` says that this run created it.
    """
    claims = state.claims | _placeholders(state, read, name, is_new)

    def is_ours(path: str) -> bool:
        return path in claims and (is_hashed(path) or FileFacts.of(read(path) or b"").sha256 == claims[path])

    # 1. Find what differs from the Space, but leave it a card or attributes of its own.
    files, notes = dict(site.files), []
    changed = [path for path in sorted(files) if not state.holds(path, files[path])]
    not_ours = [path for path in changed if path in state.files and path not in claims]
    for path in REPOSITORY_FILES:
        if path in changed and path in state.files and not is_ours(path) and _stays(path, site, read, name):
            changed.remove(path)
            del files[path]
            if path == README:
                notes.append(
                    "The Space has a card of its own, which stays. Delete it there to use site.yaml's."
                )
    if replaced := [path for path in not_ours if path in changed]:
        notes.append(
            f"No earlier publish wrote the Space's {name_some(replaced)}. "
            "What is replaced stays in the Space's history."
        )

    # 2. Delete what an earlier publish wrote, if the site no longer has it and nobody has changed it.
    stale = [path for path in sorted(claims.keys() - files.keys()) if path in state.files]
    stale = [path for path in stale if path not in REPOSITORY_FILES and is_ours(path)]
    return UploadPlan(files, *_in_stages(files, changed, stale, claims), notes)


def _in_stages(
    files: dict[str, Upload], changed: list[str], stale: list[str], claims: Claims
) -> tuple[list[Commit], list[Commit], list[Commit]]:
    """The commits that add assets, the one that switches the pages, and those that prune."""
    # The storage rules go first, so that they apply to the assets.
    early = [path for path in changed if is_hashed(path) or path == ATTRIBUTES]
    late = [path for path in changed if not is_hashed(path) and path != ATTRIBUTES]
    stale_assets = [path for path in stale if is_hashed(path)]
    stale_pages = [path for path in stale if not is_hashed(path)]

    def uploads(paths: Sequence[str]) -> dict[str, Upload]:
        return {path: files[path] for path in paths}

    even_share = math.ceil((len(early) + len(stale_assets)) / AIMED_COMMITS)
    size = min(max(even_share, FEWEST_PER_COMMIT), MOST_PER_COMMIT)
    assets = [Commit("Add new assets", uploads(paths)) for paths in _loads(early, files, size)]
    switch = [Commit("Publish the site", uploads(late), stale_pages)] if late or stale_pages else []
    prunes = [Commit("Remove unused assets", {}, paths) for paths in batches(stale_assets, size)]

    # Files are claimed before or as they arrive and released as the last goes, so none is ever orphaned.
    final = {path: claim_for(path, files[path].facts.sha256) for path in files.keys() & {*claims, *changed}}
    if assets:
        assets[0] = replace(assets[0], claims=claims | {path: final[path] for path in early})
    if switch:
        switch[0] = replace(switch[0], claims=final | {path: claims[path] for path in stale_assets})
    if prunes:
        prunes[-1] = replace(prunes[-1], claims=final)
    return assets, switch, prunes


def _loads(paths: list[str], files: dict[str, Upload], most: int) -> Iterator[list[str]]:
    """`paths` in order, in groups that one commit can carry."""
    load: list[str] = []
    carried = 0
    for path in paths:
        size = files[path].facts.size
        weight = 0 if is_stored_apart(path, size) else size
        if len(load) == most or carried + weight > MOST_BYTES_PER_COMMIT:
            yield load
            load, carried = [], 0
        load.append(path)
        carried += weight
    if load:
        yield load


def _placeholders(state: SpaceState, read: ReadFile, name: str, is_new: bool) -> Claims:
    """The Hub starts a Space with a card, a page and rules of its own, which are nobody's work."""
    untouched = is_new or (state.files.keys() <= NEW_SPACE_FILES and is_hub_placeholder(read(README) or b""))
    if not untouched:
        return {}
    check_serves_site(read(README) or b"", f"{name}, {README}")
    contents = {path: read(path) for path in (*REPOSITORY_FILES, "index.html")}
    return {path: FileFacts.of(data).sha256 for path, data in contents.items() if data is not None}


def _stays(path: str, site: LocalSite, read: ReadFile, name: str) -> bool:
    """Whether to leave a README or .gitattributes that somebody wrote in the Space."""
    if path == ATTRIBUTES:
        return True
    readme, source = read(README) or b"", f"{name}, {README}"
    if not is_space_card(readme, source):
        return False
    check_serves_site(readme, source)
    return not site.has_own_card
