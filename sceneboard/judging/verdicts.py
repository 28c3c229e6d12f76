"""Gets Overview and Detailed verdicts on each trial of a track."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from sceneboard.files.json_values import as_list, as_object
from sceneboard.judging import questions
from sceneboard.judging.asking import JudgeFault
from sceneboard.judging.sitting import Sitting, resumed
from sceneboard.judging.views import Sight, prepare_views, sight_of
from sceneboard.model.trial import Status
from sceneboard.problems import InputError, Problem, Problems
from sceneboard.scoring.code4scene.decisions import Row, decision_rows
from sceneboard.suites.code4scene.alignment import DIMENSIONS, detailed_alignment
from sceneboard.suites.judge.briefs import Checklist, checklist_path, read_checklist
from sceneboard.suites.judge.entries import JudgedTrial
from sceneboard.suites.judge.records import (
    VERDICTS,
    Verdict,
    read_track,
    track_folder,
    verdict_path,
    write_record,
)
from sceneboard.suites.judge.scorer import outcome_without_judge

REQUIREMENTS_A_CALL = 20
SEVERE_CONFIDENCE, SEVERE_VIEWS = 0.8, 2
_SETTLED_BY_THE_ENGINE = ("stage1", "stage2_structured", "structured")
_OF_AN_EARLIER_VERDICT = ("score", "unrounded_effective_score", "effective_lower", "rationale")
_AS_RECORDED = ("included", "exclusion_reason", "clause_index", "semantic_family")


@dataclass
class _Hearing:
    entry: JudgedTrial
    prompt: str
    sight: Sight
    recorded: list[Row]
    """A bundle's own decisions. Without any, the case's checklist is used."""


def judge_track(sitting: Sitting, track: str) -> Counter[Status]:
    """Judge the trials that have no verdict on their files as they are. Counts all that need one."""
    docket, folder = sitting.docket, sitting.docket.folder
    stored = read_track(folder, VERDICTS, track, Verdict)
    sitting.require_same_judge(stored, track_folder(folder, VERDICTS, track))
    hearings = _hearings(sitting, track)

    def verdict_on(hearing: _Hearing) -> Verdict:
        trial, files = hearing.entry.id, docket.names(hearing.sight.files)
        inputs = docket.inputs_hash(trial.case, files, read_checklist(folder, trial.case))
        return resumed(
            stored.get(verdict_path(folder, trial)), Verdict(**sitting.terms, files=files, inputs=inputs)
        )

    # 1. Whatever is wrong with a file shows here, before anything is paid for.
    due = [hearing for hearing in hearings if verdict_on(hearing).status is not Status.SCORED]
    views = prepare_views((hearing.sight for hearing in due), docket)

    # 2. Each case's requirements are settled once, for all models.
    faults = _draft_checklists(sitting, [hearing for hearing in due if not hearing.recorded])

    # 3. Judge. A trial's verdict is stored before its first call, so that no earlier one outlives a stop.
    verdicts, jobs = [], []
    for hearing in due:
        trial, verdict = hearing.entry.id, verdict_on(hearing)
        path, checklist = verdict_path(folder, trial), read_checklist(folder, trial.case)
        if rows := hearing.recorded or (checklist.rows(hearing.prompt) if checklist else []):
            jobs.append(
                partial(_judge_trial, sitting, path, verdict, hearing.prompt, rows, views[hearing.sight])
            )
        elif trial.case in faults:
            verdict.status = Status.BLOCKED
            verdict.fault = f"no requirements were drafted: {faults[trial.case]}"
        write_record(path, verdict)
        verdicts.append(verdict)
    sitting.judge.work_through(f"Judging {track}", jobs)
    return Counter([Status.SCORED] * (len(hearings) - len(due)) + [each.status for each in verdicts])


def _hearings(sitting: Sitting, track: str) -> list[_Hearing]:
    """An invalid bundle scores 0 whatever it looks like, so it has none."""
    problems, hearings, entries = Problems(), [], sitting.docket.entries(track)
    prompts = sitting.prompts(entries)
    for entry in entries:
        with problems.collecting():
            evidence = entry.bundle.read_answer() if entry.bundle else {}
            if not entry.bundle or outcome_without_judge(evidence) is None:
                sight = sight_of(entry, sitting.docket, sitting.saved_views)
                hearings.append(_Hearing(entry, prompts[entry.id.case], sight, _recorded(evidence)))
    problems.raise_if_any()
    return hearings


def _recorded(evidence: dict[str, Any]) -> list[Row]:
    """A bundle's own decisions, if some count and each of those has a text to put to the judge."""
    decisions = evidence.get("decisions")
    rows = as_list(decisions.get("decisions") if isinstance(decisions, dict) else decisions)
    detailed = detailed_alignment(rows)
    return list(map(as_object, rows)) if detailed and all(row.get("text") for row in detailed.rows) else []


