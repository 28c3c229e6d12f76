"""A scene is a list of actors: props, each put somewhere."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from scripts.example.modelling import ORIGIN, Point, Points, Prop, turned


@dataclass(frozen=True)
class Actor:
    label: str
    prop: Prop
    at: Point = ORIGIN
    yaw: float = 0
    scale: float = 1
    painted: bool = True

    def bounds(self) -> tuple[Points, Points]:
        points = turned(self.prop.points, self.yaw) * self.scale + self.at
        return points.min(axis=0), points.max(axis=0)

    @property
    def size(self) -> float:
        low, high = self.bounds()
        return float(max(high - low))


@dataclass
class Diorama:
    ground: Prop
    actors: list[Actor] = field(default_factory=list)

    @property
    def base(self) -> Actor:
        return Actor("Ground", self.ground)

    def put(self, prop: Prop, x: float, z: float, yaw: float = 0, *, y: float = 0, scale: float = 1) -> None:
        number = 1 + sum(actor.prop.name == prop.name for actor in self.actors)
        self.actors.append(Actor(f"{prop.name} {number}", prop, (x, y, z), yaw, scale))

    def scatter(
        self, prop: Prop, spots: Iterable[tuple[float, float]], *, y: float = 0, scale: float = 1
    ) -> None:
        """Copies that differ in heading and size, as natural things do."""
        for x, z in spots:
            count = len(self.actors)
            self.put(prop, x, z, count * 137 % 360, y=y, scale=scale * (0.85 + count * 3 % 7 * 0.05))
