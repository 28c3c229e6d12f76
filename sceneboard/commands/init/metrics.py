"""Knows the usual metrics by name, and which way is better for each."""

import re
from collections.abc import Iterable

from sceneboard.model.spelling import fold, words

_HIGHER = (
    "accuracy acc correct resolved success valid validity passed pass solved reward precision recall "
    "f1 fscore iou miou dice psnr ssim msssim map ap auc auroc bleu rouge "
    "consistency similarity win elo delta1"
)
_LOWER = (
    "lpips dists fid kid fvd chamfer cd emd hausdorff hd95 rmse mse mae mape absrel sqrel ate rpe epe mpjpe "
    "wer cer ece nll error err loss perplexity ppl distance failure collision penetration"
)
_DIRECTIONS = dict.fromkeys(_HIGHER.split(), "higher") | dict.fromkeys(_LOWER.split(), "lower")
_ACRONYMS = (
    "psnr ssim lpips fid kid fvd cd emd rmse mse mae mape ate rpe epe mpjpe wer cer ece nll auc f1 bleu"
)
_IN_CAPITALS = (*_ACRONYMS.split(), "cpu", "gpu", "ram", "vram")
_SPELLINGS = {word: word.upper() for word in _IN_CAPITALS} | {"iou": "IoU", "miou": "mIoU"}
# Lower is better for these too, but they are seldom what a table is ranked by.
_EXPENSES = "time runtime latency seconds duration size memory mem vram storage bytes params cost tokens"
_UNIT_OF_EXPENSE = re.compile(r"[(\[_ ](?:[mµu]?s|sec|min|h|hours|[kmgt]i?b)[)\]]?$", re.IGNORECASE)
_SPEED = re.compile(r"\b(?:fps|hz|throughput)\b|/ ?s(?:ec)?\b|per.sec", re.IGNORECASE)
_PERCENT = re.compile(r"(?<![\d.])%|percent", re.IGNORECASE)
# With one of these, a header such as 'accuracy_std' names a spread or a count, not a metric.
_NOT_A_METRIC = (
    "std stdev stderr se sd sem ci standard var variance count n num outputs "
    "threshold free reduction drop gap"
)
# In reconstruction papers, where Chamfer distance is their mean, these two are distances.
_HALVES_OF_CHAMFER = ("accuracy", "acc", "completeness", "completion", "comp")
_LENGTH = re.compile(r"[(\[_ ](?:mm|cm|m)[)\]]?$")


def direction(header: str) -> str:
    """Which way is better, or '' if the header does not name a usual metric."""
    if "↓" in header or "↑" in header:
        return "lower" if "↓" in header else "higher"
    parts = [*words(header), fold(header)]
    if set(parts) & set(_NOT_A_METRIC.split()):
        return ""
    if set(parts) & set(_HALVES_OF_CHAMFER) and _LENGTH.search(header):
        return "lower"
    if "score" not in parts and _UNIT_OF_EXPENSE.search(header):
        return ""  # As in 'Solve time (s)'.
    # The last word decides, as in 'error detection accuracy'; but 'FID score' is FID.
    named = [word for word in parts if word in _DIRECTIONS or word in _EXPENSES.split()]
    return _DIRECTIONS.get(named[-1], "") if named else "higher" if "score" in parts else ""


def is_half_of_chamfer(header: str, headers: Iterable[str]) -> bool:
    """Whether it is one of `Acc.` and `Comp.`, which are distances in some papers and shares in others."""
    halves = [each for each in headers if " ".join(words(each)) in _HALVES_OF_CHAMFER]
    return header in halves and len(halves) > 1 and not set(header) & set("↑↓")


def is_acronym(name: str) -> bool:
    """Whether this is a known metric that is written in capitals, such as 'psnr'."""
    return fold(name) in _ACRONYMS.split()


def is_expense(header: str) -> bool:
    """Whether it is a time or a size, by its name or by its unit."""
    return bool(set(words(header)) & set(_EXPENSES.split()) or _UNIT_OF_EXPENSE.search(header))


def resource_direction(header: str) -> str:
    """Which way is better for a time, a size or a speed. '' for any other header."""
    return "higher" if _SPEED.search(header.replace("_", " ")) else "lower" if is_expense(header) else ""


def is_percentage(header: str) -> bool:
    """True of 'Accuracy (%)', but not of 'F-Score@1%', where it is the threshold."""
    return bool(_PERCENT.search(header))


def metric_name(header: str) -> str:
    """The header as a page should show it: 'psnr ↑' is PSNR, and 'pass_rate' is Pass rate."""
    name = re.sub(r"\(?[↑↓]\)?", "", header).strip() or header
    if not name.islower():
        return name
    if name == "map":  # Among other words, a map is seldom a mean average precision.
        return "mAP"
    first, *rest = re.split("[_ ]", name)
    parts = [_SPELLINGS.get(first, first.capitalize()), *(_SPELLINGS.get(word, word) for word in rest)]
    return " ".join(parts).strip() or header
