"""The render, from snapshot to new files in it, as a list of steps."""

import shutil
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from sceneboard.cache import DEFAULT_CACHE, Cache
from sceneboard.files.submitted import submission_of
from sceneboard.model.artifact import SCENE
from sceneboard.pipeline import read_evaluate_rank
from sceneboard.problems import Problems
from sceneboard.progress import progress
from sceneboard.rendering.jobs import DrawingJob, VideoJob, finished_file, framing_print, result_file
from sceneboard.rendering.orders import Order, orders_for
from sceneboard.rendering.plan import plan_cases
from sceneboard.rendering.record import DrawnFiles
from sceneboard.rendering.subjects import pack_subjects
from sceneboard.rendering.workers import draw
from sceneboard.writing import taking_turns


@dataclass(frozen=True)
class RenderResult:
    written: list[Path]
    notes: list[str]
    driver: str | None = None
    """What drew them, such as "Mesa's llvmpipe, in software". None if no browser was needed."""


def render(
    src: str | Path, *, width: int = 960, videos: bool = True, cache: str | Path | None = None
) -> RenderResult:
    """Draw the pictures and videos that the snapshot in `src` lacks, into it.

    Those that it drew before are drawn again if their scenes have changed. No other file is ever replaced.
    Pictures are `width` pixels wide and 4:3. Each scene in a video is half as wide.
    """
    src = Path(src)
    store, problems = Cache(Path(cache or DEFAULT_CACHE)), Problems()
    ffmpeg = shutil.which("ffmpeg") if videos else None
    if videos and not ffmpeg:
        problems.note("No comparison videos were made, because ffmpeg is not on the PATH.")

    snapshot, standings = read_evaluate_rank(src, store, problems)
    problems.raise_if_any()
    if any(each.name == SCENE and submission_of(each.path, snapshot.folder) for each in snapshot.artifacts):
        problems.note("A submission's scenes get no pictures, since its folder must stay as it was sent.")
    drawn = DrawnFiles(problems)
    plans = list(plan_cases(snapshot, standings, videos=ffmpeg is not None, drawn=drawn))
    packed = pack_subjects((scene for plan in plans for scene in plan.scenes), snapshot, store, problems)
    problems.raise_if_any()

    orders = [order for plan in plans for order in orders_for(plan, packed, drawn, width, ffmpeg)]
    written: list[Path] = []
    drivers: set[str] = set()
    with closing(_fulfil(orders, store, drivers)) as fulfilled:
        for order in fulfilled:
            # Drawing is slow, so other commands get their turn between scenes.
            with taking_turns(src):
                for path, result in order.files.items():
                    data = finished_file(store, result).read_bytes()
                    if drawn.write(path, data, result, framing_print(order.framing)):
                        written.append(path)
    return RenderResult(written, list(dict.fromkeys(problems.notes)), " and ".join(sorted(drivers)) or None)


def _fulfil(orders: Sequence[Order], cache: Cache, drivers: set[str]) -> Generator[Order, None, None]:
    """Yield each order, in turn, once the cache has its results. Adds what drew them to `drivers`."""

    def is_cached(job: DrawingJob | VideoJob) -> bool:
        return all(result_file(cache, result) for result in job.results)

    def drawing_for(order: Order) -> list[DrawingJob]:
        if is_cached(order.job):
            return []
        if isinstance(order.job, VideoJob):
            return [tile for tile in order.job.tiles if not is_cached(tile)]
        return [order.job]

    needs = [{tuple(job.results): job for job in drawing_for(order)} for order in orders]
    # Scenes with the same content are drawn once.
    jobs = {results: job for need in needs for results, job in need.items()}
    done: set[tuple[str, ...]] = set()
    with (
        closing(draw(list(jobs.values()), cache)) as finished,
        progress("Drawing", len(jobs), logged=True) as step,
    ):
        for order, need in zip(orders, needs, strict=True):
            while not done.issuperset(need):
                job, driver = next(finished)
                done.add(tuple(job.results))
                drivers.add(driver)
                step()
            if isinstance(order.job, VideoJob) and not is_cached(order.job):
                order.job.run(cache)
            yield order
