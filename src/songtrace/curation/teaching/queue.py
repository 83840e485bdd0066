"""Which syllables to ask a person about, and how many errors are left.

A syllable may be wrong on its own, which the model's doubt tells. Or it may be wrong together with
all that sound like it, where the lab lumps or splits otherwise, which only answers nearby can tell.
The best question is the one that settles the most of both.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from songtrace.curation.teaching.lesson import decide, repeated_changes
from songtrace.curation.teaching.model import fit
from songtrace.curation.teaching.place import Context, gap_steps
from songtrace.curation.teaching.sounds import (
    NOISE,
    NOT_SONG,
    UNTYPED,
    ReadDay,
    Space,
    sample,
    spaced,
)
from songtrace.scaling.distances import squared_distances
from songtrace.segmentation.bouts import SONG_GAP_S

SAMPLE, DAYS = 4000, 8  # so that an answer is taken in at once, on a bird of any size
GUESSES = 3
WRONG_TOGETHER = 0.03  # the chance of that, before any answer
PRIOR_ANSWERS = 0.3  # the weight of that belief
REACH = 0.8  # of an answer, in typical squared distances between two renditions of a type


@dataclass(frozen=True)
class Question:
    id: str
    day: str
    guesses: list[str]  # the likeliest first


@dataclass(frozen=True)
class _Outlook:
    """What the answers so far leave open, for each sound of the sample."""

    labels: np.ndarray  # as the next run would give them
    in_song: np.ndarray
    guesses: np.ndarray  # (sounds, GUESSES)
    alone: np.ndarray  # the chance of being wrong on its own
    together: np.ndarray  # and with its like
    answers: np.ndarray  # the weight of the answers nearby


class Queue:
    """For a bird's final syllables, whose `label` holds what people have said so far."""

    def __init__(self, days: list[str], read_day: ReadDay) -> None:
        sizes = {}

        def read_and_count(day: str) -> tuple[pd.DataFrame, np.ndarray]:
            table, shapes = read_day(day)
            sizes[day] = len(table)
            return table, shapes

        self._days = [days[number] for number in spaced(np.arange(len(days)), DAYS)]
        raw = sample(self._days, read_and_count, SAMPLE)
        self._space = Space.fit(raw)
        self._sounds = self._space.place(raw)
        self._sampled = len(raw) / max(sum(sizes.values()), 1) * len(sizes) / len(days)
        self._skipped = np.zeros(len(raw), bool)

    def answer(self, id: str, label: str) -> None:
        """An empty label withdraws the answer."""
        self._sounds.label[self._sounds.id == id] = label
        vars(self).pop("_outlook", None)

    def skip(self, id: str) -> None:
        self._skipped |= self._sounds.id == id

    def expected_error(self) -> float:
        """Wrong, missing and extra labels for each syllable of song, as the model expects them."""
        if not len(self._sounds):
            return 0.0
        outlook = self._outlook
        wrong = 1 - (1 - outlook.alone) * (1 - outlook.together)
        wrong[self._sounds.label != ""] *= 1 - self._sampled
        syllables = (outlook.in_song & (outlook.labels != NOT_SONG)).sum()
        return min(float(wrong[outlook.in_song].sum() / max(syllables, 1)), 1.0)

    def questions(self, count: int = 1) -> list[Question]:
        """The most telling first. Each is chosen as if those before it had been answered."""
        if not len(self._sounds):
            return []
        sounds, outlook = self._sounds, self._outlook
        closed = (sounds.label != "") | self._skipped
        answers = outlook.answers.copy()
        for rows, likeness in self._likeness:  # what is like a skipped sound would be skipped too
            answers[rows] += likeness[self._skipped[rows]].sum(axis=0)
        found = []
        for _ in range(min(count, (~closed).sum())):
            worth = self._sampled * outlook.alone
            for rows, likeness in self._likeness:
                settled = likeness / (PRIOR_ANSWERS + answers[rows] + likeness)
                worth[rows] += settled @ outlook.together[rows]
            row = np.where(closed, -1, worth).argmax()
            closed[row] = True
            for rows, likeness in self._likeness:
                answers[rows] += likeness[rows == row].sum(axis=0)
            guesses = [guess for guess in outlook.guesses[row] if guess]
            found.append(Question(sounds.id[row], self._days[sounds.day[row]], guesses))
        return found

    @cached_property
    def _likeness(self) -> list[tuple[np.ndarray, np.ndarray]]:
        """For each type, its rows and how far an answer about each speaks for each other."""
        sounds, found = self._sounds, []
        for group in sorted(set(sounds.group) - {NOISE, UNTYPED}):
            rows = np.flatnonzero((sounds.group == group) & sounds.heard)
            points = sounds.points[rows] @ self._space.colouring
            found.append((rows, squared_distances(points, points).astype(np.float32)))
        typical = np.median(np.concatenate([[1.0], *(np.median(d, axis=1) for _, d in found)]))
        return [(rows, np.exp(-np.square(d / (REACH * typical)) / 2)) for rows, d in found]

    @cached_property
    def _outlook(self) -> _Outlook:
        sounds = self._sounds
        shown = {group: group for group in sorted(set(sounds.group) - {NOISE, UNTYPED})}
        model = fit(sounds, len(self._days), shown)
        chances = model.chances(sounds)
        labels, confidence = decide(model, sounds, chances, shown, repeated_changes(sounds))
        answers, against = np.zeros((2, len(sounds)))
        together = np.zeros(len(sounds))
        for rows, likeness in self._likeness:
            answered = sounds.label[rows] != ""
            given, nearby = sounds.label[rows[answered], None], likeness[answered]
            # An answer that the model foresaw is about that syllable alone.
            foreseen = model.labels[chances[rows[answered]].argmax(axis=1), None] == given
            differs = given != labels[rows]
            answers[rows] = (nearby * ~(differs & foreseen)).sum(axis=0)
            against = (nearby * (differs & ~foreseen)).sum(axis=0) + PRIOR_ANSWERS * WRONG_TOGETHER
            together[rows] = against / (answers[rows] + PRIOR_ANSWERS)
        guesses = model.labels[np.argsort(-chances)[:, :GUESSES]]
        context = Context.of(sounds, chances.argmax(axis=1), model.labels != NOT_SONG)
        in_song = (context.gaps.min(axis=0) < gap_steps(np.array(SONG_GAP_S))) | ~context.timed
        return _Outlook(labels, in_song, guesses, 1 - confidence, together, answers)
