"""From a folder of tasks to a model's answers in a snapshot."""

from dataclasses import dataclass, field
from pathlib import Path

from sceneboard.cache import content_hash
from sceneboard.harness.conditions import under_setting, what_was_given
from sceneboard.harness.exams import read_exams
from sceneboard.harness.ledger import Ledger
from sceneboard.harness.locking import sole_holder
from sceneboard.harness.settings import local_setting, papers_for
from sceneboard.problems import Problems, require_extra
from sceneboard.progress import progress


@dataclass(frozen=True)
class RunResult:
    receipt: Path
    coverage: dict[str, int]
    """How many trials are expected, answered, blocked and pending."""
    spent: float
    """USD at list prices, over this and earlier sittings."""
    failures: list[str]
    notes: list[str] = field(default_factory=list)
    """The tasks that were left out, and the capabilities that no tool gives."""


def run(
    tasks: str | Path,
    model: str,
    out: str | Path = "snapshot",
    *,
    setting: str = "views-6",
    runs: int = 1,
    split: str = "test",
    track: str = "",
    name: str = "",
    base_url: str | None = None,
    temperature: float | None = None,
    max_tokens: int | None = None,
    reasoning_effort: str | None = None,
    max_steps: int = 30,
    max_cost: float | None = None,
    concurrency: int = 4,
    logs: str | Path = "build/logs",
) -> RunResult:
    """Put the tasks to `model`, as Inspect AI names it. Calling again runs only what is left."""
    require_extra("harness", "inspect_ai", "sceneboard run")
    from sceneboard.harness.engine import RunPlan, open_model, sit

    access = local_setting(setting)
    problems = Problems()
    exams = under_setting(read_exams(Path(tasks), split), access, problems)
    given = {"temperature": temperature, "max_tokens": max_tokens, "reasoning_effort": reasoning_effort}
    sampling = {option: value for option, value in given.items() if value is not None}
    opened = open_model(model, base_url, sampling, concurrency)
    plan = RunPlan(opened, access.tools, max_steps, max_cost, concurrency, Path(logs))
    terms = {
        "model": model,
        "setting": setting,
        "sampling": sampling,
        "max_steps": max_steps if access.tools else None,
        **what_was_given(exams, access),
    }

    out, track, name = Path(out), track or setting, name or model
    lock = out / f".run-{content_hash(f'{track} {name}'.encode())}.lock"
    with sole_holder(lock, "this model is being run here already."):
        ledger = Ledger(out, track, name, exams, runs, terms)
        if max_cost is not None:
            ledger.require_price()
        cases = {trial.case for trial in ledger.unfinished}
        papers = list(papers_for([exam for exam in exams if exam.case in cases], access))
        ledger.begin()
        try:
            with progress(name, len(ledger.unfinished)) as advance:
                failures = sit(plan, ledger, papers, advance) if papers else []
        finally:
            receipt = ledger.write_receipt()
    return RunResult(receipt, ledger.coverage, ledger.spent, failures, problems.notes)
