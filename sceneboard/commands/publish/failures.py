"""Sorts the failures of calls to the Hub into those worth another try and those to explain."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from huggingface_hub.errors import HfHubHTTPError
from huggingface_hub.utils import get_session, httpx, parse_ratelimit_headers  # type: ignore[attr-defined]

from sceneboard.problems import SceneboardError
from sceneboard.progress import say

SILENCE_SECONDS = 120.0
"""How long a request may go without an answer. The Hub itself gives a commit 60 s."""
PAUSE_SECONDS = (1, 4)
LONGEST_PAUSE_SECONDS = 330
"""Covers the Hub's rate limits, which count over five minutes."""
_HOUR_SECONDS = 3600

# The client reads some error pages as JSON before it looks at their status, and Xet raises built-in errors.
_PASSING = (httpx.TransportError, json.JSONDecodeError, ConnectionError, TimeoutError, RuntimeError)

Result = TypeVar("Result")


class HubError(SceneboardError):
    """A call to the Hub failed. `status` is the HTTP status, if there was an answer."""

    def __init__(self, doing: str, error: BaseException) -> None:
        # The client wraps some failures, such as those of uploads in its threads.
        while error.__cause__ and not isinstance(error, httpx.HTTPError):
            error = error.__cause__
        self.status: int | None = None
        self.asked_pause = 0
        self._said = ""
        self._is_silent = isinstance(error, httpx.ReadTimeout)
        if isinstance(error, HfHubHTTPError):
            self.status = error.response.status_code
            self.asked_pause = _asked_pause(error.response.headers)
            reason = error.server_message or _message_in(error.response) or "no reason given"
            self._said = reason.lower()
            if self.status == 429 and "per hour" in self._said:
                self.asked_pause = self.asked_pause or _HOUR_SECONDS
            self.may_pass = self.status in (408, 429) or self.status >= 500
            self.reason = f"the Hub answered {self.status} ({reason})"
        else:
            self.may_pass = isinstance(error, _PASSING)
            self.reason = f"the request failed ({error or type(error).__name__})"
        super().__init__(f"Could not {doing}: {self.reason}.\n  Fix: {self._fix()}")

    @property
    def is_too_slow(self) -> bool:
        """Whether the Hub ran out of time, as it does for a commit of too many files."""
        return self.status in (408, 502, 504) or self._is_silent

    def _fix(self) -> str:
        # These come with the same statuses as a bad login, or a bad request.
        if "private repository storage limit" in self._said:
            return "the owner's private storage is full: make the Space public, or free some elsewhere."
        if "storage limit" in self._said:
            return (
                "the Space is full. Run the command again with --make-room, which deletes the scenes and "
                "pictures of old revisions for good. If it is full even then, make the site smaller."
            )
        if "your storage patterns" in self._said:
            return "do as the Hub's answer says, then run the command again."
        if "too many files" in self._said:
            return "leave out some scenes or pictures, publish to a new Space, or use another file host."
        if self.status in (401, 403):
            return "run `hf auth login`, or set HF_TOKEN, with a token that may write to this Space."
        if self.asked_pause:
            return f"run the command again in {self.asked_pause:,} s; it carries on where it stopped."
        when = "later" if self.may_pass else "once that is put right"
        return f"run the command again {when}; it carries on where it stopped."


def _message_in(response: httpx.Response) -> str:
    """Git LFS has its own shape of error, which the client does not read."""
    try:
        return str(response.json()["message"])
    except (ValueError, KeyError, TypeError):
        return ""


def _asked_pause(headers: httpx.Headers) -> int:
    limit = parse_ratelimit_headers(headers)
    if limit and limit.remaining == 0:
        return int(limit.reset_in_seconds)
    seconds = headers.get("Retry-After", "")
    return int(seconds) if seconds.isdecimal() else 0


def with_retries(doing: str, call: Callable[[], Result], *, even_if: tuple[int, ...] = ()) -> Result:
    """Call the Hub, and again after a failure that may pass or has a status in `even_if`."""
    pauses = iter(PAUSE_SECONDS)
    while True:
        try:
            with _time_limit():
                return call()
        except (httpx.HTTPError, OSError, RuntimeError, ValueError) as error:
            failure = HubError(doing, error)
            pause = next(pauses, None)
            worth_it = failure.may_pass or failure.status in even_if
            if pause is None or not worth_it or failure.asked_pause > LONGEST_PAUSE_SECONDS:
                raise failure from error
        pause = max(pause, failure.asked_pause)
        say(f"Could not {doing}: {failure.reason}. Looking again in {pause} s.")
        time.sleep(pause)


@contextmanager
def _time_limit() -> Iterator[None]:
    """The client would wait for ever, and some of its calls take no timeout, so set one on each request."""

    def limit(request: httpx.Request) -> None:
        request.extensions["timeout"] = httpx.Timeout(SILENCE_SECONDS).as_dict()

    hooks = get_session().event_hooks["request"]
    hooks.append(limit)
    try:
        yield
    finally:
        hooks.remove(limit)
