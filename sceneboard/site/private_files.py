"""Refuses a private case's picture or video, where prose, a logo or a public case names it by its path."""

import os
from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from pathlib import Path
from urllib.parse import unquote

from sceneboard.artifacts.listing import COMPARISON_ENDING, GRIDS, WITH_A_FOLDER_PER_CASE
from sceneboard.files import as_stored
from sceneboard.files.json_values import as_list
from sceneboard.model.artifact import Artifact
from sceneboard.model.explanation import EXPERT_STEPS
from sceneboard.model.spelling import fold
from sceneboard.model.trial import FRAMES, GROUND_TRUTH
from sceneboard.problems import Problems
from sceneboard.snapshot import Snapshot

_WITH_A_FOLDER_PER_CASE = (
    *(Path(place).parts[0] for place in WITH_A_FOLDER_PER_CASE),
    *("usage", "answers", "bundles", "tasks"),
)
_WITH_A_FILE_PER_CASE = (GRIDS, "tasks")


def refuse_private_files(
    snapshot: Snapshot, named: Collection[Path], problems: Problems, shown: Iterable[Artifact] = ()
) -> None:
    """Report each of the `named` files that belongs to a private case, or may, or that is gold.

    The `shown` artifacts are known to be of public cases, but one might be a link to gold.
    """
    _refuse_gold(snapshot, chain((artifact.file for artifact in shown), named), problems)
    if not (snapshot.private_cases and named):
        return
    owners = _Owners(snapshot)
    public = set(map(os.path.abspath, _public_media(snapshot)))
    for path in sorted(path for path in named if os.path.abspath(path) not in public):  # noqa: PTH100
        if case := owners.private_case_of(path):
            message = f"this belongs to private case '{case}', but the prose or site.yaml shows it."
            problems.add(path, "", message, "show a public file. To publish this one, copy it to content/.")
        elif any(parts[:-1] == (FRAMES,) for parts in owners.places(path)):
            message = "this may come from a private case's run, since no published step shows it."
            problems.add(path, "", message, "if it may be published, copy it to content/ and show the copy.")


def _refuse_gold(snapshot: Snapshot, published: Iterable[Path | str], problems: Problems) -> None:
    withheld = (each for each in snapshot.private_artifacts if each.owner.case not in snapshot.private_cases)
    gold = {os.path.realpath(each.path) for each in withheld if each.owner.model in (GROUND_TRUTH, "")}
    for path in sorted({Path(path) for path in published if os.path.realpath(path) in gold} if gold else ()):
        message = (
            "this shows a ground truth that its track keeps secret, but the prose or site.yaml names it."
        )
        problems.add(path, "", message, "set the track's `publish_answers`, or show a copy from content/.")


def _public_media(snapshot: Snapshot) -> Iterator[Path | str]:
    """The files that were matched to public cases. A model or a picture may share a private case's name."""
    yield from (artifact.file for artifact in snapshot.artifacts)
    for why in snapshot.explanations.values():
        steps = [*as_list(why.get("steps")), *as_list(why.get(EXPERT_STEPS))]
        yield from (snapshot.folder / str(step.get("frame")) for step in steps if isinstance(step, dict))


class _Owners:
    def __init__(self, snapshot: Snapshot) -> None:
        self._folder = snapshot.folder
        self._public = set(snapshot.trials["case"].unique()) - snapshot.private_cases
        self._private = {fold(case): case for case in snapshot.private_cases}
        listed = [
            (place, case_id)
            for case_id, case in snapshot.config.cases.items()
            for image in case.images
            for place in self.places(as_stored(snapshot.folder / image))
        ]
        # Two questions may be about one picture. If either is public, so is the picture.
        shared = {place for place, case_id in listed if case_id in self._public}
        self._inputs = {
            place: case_id
            for place, case_id in listed
            if case_id in snapshot.private_cases and place not in shared
        }

    def places(self, path: Path) -> list[tuple[str, ...]]:
        """The parts of a path from the snapshot's top: as written, and once links are followed."""
        if "\0" in str(path):
            return []
        pairs = ((Path(spell(path)), spell(self._folder)) for spell in (os.path.abspath, os.path.realpath))
        return [file.relative_to(top).parts for file, top in pairs if file.is_relative_to(top)]

    def private_case_of(self, path: Path) -> str | None:
        for parts in self.places(path):
            if parts in self._inputs:
                return self._inputs[parts]
            top, name = parts[0].lower(), Path(parts[-1]).stem.removesuffix(COMPARISON_ENDING)
            names = [*(parts[1:-1] if top in _WITH_A_FOLDER_PER_CASE else ())]
            names += [name] if top in _WITH_A_FILE_PER_CASE else []
            # The first that is a case's decides: those below it are a model's or a picture's.
            for case in map(unquote, names):
                if case in self._public:
                    break
                if fold(case) in self._private:
                    return self._private[fold(case)]
        return None
