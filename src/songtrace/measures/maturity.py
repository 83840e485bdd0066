"""Each rendition's maturity, and the tables on its course through day and night."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from songtrace.measures import daytime
from songtrace.measures.dating import Dating
from songtrace.measures.daytime import Part
from songtrace.measures.song import hours
from songtrace.measures.summary import Summary
from songtrace.measures.tables import Row
from songtrace.scaling.fixed import fixed_space
from songtrace.scaling.sampling import sample_rows

SAMPLE = 500  # renditions of each day, to learn from
FEWEST_DAYS = 5
LEAST_EXPLAINED = 0.25  # of the variance of the days' ages. An adult's song explains none.

FEW_DAYS = f"Maturity needs {FEWEST_DAYS} days with {daytime.FEWEST_RENDITIONS} syllables of song."
STEADY = "The song changes too little over these days, or too unevenly, to be dated by its sound."
NO_NIGHT = "The evening before was not recorded."
NEW_RIG = "The rig changed overnight."
RENDITION_COLUMNS = ["id", "day", "time", "type", "maturity"]

BRUDNER = (
    "Brudner, S., Pearson, J. & Mooney, R. (2023). Generative models of birdsong learning link "
    "circadian fluctuations in song variability to changes in performance. PLoS Computational "
    "Biology 19, e1011051."
)
DEREGNAUCOURT = (
    "Derégnaucourt, S., Mitra, P. P., Fehér, O., Pytte, C. & Tchernichovski, O. (2005). How sleep "
    "affects the developmental learning of bird song. Nature 433, 710–716. doi:10.1038/nature03275."
)

# A day's song, or at most so many renditions of it: their `id`, `time`, `bout`, `type` and
# `var_entropy`, and their coordinates.
Reader = Callable[[str, int | None], tuple[pd.DataFrame, np.ndarray]]


@dataclass(frozen=True)
class MaturityDay:
    renditions: pd.DataFrame  # those that were dated
    daily: Row
    hourly: list[Row]


def song_renditions(
    sounds: pd.DataFrame, shapes: np.ndarray, most: int | None
) -> tuple[pd.DataFrame, np.ndarray]:
    """What a Reader gives, from a day's sounds: the song that no noise covers."""
    rows = np.flatnonzero((sounds["kind"] == "song").to_numpy() & ~sounds["masked"].to_numpy(bool))
    if most:  # at random, since an even step could keep meeting one place in the motif
        rows = rows[sample_rows(len(rows), most)]
    song = sounds.take(rows)
    points = fixed_space(song, shapes[rows])
    known = np.isfinite(points).any(axis=1)
    return (song, points) if known.all() else (song[known], points[known])


class Maturity:
    def __init__(self, ages: dict[str, float], read: Reader) -> None:
        """`ages` places each day in time, in days and in order."""
        self._ages, self._read = ages, read
        samples = {day: read(day, SAMPLE)[1] for day in ages} if len(ages) >= FEWEST_DAYS else {}
        self._fitted = [day for day in samples if len(samples[day]) >= daytime.FEWEST_RENDITIONS]
        self._dating: Dating | None = None
        self.reason = FEW_DAYS  # why nothing is dated
        if len(self._fitted) >= FEWEST_DAYS:
            fitted_ages = np.array([ages[day] for day in self._fitted])
            dating = Dating([samples[day] for day in self._fitted], fitted_ages)
            develops = dating.explained >= LEAST_EXPLAINED
            self._dating, self.reason = (dating, "") if develops else (None, STEADY)

    def days(self, rig_changes: Collection[str] = ()) -> Iterator[MaturityDay]:
        """A day's overnight change is that of the night before it."""
        evenings: dict[float, Part] = {}
        for day, age in self._ages.items():
            renditions = self._dated(day)
            mean = renditions["maturity"].mean()
            row: Row = {"day": day, "renditions": len(renditions), "maturity": mean}
            parts = daytime.morning_and_evening(renditions)
            if isinstance(parts, str):
                lacking = parts
            else:
                morning, evenings[age] = parts
                row |= {"morning": morning.maturity, "evening": evenings[age].maturity}
                row |= daytime.change("daytime", *parts)
                lacking = NEW_RIG if day in rig_changes else "" if age - 1 in evenings else NO_NIGHT
                if not lacking:
                    row |= daytime.change("overnight", evenings[age - 1], morning)
            row["reason"] = f"{self.reason} {lacking}".strip()
            dated = renditions if np.isfinite(mean) else renditions[:0]
            yield MaturityDay(dated[RENDITION_COLUMNS], row, _hourly(dated, day))

    def _dated(self, day: str) -> pd.DataFrame:
        renditions, points = self._read(day, None)
        if self._dating is None or day not in self._fitted:
            return renditions.assign(day=day, maturity=np.nan)
        maturity = self._dating.date(points, self._fitted.index(day))
        return renditions.assign(day=day, maturity=maturity.astype(np.float32))


def summarise(daily: pd.DataFrame) -> Summary:
    sentences, references = [], []
    if daily["maturity"].notna().any():
        references.append(BRUDNER)
        sentences.append(
            "A rendition's maturity was the age predicted from its sound (after Brudner et al. "
            "2023), by kernel ridge regression on the bird's other days."
        )
    compared = ["maturity"] if daily["daytime_change"].notna().any() else []
    if daily["daytime_var_entropy_percent"].notna().any():
        references.append(DEREGNAUCOURT)
        compared.append("each type's variance of Wiener entropy (Derégnaucourt et al. 2005)")
    if compared:
        sentences.append(
            f"The first and last fifth of a day's song, at most {daytime.MOST_RENDITIONS} "
            f"syllables each, were compared on {' and on '.join(compared)}."
        )
    reason = "" if sentences else daily["reason"].mode()[0].replace("The day", "Each day")
    return Summary(" ".join(sentences), references, reason)


def _hourly(dated: pd.DataFrame, day: str) -> list[Row]:
    hour, maturity = np.floor(hours(dated["time"])), dated["maturity"].to_numpy()
    sung = {each: maturity[hour == each] for each in np.unique(hour[np.isfinite(hour)])}
    return [
        {"day": day, "hour": each, "renditions": len(values), "maturity": values.mean()}
        for each, values in sung.items()
    ]
