"""The invented agents. Their names, providers and prices are in snapshot/site.yaml."""

from random import Random
from typing import NamedTuple


class Agent(NamedTuple):
    id: str
    building: float
    """Skill at Text-to-Scene, from 0 to 1."""
    editing: float
    """Skill at Image-to-Scene. Agents of equal skill make the same edits, and so tie."""
    output_tokens: int
    """On a typical case."""
    billed: float | None = None
    """A typical case's recorded cost in USD, for agents whose runs record one."""

    def usage(self, track: str, case: str) -> dict[str, float]:
        chance = Random(f"usage {self.id} {case}")
        effort = chance.uniform(0.75, 1.3) * (0.6 if track == "i2s" else 1)
        read = round(self.output_tokens * effort * chance.uniform(24, 32))
        usage: dict[str, float] = {
            "input_tokens": read,
            "cached_tokens": round(read * chance.uniform(0.78, 0.9)),
            "output_tokens": round(self.output_tokens * effort),
        }
        return usage | ({"cost": round(self.billed * effort, 2)} if self.billed else {})


AGENTS = [
    Agent("heron-high", 0.97, 0.88, 118_000),
    Agent("marlin", 0.89, 0.95, 84_000, billed=4.1),
    Agent("heron-low", 0.81, 0.74, 41_000),
    Agent("juniper", 0.75, 0.74, 72_000),
    Agent("basalt", 0.66, 0.62, 96_000, billed=2.9),
    Agent("minnow", 0.58, 0.52, 38_000),
    Agent("tamarack", 0.49, 0.4, 64_000),
    Agent("sorrel", 0.38, 0.31, 45_000),
    Agent("pebble", 0.24, 0.16, 26_000),
    Agent("quillet", 0.7, 0.57, 58_000),
]
# As (agent, case).
INVALID = {("sorrel", "winter-camp")}
UNFINISHED = {("quillet", "reading-room"), ("quillet", "winter-camp")}
