"""A simulated bird's stored days as they would be after perfect segmentation and tracing."""

import inspect
import shutil
from dataclasses import replace

import numpy as np
import pandas as pd
from scripts import curate, export, list_syllables, read_labels, tabulate

from songtrace import store
from songtrace.bird import Bird
from songtrace.conditions.summary import Conditions
from songtrace.domain.notice import read_notices
from songtrace.export.settings import ExportSettings
from songtrace.features.recordings import measure_spans
from songtrace.features.settings import FeatureSettings
from songtrace.features.table import syllable_table
from songtrace.inputs.catalog import catalog
from songtrace.inputs.settings import InputSettings
from songtrace.results.settings import LabelSettings
from songtrace.simulate.juvenile import write_recordings, write_table

TABLES = ["syllables", "types", "lineage", "days", "bouts", "transitions", "skipped"]
FILES = {"syllables": "syllables.parquet", "readings": "features.json", "clusterings": "nnc.json"}


class TracedBird:
    """Change `rows` (which hold `type` and `noise`), `catalog` or `reference`, then `run`.

    A later run finds the names, cache and edits of the earlier ones, as in an output folder.
    """

    def __init__(self, folder, days=3, syllables=120, seed=0, audio=False):
        self.folder, self.edits = folder, folder / "edits" / "bird"
        self.work, self.results = folder / "work/birds/bird", folder / "birds/bird"
        source = folder / ("songs" if audio else "bird.csv")
        write = write_recordings if audio else write_table
        self.truth = write(source, seed, days, syllables).syllables.astype({"file": "str"})
        self.catalog, frames = catalog([source], InputSettings(), None)
        self.days = [day.name for day in self.catalog.days]
        self.shapes = np.empty((len(self.truth), 0), np.float32)
        if audio:
            self.truth = self.truth.round({"onset_s": 3, "offset_s": 3})
            frames, shapes = zip(*map(self._measure, self.recordings), strict=True)
            self.shapes = np.vstack(shapes)
        rows = pd.concat(frames, ignore_index=True)
        self.rows = rows.assign(day=self.truth["day"], type=self.truth["label"])
        self.rows["noise"] = self.truth["role"] == "noise"
        self.files = list(self.rows["file"].unique())
        self.reference, self.skipped, self.playback = self.days[-1], [], []

    @property
    def recordings(self):
        return [recording for day in self.catalog.days for recording in day.recordings]

    def annotate(self, marks):
        """Put these `file`, `onset_s`, `offset_s` and `label` beside the recordings."""
        for file, own in marks.groupby("file"):
            own[["onset_s", "offset_s", "label"]].to_csv(
                self.folder / "songs" / f"{file}.csv", index=False
            )
        self.catalog = catalog([self.folder / "songs"], InputSettings(), None)[0]

    def marks(self, files):
        """The true marks of the syllables in a slice of the files."""
        chosen = self.truth["file"].isin(self.files[files]) & (self.truth["label"] != "")
        return self.truth.loc[chosen, ["file", "onset_s", "offset_s", "label"]]

    def examples(self, label, count=1, day=-1):
        """The `file,onset_s` of a true type's first renditions on a day."""
        rows = self.truth[(self.truth["label"] == label) & (self.truth["day"] == self.days[day])]
        return [f"{row.file},{row.onset_s}" for row in rows[:count].itertuples()]

    def run(self, corrections=None, metadata=None, formats=(), days=slice(None), **settings):
        """The tables by name, with the `bird`, its `summary`, `named`, and the notices' `notes`."""
        labels = {name: settings.pop(name) for name in ("use", "ignore") if name in settings}
        given = {
            "bird": "bird",
            "edits": self.edits,
            "published": self.results,
            "hatch_date": None,
            "species": "zebra_finch",
            "labels": LabelSettings(**labels),
            "features": FeatureSettings(),
            "export": ExportSettings(formats=list(formats)),
            "bout_gap_ms": 400,
            "code": "",
        }
        for name, text in {"corrections": corrections, "metadata": metadata}.items():
            given[name] = text and str(self.folder / f"{name}.csv")
            (self.folder / f"{name}.csv").write_text(text or "", "utf-8")
        staged = self.work / "results"
        outputs = {"data": "data", "summary": "summary.json", "syllables_csv": "syllables.csv"}
        given |= {name: staged / file for name, file in (outputs | {"folder": "export"}).items()}
        given |= self._store(self.days[days]) | settings
        shutil.rmtree(staged, ignore_errors=True)
        for script in (read_labels, curate, tabulate, list_syllables, export):
            given["cache"] = self.work / "cache" / script.__name__
            names = inspect.signature(script.main).parameters
            script.main(**{name: given.get(name, self.work / name) for name in names})
        shutil.rmtree(self.results, ignore_errors=True)
        shutil.copytree(staged, self.results)

        bird = Bird.open(self.results)
        notices = read_notices(self.work / "labelling") + read_notices(self.work / "curation")
        return {name: bird.table(name) for name in TABLES} | {
            "bird": bird,
            "summary": bird.summary,
            "named": store.read_frame(self.work / "named"),
            "notes": [notice.message for notice in notices + bird.summary.notices],
        }

    def _measure(self, recording):
        spans = self.truth.loc[self.truth["file"] == recording.file, ["onset_s", "offset_s"]]
        return measure_spans(recording, spans.to_numpy(), FeatureSettings())

    def _store(self, days):
        tracks = []
        for index, day in enumerate(days):
            folder, chosen = self.work / "days" / day, self.rows["day"] == day
            rows = self.rows[chosen].reset_index(drop=True)
            table = syllable_table(rows, rows["noise"].to_numpy(), 400, day)
            tracks.append(table[["id"]].assign(type=rows["type"], confidence=np.float32(0.9)))
            store.write_frame(rows, folder / "rows.parquet")
            store.write_frame(table, folder / "syllables.parquet")
            store.write_matrix(self.shapes[self.rows.index[chosen]], folder / "shape.npy")
            clusters = pd.DataFrame({"cluster": np.ones(len(rows), "i4")})
            store.write_frame(clusters, folder / "clusters.parquet")
            read = {"threshold_db": None, "files": rows["file"].nunique(), "seconds": 0}
            store.write_json(
                read | {"skipped": self.skipped[: not index]}, folder / "features.json"
            )
            store.write_json(
                {"threshold": None, "clusters": 1, "unclustered": 0}, folder / "nnc.json"
            )
        store.write_frame(pd.concat(tracks), self.work / "tracks")
        store.write_frame(self._links(days), self.work / "links")
        reference = self.reference if self.reference in days else days[-1]
        store.write_json({"reference_day": reference}, self.work / "tracing")
        store.write_json(Conditions(playback=self.playback), self.work / "conditions")
        listed = [day for day in self.catalog.days if day.name in days]
        store.write_json(replace(self.catalog, days=listed), self.work / "catalog")
        return {
            name: [self.work / "days" / day / file for day in days] for name, file in FILES.items()
        }

    def _links(self, days):
        typed = self.rows[(self.rows["type"] != "") & self.rows["day"].isin(days)]
        sung = typed.groupby(["day", "type"]).size().index
        last_day = {name: day for day, name in sung}
        seen, links = {}, []
        for day, name in sung:
            prototypes = [other for other in seen if name in other.split("+")]
            parent = name if name in seen else next(iter(prototypes), "")
            event = "continues" if parent == name else "divides" if parent else "ends"
            if name == "x" and day == last_day[name]:
                event = "dropped"
            links.append((name, day, parent, seen.get(parent, ""), event, 1.0, ""))
            seen[name] = day
        columns = ["type", "day", "parent_type", "parent_day", "event", "confidence", "reason"]
        kinds = dict.fromkeys(columns, "str") | {"confidence": "float32"}
        return pd.DataFrame(links, columns=columns).astype(kinds)
