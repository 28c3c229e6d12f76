"""Everything about each case, in files of a few cases each."""

from typing import cast

import numpy as np

from sceneboard.site.explorer.data import CameraEntry, CaseBlocks, CaseEntry, RunCells
from sceneboard.site.explorer.explanations import explanations_by_case
from sceneboard.site.shared.cells import spelled, status_letters
from sceneboard.site.shared.entries import picture_entry
from sceneboard.site.shared.track import Track
from sceneboard.standings.board import Trials


def case_blocks(track: Track) -> CaseBlocks:
    """Write the files, and give their addresses for the track's index."""
    runs = track.results.trials and _Runs(track.results.trials, *track.results.status.shape)
    explanations = explanations_by_case(track)
    cases = track.results.cases

    def entry(position: int) -> CaseEntry:
        case = cases[position]
        own: CaseEntry = {
            # mypy fears that the unpacked cells might hold `errors`.
            **track.cells.details(slice(None), position),  # type: ignore[typeddict-item]
            "prompt": case.config.prompt,
            "images": [picture_entry(image) for image in track.content.media.case_images.get(case.id, [])],
            "media": track.media.get(case.id, []),
            "camera": cast(CameraEntry, case.config.camera.model_dump()) if case.config.camera else None,
            "runs": runs.of_case(position) if runs else None,
        }
        if case.config.links:
            own["links"] = list(case.config.links.items())
        if errors := track.content.media.errors.get((track.board.id, case.id)):
            own["errors"] = errors
        return own

    def explained(block: range) -> str | None:
        entries = [explanations.get(cases[position].id, []) for position in block]
        return track.add_json(entries) if any(entries) else None

    blocks = track.blocks(len(cases))
    return {
        "blockCases": len(blocks[0]),
        "blocks": [track.add_json([entry(position) for position in block]) for block in blocks],
        "explanations": [explained(block) for block in blocks],
    }


class _Runs:
    def __init__(self, trials: Trials, model_count: int, case_count: int) -> None:
        self._trials = trials
        self._model_count = model_count
        self._letters = status_letters(trials.status)
        counts = np.bincount(trials.case * model_count + trials.model, minlength=model_count * case_count)
        self._starts = np.concatenate(([0], np.cumsum(counts)))

    def of_case(self, case: int) -> RunCells:
        starts = self._starts[case * self._model_count : (case + 1) * self._model_count + 1]
        span = slice(starts[0], starts[-1])
        return {
            "starts": starts - starts[0],
            "ids": self._trials.run[span].tolist(),
            "status": spelled(self._letters[span]),
            "scores": self._trials.score.texts[span].tolist(),
            "costs": self._trials.cost.texts[span].tolist(),
        }
