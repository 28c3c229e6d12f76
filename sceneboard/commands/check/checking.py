"""Tries one submission against a snapshot, and changes neither."""

from pathlib import Path

from sceneboard.cache import DEFAULT_CACHE, Cache
from sceneboard.commands.check.report import SubmissionReport, entry_sections
from sceneboard.files.submitted import SUBMISSIONS, as_written
from sceneboard.problems import CheckFailed, InputError, Problem, Problems
from sceneboard.rounds.cases import earlier_tracks
from sceneboard.rounds.store import read_rounds
from sceneboard.scoring.evaluation import evaluate
from sceneboard.site.private_names import refuse_private_names
from sceneboard.snapshot import Snapshot, read_snapshot
from sceneboard.submissions.admitting import admitted, check_effects, is_sound, merged_folders
from sceneboard.submissions.cases import without_names
from sceneboard.submissions.folder import MODEL_FILE, fingerprint, submitted_files
from sceneboard.submissions.names import taken_names
from sceneboard.submissions.reading import Benchmark, read_submission
from sceneboard.submissions.rules import track_rules
from sceneboard.submissions.submission import Submission, joined


def check_submission(
    submission: str | Path, src: str | Path, cache: str | Path | None = None, *, replace: bool = False
) -> SubmissionReport:
    """Check the folder `submission`, whose name is the entry's id. It may lie in the snapshot or anywhere.

    A refusal is a report too. Raises CheckFailed if the snapshot does not build without it.
    `replace` lets it take the place of a merged submission of the same id.
    """
    folder = Path(submission)
    model_id = as_written(folder).name
    benchmark, before = _without(model_id, Path(src), Cache(Path(cache or DEFAULT_CACHE)))
    try:
        entry = read_submission(folder, benchmark, taken_names(before))
        _check_is_welcome(entry, benchmark, replace)
        _check_texts(entry, before)
        notes = check_effects(before, entry, benchmark.earlier)
    except InputError as error:
        return SubmissionReport(model_id, [_from_its_top(problem, folder) for problem in error.problems])
    sections = entry_sections(before, entry, benchmark.rules)
    return SubmissionReport(model_id, [], sections, [*entry.notes, *notes], entry.fingerprint)


def _without(model_id: str, src: Path, cache: Cache) -> tuple[Benchmark, Snapshot]:
    """The benchmark alone, and with every merged submission but this one."""
    if not src.is_dir():
        raise CheckFailed(f"{src}: there is no such folder.\n  Fix: name the snapshot with --src.")
    problems = Problems()
    with problems.collecting():
        files = read_snapshot(src, problems)
        snapshot = evaluate(files, cache, problems)
        earlier = earlier_tracks(read_rounds(src, problems), snapshot)
        if not problems.found and is_sound(snapshot, earlier):
            benchmark = Benchmark(files, snapshot, track_rules(snapshot), cache, earlier)
            folders = [folder for folder in merged_folders(snapshot, problems) if folder.name != model_id]
            others = admitted(folders, benchmark, problems)
            # A fault of the folder that is being checked belongs in its report.
            if all(Path(problem.file) == src / SUBMISSIONS / model_id for problem in problems.found):
                return benchmark, joined(snapshot, others)
    # The faults may name private cases, and this output is made to be posted.
    raise CheckFailed(
        "The benchmark does not build, so nothing was checked. This is no fault of the submission's.\n"
        "  Fix: for its maintainers, `sceneboard build` lists the faults."
    )


def _check_is_welcome(entry: Submission, benchmark: Benchmark, replace: bool) -> None:
    """An id that the benchmark already knows is somebody's, unless these are the very files."""
    config = benchmark.snapshot.config
    merged = benchmark.snapshot.folder / SUBMISSIONS / entry.id
    if merged.is_dir() and (
        merged.samefile(entry.folder) or _fingerprint(merged, benchmark) == entry.fingerprint
    ):
        return
    if not config.submissions.open:
        message, fix = "the benchmark takes no submissions now.", "ask its maintainers."
    elif entry.id in config.ignore.models:
        message, fix = "the benchmark leaves out this id.", "give the folder a name of its own."
    elif not replace and (merged.exists() or entry.id in config.models):
        message = "this id is taken, and the submission would replace that entry."
        fix = "give the folder a name of its own. If the entry is this team's, a maintainer adds --replace."
    else:
        return
    raise InputError(Problem(entry.folder, "", message, fix))


def _check_texts(entry: Submission, benchmark: Snapshot) -> None:
    """As the build will. Only for a team that has the private ids: any other could try its guesses here."""
    if entry.rows["case"].isin(benchmark.private_cases).any():
        shown = (each for each in entry.artifacts if each.owner.case not in benchmark.private_cases)
        texts = [entry.folder / MODEL_FILE, *(each.path for each in shown if each.kind == "text")]
        problems = Problems()
        refuse_private_names(benchmark, texts, problems)
        if problems.found:
            raise InputError(*without_names(problems.found, benchmark.private_cases))


def _fingerprint(folder: Path, benchmark: Benchmark) -> str:
    try:
        files = submitted_files(folder, benchmark.snapshot.config.submissions.most_megabytes)
    except InputError:
        return ""
    return fingerprint(folder, files, benchmark.cache)


def _from_its_top(problem: Problem, folder: Path) -> Problem:
    """A path on the checking machine means nothing in a pull request."""
    path, top = as_written(Path(problem.file)), as_written(folder)
    return (
        problem._replace(file=path.relative_to(top.parent).as_posix())
        if path.is_relative_to(top)
        else problem
    )
