"""Whole processes beside the peers, and at a lab's sizes. Name parts to run only those."""

import os
import re
import shutil
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks import speed_birds
from benchmarks.timing import Timing, growth, show
from songtrace import SNAKEFILE
from songtrace.simulate.juvenile import write_recordings, write_table

SONGTRACE = [sys.executable, "-m", "songtrace"]
HOUR = 13_000  # simulated sounds in an hour of recordings
STEPS = ("track", "curate", "tabulate", "metrics", "export", "report")


def measure(names: list[str]) -> Iterator[Timing]:
    parts = {"hour": _hour, "real": _real, "reruns": _reruns, "copies": _copies}
    parts |= {"bird": _whole_bird, "files": _many_files, "months": _months}
    for name in names or parts:
        with TemporaryDirectory() as scratch:
            yield from parts[name](Path(scratch))


def _hour(folder: Path) -> Iterator[Timing]:
    bird = folder / "hour"
    write_recordings(bird, seed=11, days=1, syllables=HOUR)
    compiled = {"NUMBA_CACHE_DIR": str(folder / "compiled")}
    cold_s = _run(bird, folder / "cold", 2, **compiled)
    whole = _beside_peer("A simulated hour, all steps", bird, folder, **compiled)
    yield whole
    yield replace(whole, job="The first run after installing", ours_s=cold_s, target=2, note="")
    config = ["--config", f"birds={{hour: {bird}}}", "--directory", folder / "plain"]
    plain = [sys.executable, "-m", "snakemake", "-c2", "-s", SNAKEFILE, *config]
    plain_s = _seconds(plain, 2, **compiled)
    yield replace(whole, job="The same through `snakemake`", ours_s=plain_s, target=2, note="")
    code = f"from songtrace import api; api.trace(api.measure({str(bird)!r}, threads=2).days)"
    python_s = _seconds([sys.executable, "-c", code], 2, **compiled)
    yield replace(whole, job="To types through Python", ours_s=python_s, note="")

    print(f"A first run reads {_times_read(bird, folder):.2f} times the recordings' bytes.")


def _real(folder: Path) -> Iterator[Timing]:
    bird, out = folder / "real", folder / "out"
    speed_birds.write_day(bird)
    _run(bird, out, 2)
    yield _beside_peer("A day of real song, all steps", bird, folder)
    yield _correction("that day", bird, out)


def _beside_peer(job: str, bird: Path, folder: Path, **variables: str) -> Timing:
    script = [sys.executable, Path(__file__).with_name("peer_pipeline.py")]
    (folder / "few").mkdir()
    for path in sorted(bird.glob("*.wav"))[:20]:
        shutil.copy(path, folder / "few")
    _seconds([*script, folder / "few", folder / "peer.csv"], 2)  # fills its caches
    outputs = [folder / f"whole{number}" for number in range(4)]
    before = [_run(bird, output, 2, **variables) for output in outputs[:2]]
    peer_s = _seconds([*script, bird, folder / "peer.csv"], 2)
    ours_s = median(before + [_run(bird, output, 2, **variables) for output in outputs[2:]])
    tables = outputs[0] / "birds" / bird.name / "syllables.csv", folder / "peer.csv"
    note = "{:,} and {:,} sounds".format(*(len(pd.read_csv(table)) for table in tables))
    return Timing(job, ours_s, "vocalpy, UMAP and HDBSCAN", peer_s, 40, note)


def _reruns(folder: Path) -> Iterator[Timing]:
    """On a bird of 60 recorded days of 1,000 sounds."""
    bird, last, out = folder / "bird", folder / "last", folder / "out"
    sung = write_recordings(bird, seed=12, days=66, syllables=1000).syllables
    last.mkdir()
    for file in sung.loc[sung["day"] == sung["day"].max(), "file"].unique():
        (bird / file).rename(last / file)
    _run(bird, out, 2)
    yield _one_more_day("1,000 sounds", bird, last, out)
    yield _correction("61 days of 1,000 sounds", bird, out)


def _months(folder: Path) -> Iterator[Timing]:
    """It takes 20 GB of disk."""
    bird, out = folder / "bird", folder / "out"
    last = speed_birds.write_months(bird, 61)[-1].rename(folder / "last")
    wall_s = _run(bird, out, 2)
    sounds = len(pd.read_csv(out / "birds/bird/syllables.csv", usecols=["onset_s"]))
    print(
        f"{sounds:,} sounds from audio take {wall_s:.0f} s, and at most {_jobs(out)[1]} MB a job."
    )
    yield _one_more_day("33,000 sounds", bird, last, out)
    yield _correction("61 days of 33,000 sounds", bird, out, repeats=1)


