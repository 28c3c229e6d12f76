"""The sample's cases. Their names and prompts are in snapshot/site.yaml."""

from collections.abc import Callable
from typing import NamedTuple

from scripts.example.dioramas import indoors, outdoors
from scripts.example.scene import Diorama


class Case(NamedTuple):
    id: str
    build: Callable[[], Diorama]
    environment: str
    difficulty: float
    """Taken off every agent's skill."""
    edited: tuple[str, ...] = ()
    """For an editing case, the actors that are wrong in its input."""


TEXT_CASES = [
    Case("harbour", outdoors.harbour, "outdoor", -0.03),
    Case("village", outdoors.village, "outdoor", 0.02),
    Case("reading-room", indoors.reading_room, "indoor", -0.02),
    Case("winter-camp", outdoors.winter_camp, "outdoor", 0.05),
]
EDITING_CASES = [
    Case(
        "market-square",
        outdoors.market_square,
        "outdoor",
        0.02,
        (
            "Fountain 1",
            "Market stall 2",
            "Hay cart 1",
            "Tree 1",
            "Bench 1",
            "Street lamp 2",
            "Market stall 3",
        ),
    ),
    Case(
        "bedroom",
        indoors.bedroom,
        "indoor",
        -0.04,
        ("Bookcase 1", "Armchair 1", "Plant 1", "Drawers 3", "Table 1", "Cat 1"),
    ),
    Case(
        "kitchen-garden",
        outdoors.kitchen_garden,
        "outdoor",
        0.1,
        ("House 2", "Crop bed 1", "Bench 1", "Tree 1", "Hay cart 1", "Sheep 1", "Crop bed 3", "Fence 5"),
    ),
    Case(
        "cafe",
        indoors.cafe,
        "indoor",
        0.05,
        ("Counter 1", "Chair 6", "Plant 1", "Table 2", "Chair 2", "Cat 1", "Table 3"),
    ),
]
