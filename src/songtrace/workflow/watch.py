"""Follow a run: draw the progress bar, and find out why it failed."""

import shutil
import sys
from contextlib import suppress
from pathlib import Path

from tqdm import tqdm

from songtrace.errors import DISK_FULL, STOPPED
from songtrace.workflow import status
from songtrace.workflow.folder import GROUPS
from songtrace.workflow.job import FAILURE

NO_ROOM = ("No space left", "quota exceeded", DISK_FULL)
LEAST_FREE_BYTES = 100_000
SNAKEMAKE_LOGS = ".snakemake/log"


class Watch:
    """Listens to Snakemake."""

    def __init__(self, output: Path, quiet: bool) -> None:
        self.output, self.quiet, self.terminal = output, quiet, sys.stderr
        self.has_started = self.was_stopped = False
        self.jobs = 0
        self.failures: dict[str, str] = {}  # by bird or table, and "" for the overview
        self._errors: list[str] = []
        self._bar: tqdm | None = None

    def started(self) -> None:
        self.has_started = True

    def planned(self, jobs: int) -> None:
        self.jobs = jobs
        if self._bar is None and not self.quiet:
            form = "{percentage:3.0f}% |{bar:40}| {n}/{total} steps, {elapsed}"
            pause_s = 0.1 if self.terminal.isatty() else 10
            self._bar = tqdm(total=jobs, file=self.terminal, bar_format=form, mininterval=pause_s)

    def job_started(self, rule: str) -> None:
        if self._bar is not None:
            with suppress(OSError):  # a job will say that the disk is full
                status.report_progress(self.output, status.Progress(self._bar.n, self.jobs, rule))

    def advanced(self, done: int) -> None:
        if self._bar is not None:
            self._bar.update(done - self._bar.n)

    def jobs_failed(self, logs: list[Path]) -> None:
        causes = {log: cause for log in logs if (cause := logged_cause(self.output / log))}
        unexplained = "A step stopped without a message; it may have run out of memory or disk"
        for log, cause in (causes or {logs[0]: f"{unexplained} ({logs[0]})."}).items():
            self.failures.setdefault(log.parts[2] if log.parts[1] in GROUPS else "", cause)

    def failed(self, message: str) -> None:
        self._errors.append(message)

    def stopping(self) -> None:
        self.was_stopped = True

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def fatal(self) -> str | None:
        """After a run that failed: its cause, unless that concerns only some birds or tables."""
        messages = " ".join([*self._errors, *self.failures.values()])
        full = shutil.disk_usage(self.output).free < LEAST_FREE_BYTES
        if full or any(words in messages for words in NO_ROOM):
            return DISK_FULL
        if self.was_stopped or not (self._errors or self.failures):
            return STOPPED
        if self.failures:
            return self.failures.get("")
        lines = [line.strip() for line in self._errors[0].strip().splitlines()]
        rest = f"... The rest is in the newest file of {self.output / SNAKEMAKE_LOGS}"
        return " ".join(lines[:3] + [rest] * (len(lines) > 3))


def logged_cause(log: Path) -> str:
    """Why the job of this log failed; empty if it did not say."""
    text = log.read_text("utf-8", "replace") if log.exists() else ""
    cause = text.partition(FAILURE)[2].strip()
    return f"{cause} Details: {log}" if cause.startswith("unexpected") else cause
