"""What each screen shows of a bird, as records that its script reads."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from songtrace.curation.edits import ON_SYLLABLES, Action
from songtrace.inputs.audio import Unreadable, open_audio
from songtrace.report import names, song_map
from songtrace.report.corrections import EXAMPLES, best_day
from songtrace.report.examples import evenly, typical_first
from songtrace.report.view import PLACE
from songtrace.review import model_axes
from songtrace.review.describing import describe
from songtrace.review.session import Current

SENT = [*PLACE, "kind", "type", "type_source", "confidence", "duration", "mean_pitch"]
OWN = ["song", "call"]
SHEET = 120  # renditions on a page
MAP_POINTS = 6000
AT_A_LINK = 4  # examples on each side
Syllables = list[dict[str, object]]  # with the keys in SENT


def listed(syllables: pd.DataFrame) -> Syllables:
    columns = [syllables[name].to_numpy(object, na_value=None).tolist() for name in SENT]
    return [dict(zip(SENT, values, strict=True)) for values in zip(*columns, strict=True)]


@dataclass(frozen=True)
class RecordingScreen:
    day: str
    files: list[tuple[str, bool]]  # of the day, and whether each is done
    seconds: float
    fault: str  # why its sound cannot be read
    syllables: Syllables


def recording(current: Current, file: str) -> RecordingScreen:
    day, syllables, fault = current.bird.day_of(file), current.in_file(file), ""
    try:
        with open_audio(current.bird.recording(file)) as audio:
            seconds = audio.frames / audio.rate
    except Unreadable as error:
        seconds, fault = float(np.max(syllables["offset_s"].to_numpy(), initial=0)) + 1, str(error)
    files = [(name, name in current.done_files) for name in files_of(current, day)]
    return RecordingScreen(day, files, seconds, fault, listed(syllables.sort_values("onset_s")))


def files_of(current: Current, day: str) -> list[str]:
    return [
        r.file for each in current.bird.catalog.days if each.name == day for r in each.recordings
    ]


@dataclass(frozen=True)
class Sheet:
    total: int
    size: int
    syllables: Syllables
    values: list[float | None]  # by which they are sorted, if that is a feature


def sheet(
    current: Current, name: str, noise: bool, days: list[str], order: str, reverse: bool, start: int
) -> Sheet:
    """A type's renditions, or the untyped sounds or the noise, by `doubt`, `time` or a feature."""
    parts = []
    for sounds in map(current.on_day, days):
        own = sounds["kind"].isin(OWN)
        parts.append(sounds[~own if noise else own & (sounds["type"] == name)])
    found = pd.concat(parts, ignore_index=True)
    if found.empty:
        return Sheet(0, SHEET, [], [])
    if order in names.FEATURES:
        rows = np.argsort(found[order].to_numpy(float) * (-1 if reverse else 1), kind="stable")
    else:
        rows = _doubtful_first(found) if order == "doubt" else np.arange(len(found))
        rows = rows[::-1] if reverse else rows
    shown = found.iloc[rows[start : start + SHEET]]
    values = [None if np.isnan(value) else float(value) for value in shown.get(order, [])]
    return Sheet(len(found), SHEET, listed(shown), values)


def _doubtful_first(renditions: pd.DataFrame) -> np.ndarray:
    features = renditions[list(names.FEATURES)].to_numpy(float)
    return typical_first(features, renditions["confidence"].to_numpy(float))[::-1]


@dataclass(frozen=True)
class MapScreen:
    points: song_map.Points | None
    syllables: Syllables
    total: int


def day_map(current: Current, day: str, only: str | None) -> MapScreen:
    """A day's own sounds, or `only` those of one type, on the model's axes and on the features."""
    sounds = current.on_day(day)
    sounds = sounds[sounds["kind"].isin(OWN)]
    if only is not None:
        sounds = sounds[sounds["type"] == only]
    shown = sounds.iloc[evenly(len(sounds), MAP_POINTS)]
    features = song_map.features_of(shown)
    if len(features) < 2:
        return MapScreen(None, [], len(sounds))
    measured = current.view.sounds(day)
    axes = model_axes.of(shown, measured, current.bird.shapes(day)) | features
    return MapScreen(
        song_map.pack(axes, shown["type"], current.colours), listed(shown), len(sounds)
    )


@dataclass(frozen=True)
class TypeRow:
    name: str
    count: int
    first_day: str
    last_day: str
    examples: Syllables


def types(current: Current) -> list[TypeRow]:
    """Without the prototypes, whose names follow their parts."""
    rows = {}
    for name, counts in current.type_days.groupby("type"):
        if name not in current.bird.parts:
            sung = sorted(counts["day"].tolist(), key=current.bird.days.index)
            typical = current.typical(name, best_day(current.view, counts), EXAMPLES)
            rows[name] = TypeRow(
                name, int(counts["count"].sum()), sung[0], sung[-1], listed(typical)
            )
    return [rows[name] for name in current.colours if name in rows]


@dataclass(frozen=True)
class Link:
    name: str
    before: Syllables
    after: Syllables
    parent: str  # what it comes from, if that is another type
    confidence: float | None


def links(current: Current, earlier: str, later: str) -> list[Link]:
    """Each type of two days, with examples from both."""
    lineage = current.bird.lineage
    known = lineage[lineage["day"] == later].drop_duplicates("type").set_index("type")
    parents, confidences = known["parent_type"].to_dict(), known["confidence"].dropna().to_dict()
    found = []
    for name in current.colours:
        before, after = (listed(current.typical(name, day, AT_A_LINK)) for day in (earlier, later))
        if before or after:
            parent = parents.get(name, "")
            found.append(
                Link(name, before, after, parent * (parent != name), confidences.get(name))
            )
    return found


@dataclass(frozen=True)
class Entry:
    step: str
    time: str
    action: Action
    description: str
    undone: bool
    undoes: str
    waiting: bool
    place: tuple[str, float] | None  # the recording and time at which to see it


def history(current: Current) -> list[Entry]:
    """Newest first."""
    waiting = {edit.step for edit in current.waiting}
    entries = []
    for edit in reversed(current.history):
        first = edit.rows[0]
        seen = edit.action in ON_SYLLABLES and first.file in current.view.archive.recordings
        place = (first.file, first.onset_s or 0) if seen else None
        about = edit.step, edit.time, edit.action, describe(edit), edit.undone, first.undoes
        entries.append(Entry(*about, edit.step in waiting, place))
    return entries
