"""The two models. Only this module imports torch, and only once a segmenter is made."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from sceneboard.inspection.catalogue import ToolError
from sceneboard.problems import InputError, Problem, require_extra

MOST_FOUND = 8
SAME_THING = 0.5
"""The overlap, as intersection over union, from which two boxes are taken to hold one thing."""

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in pixels."""
Mask = NDArray[np.bool_]


class Detection(NamedTuple):
    score: float
    box: Box


class Segmenter(ABC):
    """Every picture that it is given is square, which spares undoing each model's own padding."""

    @abstractmethod
    def detect(self, picture: Image.Image, text: str, min_score: float) -> list[Detection]:
        """Where the picture shows what the text names, the likeliest first."""

    @abstractmethod
    def outline(self, picture: Image.Image, boxes: Sequence[Box]) -> list[Mask]:
        """The pixels of the thing in each box."""

    def find(self, picture: Image.Image, text: str, min_score: float) -> list[tuple[float, Mask]]:
        """The score and pixels of each thing that the text names."""
        found: list[Detection] = []
        for each in self.detect(picture, text, min_score):
            if len(found) < MOST_FOUND and all(_overlap(each.box, kept.box) < SAME_THING for kept in found):
                found.append(each)
        masks = self.outline(picture, [each.box for each in found]) if found else []
        return [(each.score, mask) for each, mask in zip(found, masks, strict=True) if mask.any()]


class PretrainedSegmenter(Segmenter):
    """Loads both models at once, so that a wrong name stops the server and not an agent's run."""

    def __init__(self, detector: str, mask_model: str) -> None:
        for module in ("transformers", "torch"):
            require_extra("segmentation", module, "--segmentation")
        from transformers import AutoModelForMaskGeneration, AutoProcessor, pipeline

        self._detector = _loaded(
            "--detector", detector, lambda name: pipeline("zero-shot-object-detection", model=name)
        )
        self._processor = _loaded("--mask-model", mask_model, AutoProcessor.from_pretrained)
        self._sam = _loaded("--mask-model", mask_model, AutoModelForMaskGeneration.from_pretrained)
        self._sam.to(self._detector.device)

    def detect(self, picture: Image.Image, text: str, min_score: float) -> list[Detection]:
        tokenizer = self._detector.tokenizer
        if len(tokenizer(text)["input_ids"]) > tokenizer.model_max_length:
            raise ToolError("The prompt is too long for the detector. Name the thing in a few words.")
        found = self._detector(picture, candidate_labels=[text], threshold=min_score)
        sides = ("xmin", "ymin", "xmax", "ymax")
        boxes = np.clip([[each["box"][side] for side in sides] for each in found], 0, picture.width).tolist()
        return [Detection(each["score"], tuple(box)) for each, box in zip(found, boxes, strict=True)]

    def outline(self, picture: Image.Image, boxes: Sequence[Box]) -> list[Mask]:
        import torch

        corners = [[list(map(float, box)) for box in boxes]]
        inputs = self._processor(images=picture, input_boxes=corners, return_tensors="pt")
        with torch.inference_mode():
            logits = self._sam(**inputs.to(self._sam.device), multimask_output=False).pred_masks[0]
            enlarged = torch.nn.functional.interpolate(logits, picture.size, mode="bilinear")
        return list((enlarged[:, 0] > 0).cpu().numpy())


def box_around(mask: Mask) -> Box:
    """Of a mask that has some pixels."""
    rows, columns = np.nonzero(mask)
    return int(columns.min()), int(rows.min()), int(columns.max()) + 1, int(rows.max()) + 1


def _overlap(one: Box, other: Box) -> float:
    def area(left: float, top: float, right: float, bottom: float) -> float:
        return max(right - left, 0) * max(bottom - top, 0)

    shared = area(*map(max, one[:2], other[:2]), *map(min, one[2:], other[2:]))
    return shared / (area(*one) + area(*other) - shared or 1)


def _loaded(option: str, name: str, load: Callable[[str], Any]) -> Any:
    try:
        return load(name)
    except (OSError, ValueError, ImportError) as error:
        message = f"'{name}' cannot be loaded: {' '.join(str(error).split())[:300]}"
        fix = "give a model of that kind, by its name on the Hugging Face Hub or by its folder."
        raise InputError(Problem(option, "", message, fix)) from error
