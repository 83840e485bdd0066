"""What a run says at its beginning and its end."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from songtrace import store
from songtrace.wording import count
from songtrace.workflow import notices
from songtrace.workflow.opening import note_failure
from songtrace.workflow.plan import Plan
from songtrace.workflow.record import TABLE_SUMMARY
from songtrace.workflow.watch import logged_cause

MOST_NOTICES = 8
HEADINGS = ["Note", "Warning", "Serious"]  # by severity


def beginnings(plan: Plan) -> Iterator[str]:
    return (f"{name}: {index.description}" for name, index in plan.birds.items())


def remarks(plan: Plan) -> Iterator[str]:
    """For plain Snakemake, which has no closing summary."""
    yield from (f"{name}: {text}" for name, texts in plan.remarks.items() for text in texts)
    yield from errors(plan)


def errors(plan: Plan) -> list[str]:
    return [f"Error: {name}: {cause}" for name, cause in plan.failures.items()]


def findings(plan: Plan, output: Path) -> Iterator[str]:
    """A few lines on each bird and table that the run finished."""
    yield from plan.remarks.get("", [])
    for folders in plan.folders(output):
        if not folders.receipt.exists():  # Snakemake was told to stop short of it
            continue
        if folders.group == "birds":
            found = _bird(store.read_json(folders.published / "summary.json"))
        else:
            found = _table(store.read_json(folders.published / TABLE_SUMMARY))
        yield f"{folders.name}: {found}"
        listed = notices.read(folders.published / notices.NOTICES)
        for notice in listed[:MOST_NOTICES]:
            day = f"{notice.day}: " if notice.day not in notice.message else ""
            yield f"  {HEADINGS[notice.severity]}: {day}{notice.message}"
        if more := listed[MOST_NOTICES:]:
            yield f"  And {len(more):,} more in {folders.published / notices.NOTICES}"
        yield from (f"  {remark}" for remark in plan.remarks.get(folders.name, []))


def note_unfinished(plan: Plan, output: Path, started_ns: int, cause: str) -> None:
    """After a run that broke off: have the overview show each bird that it left half done."""
    from songtrace.workflow.overview import write_overview

    for folders in list(plan.folders(output)):
        logs = [log for log in folders.logs.rglob("*.log") if log.stat().st_mtime_ns >= started_ns]
        is_done = folders.receipt.exists() and folders.receipt.stat().st_mtime_ns >= started_ns
        if logs and not is_done:
            note_failure(plan, folders, next(filter(None, map(logged_cause, logs)), cause))
    write_overview(output, plan.config.shared, plan.versions)


def _bird(summary: dict[str, Any]) -> str:
    found = f"{count(summary['syllables'], 'syllable')} on {count(summary['days'], 'day')}"
    types = summary["song_types"]
    found += f", {count(len(types), 'song type')}" + (f" ({' '.join(types)})" if types else "")
    if summary["call_types"]:
        found += f" and {count(len(summary['call_types']), 'call type')}"
    return f"{found}; {summary['typed']:.0%} of the syllables have a type."


def _table(summary: dict[str, Any]) -> str:
    sizes = ", ".join(map(str, summary["sizes"]["ca_refined"]))
    found = f"{count(summary['rows'], 'row')} in {count(summary['k'], 'cluster')} of {sizes}"
    return f"{found}, with ca.split_bits={summary['split_bits']} and ca.rules={summary['rules']}."
