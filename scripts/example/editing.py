"""Spoils a diorama to make an editing case, and plays an agent that tries to restore it."""

from random import Random
from typing import NamedTuple

from scripts.example.agents import Agent
from scripts.example.cases import Case
from scripts.example.mistakes import floating, misplaced, misscaled, unpainted
from scripts.example.scene import Actor, Diorama


class Edit(NamedTuple):
    actors: list[Actor]
    floating_share: float
    """Of the actors that the agent touched."""


def spoiled_input(case: Case, diorama: Diorama) -> list[Actor]:
    """Of every three edited actors, one is removed, one moved and one resized."""
    chance = Random(f"input {case.id}")
    actors = {actor.label: actor for actor in diorama.actors}
    for index, label in enumerate(case.edited):
        if mistake := (None, misplaced, misscaled)[index % 3]:
            actors[label] = mistake(actors[label], chance, diorama.base.size)
        else:
            del actors[label]
    return [diorama.base, *actors.values()]


def attempt_edit(agent: Agent, case: Case, diorama: Diorama) -> Edit:
    chance = Random(f"edit {agent.editing} {case.id}")
    skill = min(1, agent.editing - case.difficulty + chance.uniform(-0.06, 0.06))
    span = diorama.base.size
    truth = {actor.label: actor for actor in diorama.actors}
    given = {actor.label: actor for actor in spoiled_input(case, diorama)}
    actors = dict(given)

    targets = chance.sample(case.edited, len(case.edited))
    repaired = round(len(targets) * skill)
    actors |= {label: truth[label] for label in targets[:repaired]}
    # It botches every other remaining target and overlooks the rest. Weak agents also disturb bystanders.
    bystanders = [label for label in truth if label not in targets]
    botched = targets[repaired::2] + chance.sample(bystanders, max(0, round((0.65 - skill) * 9)))
    made = [chance.choice((floating, misplaced, misscaled, unpainted)) for _ in botched]
    for label, mistake in zip(botched, made, strict=True):
        actors[label] = mistake(truth[label], chance, span)
    return Edit(list(actors.values()), made.count(floating) / (repaired + len(botched)))
