"""How the Snakefile gets its plan, whoever started Snakemake."""

import atexit
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from songtrace.config.resolve import resolve
from songtrace.errors import STOPPED, InputError
from songtrace.workflow import closing, internals, status, warm
from songtrace.workflow.folder import overview_receipt
from songtrace.workflow.lab import Lab
from songtrace.workflow.opening import open_folder, snakemake_history
from songtrace.workflow.plan import PLAN, Plan
from songtrace.workflow.survey import survey

STARTED = time.time_ns()


def obtain_plan(config: dict[str, Any], workflow: Any) -> tuple[Plan, Path]:
    """With the output folder, as the rules should spell it."""
    if "plan" in config:  # the `songtrace` command has made it, and works in the output folder
        return Plan.load(Path(config["plan"])), Path()
    resolved = resolve(dict(config))
    spelt = internals.with_module_prefix(workflow, Path(resolved.output).expanduser())
    if not internals.is_main_process(workflow):
        return Plan.load(spelt / PLAN), spelt
    if not (resolved.birds or resolved.tables):
        return Plan(resolved, {}), spelt

    if not internals.is_dry_run(workflow):
        warm.prepare()
    with TemporaryDirectory() as scratch:
        found = survey(resolved, Lab(spelt.absolute()), Path(scratch))
        plan = found.plan
        if not (plan.birds or plan.tables or found.failed):
            raise InputError(" ".join(f"{name}: {cause}" for name, cause in plan.failures.items()))
        for line in [*closing.beginnings(plan), *closing.remarks(plan)]:
            print(line, file=sys.stderr)
        if not internals.is_dry_run(workflow):
            atexit.register(status.claim(found.lab.output).release)
            open_folder(found, snakemake_history(Path(), spelt))
            if plan.failures:  # `after_success` is called only if there was a job to do
                overview_receipt(spelt).unlink(missing_ok=True)
    return plan, spelt


def after_success(config: dict[str, Any], plan: Plan) -> None:
    """Snakemake never heard of a bird that failed in planning, and would exit with 0."""
    if "plan" not in config and plan.failures:
        sys.exit("\n".join(closing.errors(plan)))


def after_failure(config: dict[str, Any], plan: Plan, output: Path) -> None:
    if "plan" not in config:  # the `songtrace` command sees to it itself
        closing.note_unfinished(plan, output.absolute(), STARTED, STOPPED)
