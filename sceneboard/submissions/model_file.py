"""Reads model.yaml: the little that a team may say of its own entry."""

# ruff: noqa: RUF012  (pydantic copies each default)

import re
import string
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, Field, ValidationError

from sceneboard.files import contained, read_text
from sceneboard.model.setting_values import Settings
from sceneboard.model.settings import ModelConfig
from sceneboard.problems import InputError, Problem
from sceneboard.snapshot.site_file import YamlText
from sceneboard.submissions.folder import MODEL_FILE
from sceneboard.submissions.names import ID, lookalike, skeleton

_ADDRESS = re.compile(r"https?://[^\s/@\\<>\"]+(/[^\s<>\"]*)?")
# Letters that draw nothing, though Unicode calls them printable.
_FILLERS = re.compile("[\u115f\u1160\u3164\uffa0]")


def _visible(text: str) -> str:
    text = " ".join(text.split())
    if not text.isprintable() or _FILLERS.search(text):
        raise ValueError("this has an invisible or control character")
    return text


def _no_claim(text: str) -> str:
    if re.search(rf"(?<!un){skeleton('verified')}", skeleton(text)) or set(text) & set("✓✔✅☑"):
        raise ValueError("only the maintainers can mark an entry as verified")
    return text


def _web_address(text: str) -> str:
    if not _ADDRESS.fullmatch(text):
        raise ValueError("a link must be a plain address that starts with https:// or http://")
    return text


Label = Annotated[str, Field(max_length=60), AfterValidator(_visible), AfterValidator(_no_claim)]
Address = Annotated[str, Field(max_length=500), AfterValidator(_visible), AfterValidator(_web_address)]


class SubmittedModel(Settings):
    """Unlike `models.<id>` in site.yaml, it has no price, colour, method or footnotes, and no Markdown."""

    name: Label = ""
    provider: Label = ""
    agent: Label = ""
    effort: Label = ""
    open_weights: bool = False
    self_hosted: bool = False
    url: Address | None = None
    links: Annotated[dict[Label, Address], Field(max_length=8)] = {}
    description: Annotated[str, Field(max_length=2000), AfterValidator(_visible)] = ""


def read_model(folder: Path, model_id: str, taken: list[str], amended: ModelConfig | None) -> ModelConfig:
    """The entry's settings. What the maintainer has `amended` in site.yaml comes first."""
    # 1. The id.
    if not ID.fullmatch(model_id):
        fix = "name it with up to 64 ASCII letters, digits, dots, hyphens, plus signs and underscores."
        raise InputError(Problem(folder, "", "the folder's name cannot be an entry's id.", fix))
    if twin := lookalike(model_id, taken):
        message = f"the id is, or looks like, '{twin}', which is taken."
        raise InputError(Problem(folder, "", message, "give the folder a name of its own."))

    # 2. The file. Its description is plain text, where site.yaml's is Markdown.
    path = folder / MODEL_FILE
    stated = _parsed(path, folder)
    escaped = re.sub(f"[{re.escape(string.punctuation)}]", r"\\\g<0>", stated.description)
    model = ModelConfig.model_validate(stated.model_dump() | {"description": escaped})
    if amended:
        model = model.model_copy(update={key: getattr(amended, key) for key in amended.model_fields_set})

    # 3. The name, unless the maintainer chose it.
    name = model.name or model_id
    if not (amended and amended.name):
        if twin := lookalike(name, taken) or lookalike(f"{name} {model.effort}", taken):
            message = f"the name is, or looks like, '{twin}', which is taken."
            raise InputError(Problem(path, "name", message, "choose a name of its own."))
        if not model.name and skeleton("verified") in skeleton(model_id):
            raise InputError(Problem(path, "name", "the id would read as a mark.", "give the entry a name."))
    return model


def _parsed(path: Path, folder: Path) -> SubmittedModel:
    document = YamlText(read_text(contained(path, folder), 1), path)
    try:
        stated = SubmittedModel.model_validate(document.value or {})
    except ValidationError as error:
        for detail in error.errors():
            message, fix = f"{detail['msg'].removeprefix('Value error, ')}.", "correct the value."
            if detail["type"] == "extra_forbidden":
                message = "a submission cannot set this."
                fix = f"remove it. The keys are {', '.join(SubmittedModel.model_fields)}."
            elif detail["type"] == "model_type":
                message, fix = "this should be a set of `key: value` lines.", "start with `name: My model`."
            document.problems.append(Problem(path, document.place(detail["loc"]), message, fix))
        raise InputError(*document.problems) from error
    if document.problems:
        raise InputError(*document.problems)
    return stated
