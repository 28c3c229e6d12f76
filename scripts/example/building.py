"""Plays an agent on a Text-to-Scene case. The component scores count the mistakes in its scene."""

from dataclasses import replace
from random import Random

from scripts.example.agents import Agent
from scripts.example.cases import Case
from scripts.example.mistakes import floating, misplaced, misscaled, unpainted
from scripts.example.scene import Actor, Diorama

# None leaves the actor out.
_MISTAKES = (None, misplaced, unpainted, floating, None, misscaled, unpainted, misplaced, floating)


def attempt_build(agent: Agent, case: Case, diorama: Diorama) -> tuple[list[Actor], dict[str, float]]:
    chance = Random(f"build {agent.id} {case.id}")
    skill = min(1, agent.building - case.difficulty + chance.uniform(-0.05, 0.05))
    wanted, span = diorama.actors, diorama.base.size
    # A strong agent slips on small things, and a weak one on the landmarks too.
    by_risk = sorted(wanted, key=lambda actor: actor.size ** (5 * (skill - 0.78)) * chance.uniform(0.2, 1))
    count = round(len(wanted) * (1 - skill))
    made = [_MISTAKES[index % len(_MISTAKES)] for index in range(count)]
    chance.shuffle(made)
    spoiled = [mistake(actor, chance, span) for actor, mistake in zip(by_risk, made, strict=False) if mistake]
    actors = [replace(diorama.base, painted=skill > 0.3), *by_risk[count:], *spoiled]

    absent = made.count(None) + made.count(unpainted) + made.count(misscaled)
    unsafe = made.count(floating) + made.count(misplaced)
    components = {
        "detailed": (1 - absent / len(wanted)) * chance.uniform(0.84, 0.94),
        "overview": (1 - count / len(wanted)) * chance.uniform(0.84, 0.92),
        "physical": 1 - unsafe / (len(actors) - 1),
    }
    return actors, {name: round(score, 4) for name, score in components.items()}
