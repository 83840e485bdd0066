"""How long the review takes to answer, in Chromium, on a bird of two million syllables.

The bird is one simulated day, repeated under other names. Its log holds an hour's edits, none of
which is in the tables yet. A time runs from the key or click until the page has been redrawn, and
is the median of seven.
"""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

import numpy as np
import pandas as pd
import psutil
from playwright.sync_api import Page
from tests.browsers import chromium, watched
from tests.reviewing import click, press, serving, settle, visit

from benchmarks.timing import Timing, show
from songtrace import store
from songtrace.bird import Bird
from songtrace.curation.edits import Action
from songtrace.curation.log import EditLog
from songtrace.records import Day
from songtrace.report.corrections import rows_for
from songtrace.results.contents import CATALOG, CONTENTS, DATA
from songtrace.simulate.juvenile import write_recordings

DAYS, A_DAY = 60, 33_400
EDIT_S, OPENING_S, QUESTION_S = 0.2, 0.5, 1
REPEATS = 7
# From the last key or click to the frame in which the page has nothing left to do.
STOPWATCH = """() => {
    for (const kind of ["keydown", "click", "hashchange"]) {
        addEventListener(kind, () => (window.started = performance.now()), true);
    }
}"""
ELAPSED = """async (saving) => {
    const { isBusy } = await import("../../static/server.js");
    const shown = () => saving && document.getElementById("saved").textContent.includes("Saved");
    do await new Promise((resolve) => setTimeout(resolve, 10));
    while (!shown() && (isBusy() || document.querySelector("[aria-busy=true]")));
    await new Promise(requestAnimationFrame);
    return (performance.now() - window.started) / 1000;
}"""


def write_large_bird(folder: Path) -> Bird:
    write_recordings(folder / "large", seed=5, days=1, syllables=600)
    run = [sys.executable, "-m", "songtrace", "run", folder / "large", "-o", folder / "out"]
    subprocess.run(run, check=True, capture_output=True)
    small = Bird.open(folder / "out/birds/large")
    (stored,), (recorded,), data = small.contents.days, small.catalog.days, small.folder / DATA
    copies = -(-A_DAY // small.summary.syllables)
    work = folder / "out/work/birds/large/days"
    store.write_matrix(np.tile(small.shapes(stored.name), (copies, 1)), work / "shapes")

    names = [str(date(2020, 1, 1) + timedelta(number)) for number in range(DAYS)]
    days = [replace(stored, name=name, number=n, key=name) for n, name in enumerate(names)]
    catalog = []
    for day in days:
        prefixes = [f"{day.name}/{copy:03}/" for copy in range(copies)]
        for part in ("types_file", "measured_file"):
            table = store.read_frame(data / getattr(stored, part))
            before = pd.Series(prefixes).repeat(len(table)).array
            table = pd.concat([table] * copies, ignore_index=True)
            for column in table.columns.intersection(["id", "file"]):
                table[column] = before + table[column].astype("str")
            store.write_frame(table, data / getattr(day, part))
        store.write_frame(table[["id"]], work / day.key / "syllables.parquet")
        os.link(work / "shapes", work / day.key / "shape.npy")
        files = [replace(r, file=p + r.file) for p in prefixes for r in recorded.recordings]
        catalog.append(Day(day.name, day.number, files))

    store.write_json(replace(small.catalog, days=catalog), data / CATALOG)
    store.write_json(replace(small.contents, days=days, reference_day=names[-1]), data / CONTENTS)
    total = DAYS * copies * small.summary.syllables
    store.write_json(replace(small.summary, syllables=total), small.folder / "summary.json")
    for name in ("days", "types", "lineage"):
        table = small.table(name)
        each = [table.assign(day=day.name, day_number=day.number) for day in days]
        store.write_csv(pd.concat(each), small.folder / f"{name}.csv")
    return Bird.open(small.folder)


def write_edits(bird: Bird, log: EditLog) -> None:
    """300 answers across the days, a selection of 1,000 and 20 finished recordings."""
    for day in bird.days:
        sounds = bird.syllables(day=day).query("type != ''")
        for row in rows_for(sounds.sample(5, random_state=0), Action.LABEL):
            log.add([replace(row, name=row.type)])
    log.add(rows_for(sounds.query("type == 'a'")[-1000:], Action.LABEL, "a"))
    for file in sounds["file"].unique()[-20:]:
        log.add(rows_for(sounds[sounds["file"] == file], Action.DONE))


def measure(folder: Path) -> Iterator[Timing]:
    bird = write_large_bird(folder)
    write_edits(bird, EditLog(folder / "out/edits/large"))
    with (
        serving(folder / "out") as (process, address),
        chromium() as browser,
        watched(browser, address) as page,
    ):
        page.evaluate(STOPWATCH)
        yield from _on_page(page, bird, psutil.Process(process.pid))


def _cpu_s(server: psutil.Process) -> np.ndarray:
    """What the server and the browser have used so far."""
    browser = [each for each in psutil.Process().children(True) if "chrom" in each.name()]
    return np.array([sum(sum(p.cpu_times()[:2]) for p in group) for group in ([server], browser)])


def _on_page(page: Page, bird: Bird, server: psutil.Process) -> Iterator[Timing]:
    def timed(
        job: str,
        limit_s: float,
        act: Callable[[int], object],
        saving: bool = False,
        first: Sequence[str] = (),
    ) -> Timing:
        seconds, used = [], []
        for repeat in range(REPEATS):
            press(page, *first)
            page.evaluate("document.getElementById('saved').textContent = ''")
            before = _cpu_s(server)
            act(repeat)
            seconds.append(page.evaluate(ELAPSED, saving))
            used.append(_cpu_s(server) - before)
        cpu = "CPU of the server {:.2f} s, of the browser {:.2f} s".format(*np.median(used, axis=0))
        note = f"at most {max(seconds):.2f} s; {cpu}"
        return Timing(f"Review: {job}", median(seconds), "the limit", limit_s, 1, note)

    def key(name: str) -> Callable[[int], object]:
        return lambda _: page.keyboard.press(name)

    def open_recording(repeat: int) -> None:
        file = bird.catalog.days[7 * repeat].recordings[100].file
        visit(page, "recordings?" + urlencode({"file": file}))

    def rename(repeat: int) -> None:
        click(page, "Rename", f"name{repeat}")

    settle(page)
    print(f"{bird.summary.syllables:,} syllables. The queue took", file=sys.stderr, end=" ")
    print(f"{_cpu_s(server)[0]:.1f} s of CPU to start.", file=sys.stderr)
    yield timed("an answer in the queue is shown as saved", EDIT_S, key("a"), saving=True)
    yield timed("the next question", QUESTION_S, key("a"))
    yield timed("a recording of another day opens", OPENING_S, open_recording)
    yield timed("a label", EDIT_S, key("x"))
    yield timed("a boundary", EDIT_S, key("]"), first=["End", ","])
    yield timed("an undo", EDIT_S, key("Control+z"))
    visit(page, "sheet?type=b")
    yield timed("a selection leaves a sheet", EDIT_S, key("c"), first=["ArrowRight", " "])
    visit(page, "types")
    yield timed("a type is renamed", EDIT_S, rename)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        show(list(measure(Path(scratch))))
