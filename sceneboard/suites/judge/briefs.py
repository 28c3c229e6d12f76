"""What a case asks for: the requirements that Detailed Alignment checks."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from sceneboard.model.trial import path_part
from sceneboard.scoring.judged import JUDGING
from sceneboard.suites.judge.records import read_record

MOST_REQUIREMENTS = 200

RequirementType = Literal[
    "scene_identity", "atmosphere", "environment", "style_bundle", "existence", "count", "quantity", "set",
    "attribute", "material", "spatial_relation", "distribution", "composition", "boundary",
]  # fmt: skip


class ChecklistItem(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    text: Annotated[str, Field(min_length=1, max_length=1000)]
    type: RequirementType
    quote: str = ""
    """The words of the prompt that it comes from. They decide which clause it counts toward."""


class Checklist(BaseModel):
    """Every output of a case is checked against the same one."""

    requirements: Annotated[list[ChecklistItem], Field(min_length=1, max_length=MOST_REQUIREMENTS)]
    drafted_by: str = ""
    prompt: str = ""
    """What a judge drafted it from."""

    def rows(self, prompt: str) -> list[dict[str, Any]]:
        """As `decision_rows` takes them, but for a verdict."""
        rows: list[dict[str, Any]] = []
        for each in self.requirements:
            found = re.search(re.escape(each.quote), prompt, re.IGNORECASE) if each.quote else None
            span = {"source_span": list(found.span())} if found else {}
            rows.append({"text": each.text, "predicate_type": each.type, **span})
        return rows


def checklist_path(folder: Path, case: str) -> Path:
    return folder / JUDGING / "requirements" / f"{path_part(case)}.json"


def read_checklist(folder: Path, case: str) -> Checklist | None:
    path = checklist_path(folder, case)
    fix = "correct it as docs/judge.md shows, or delete it to have the judge draft another."
    return read_record(path, folder, Checklist, fix) if path.exists() else None
