"""A task, the files that hold it, and the interface through which a suite adds a layout of its own."""

from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, ClassVar, NamedTuple

from sceneboard.problems import Problems

LAYOUTS = (
    "sceneboard.suites.sciencevision.layout:PackageLayout",
    "sceneboard.suites.code4scene.layout:SceneLayout",
    "sceneboard.suites.grid3d.layout:ParquetLayout",
)
"""One for each suite. Every build loads them, so their modules import nothing heavy."""

Parts = tuple[str, ...]
"""A path below the folder of tasks."""


class Task(NamedTuple):
    case: str
    file: Path
    line: int
    read: Callable[[], dict[str, Any]]
    """Called late, so that only one task's scenes are in memory at a time."""
    revision: str = ""
    """Changes whenever the task does. A reader sets it only where one file holds many tasks."""
    scorer: str = ""
    """The scorer that the task's layout implies, if any."""


class TaskSource(NamedTuple):
    """The files of one task, or one file of many tasks."""

    reader: Callable[..., Iterator[Task]]
    files: tuple[Path, ...]
    """The reader's arguments, and all that it reads."""
    level: Parts
    """The folder of its track, or () if it has none."""
    folder: Path | None = None
    """The task's own folder, in the layouts that give each task one. Its other files are assets."""
    is_bulky: bool = False
    """Whether the files are large data, such as scenes, rather than a description."""
    reserves: tuple[Parts, ...] = ()
    """Folders of the same dataset, in which a loose file is not a task."""
    side_files: tuple[Path, ...] = ()
    """What a suite may read to prepare the task: the files of its `side_suffixes` in the task's folder or,
    for a task that has none, in no task's folder."""


class ListedCase(NamedTuple):
    """What a suite's own files say of a case that is scored from bundles, or elsewhere."""

    track: str
    case: str
    is_scheduled: bool
    """Whether every model must answer it."""
    groups: dict[str, str]
    prompt: str


class SuiteLayout:
    """How a suite's own files are recognised. Each method's default is to recognise nothing."""

    scorer: ClassVar[str]
    """The scorer of the tasks that it `recognises`."""
    bundle_scorer: ClassVar[str] = ""
    """The scorer of the bundles that it finds."""
    side_suffixes: ClassVar[tuple[str, ...]] = ()
    """The endings of the files that `prepared` may read."""

    def recognises(self, task: dict[str, Any]) -> bool:
        """Go by keys that only this suite uses. Any benchmark may have `metadata` or `ground_truth`."""
        return False

    def prepared(self, task: dict[str, Any], source: TaskSource) -> dict[str, Any]:
        """The task with what the suite's own tools derive for it. Any other suite's task stays as it is."""
        return task

    def in_folder(
        self, parts: Parts, paths: Mapping[Parts, Path], tracks: Collection[str]
    ) -> TaskSource | None:
        """The task, if the file at `parts` makes its folder one. `paths` has every file."""
        return None

    def in_file(self, parts: Parts, path: Path) -> TaskSource | None:
        """The tasks, if this file holds some by itself."""
        return None

    def listed_cases(self, folder: Path, problems: Problems) -> list[ListedCase]:
        """Those that the snapshot's tasks/ lists or describes, but does not hold the means to score."""
        return []

    def lists_cases(self, path: Path) -> bool:
        """Whether this file under tasks/ is one that `listed_cases` reads, or belongs with one."""
        return False

    def find_bundles(self, folder: Path, problems: Problems) -> list[Path]:
        """The manifests of a snapshot's bundles. A bundle holds a trial together with its task."""
        return []

    def bundle_task(self, path: Path) -> dict[str, Any]:
        """What a bundle's manifest says of its task, which may mark it private."""
        return {}


@cache
def layouts() -> list[SuiteLayout]:
    """The suites' layouts, in the order in which they are tried."""
    return [resolve_name(name)() for name in LAYOUTS]


def own_scorer(task: Task, content: dict[str, Any]) -> str | None:
    """The scorer of the suite whose task this plainly is. Any other task's track must name its scorer."""
    return task.scorer or next((layout.scorer for layout in layouts() if layout.recognises(content)), None)
