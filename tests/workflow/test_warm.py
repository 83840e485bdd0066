import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from songtrace.workflow import warm


def run(folder, ending="", name="job"):
    """The script's status, and its name, process and whether it found the libraries loaded."""
    (folder / f"{name}.py").write_text(
        "import os, sys\n"
        f"with open('{name}.txt', 'w') as file:\n"
        "    print(__name__, os.getpid(), 'pandas' in sys.modules, file=file)\n"
        f"print('0 is not my status')\n{ending}"
    )
    return warm.run_script(f"{name}.py"), *(folder / f"{name}.txt").read_text().split()


@pytest.fixture(autouse=True)
def inside(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_worker_has_the_libraries_and_stays_for_the_next_job(tmp_path):
    status, name, process, is_loaded = run(tmp_path)
    assert (status, name, is_loaded) == (0, "__main__", "True")
    assert run(tmp_path)[2] == process != str(os.getpid())


@pytest.mark.parametrize(("ending", "status"), [("sys.exit(3)", 3), ("os._exit(9)", 1)])
def test_a_worker_whose_job_failed_is_replaced(tmp_path, ending, status):
    failed, after = run(tmp_path, ending), run(tmp_path)
    assert (failed[0], after[0]) == (status, 0)
    assert failed[2] != after[2]


def test_jobs_run_side_by_side(tmp_path):
    wait = "import time\nwhile not os.path.exists('{}.txt'): time.sleep(0.01)"
    with ThreadPoolExecutor() as pool:
        jobs = [pool.submit(run, tmp_path, wait.format(b), a) for a, b in ("ab", "ba")]
    assert [job.result()[0] for job in jobs] == [0, 0]


PREPARED = """
import os
from concurrent.futures import ThreadPoolExecutor
from songtrace.workflow import warm
os.cpu_count = lambda: 3
warm.prepare()
print(*ThreadPoolExecutor(3).map(warm.run_script, ["meet.py", "meet.py", "die.py"]))
"""
MEET = """
import os, sys, time
assert "songtrace.repertoire.trace" in sys.modules
os.mkdir(f"worker{os.getpid()}")
while sum(name.startswith("worker") for name in os.listdir()) < 3:
    time.sleep(0.01)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only there are workers forked")
def test_prepared_workers_all_have_the_steps_loaded_and_fail_apart(tmp_path):
    (tmp_path / "meet.py").write_text(MEET)
    (tmp_path / "die.py").write_text(MEET + "os._exit(0)")
    # Their standard error is this pipe, so a worker that outlived the run would time out.
    done = subprocess.run([sys.executable, "-c", PREPARED], capture_output=True, timeout=60)
    assert (done.stdout, done.stderr) == (b"0 0 1\n", b"")
