"""What each task gives a model under one access setting: which views and tools, or nothing at all."""

from collections import Counter
from dataclasses import replace
from fnmatch import filter as matching
from pathlib import Path
from typing import Any

from sceneboard.files.json_values import as_list, as_object
from sceneboard.harness.exam import Exam
from sceneboard.harness.pictures import read_png
from sceneboard.harness.settings import AccessSetting
from sceneboard.inspection import tools  # noqa: F401 - fills the catalogue
from sceneboard.inspection.access import TaskAccess, permitted_tools
from sceneboard.inspection.catalogue import TOOLS
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.suites.sciencevision import capabilities
from sceneboard.suites.sciencevision.access import own_views, viewers_of
from sceneboard.suites.sciencevision.layout import is_record
from sceneboard.suites.sciencevision.records import as_ineligible
from sceneboard.wording import counted, name_some


def under_setting(exams: list[Exam], setting: AccessSetting, problems: Problems) -> list[Exam]:
    """Raises InputError if a task that can be scored lacks a file or a tool, or if none can be scored."""
    fitted, unmatched = [], set[str]()
    for exam in exams:
        with problems.collecting():
            if not exam.blocked:
                exam = _with_own_views(exam, setting.views) if setting.views else _with_files(exam)
            if not exam.blocked:
                _require_assets(exam, problems)
                exam = _with_tools(exam, unmatched) if setting.tools else exam
            fitted.append(exam)
    problems.raise_if_any()

    if unmatched:
        problems.note(
            f"The tasks allow these, for which there is no tool here: {name_some(sorted(unmatched))}."
        )
    if blocked := [f"{exam.case} ({exam.blocked})" for exam in fitted if exam.blocked]:
        if len(blocked) == len(fitted):
            message = f"no task can be scored under this setting: {name_some(blocked)}."
            raise InputError(
                Problem(exams[0].shelf.root, "", message, "correct them, or use another --setting.")
            )
        problems.note(
            f"Left out {counted(len(blocked), 'task')} that cannot be scored: {name_some(blocked)}."
        )
    return fitted


def what_was_given(exams: list[Exam], setting: AccessSetting) -> dict[str, Any]:
    """For a receipt: each set of tools and each source of views, with its number of tasks."""
    asked = [exam for exam in exams if not exam.blocked]
    sets = Counter(tuple(offered_tools(exam)) for exam in asked if setting.tools)
    views = Counter(
        exam.views_from or ("own" if setting.views <= len(exam.views) else "drawn") for exam in asked
    )
    return {
        "tools": [{"names": list(names), "tasks": count} for names, count in sorted(sets.items())],
        "views": dict(views) if setting.views else {},
    }


def offered_tools(exam: Exam) -> list[str]:
    return permitted_tools(TOOLS, exam.shelf.task, "")


def _with_own_views(exam: Exam, count: int) -> Exam:
    own = own_views(exam.files, exam.folder, count) if exam.folder else None
    if own is None:
        return exam
    if not own.files:
        # Pictures drawn here would not be comparable with those of its other sets.
        return replace(exam, contract=as_ineligible(exam.contract, "own_views_lack_this_set"))
    views = [(f"Picture {at} of {len(own.files)}.", read_png(path)) for at, path in enumerate(own.files, 1)]
    return replace(exam, views=views, views_from=own.folder)


def _with_files(exam: Exam) -> Exam:
    """For the settings in which a model works on the task's files, by tools or by code."""
    if exam.mask and not exam.mask.is_public:
        # The question is about what the mask marks, and the mask would give the answer away.
        return replace(exam, contract=as_ineligible(exam.contract, "needs_a_withheld_mask"))
    drawings = [
        (f"The drawing {path.name}.", read_png(path))
        for path in exam.files
        if exam.folder and path.is_relative_to(exam.folder / "drawings")
        if path.suffix.lower() == ".png" and exam.shelf.may_read(path)
    ]
    return replace(exam, drawings=drawings)


def _require_assets(exam: Exam, problems: Problems) -> None:
    root = exam.shelf.root
    needed = [] if exam.views_from else [*exam.shelf.assets(), *([exam.mask.repo_path] if exam.mask else [])]
    for asset in dict.fromkeys(needed):
        if not (root / asset).exists() or not (root / asset).resolve().is_relative_to(root):
            problems.add(
                root, exam.case, f"its asset '{asset}' is not there.", f"give its path from {root.name}/."
            )


def _with_tools(exam: Exam, unmatched: set[str]) -> Exam:
    """Adds to `unmatched` the names in the task's policy that stand for none of our tools."""
    policy_file = exam.folder / capabilities.POLICY_FILE if exam.folder else None
    if policy_file and policy_file in exam.files:
        stated, is_theirs = capabilities.read_policy_file(policy_file), True
    else:
        stated, is_theirs = as_object(exam.contract.get("tool_policy")), is_record(exam.contract)
    if exam.shelf.task and (is_theirs or capabilities.names_capabilities(stated)):
        viewers = viewers_of(exam.contract, exam.shelf.assets()) if is_theirs else set()
        policy = capabilities.our_policy(stated, viewers)
        access = TaskAccess.checked(exam.shelf.task.model_dump() | {"tool_policy": policy}, Path(exam.case))
        exam = replace(exam, shelf=replace(exam.shelf, task=access), has_mapped_tools=True)

    if "sv3d_open_scene" not in (offered := offered_tools(exam)):
        message = "its tool policy leaves " + ("no tool that opens a scene." if offered else "no tool.")
        fix = (
            "allow sv3d_open_scene and others that `sceneboard mcp --surface` lists, or use a views setting."
        )
        raise InputError(Problem(exam.shelf.root, exam.case, message, fix))
    ours = permitted_tools(TOOLS, None, "")
    for name in map(str, as_list(stated.get("allowed_tools"))):
        patterns = capabilities.patterns_of(name) if exam.has_mapped_tools else [name]
        if name != "finish" and not any(matching(ours, pattern) for pattern in patterns):
            unmatched.add(name)
    return exam
