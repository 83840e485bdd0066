"""The queue of syllables to ask about, kept in step with the log of edits."""

from dataclasses import dataclass
from threading import Lock

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from songtrace.curation.edits import ON_SYLLABLES, Action, Edit
from songtrace.curation.teaching import NOT_SONG, Queue
from songtrace.report.corrections import best_day
from songtrace.review.screens import OWN, Syllables, listed
from songtrace.review.session import Current

EXAMPLES = 5
MOST_FILES = 30  # if more have changed, a new queue is quicker
AROUND_S = 2


@dataclass(frozen=True)
class Guess:
    name: str | None  # None for not song
    examples: Syllables


@dataclass(frozen=True)
class Asked:
    expected_error: float
    syllable: dict[str, object] | None  # None when nothing is left to ask
    song: Syllables  # around it
    guesses: list[Guess]


class Asker:
    def __init__(self) -> None:
        self._lock = Lock()
        self._state: Current | None = None  # that the queue knows
        self._labels: dict[str, str] = {}  # by id
        self._skipped: set[str] = set()

    def ask(self, current: Current, skip: str = "") -> Asked:
        with self._lock:
            self._catch_up(current)
            if skip:
                self._skip(skip)
            while questions := self._queue.questions():
                question = questions[0]
                sounds = current.in_file(question.id.rpartition("@")[0])
                if len(asked := sounds[sounds["id"] == question.id]):
                    song = sounds[(sounds["onset_s"] - asked["onset_s"].iloc[0]).abs() < AROUND_S]
                    names = [n for n in question.guesses if n in (*current.colours, NOT_SONG)]
                    guesses = [_guess(current, name, question.day, question.id) for name in names]
                    error = self._queue.expected_error()
                    return Asked(error, listed(asked)[0], listed(song), guesses)
                self._skip(question.id)  # its boundaries were edited meanwhile
            return Asked(self._queue.expected_error(), None, [], [])

    def _skip(self, id: str) -> None:
        self._skipped.add(id)
        self._queue.skip(id)

    def _catch_up(self, current: Current) -> None:
        files = _changed_files(self._state, current) if self._state else None
        if files is None or len(files) > MOST_FILES:
            self._start(current)
        else:
            for sounds in map(current.in_file, files & current.view.archive.recordings.keys()):
                for id, label in zip(sounds["id"], _labels(sounds), strict=True):
                    if label != self._labels.get(id, ""):
                        self._labels[id] = label
                        self._queue.answer(id, label)
        self._state = current

    def _start(self, current: Current) -> None:
        self._labels = {}

        def read_day(day: str) -> tuple[pd.DataFrame, np.ndarray]:
            sounds, measured = current.on_day(day), current.view.sounds(day)
            sounds = sounds.drop_duplicates("id")
            rows = pc.index_in(pa.array(sounds["id"]), pa.array(measured["id"]))
            sounds = sounds[rows.is_valid().to_numpy(zero_copy_only=False)]
            sounds = sounds.assign(label=_labels(sounds)).reset_index(drop=True)
            labelled = sounds[sounds["label"] != ""]
            self._labels.update(zip(labelled["id"], labelled["label"], strict=True))
            return sounds, current.bird.shapes(day)[rows.drop_null().to_numpy()]

        self._queue = Queue(current.bird.days, read_day)
        for id in self._skipped:
            self._queue.skip(id)


def _changed_files(before: Current, now: Current) -> set[str] | None:
    """The recordings whose syllables were edited between two states. None if more has changed."""
    known = len(before.history)
    if before.view is not now.view or len(now.history) < known:
        return None
    by_step = {edit.step: edit for edit in now.history}
    files = set()
    for newest in now.history[known:]:
        edit: Edit | None = newest
        while edit and edit.action == Action.UNDO:
            edit = by_step.pop(edit.rows[0].undoes, None)
        if not edit or edit.action not in ON_SYLLABLES:
            return None
        files |= {row.file for row in edit.rows}
    return files


def _labels(sounds: pd.DataFrame) -> pd.Series:
    """What a person has said of each sound."""
    said = sounds["type"].where(sounds["kind"].isin(OWN), NOT_SONG)
    return said.where(sounds["type_source"] == "person", "")


def _guess(current: Current, name: str, day: str, asked: str) -> Guess:
    """With examples from the day of the question, if the type was sung then."""
    if name == NOT_SONG:
        return Guess(None, [])
    counts = current.type_days[current.type_days["type"] == name]
    day = day if day in set(counts["day"]) else best_day(current.view, counts)
    typical = current.typical(name, day, EXAMPLES + 1)
    return Guess(name, listed(typical[typical["id"] != asked][:EXAMPLES]))
