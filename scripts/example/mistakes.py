"""The ways in which an agent gets an actor wrong."""

from dataclasses import replace
from random import Random

from scripts.example.scene import Actor


def floating(actor: Actor, chance: Random, span: float) -> Actor:
    x, y, z = actor.at
    return replace(actor, at=(x, y + span * chance.uniform(0.06, 0.14), z))


def misplaced(actor: Actor, chance: Random, span: float) -> Actor:
    """Shifted toward the middle, so that it stays on the ground."""
    x, y, z = actor.at
    x, z = (value - span * chance.uniform(0.04, 0.12) * (1 if value > 0 else -1) for value in (x, z))
    return replace(actor, at=(x, y, z), yaw=actor.yaw + chance.choice((-1, 1)) * chance.uniform(25, 80))


def misscaled(actor: Actor, chance: Random, span: float) -> Actor:
    factor = chance.uniform(0.45, 0.65) if actor.size > span / 5 else chance.uniform(1.6, 2.1)
    return replace(actor, scale=actor.scale * factor)


def unpainted(actor: Actor, chance: Random, span: float) -> Actor:
    return replace(actor, painted=False)
