"""The heat map's data, in tiles, so that the page fetches only the cases in view."""

import io

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from sceneboard.site.explorer.data import HeatMapIndex, HeatTile
from sceneboard.site.shared.cells import spelled
from sceneboard.site.shared.track import Track

TILE_CASES = 128
DARKEST = 9
OVERVIEW_COLUMNS = 1200
# Between the two themes' blues. Shades are levels of transparency, so one picture suits both.
OVERVIEW_BLUE = (36, 95, 168)


def heat_map(track: Track) -> HeatMapIndex:
    """Write the tiles and the overview, and give their part of the track's index."""
    # 1. Order the cases.
    score = track.results.score
    merit = -score.values if track.lower_is_better else score.values
    order = _easiest_first(merit)
    letters = track.cells.letters

    # 2. Shade the cells. Scores often sit far from 0, so shades span those that were earned, less outliers.
    scored = track.is_earned
    known, texts = merit[scored], score.texts[scored]
    worst, best = sorted(-end if track.lower_is_better else end for end in track.usual)
    shares = (np.where(scored, merit, worst) - worst) / (best - worst) if best > worst else scored * 0.5
    shades = np.rint(shares.clip(0, 1) * DARKEST).astype(np.uint8)
    digits = shades + np.uint8(ord("0"))
    spread = shades.std(axis=0)[order]

    # 3. Cut the map into tiles. Unscored cells get patterns, by their status.
    def tile(cases: NDArray[np.intp]) -> str:
        cells: HeatTile = {
            "shades": spelled(digits[:, cases].T),
            "status": spelled(letters[:, cases].T),
            "scores": score.texts[:, cases].T.ravel().tolist(),
        }
        return track.add_json(cells)

    return {
        "order": order,
        "tileCases": TILE_CASES,
        "tiles": [tile(order[start : start + TILE_CASES]) for start in range(0, len(order), TILE_CASES)],
        "overview": track.add_png(_overview(shades[:, order])),
        "overviewCases": OVERVIEW_COLUMNS,
        "firstContested": int((spread >= 0.75 * spread.max()).argmax()),
        "statuses": "".join(map(chr, np.flatnonzero(np.bincount(letters.ravel())))),
        "worst": texts[(known == worst).argmax()] if known.size else "",
        "best": texts[(known == best).argmax()] if known.size else "",
        "outliers": (int((known < worst).sum()), int((known > best).sum())),
    }


def _easiest_first(merit: NDArray[np.float64]) -> NDArray[np.intp]:
    counts = (~np.isnan(merit)).sum(axis=0)
    means = np.divide(np.nansum(merit, axis=0), counts, out=np.full(len(counts), -np.inf), where=counts > 0)
    return np.argsort(-means, kind="stable")


def _overview(shades: NDArray[np.uint8]) -> bytes:
    """The whole map as a PNG, a row of pixels per model. Where cases are many, neighbours merge."""
    models, cases = shades.shape
    picture = Image.fromarray(shades).resize((min(cases, OVERVIEW_COLUMNS), models), Image.Resampling.BOX)
    picture.putpalette(OVERVIEW_BLUE * (DARKEST + 1))
    opacities = bytes(np.linspace(0.07 * 255, 255, DARKEST + 1).astype(np.uint8))
    saved = io.BytesIO()
    picture.save(saved, "PNG", transparency=opacities, compress_level=3)
    return saved.getvalue()