def _draft_checklists(sitting: Sitting, hearings: Sequence[_Hearing]) -> dict[str, str]:
    """Have the judge draft those that are lacking. Returns its faults, by case."""
    folder, faults, jobs = sitting.docket.folder, {}, []

    async def draft(case: str, prompt: str) -> None:
        try:
            requirements = await sitting.judge.ask(questions.draft(prompt))
        except JudgeFault as error:
            faults[case] = str(error)
        else:
            checklist = Checklist(requirements=requirements, drafted_by=sitting.name, prompt=prompt)
            write_record(checklist_path(folder, case), checklist)

    for case, prompt in {hearing.entry.id.case: hearing.prompt for hearing in hearings}.items():
        checklist = read_checklist(folder, case)
        if checklist is None:
            jobs.append(partial(draft, case, prompt))
        elif checklist.prompt not in ("", prompt):
            fix = "delete it to have them drafted again, or remove its `prompt` to keep them."
            message = "these requirements were drafted from another prompt."
            raise InputError(Problem(checklist_path(folder, case), "prompt", message, fix))
    sitting.judge.work_through("Drafting requirements", jobs)
    return faults


async def _judge_trial(
    sitting: Sitting, path: Path, verdict: Verdict, prompt: str, rows: list[Row], files: list[Path]
) -> None:
    views = [file.read_bytes() for file in files]
    open_rows = [at for at, row in enumerate(rows) if _is_for_the_judge(row)]
    batches = {
        f"detailed-{start + 1}": open_rows[start : start + REQUIREMENTS_A_CALL]
        for start in range(0, len(open_rows), REQUIREMENTS_A_CALL)
    }
    asked = {"overview": questions.overview(prompt, views), "structure": questions.structure(views)}
    for name, batch in batches.items():
        asked[name] = questions.detailed(prompt, [str(rows[at]["text"]) for at in batch], views)

    def conclude() -> None:
        replies = verdict.replies
        met = {
            at: is_met for name in batches for at, is_met in zip(batches[name], replies[name], strict=True)
        }
        verdict.judgement = _judgement(replies["overview"], replies["structure"])
        verdict.decisions = _decisions(prompt, rows, met)

    await sitting.judge.settle(path, verdict, asked, conclude)


def _is_for_the_judge(row: Row) -> bool:
    is_settled = str(row.get("resolved_by")).startswith(_SETTLED_BY_THE_ENGINE)
    return bool(row.get("included", True) and row.get("text")) and not is_settled


def _judgement(overview: dict[str, Any], structure: dict[str, Any]) -> dict[str, Any]:
    is_sure = structure["confidence"] >= SEVERE_CONFIDENCE and len(set(structure["views"])) >= SEVERE_VIEWS
    return {
        "status": "measured",
        "summary": overview["summary"],
        "dimension_scores": {name: overview[name] for name in DIMENSIONS},
        "structural_integrity_score": structure["integrity"],
        "severe_structural_cap_eligible": bool(structure["severe"] and is_sure and structure["issues"]),
    }


def _decisions(prompt: str, rows: list[Row], met: dict[int, bool]) -> list[Row]:
    """`met` has the judge's verdicts, by row. What a bundle records of a row's place in the score stands."""
    requirements = []
    for at, row in enumerate(rows):
        # A span past the prompt's end belongs to no clause, and lies within no other.
        nowhere = [len(prompt) + 2 * at + 1, len(prompt) + 2 * at + 2]
        lacking = {
            "source_span": nowhere,
            "text": "",
            "predicate_type": "",
            "evaluation_status": "NOT_EVALUATED",
        }
        own = lacking | {name: value for name, value in row.items() if value is not None}
        if at in met:
            own = {name: value for name, value in own.items() if name not in _OF_AN_EARLIER_VERDICT}
            own |= {"evaluation_status": "MATCH" if met[at] else "MISMATCH", "resolved_by": "judge"}
        requirements.append(own)
    return [
        decided | {name: row[name] for name in _AS_RECORDED if name in row}
        for decided, row in zip(decision_rows(prompt, requirements), rows, strict=True)
    ]