def _one_more_day(size: str, bird: Path, last: Path, out: Path) -> Timing:
    alone_s = median(_run(last, out.with_name(f"alone{number}"), 2) for number in range(3))
    shutil.copytree(last, bird / last.name)
    return Timing(
        f"One more day of {size} on 60", _run(bird, out, 2), "that day alone", alone_s, 0.5
    )


def _correction(size: str, bird: Path, out: Path, repeats: int = 3) -> Timing:
    """A type gets a new name, which changes every day and every table."""
    table = pd.read_csv(
        out / "birds" / bird.name / "syllables.csv", usecols=["file", "onset_s", "type"]
    )
    example, corrections = table.dropna().iloc[-1], out.with_name("corrections.csv")
    idle_s, corrected_s, options = [], [], []
    for repeat in range(repeats):
        idle_s.append(_run(bird, out, 2, *options))
        rows = f"action,name,file,onset_s\nrename,mine{repeat},{example.file},{example.onset_s}\n"
        corrections.write_text(rows, "utf-8")
        options = ["--set", f"corrections={corrections}"]
        corrected_s.append(_run(bird, out, 2, *options))
    job = f"All results after a correction, on {size}"
    return Timing(job, median(corrected_s), "nothing to do", median(idle_s), 0.5)


def _copies(folder: Path) -> Iterator[Timing]:
    """Beside an hour of sounds that all differ."""
    bird = folder / "copies"
    speed_birds.write_near_copies(bird)
    write_recordings(folder / "hour", seed=11, days=1, syllables=HOUR)
    copies_s, usual_s = (
        _run(day, folder / f"{day.name}_out", 2) for day in (bird, folder / "hour")
    )
    types = pd.read_csv(folder / "copies_out/birds/copies/types.csv")
    yield Timing(
        "An hour of near-copies", copies_s, "a simulated hour", usual_s, 1, f"{len(types)} types"
    )


def _times_read(bird: Path, folder: Path) -> float:
    """From the disk or its cache, by all processes of a run."""
    tracing = ["strace", "-ff", "-y", "-s0", "-e", "read,pread64", "-o", folder / "reads"]
    _seconds([*tracing, *SONGTRACE, "run", bird, "-o", folder / "read"], 2)
    calls = "".join(path.read_text() for path in folder.glob("reads.*"))
    read = sum(map(int, re.findall(r"\.wav>.* = (\d+)$", calls, re.MULTILINE)))
    return read / sum(path.stat().st_size for path in bird.glob("*.wav"))


def _whole_bird(folder: Path) -> Iterator[Timing]:
    runs = []
    for name, syllables in (("tenth", 3_400), ("bird", 34_000)):
        truth = write_table(folder / f"{name}.csv", seed=13, days=66, syllables=syllables)
        out = folder / name
        wall_s = _run(folder / f"{name}.csv", out, 2, "--set", "export.formats=[sap, raven]")
        runs.append((wall_s, *_jobs(out)))
    (small_s, small, _), (large_s, large, peak_mb) = runs
    size = f"{len(truth.syllables):,} rows on {truth.syllables['day'].nunique()} days"
    page_mb = (out / "birds/bird/report.html").stat().st_size / 1e6
    job = f"A SAP table of {size} (largest job {peak_mb} MB, report {page_mb:.1f} MB)"
    yield growth(job, small_s, large_s)
    yield from (growth(f"Its step `{step}`", small[step], large[step]) for step in STEPS)


def _many_files(folder: Path) -> Iterator[Timing]:
    """The files hold a few bytes."""
    times = []
    for count in (5_000, 50_000):
        bird = folder / f"files{count}"
        bird.mkdir()
        for number in range(count):
            day = date(2024, 1, 1) + timedelta(number % 60)
            (bird / f"b_{day:%Y%m%d}_take{number}.wav").write_text(f"RIFF{number:060}")
        times.append(_run(bird, folder / f"dry{count}", 2, "--", "--dry-run"))
    yield growth("A dry run over 50,000 files on 60 days", *times)


def _run(bird: Path, out: Path, cores: int, *options: str, **variables: str) -> float:
    return _seconds([*SONGTRACE, "run", bird, "-o", out, *options], cores, **variables)


def _seconds(command: list, cores: int, **variables: str) -> float:
    allowed = ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))
    line = ["taskset", "--cpu-list", allowed, *map(str, command)]
    start = time.perf_counter()
    done = subprocess.run(line, env=os.environ | variables, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return time.perf_counter() - start


def _jobs(out: Path) -> tuple[dict[str, float], int]:
    """The seconds spent in each step, and the most memory that any job took."""
    seconds: Counter = Counter()
    peak_mb = 0
    for log in out.glob("logs/**/*.log"):
        ((took, memory),) = re.findall(r"Took ([\d.]+) s and (\d+) MB", log.read_text())
        seconds[log.stem] += float(took)
        peak_mb = max(peak_mb, int(memory))
    return seconds, peak_mb


if __name__ == "__main__":
    show(measure(sys.argv[1:]))
