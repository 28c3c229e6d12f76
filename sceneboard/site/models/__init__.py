"""models.html: a list of the models and, under `?id=`, a page for each.

Prose is in the page itself, where links are checked. Figures are in data files, so that a model costs the
build a few lines of JSON, and not a page to render, check, write and upload.
"""

from sceneboard.site.assets import Assets
from sceneboard.site.content import Content, Page
from sceneboard.site.model_address import MODELS_PAGE
from sceneboard.site.models.data import ModelsSettings, Standing
from sceneboard.site.models.extremes import extreme_cases
from sceneboard.site.models.figures import TrackFigures

MODELS_PER_FILE = 25
_FOLDER = "models"


def models_page(content: Content, assets: Assets) -> Page | None:
    """Add the page's data files to `assets`. None if there is no model."""
    boards = content.standings.boards
    by_id = {row.model.id: row.model for board in boards for row in board.rows}
    by_id |= {out.model.id: out.model for board in boards for out in board.excluded}
    if not by_id:
        return None
    models = sorted(by_id.values(), key=lambda model: (model.label.casefold(), model.id))
    positions = {model.id: at for at, model in enumerate(models)}

    tracks = [TrackFigures(board, boards) for board in boards]
    standings: list[list[Standing]] = [[] for _ in models]
    for at, track in enumerate(tracks):
        extremes = extreme_cases(track.board, content.media)
        for model_id, standing in track.standings(at).items():
            if model_id in extremes:
                standing["best"], standing["worst"] = extremes[model_id]
            standings[positions[model_id]].append(standing)

    starts = range(0, len(models), MODELS_PER_FILE)
    settings: ModelsSettings = {
        "outlines": assets.add_json(_FOLDER, [track.outline(positions) for track in tracks]),
        "standings": [assets.add_json(_FOLDER, standings[at : at + MODELS_PER_FILE]) for at in starts],
        "perFile": MODELS_PER_FILE,
    }
    first = next((board for board in boards if board.rows), None)
    variables = {
        "models": models,
        "settings": settings,
        "ranks": {row.model.id: row.rank for row in first.rows} if first else {},
        "ranked_on": first.name if first and boards[1:] else "",
    }
    return Page(MODELS_PAGE, "models.html", variables)
