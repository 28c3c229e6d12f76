"""Chooses the results that the home page shows: the hero, the task examples and the featured cases."""

from dataclasses import dataclass

import numpy as np

from sceneboard.model.settings import TaskExample
from sceneboard.model.trial import REFERENCES, TrialId
from sceneboard.site.content import Content
from sceneboard.site.home.addresses import explorer_address
from sceneboard.site.media import Media, Published
from sceneboard.site.shared.track import column_label
from sceneboard.standings.board import Board, Case, CaseResults, Model


@dataclass(frozen=True)
class Exhibit:
    """One model's result on one case, or one of the case's references."""

    case: Case
    model: Model | None
    subject_name: str
    scene: Published | None
    poster: Published | None
    video: Published | None
    """Shown where there is neither of those."""
    states: list[dict[str, str | None]]
    """For a case with references: the scenes that the card switches between."""
    score: str
    components: list[tuple[str, str]]
    cost: str
    address: str


@dataclass(frozen=True)
class TaskFormat:
    id: str
    """Of the track, as is the name."""
    name: str
    metric: str
    example: TaskExample
    prompt: str
    pictures: list[Published]
    exhibit: Exhibit | None


@dataclass(frozen=True)
class Featured:
    id: str
    """Of the track, as is the name."""
    name: str
    exhibits: list[Exhibit]


def hero_exhibit(content: Content) -> Exhibit | None:
    wanted = content.config.hero
    boards = [board for board in content.standings.boards if wanted.track in ("", board.id)]
    found = [best for board in boards if (best := _best(content.media, board, wanted.case, wanted.model))]
    return min(found, key=lambda exhibit: exhibit.scene is None, default=None)


def task_examples(content: Content) -> list[TaskFormat]:
    tasks = []
    for board in content.standings.boards:
        if example := board.config.example:
            exhibit = _best(content.media, board, example.case, example.model)
            named = (case for case in _public_cases(board) if case.id == example.case)
            case = exhibit.case if exhibit else next(named, None)
            prompt = case.config.prompt if case else ""
            pictures = content.media.case_images.get(case.id, []) if case else []
            tasks.append(
                TaskFormat(board.id, board.name, board.config.metric, example, prompt, pictures, exhibit)
            )
    return tasks


def featured_tracks(content: Content) -> list[Featured]:
    tracks = []
    for board in content.standings.boards:
        cases = [case for case in _public_cases(board) if case.config.featured]
        if exhibits := [best for case in cases if (best := _best(content.media, board, case.id, ""))]:
            tracks.append(Featured(board.id, board.name, exhibits))
    return tracks


def _public_cases(board: Board) -> list[Case]:
    return board.results.cases if board.results else []


def _best(media: Media, board: Board, case: str, subject: str) -> Exhibit | None:
    """A live scene before a picture; then the best-ranked model; then its best featured case."""
    results = board.results
    if results is None:
        return None
    cases = {case.id: at for at, case in enumerate(results.cases)}
    models = {model.id: at for at, model in enumerate(results.models)}
    losses = results.score.values * (1 if board.config.better == "lower" else -1)

    def preference(key: TrialId) -> tuple[bool, int, bool, float, TrialId]:
        model, at = models.get(key.model), cases[key.case]
        loss = np.inf if model is None or np.isnan(losses[model, at]) else losses[model, at]
        rank = len(models) if model is None else model
        return not media.of(key).scene, rank, not results.cases[at].config.featured, loss, key

    keys = (
        key
        for key, showing in media.by_owner.items()
        if showing.scene or showing.cover or showing.video
        if key.track == board.id and key.case in cases and case in ("", key.case)
        if subject in ("", key.model) and (key.model in models or key.model in REFERENCES)
    )
    key = min(keys, key=preference, default=None)
    return _exhibit(media, board, results, key, cases[key.case], models.get(key.model)) if key else None


def _exhibit(
    media: Media, board: Board, results: CaseResults, key: TrialId, case_at: int, model_at: int | None
) -> Exhibit:
    model = None if model_at is None else results.models[model_at]
    scored = {} if model_at is None else {"": results.score, **results.components, **results.metrics}
    texts = {name: str(figures.texts[model_at, case_at]) for name, figures in scored.items()}
    return Exhibit(
        case=results.cases[case_at],
        model=model,
        subject_name=model.label if model else REFERENCES[key.model],
        scene=media.of(key).scene,
        poster=_poster(media, key),
        video=media.of(key).video,
        states=_states(media, key) if model else [],
        score=texts.get("", ""),
        components=[
            (column_label(column), texts[column.id]) for column in board.columns if texts.get(column.id)
        ],
        cost="" if model_at is None else results.cost.texts[model_at, case_at],
        address=explorer_address(board.id, case=key.case, models=model.id if model else ""),
    )


def _poster(media: Media, key: TrialId) -> Published | None:
    """A scene's poster must be a picture of it. With no scene, any picture will do."""
    showing = media.of(key)
    return (
        showing.poster or media.of(key._replace(run="")).poster or (None if showing.scene else showing.cover)
    )


def _states(media: Media, key: TrialId) -> list[dict[str, str | None]]:
    keys = {"Output": key} | {
        name: TrialId(key.track, key.case, subject) for subject, name in REFERENCES.items()
    }
    states = [
        {
            "name": "output" if state == key else state.model,
            "label": label,
            "src": scene.url,
            "poster": poster.url if (poster := _poster(media, state)) else None,
        }
        for label, state in keys.items()
        if (scene := media.of(state).scene)
    ]
    return states if media.of(key).scene and len(states) > 1 else []
