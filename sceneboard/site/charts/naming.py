"""Chooses which points of a trade-off chart are named, and what their labels say at each width."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sceneboard.site.charts.labels import Placement, Plot, place_labels
from sceneboard.site.charts.lettering import shortened_apart, text_width
from sceneboard.standings.board import Model
from sceneboard.standings.figures import Floats

_LEADERS_NAMED = 3

Labels = dict[tuple[Placement, str], str]
"""Each placement and text of one point, with the names of the layouts that use it."""


@dataclass(frozen=True)
class PlotLayout:
    """One range of plot widths. The container queries in styles/home/pareto.css switch between them."""

    name: str
    narrowest: int
    widest: int
    heights: tuple[int, int]
    """With few points and with many."""
    most_labels: int
    longest_label: int
    """In pixels."""

    def plot(self, crowd: int) -> Plot:
        height = np.interp(crowd, (12, 60), self.heights)
        return Plot(self.narrowest, self.widest, round(float(height)))


LAYOUTS = (
    PlotLayout("s", 240, 480, (340, 480), 14, 140),
    PlotLayout("m", 480, 960, (380, 620), 40, 200),
    PlotLayout("l", 960, 1112, (420, 660), 64, 240),
)


def label_points(
    shares: Floats,
    models: Sequence[Model],
    frontier: list[int],
    curves: list[list[int]],
    joins: list[tuple[int, int]],
    layouts: Sequence[PlotLayout] = LAYOUTS,
) -> tuple[list[Labels], dict[str, int]]:
    """Each point's labels, and the plot's height in each layout. A curve is named once, by its method.

    `shares` holds x and y as shares of the plot, and `models` whose each point is. `frontier`, `curves`
    and `joins` hold positions in them.
    """
    # How far each point is from each other, in units of a typical label's surroundings.
    distances = np.max(np.abs(shares[:, None] - shares) / (0.1, 0.06), axis=2)
    # One dense cluster needs as much height as many points spread out.
    crowd = max(len(models), 5 * int((distances < 1).sum(axis=1).max()))
    names, nearest = _short_names(models), np.partition(distances, 1)[:, 1]
    unnamed: set[int] = set()
    for curve in curves:
        bearer = max(curve, key=lambda at: (at in frontier, at in (curve[0], curve[-1]), nearest[at]))
        names[bearer] = models[bearer].method_name or models[bearer].method
        unnamed |= set(curve) - {bearer}

    labels: list[Labels] = [{} for _ in models]
    for layout in layouts:
        texts = shortened_apart(names, layout.longest_label)
        widths = np.array([text_width(text) for text in texts])
        # A label in its curve's colour can be told from a crowd, so more are worth trying.
        order = _labelling_order(distances, frontier, unnamed, layout.most_labels * (2 if curves else 1))
        for at, placement in place_labels(shares, widths, order, joins, layout.plot(crowd)).items():
            labels[at][placement, texts[at]] = labels[at].get((placement, texts[at]), "") + layout.name
    return labels, {layout.name: layout.plot(crowd).height for layout in layouts}


def _short_names(models: Sequence[Model]) -> list[str]:
    """The name alone, unless it takes the agent or effort to tell two points apart."""
    uses = Counter(model.name for model in models)
    return [model.name if uses[model.name] == 1 else model.label for model in models]


def _labelling_order(distances: Floats, frontier: list[int], unnamed: set[int], most: int) -> list[int]:
    """The frontier, then the others. In each group the hemmed-in choose first.

    Where not all can be named, labels go to the leaders and to points that stand alone: inside a cloud
    of unnamed points, a reader could not tell which one a label means.
    """
    neighbours = (distances < 1).sum(axis=1)
    nearest = np.partition(distances, 1)[:, 1]
    best = [at for at in frontier if at not in unnamed]
    others = [at for at in range(len(neighbours)) if at not in frontier and at not in unnamed]
    if len(best) + len(others) > most:
        others.sort(key=lambda at: (at >= _LEADERS_NAMED, -nearest[at]))
        others = others[: most // 3]
    return [at for group in (best, others) for at in sorted(group, key=lambda at: -neighbours[at])]
