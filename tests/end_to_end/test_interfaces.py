"""The other ways in: an installed wheel, plain Snakemake, and a module of another workflow."""

import os
import shutil
import subprocess
import sys
import zipfile

import numpy as np
import pandas as pd
import pytest
from running import ROOT, in_process, songtrace, tables

from songtrace.simulate.juvenile import write_recordings

SNAKEMAKE = [sys.executable, "-m", "snakemake", "--cores", "2"]


@pytest.fixture(scope="module")
def blobs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("blobs")
    values = np.random.default_rng(0).normal(np.repeat([0, 8], 40)[:, None], 1, (80, 5))
    pd.DataFrame(values, columns=list("vwxyz")).to_csv(folder / "blobs.csv", index=False)
    run = in_process("cluster", folder / "blobs.csv", "-k", 2, "--drop", "z", output=folder / "out")
    return folder / "blobs.csv", folder / "out", run


def test_cluster_writes_a_tables_files(blobs):
    _, output, run = blobs
    labels = pd.read_csv(output / "tables/blobs/labels.csv")
    assert list(labels) == ["source_row", "ca", "ca_refined", *"vwxyz"]
    assert labels["ca_refined"][:40].nunique() == labels["ca_refined"][40:].nunique() == 1
    assert "80 rows in 2 clusters of 40, 40" in run.out
    assert (output / "tables/blobs/report.html").exists()


def test_plain_snakemake_fills_the_same_folder_as_the_command(blobs, tmp_path):
    table, output, _ = blobs
    (tmp_path / "config.yaml").write_text(f"tables: {{blobs: {table}}}\nca: {{k: 2, drop: z}}")
    line = [*SNAKEMAKE, "--snakefile", ROOT / "Snakefile"]
    subprocess.run(line, cwd=tmp_path, check=True)
    assert tables(tmp_path / "results") == tables(output)
    second = subprocess.run(line, cwd=tmp_path, check=True, capture_output=True, text=True)
    assert "Nothing to be done" in second.stderr

    # Each keeps its own history, so neither may trust what the other has left.
    in_process("cluster", table, "-k", 3, output=tmp_path / "results")
    assert tables(tmp_path / "results") != tables(output)
    subprocess.run(line, cwd=tmp_path, check=True)
    assert tables(tmp_path / "results") == tables(output)


def test_plain_snakemake_fails_for_an_empty_table_once_the_others_are_done(blobs, tmp_path):
    table, output, _ = blobs
    (tmp_path / "empty.csv").touch()
    config = f"tables: {{blobs: {table}, empty: empty.csv}}\nca: {{k: 2, drop: z}}"
    (tmp_path / "config.yaml").write_text(config)
    for _ in range(2):
        line = [*SNAKEMAKE, "--snakefile", ROOT / "Snakefile"]
        done = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 1
        assert "Error: empty: " in done.stderr and "Traceback" not in done.stderr
    assert tables(tmp_path / "results") == tables(output)


def test_another_workflow_imports_this_one_under_a_prefix(blobs, tmp_path):
    table, output, _ = blobs
    config = {"tables": {"blobs": str(table)}, "ca": {"k": 2, "drop": ["z"]}, "output": "song"}
    (tmp_path / "Snakefile").write_text(
        "from songtrace import SNAKEFILE\n"
        f"module songtrace:\n    snakefile: SNAKEFILE\n    config: {config}\n"
        "    prefix: 'lab'\n"
        "use rule * from songtrace as songtrace_*\n"
    )
    subprocess.run([*SNAKEMAKE, "songtrace_all"], cwd=tmp_path, check=True)
    assert tables(tmp_path / "lab/song") == tables(output)
    assert not (tmp_path / "song").exists()


def test_a_wheel_runs_outside_the_checkout_and_writes_only_to_its_output(blobs, tmp_path):
    table, output, _ = blobs
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    wheel = zipfile.ZipFile(next(tmp_path.glob("*.whl")))
    sources = (path for path in ROOT.glob("src/**/*.*") if "__pycache__" not in path.parts)
    assert {path.relative_to(ROOT / "src").as_posix() for path in sources} <= set(wheel.namelist())
    wheel.extractall(tmp_path / "site")
    home = tmp_path / "home"
    home.mkdir()
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site"), "HOME": str(home)}
    arguments = ["cluster", table, "-k", 2, "--drop", "z"]
    songtrace(*arguments, output=tmp_path / "out", env=environment, cwd=home)
    assert tables(tmp_path / "out") == tables(output)
    (log,) = tmp_path.glob("out/.snakemake/log/*.log")
    assert (tmp_path / "site/songtrace/snakemake").as_posix() in log.read_text().replace("\\", "/")
    assert list(home.iterdir()) == []


def test_jobs_go_to_warm_workers_and_in_an_untested_snakemake_start_plainly(blobs, tmp_path):
    table, output, _ = blobs
    shutil.copytree(output, tmp_path / "out")
    program = (
        "import atexit, sys, snakemake\n"
        "from songtrace import cli\n"
        "from songtrace.workflow import internals, warm\n"
        "internals.TESTED = internals.TESTED * int(sys.argv[1])\n"
        "scripts, run_script = [], warm.run_script\n"
        "warm.run_script = lambda path: scripts.append(path) or run_script(path)\n"
        "atexit.register(lambda: print('warm jobs:', len(scripts)))\n"
        "cli.main(sys.argv[2:])\n"
    )
    for is_tested in (1, 0):
        (tmp_path / "out/tables/blobs/labels.csv").unlink()
        command = [sys.executable, "-c", program, is_tested]
        run = songtrace("run", output=tmp_path / "out", command=command, cwd=table.parent)
        assert run.jobs and f"warm jobs: {len(run.jobs) * is_tested}" in run.out
        assert tables(tmp_path / "out") == tables(output)


def test_a_users_own_profile_slurm_is_not_hidden(blobs, tmp_path, monkeypatch):
    table, _, _ = blobs
    monkeypatch.chdir(tmp_path)
    (tmp_path / "slurm").mkdir()
    (tmp_path / "slurm/profile.yaml").write_text("dry-run: true\n")
    run = in_process("cluster", table, "-k", 2, output="out", snakemake=["--profile", "slurm"])
    assert "dry-run" in run.out and not (tmp_path / "out").exists()


def test_birds_that_fail_leave_the_others_to_finish(tmp_path):
    good = tmp_path / ("Zoë's (bird) [1] $x" + " <i x>" * (os.name != "nt"))  # Windows forbids it
    write_recordings(good, seed=1, days=1, syllables=200)
    (good / "empty.wav").touch()
    (tmp_path / "bare").mkdir()
    (tmp_path / "broken").mkdir()
    (tmp_path / "broken/a.wav").write_text("not sound")
    output = tmp_path / "out {put} é"
    run = in_process("run", good, tmp_path / "bare", tmp_path / "broken", output=output, status=1)
    errors = [line for line in run.err.splitlines() if line.startswith("Error")]
    assert [line.split(": ")[1] for line in errors] == ["bare", "broken"]
    assert "Warning: 1 of " in run.out
    assert (output / "birds" / good.name / "report.html").exists()
    assert "broken" in (output / "report.html").read_text("utf-8")
