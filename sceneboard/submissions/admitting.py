"""The build's step for submissions/, and the guards that it shares with `check`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from sceneboard.cache import Cache
from sceneboard.files import mark_used
from sceneboard.files.submitted import SUBMISSIONS, submission_folders
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.snapshot import Snapshot
from sceneboard.snapshot.reader import SnapshotFiles
from sceneboard.snapshot.site_file import site_file
from sceneboard.standings.compute import compute_standings
from sceneboard.standings.privacy.earlier import EarlierTrack
from sceneboard.submissions.effects import harm_done
from sceneboard.submissions.names import taken_names
from sceneboard.submissions.reading import Benchmark, read_submission
from sceneboard.submissions.rules import track_rules
from sceneboard.submissions.submission import Submission, joined

SECTION = "submit"


def is_open(snapshot: Snapshot) -> bool:
    """Whether the site invites submissions: it has the folder, their settings or their section."""
    config = snapshot.config
    is_set_up = (
        (snapshot.folder / SUBMISSIONS).is_dir()
        or bool(config.submissions.model_dump(exclude_unset=True, exclude_none=True))
        or (SECTION in (config.sections or ()) and not any(path.stem == SECTION for path in snapshot.prose))
    )
    return is_set_up and config.submissions.open


def with_submissions(
    files: SnapshotFiles,
    snapshot: Snapshot,
    earlier: Sequence[EarlierTrack],
    cache: Cache,
    problems: Problems,
) -> Snapshot:
    """Add what was merged into submissions/. One that `check` would refuse goes to `problems`."""
    snapshot = _with_section(snapshot)
    folders = merged_folders(snapshot, problems)
    present = {folder.name for folder in submission_folders(snapshot.folder)}
    if names := snapshot.config.submissions.verified.keys() - present:
        problems.note(f"`submissions.verified` names no submission: {', '.join(sorted(names))}.")
    # Faults of the benchmark's own come first: the rules are made from it.
    if not folders or problems.found or not is_sound(snapshot, earlier):
        return snapshot
    submissions = admitted(
        folders, Benchmark(files, snapshot, track_rules(snapshot), cache, earlier), problems
    )
    for each in submissions:
        problems.notes += [f"{each.folder}: {note}" for note in each.notes]
        _note_stale_mark(each, snapshot, problems)
    return joined(snapshot, submissions)


def is_sound(snapshot: Snapshot, earlier: Sequence[EarlierTrack]) -> bool:
    """Whether it ranks without a fault."""
    problems = Problems()
    compute_standings(snapshot, problems, earlier)
    return not problems.found


def merged_folders(snapshot: Snapshot, problems: Problems) -> list[Path]:
    """The folders in submissions/, less those under `ignore.models`."""
    top = snapshot.folder / SUBMISSIONS
    inside = sorted(top.iterdir()) if top.is_dir() and not top.is_symlink() else []
    for link in (path for path in (top, *inside) if path.is_symlink() and path.is_dir()):
        problems.add(link, "", "this is a link.", "put the folder itself here.")
    folders = submission_folders(snapshot.folder)
    for path in (*folders, top / "README.md"):
        mark_used(path)  # A file in a submission that finds no use is a fault, and needs no note too.
    return [folder for folder in folders if folder.name not in snapshot.config.ignore.models]


def admitted(folders: Sequence[Path], benchmark: Benchmark, problems: Problems) -> list[Submission]:
    """Those that pass. The faults of the others go to `problems`."""
    # 1. Each by itself. A name that one takes is closed to the next.
    snapshot, submissions = benchmark.snapshot, []
    taken = taken_names(snapshot)
    for folder in folders:
        with problems.collecting():
            submissions.append(own := read_submission(folder, benchmark, taken))
            taken += filter(None, [own.id, own.model.name])

    # 2. All together, which ranks twice however many there are. Only a fault needs tracing.
    if not submissions or not harm_done(snapshot, submissions, benchmark.earlier).found:
        return submissions
    harmless: list[Submission] = []
    for each in submissions:
        if found := harm_done(joined(snapshot, harmless), [each], benchmark.earlier).found:
            problems.found += [_blamed(problem, each.folder) for problem in found]
        else:
            harmless.append(each)
    return harmless


def check_effects(before: Snapshot, submission: Submission, earlier: Sequence[EarlierTrack]) -> list[str]:
    """As step 2 of `admitted`, in words that a stranger may read. Raises InputError, or returns notes."""
    public = harm_done(before, [submission], publicly=True)
    if public.found:
        raise InputError(*(_blamed(problem, submission.folder) for problem in public.found))
    if (before.private_cases or earlier) and harm_done(before, [submission], earlier).found:
        message = "with the private cases counted, it cannot join the board."
        fix = "ask the maintainers. Their build says why."
        raise InputError(Problem(submission.folder, "", message, fix))
    return public.notes


def _blamed(problem: Problem, folder: Path) -> Problem:
    if Path(problem.file).is_relative_to(folder):
        return problem
    return Problem(folder, "", f"it would stop the build. {problem.fault}", problem.fix)


def _note_stale_mark(submission: Submission, snapshot: Snapshot, problems: Problems) -> None:
    if snapshot.config.submissions.verified.get(submission.id) not in (None, submission.fingerprint):
        problems.note(
            f"{site_file(snapshot.folder)}: '{submission.id}' is not shown as verified, since the mark "
            "is not for its present files. Once you have reproduced these, write "
            f"`{submission.id}: {submission.fingerprint}` under `submissions.verified`."
        )


def _with_section(snapshot: Snapshot) -> Snapshot:
    """Where site.yaml lists the sections and forgets this one, it goes before the citation."""
    listed = snapshot.config.sections
    if listed is None or SECTION in listed or not is_open(snapshot):
        return snapshot
    at = listed.index("citation") if "citation" in listed else len(listed)
    config = snapshot.config.model_copy(update={"sections": [*listed[:at], SECTION, *listed[at:]]})
    return replace(snapshot, config=config)
