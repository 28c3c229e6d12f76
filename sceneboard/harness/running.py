"""From a folder of tasks to a model's answers in a snapshot."""

from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from sceneboard.cache import content_hash
from sceneboard.harness.exams import read_exams
from sceneboard.harness.ledger import Ledger
from sceneboard.harness.settings import SETTINGS, prompts
from sceneboard.problems import InputError, Problem, require_extra
from sceneboard.progress import progress


@dataclass(frozen=True)
class RunResult:
    receipt: Path
    coverage: dict[str, int]
    """How many trials are expected, answered, blocked and pending."""
    spent: float
    """USD at list prices, over this and earlier sittings."""
    failures: list[str]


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
    from sceneboard.harness.engine import Plan, open_model, sit

    if setting not in SETTINGS or SETTINGS[setting].sources:
        here = ", ".join(name for name, each in SETTINGS.items() if not each.sources)
        raise InputError(
            Problem("--setting", "", f"'{setting}' does not run here.", f"use one of {here}, or --harbor.")
        )
    given = {"temperature": temperature, "max_tokens": max_tokens, "reasoning_effort": reasoning_effort}
    sampling = {option: value for option, value in given.items() if value is not None}
    plan = Plan(
        model, base_url, sampling, SETTINGS[setting].tools, max_steps, max_cost, concurrency, Path(logs)
    )
    open_model(plan)
    exams = read_exams(Path(tasks), split)

    out = Path(out)
    out.mkdir(parents=True, exist_ok=True)
    terms = {
        "model": model,
        "setting": setting,
        "sampling": sampling,
        "max_steps": max_steps if plan.uses_tools else None,
    }
    try:
        with FileLock(
            out / f".run-{content_hash(f'{track or setting} {name or model}'.encode())}.lock", timeout=0
        ):
            ledger = Ledger(out, track or setting, name or model, exams, runs, terms)
            if max_cost is not None and ledger.cost_of({"input_tokens": 1}) is None:
                fix = (
                    f"add '{ledger.model}' under `prices`, with its `input` and `output` per million tokens."
                )
                raise InputError(
                    Problem(out / "site.yaml", "", "a spending limit needs the model's price.", fix)
                )
            cases = {case for case, _ in ledger.unfinished}
            due = [exam for exam in exams if exam.case in cases]
            papers = {
                exam.case: (exam, prompt)
                for exam, prompt in zip(
                    due, list(prompts(due, SETTINGS[setting])) if due else [], strict=True
                )
            }
            ledger.begin()
            try:
                with progress(ledger.model, len(ledger.unfinished)) as advance:
                    failures = sit(plan, ledger, papers, advance) if due else []
            finally:
                receipt = ledger.write_receipt()
    except Timeout as error:
        raise InputError(
            Problem(out, "", "this model is being run here already.", "wait for that run to end.")
        ) from error
    return RunResult(receipt, ledger.coverage, ledger.spent, failures)
