"""Run local jobs in workers that stay for the next one.

Importing the libraries and loading the compiled kernels takes longer than most jobs do. A worker
runs the script that Snakemake wrote for the job, and is replaced after a failure or a large job.
"""

import atexit
import json
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, LifoQueue
from subprocess import PIPE, Popen
from threading import Lock, Thread
from typing import IO

# The scripts whose imports the first workers load while the run is planned.
PRELOADED = ("features", "track", "curate", "pitch", "tabulate", "bird_report", "overview")
MOST_PREPARED = 4
# Objects between garbage collections. At the default of 700, they take a fifth of the start-up.
COLLECTION_THRESHOLD = 50_000
READY, LEAVING = "ready", "leaving"  # a worker's answers, after the exit status of its job


@dataclass(eq=False)
class _Worker:
    requests: IO[str]
    answers: IO[str]
    process: Popen[str] | None = None  # none if another worker forked it


_idle: LifoQueue[_Worker] = LifoQueue()
_workers: list[_Worker] = []  # loading, idle or busy
_jobs: list[str] = []  # running, or waiting for a worker
_lock = Lock()


def prepare() -> None:
    """Let a worker load while the run is planned. Where that is safe, it then forks more."""
    forks = min(os.cpu_count() or 1, MOST_PREPARED) - 1 if sys.platform == "linux" else 0
    with _lock:
        if not _workers:
            _start(PRELOADED, forks)


def run_script(path: str) -> int:
    """Run a Python script in the working directory, and return its exit status."""
    with _lock:
        _jobs.append(path)
    try:
        worker = _free_worker()
        status, _, state = _ask(worker, path).partition(" ")
    finally:
        with _lock:
            _jobs.remove(path)
    if state == READY:
        _idle.put(worker)
    else:
        _dismiss(worker)
    return int(status or 1)


def _ask(worker: _Worker, script: str) -> str:
    """Its answer, or nothing if it has died."""
    with suppress(OSError):
        print(json.dumps([str(Path.cwd()), script]), file=worker.requests, flush=True)
    return worker.answers.readline().strip()


def _free_worker() -> _Worker:
    """Whichever is free first: a new one, or one that finishes its job meanwhile."""
    while True:
        with _lock:
            if len(_workers) < len(_jobs):
                _start()
        with suppress(Empty):
            return _idle.get(timeout=0.1)


def _start(preloaded: Sequence[str] = (), forks: int = 0) -> None:
    requests, answers = ([os.pipe() for _ in range(forks)] for _ in range(2))
    their_ends = [(asked[0], told[1]) for asked, told in zip(requests, answers, strict=True)]
    passed = [end for ends in their_ends for end in ends]
    orders = json.dumps([os.getpid(), preloaded, their_ends])
    command = [sys.executable, "-P", "-m", f"{__package__}.worker", orders]
    process = Popen(command, stdin=PIPE, stdout=PIPE, encoding="utf-8", pass_fds=passed)
    for end in passed:
        os.close(end)
    assert process.stdin and process.stdout
    started = [_Worker(process.stdin, process.stdout, process)]
    for asked, told in zip(requests, answers, strict=True):
        started.append(_Worker(os.fdopen(asked[1], "w"), os.fdopen(told[0])))
    _workers.extend(started)

    def offer_when_loaded() -> None:
        for worker in started:
            worker.answers.readline()
            _idle.put(worker)

    Thread(target=offer_when_loaded, daemon=True).start()


def _dismiss(worker: _Worker) -> None:
    with _lock:
        _workers.remove(worker)
    with suppress(OSError):
        worker.requests.close()
    worker.answers.close()
    if worker.process:
        worker.process.wait()


@atexit.register
def _stop() -> None:
    """Forked workers see for themselves that the run has ended."""
    for worker in _workers:
        if worker.process:
            worker.process.kill()
