"""Puts questions to the judge through Inspect AI, and keeps each reply as soon as it comes."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from inspect_ai import model as models
from pydantic import ValidationError

from sceneboard.files.json_values import clipped
from sceneboard.harness.engine import as_content
from sceneboard.judging.questions import AGAIN, SYSTEM, Question
from sceneboard.judging.spending import JudgeSpending
from sceneboard.model.trial import Status
from sceneboard.progress import progress
from sceneboard.snapshot.tokens import count_tokens
from sceneboard.suites.judge.records import Ruling, write_record

TRIES = 3
MOST_REPLY_CHARACTERS = 100_000
MOST_FAILURES_IN_A_ROW = 8
"""Past this, the key or the address is wrong, and the other trials stay pending."""

Job = Callable[[], Awaitable[None]]


class JudgeFault(Exception):
    """The judge gave no usable reply. The text is stored, so it never quotes a provider's error."""


class Stopped(Exception):
    """No call may start. What is left stays pending."""


class Judge:
    def __init__(
        self, model: models.Model, spending: JudgeSpending, loop: asyncio.Runner, concurrency: int
    ) -> None:
        """A provider's client is tied to one `loop`. It stands still between lots, as Playwright needs."""
        self._loop, self._concurrency = loop, concurrency
        self._model, self._spending, self._failures_in_a_row = model, spending, 0
        self.faults: dict[str, None] = {}
        """What went wrong, for the user: each once, in order."""

    async def ask(self, question: Question) -> Any:
        """What `question.read` makes of the reply. Raises JudgeFault or Stopped."""
        opening: list[models.ChatMessage] = [
            models.ChatMessageSystem(content=SYSTEM),
            models.ChatMessageUser(content=as_content(question.parts, "image/jpeg")),
        ]
        correction: list[models.ChatMessage] = []
        for _ in range(TRIES):
            text = await self._reply_to(opening + correction)
            try:
                bare = question.bare.fullmatch(text) if question.bare else None
                return question.read(bare.groupdict() if bare else object_in(text))
            except ValueError as error:
                fault = _in_words(error)
            # At temperature 0, the same question would get the same reply.
            correction = [
                models.ChatMessageAssistant(content=text.strip() or "(nothing)"),
                models.ChatMessageUser(content=AGAIN.format(fault=fault)),
            ]
        self.faults[f"no usable reply in {TRIES} tries: {fault}."] = None
        raise JudgeFault(f"{fault}. The last reply was: {clipped(text, 500)}")

    async def settle(
        self, path: Path, ruling: Ruling, questions: Mapping[str, Question], conclude: Callable[[], None]
    ) -> None:
        """Ask what has no reply yet, then `conclude`. However that ends, the ruling is stored at `path`."""
        try:
            for name, question in questions.items():
                if name not in ruling.replies:
                    ruling.replies[name] = await self.ask(question)
                    write_record(path, ruling)
            conclude()
            ruling.status, ruling.fault = Status.SCORED, ""
        except JudgeFault as error:
            ruling.status, ruling.fault = Status.BLOCKED, str(error)
        finally:
            write_record(path, ruling)

    def work_through(self, label: str, jobs: Sequence[Job]) -> None:
        """Run a lot of jobs, a few at once, until they are done or no call may start."""
        waiting = iter(jobs)

        async def work(advance: Callable[[], None]) -> None:
            with suppress(Stopped):
                for job in waiting:
                    await job()
                    advance()

        async def work_together() -> None:
            with progress(label, len(jobs), logged=True) as advance:
                await asyncio.gather(*(work(advance) for _ in range(self._concurrency)))

        self._loop.run(work_together())

    async def _reply_to(self, messages: list[models.ChatMessage]) -> str:
        reason = self._spending.reason_to_stop
        if self._failures_in_a_row >= MOST_FAILURES_IN_A_ROW:
            reason = f"{MOST_FAILURES_IN_A_ROW} requests in a row failed, so no more were sent."
        if reason:
            self.faults[reason] = None
            raise Stopped
        try:
            output = await self._model.generate(messages)
        except Exception as error:  # Each provider has errors of its own.
            self._failures_in_a_row += 1
            self.faults[f"{type(error).__name__}: {' '.join(str(error).split())[-200:]}"] = None
            raise JudgeFault(f"the request failed ({type(error).__name__}).") from error
        self._failures_in_a_row = 0
        self._spending.add(count_tokens(output.usage.model_dump()).columns() if output.usage else {})
        return output.completion


def object_in(text: str) -> dict[str, Any]:
    """The last JSON object in a reply, which may come after reasoning or inside a code fence."""
    text, found, start = text[-MOST_REPLY_CHARACTERS:], None, 0
    while (start := text.find("{", start)) >= 0:
        try:
            found, start = json.JSONDecoder().raw_decode(text, start)
        except (ValueError, RecursionError):
            start += 1
    if not isinstance(found, dict):
        raise ValueError("it holds no whole JSON object")
    return found


def _in_words(error: ValueError) -> str:
    if not isinstance(error, ValidationError):
        return str(error)
    return "; ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors()[:5])
