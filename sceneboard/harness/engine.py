"""Puts trials to a model through Inspect AI, which brings the providers, concurrency, retries and logs."""

import base64
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import inspect_ai
from inspect_ai import model as models
from inspect_ai.dataset import Sample
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import ToolSource, mcp_connection, mcp_server_stdio

from sceneboard.browser.chromium import browser_environment
from sceneboard.harness.exam import Exam
from sceneboard.harness.ledger import Ledger, Record
from sceneboard.harness.pictures import keep_frame
from sceneboard.harness.settings import Paper, Prompt
from sceneboard.model.explanation import MOST_RESULT_CHARACTERS
from sceneboard.model.trial import Status, TrialId
from sceneboard.problems import InputError, Problem
from sceneboard.snapshot.tokens import count_tokens
from sceneboard.suites.grid3d.baselines import BASELINES

REQUEST_RETRIES = 4
TRIAL_RETRIES = 2


@dataclass(frozen=True)
class RunPlan:
    model: models.Model
    uses_tools: bool
    max_steps: int
    max_cost: float | None
    concurrency: int
    logs: Path


def sit(plan: RunPlan, ledger: Ledger, papers: Iterable[Paper], finished: Callable[[], None]) -> list[str]:
    """Run the unfinished trials, recording each as it ends. Returns why any were blocked."""
    trials, by_case = ledger.unfinished, {paper.exam.case: paper for paper in papers}
    samples = [Sample(_messages(*by_case[trial.case]), id=f"{trial.case}@{trial.run}") for trial in trials]
    by_id = {sample.id: trial for sample, trial in zip(samples, trials, strict=True)}
    failures: dict[TrialId, str] = {}
    unmetered: set[TrialId] = set()

    @solver
    def recorded() -> Solver:
        async def solve(state: TaskState, generate: Generate) -> TaskState:
            trial = by_id[state.sample_id]
            # Trials under way may finish: stopping them would waste what they have cost.
            if plan.max_cost is not None and (ledger.spent >= plan.max_cost or unmetered):
                return state
            usage: Counter[str] = Counter()
            try:
                await _converse(state, generate, plan, by_case[trial.case].exam, int(trial.run), usage)
            except Exception as error:
                failures[trial] = f"{type(error).__name__}: {str(error).strip()[-200:]}"
                ledger.record(trial, {"status": Status.BLOCKED, **usage})
                raise
            except BaseException:
                ledger.record(trial, {"status": Status.PENDING, **usage})
                raise
            failures.pop(trial, None)
            if not usage:
                unmetered.add(trial)
            steps = _steps(state.messages, ledger)
            ledger.record(
                trial, {"answer": state.output.completion, **usage, **({"steps": steps} if steps else {})}
            )
            finished()
            return state

        return solve

    (log,) = inspect_ai.eval(
        inspect_ai.Task(samples, solver=recorded(), name=ledger.track),
        model=plan.model,
        log_dir=str(plan.logs),
        log_images=False,
        display="none",
        log_level="error",
        ctl_server=False,
        max_samples=plan.concurrency,
        fail_on_error=False,
        retry_on_error=TRIAL_RETRIES,
    )
    reasons = [*failures.values(), *([log.error.message] if log.error else [])]
    if plan.max_cost is not None and unmetered:
        reasons.insert(0, "the provider reports no usage, so --max-cost cannot be kept. Run without it.")
    return list(dict.fromkeys(reasons))


def open_model(name: str, base_url: str | None, sampling: Record, concurrency: int) -> models.Model:
    config = models.GenerateConfig(
        max_retries=REQUEST_RETRIES, max_connections=concurrency, timeout=1800, **sampling
    )
    try:
        return models.get_model(name, base_url=base_url, config=config, memoize=False)
    except Exception as error:  # Each provider has its own way to say that a key or a package is missing.
        fix = "name it as provider/model, set that provider's API key and install its package."
        raise InputError(Problem("--model", "", " ".join(str(error).split()), fix)) from error


