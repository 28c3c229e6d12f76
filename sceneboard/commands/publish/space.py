"""One Space on the Hub: reads its state, and commits to it."""

import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi, RepoFile, get_token, hf_hub_url
from huggingface_hub.errors import HFValidationError, RepositoryNotFoundError
from huggingface_hub.utils import (  # type: ignore[attr-defined]
    build_hf_headers,
    disable_progress_bars,
    get_session,
    hf_raise_for_status,
    validate_repo_id,
)

from sceneboard import __version__
from sceneboard.commands.publish.claims import CLAIMS_NAME, claims_to_bytes, parse_claims
from sceneboard.commands.publish.failures import HubError, with_retries
from sceneboard.commands.publish.local import Upload
from sceneboard.commands.publish.plan import Commit, batches
from sceneboard.commands.publish.state import SpaceState, StoredFile, hash_in_name
from sceneboard.problems import InputError, Problem, SceneboardError
from sceneboard.wording import name_some

PREUPLOAD_BATCH = 256
# The status for a stale parent is not documented; these are the two that HTTP has for it.
STALE_PARENT = (409, 412)


class Space:
    def __init__(self, name: str) -> None:
        try:
            validate_repo_id(name)
            if "/" not in name:
                raise HFValidationError(name)
        except HFValidationError:
            fix = "give it as OWNER/NAME, in letters, digits, '-', '_' and '.'."
            raise InputError(Problem(name, "", "this is not the name of a Space.", fix)) from None
        self.name = name
        self.token = get_token()
        self._api = HfApi(token=self.token, library_name="sceneboard", library_version=__version__)
        self.url = f"{self._api.endpoint}/spaces/{name}"

    def create(self, *, public: bool) -> bool:
        """Returns False if the Space turns out to exist."""
        try:
            with_retries(
                f"create {self.name}",
                lambda: self._api.create_repo(
                    self.name, repo_type="space", space_sdk="static", private=not public
                ),
            )
        except HubError as error:
            if error.status != 409:
                raise
            return False
        return True

    def state(self) -> SpaceState | None:
        """The Space as it is now, or None if this login sees none."""

        def look() -> SpaceState | None:
            try:
                info = self._api.space_info(self.name)
            except RepositoryNotFoundError:
                return None
            head = str(info.sha)
            tree = self._api.list_repo_tree(self.name, repo_type="space", revision=head, recursive=True)
            files = {
                entry.path: StoredFile(
                    entry.size, entry.blob_id, entry.lfs.sha256 if entry.lfs else None, bool(entry.xet_hash)
                )
                for entry in tree
                if isinstance(entry, RepoFile)
            }
            record = self._download(CLAIMS_NAME, head) if CLAIMS_NAME in files else None
            claims = parse_claims(record, self.name)
            return SpaceState(head, files, claims, bool(info.private), info.used_storage or 0)

        return with_retries(f"read {self.name}", look)

    def existing_state(self) -> SpaceState:
        state = self.state()
        if state is None:
            fix = "run `hf auth login`, or set HF_TOKEN, with a token that may write to it."
            raise SceneboardError(str(Problem(self.name, "", "this login cannot see the Space.", fix)))
        return state

    def read(self, path: str, state: SpaceState) -> bytes | None:
        if path not in state.files:
            return None
        return with_retries(f"read {path} in {self.name}", lambda: self._download(path, state.head))

    def _download(self, path: str, head: str) -> bytes:
        address = hf_hub_url(self.name, path, repo_type="space", revision=head)
        response = get_session().get(address, headers=build_hf_headers(token=self.token))
        hf_raise_for_status(response)
        return response.content

    def ignored(self, sizes: Mapping[str, int]) -> list[str]:
        """Ask which of these files the Space's .gitignore filters out. The client drops them in silence."""

        def ask(paths: Sequence[str]) -> list[str]:
            response = get_session().post(
                f"{self._api.endpoint}/api/spaces/{self.name}/preupload/main",
                json={
                    "files": [{"path": path, "size": sizes[path], "sample": ""} for path in paths],
                    "supportsXetUploadMode": True,
                },
                headers=build_hf_headers(token=self.token),
            )
            hf_raise_for_status(response)
            return [file["path"] for file in response.json()["files"] if file["shouldIgnore"]]

        return [
            path
            for paths in batches(sorted(sizes), PREUPLOAD_BATCH)
            for path in with_retries(f"check the .gitignore of {self.name}", partial(ask, paths))
        ]

    def commit(self, commit: Commit, parent: str) -> str:
        """Make one commit on top of `parent`, and return the new head."""
        tried = False

        def attempt() -> str:
            nonlocal tried
            # A commit that failed on the way back may have landed all the same.
            if tried and (state := self.existing_state()).head != parent:
                if not commit.shows_in(state):
                    raise SpaceMoved(self.name)
                return state.head
            tried = True
            # Some of the client's bars are drawn even into a log.
            with nullcontext() if sys.stderr.isatty() else disable_progress_bars(), self._explaining_xet():
                return self._api.create_commit(
                    self.name,
                    _operations(commit),
                    commit_message=commit.title,
                    repo_type="space",
                    parent_commit=parent,
                ).oid

        return with_retries(f"commit to {self.name}", attempt, even_if=STALE_PARENT)

    @contextmanager
    def _explaining_xet(self) -> Iterator[None]:
        """Xet drops the Hub's reason for refusing it a token, so ask for one again to hear it."""
        try:
            yield
        except (OSError, RuntimeError) as error:
            if "xet-write-token" in str(error):
                address = f"{self._api.endpoint}/api/spaces/{self.name}/xet-write-token/main"
                hf_raise_for_status(get_session().get(address, headers=build_hf_headers(token=self.token)))
            raise

    def free_storage(self, wanted: Iterable[str]) -> int:
        """Delete for good the assets that only old revisions have, and return their bytes.

        Files that the Space has now stay, as do those of the paths in `wanted`. This moves the head.
        """

        def free() -> int:
            state = self.existing_state()
            # The Hub knows a file by its content, and lists only one of the names that it has had.
            names = {hash_in_name(path) for path in (*state.files, *wanted)}
            contents = {stored.sha256 for stored in state.files.values()}
            unused = [
                file
                for file in self._api.list_lfs_files(self.name, repo_type="space")
                if (name := hash_in_name(file.filename))
                and name not in names
                and file.file_oid not in contents
            ]
            self._api.permanently_delete_lfs_files(self.name, unused, repo_type="space")
            return sum(file.size for file in unused)

        return with_retries(f"free storage in {self.name}", free)

    def confirm(self, files: Mapping[str, Upload], head: str) -> None:
        """See that the Space holds these files, as the client reports success also for files it left out."""
        state = self.existing_state()
        if missing := [path for path, upload in files.items() if not state.holds(path, upload)]:
            if state.head != head:
                raise SpaceMoved(self.name)
            message = f"the Hub accepted the upload, but does not hold {name_some(missing)} as sent."
            raise SceneboardError(str(Problem(self.name, "", message, "run the command again.")))


class SpaceMoved(SceneboardError):
    def __init__(self, name: str) -> None:
        message = "somebody else changed the Space meanwhile, so this publish stopped."
        fix = "look at the Space's latest commits, then run the command again."
        super().__init__(str(Problem(name, "", message, fix)))


def _operations(commit: Commit) -> list[CommitOperationAdd | CommitOperationDelete]:
    contents = {path: upload.content for path, upload in commit.uploads.items()}
    if commit.claims is not None:
        contents[CLAIMS_NAME] = claims_to_bytes(commit.claims)
    return [
        *(CommitOperationAdd(path, content) for path, content in contents.items()),
        *(CommitOperationDelete(path) for path in commit.deletions),
    ]
