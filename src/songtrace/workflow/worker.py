"""Load the libraries once, then run each script that is named on standard input: see `warm`."""

import ctypes
import gc
import json
import os
import platform
import runpy
import signal
import sys
import traceback
import warnings
from contextlib import suppress
from importlib import import_module
from threading import Thread
from typing import NoReturn

import psutil

from songtrace import WORKFLOW
from songtrace.workflow.warm import COLLECTION_THRESHOLD, LEAVING, READY

LIBRARIES = ("snakemake.iocontainers", "pandas", "pyarrow.parquet", "pyarrow.csv", "numpy.random")
THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
MOST_KEPT_BYTES = 600e6  # more would count against the next job's memory


def main(run_pid: int, preloaded: list[str], forks: list[list[int]]) -> NoReturn:
    """`forks` holds the pipes, for requests and for answers, of each further worker."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends a job without a traceback
    run, own_pipes = psutil.Process(run_pid), [os.dup(0), os.dup(1)]
    os.dup2(2, 1)
    _load(preloaded)
    requests, answers = _forked([own_pipes, *forks])
    Thread(target=_end_with, args=[run], daemon=True).start()
    with suppress(OSError), os.fdopen(answers, "w", buffering=1) as told:
        print(READY, file=told)
        for line in os.fdopen(requests):
            status = _run(*json.loads(line))
            stays = status == 0 and _is_small()
            print(status, READY if stays else LEAVING, file=told)
            if not stays:
                break
    os._exit(0)  # taking the libraries down again would cost a tenth of a second


def _forked(pipes: list[list[int]]) -> list[int]:
    """Become a process for each pair of pipes, and return its own pair in each."""
    own = pipes[0]
    with warnings.catch_warnings(action="ignore"):  # of Arrow's idle thread, which expects forks
        for pair in pipes[1:]:
            if os.fork() == 0:
                own = pair
                break
    for end in [end for pair in pipes if pair is not own for end in pair]:
        os.close(end)
    return own


def _run(folder: str, script: str) -> int:
    home, searched = os.getcwd(), list(sys.path)  # noqa: PTH109
    try:
        os.chdir(folder)
        runpy.run_path(script, run_name="__main__")
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else int(stop.code is not None)
    except Exception:
        traceback.print_exc()
        return 1
    finally:
        sys.stdout.flush()
        sys.path[:] = searched
        os.chdir(home)
    return 0


def _is_small() -> bool:
    """Once it has given back what its jobs have freed, if that is needed."""
    process = psutil.Process()
    if process.memory_info().rss >= MOST_KEPT_BYTES and platform.libc_ver()[0] == "glibc":
        import_module("pyarrow").default_memory_pool().release_unused()
        ctypes.CDLL(None).malloc_trim(0)
    return process.memory_info().rss < MOST_KEPT_BYTES


def _load(scripts: list[str]) -> None:
    gc.set_threshold(COLLECTION_THRESHOLD)
    os.environ.update(dict.fromkeys(THREAD_VARIABLES, "1"))  # before numpy starts its threads
    for library in [*LIBRARIES, "songtrace.workflow.job"]:
        import_module(library)
    import_module("songtrace.settings").Settings()  # loads the parts of pydantic that a model needs
    for script in scripts:
        runpy.run_path(str(WORKFLOW / "scripts" / f"{script}.py"))
    if "numba" in sys.modules:  # which would build its tables of types at a kernel's first call
        import_module("numba.core.registry").cpu_target.target_context.refresh()
    gc.freeze()


def _end_with(run: psutil.Process) -> NoReturn:
    """The job of a killed run must not go on writing beside the next run."""
    run.wait()
    os._exit(1)


if __name__ == "__main__":
    main(*json.loads(sys.argv[1]))