async def _converse(
    state: TaskState, generate: Generate, plan: RunPlan, exam: Exam, run: int, usage: Counter[str]
) -> None:
    async with AsyncExitStack() as stack:
        if plan.uses_tools:
            server = _tool_server(exam, Path(stack.enter_context(TemporaryDirectory())))
            await stack.enter_async_context(mcp_connection(server))
            state.tools = await server.tools()
        seeded = {"seed": run} if str(plan.model).startswith("baseline/") else {}
        for step in range(plan.max_steps + 1):
            if step == plan.max_steps:
                state.messages.append(
                    models.ChatMessageUser(content="You are out of tool calls. Give your answer now.")
                )
                state.tool_choice = "none"
            previous = state.output
            try:
                await generate(state, tool_calls="single", **seeded)  # type: ignore[arg-type]
            except IndexError as error:
                raise RuntimeError("the reply held no message") from error
            finally:
                # Such a reply is billed all the same.
                if state.output is not previous and state.output.usage:
                    usage.update(count_tokens(state.output.usage.model_dump()).columns())
            if not state.output.message.tool_calls:
                return


def _tool_server(exam: Exam, scratch: Path) -> ToolSource:
    """The server learns the task's assets and allowed tools, and nothing else of it."""
    policy = scratch / "task.json"
    policy.write_text(exam.shelf.task.model_dump_json() if exam.shelf.task else "{}", encoding="utf-8")
    arguments = ["-m", "sceneboard", "mcp", str(exam.shelf.root), "--task", str(policy)]
    return mcp_server_stdio(
        name="sceneboard", command=sys.executable, args=arguments, env=browser_environment()
    )


def as_content(prompt: Prompt, picture_type: str) -> list[models.Content]:
    """`picture_type` is the media type of all of its pictures."""
    return [
        models.ContentText(text=part)
        if isinstance(part, str)
        else models.ContentImage(image=f"data:{picture_type};base64,{base64.b64encode(part).decode()}")
        for part in prompt
    ]


def _messages(exam: Exam, prompt: Prompt) -> list[models.ChatMessage]:
    system = [models.ChatMessageSystem(content=exam.system)] if exam.system else []
    return [*system, models.ChatMessageUser(content=as_content(prompt, "image/png"))]


def _parts(message: models.ChatMessage) -> Prompt:
    if isinstance(message.content, str):
        return [message.content]
    return [
        part.text if isinstance(part, models.ContentText) else base64.b64decode(part.image.partition(",")[2])
        for part in message.content
        if isinstance(part, models.ContentText | models.ContentImage)
    ]


def _steps(messages: list[models.ChatMessage], ledger: Ledger) -> list[Record]:
    calls = {
        call.id: call
        for message in messages
        if message.role == "assistant"
        for call in message.tool_calls or []
    }
    steps = []
    for message in messages:
        if message.role == "tool" and (call := calls.get(message.tool_call_id or "")):
            result = message.error.message if message.error else message.text
            step: Record = {
                "tool": call.function,
                "arguments": call.arguments,
                "result": result[:MOST_RESULT_CHARACTERS],
            }
            pictures = [part for part in _parts(message) if isinstance(part, bytes)]
            steps.append(step | ({"frame": keep_frame(pictures[-1], ledger.folder)} if pictures else {}))
    return steps


@models.modelapi(name="baseline")
class Baseline(models.ModelAPI):
    """baseline/random and baseline/pixels, for Grid3D."""

    def __init__(self, model_name: str, **settings: Any) -> None:
        if model_name not in BASELINES:
            raise ValueError(f"the baselines are {' and '.join(BASELINES)}.")
        super().__init__(model_name, **settings)

    async def generate(
        self, input: list[models.ChatMessage], tools: Any, tool_choice: Any, config: models.GenerateConfig
    ) -> models.ModelOutput:
        return models.ModelOutput.from_content(
            self.model_name, BASELINES[self.model_name](_parts(input[-1]), config.seed or 0)
        )

    async def count_tokens(self, *_: Any, **__: Any) -> int:
        return 0
