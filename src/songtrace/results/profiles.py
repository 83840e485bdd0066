"""What each type is like on each day: its features, its variability and its distance to adult."""

import numpy as np
import pandas as pd

from songtrace.bird import Bird
from songtrace.columns import FEATURES
from songtrace.results.cache import Cache
from songtrace.results.syllables import OWN
from songtrace.scaling.medians import median
from songtrace.scaling.sampling import thinned

SAMPLE = 500  # renditions of a type and day that its form is measured on
ENOUGH = 10  # renditions to define an adult form, or bouts to estimate its error from
CALL_SHARE = 0.8  # a type that stands alone this often is a call
OUTLIER = 4.5  # median absolute deviations, or three standard deviations
STATISTICS = [f"{name}_{statistic}" for name in FEATURES for statistic in ("median", "spread")]
DERIVED = [
    "age_days",
    "kind",
    "share",
    "emergence_day",
    "variability",
    "distance_to_adult",
    "masked",
]


def profile_day(bird: Bird, day: str, sounds: pd.DataFrame, cache: Cache) -> pd.DataFrame:
    """A row for each type of a day, with its mean `form` and that form's squared `error`."""
    codes, found = pd.factorize(sounds["type"])
    is_named = found != ""
    groups, names = np.where(is_named, is_named.cumsum() - 1, -1)[codes], found[is_named]
    masked, bouts = sounds["masked"].to_numpy(), sounds["bout"].to_numpy()
    heard = np.where(masked, -1, groups)
    key = (bird.day(day).measured, heard, bouts, len(names))  # so a new name changes nothing
    table = cache.frame(lambda: _acoustics(bird, day, heard, bouts, len(names)), *key)

    def count(chosen: np.ndarray) -> np.ndarray:
        return np.bincount(groups[chosen] + 1, minlength=len(names) + 1)[1:]

    counts = count(groups >= 0)
    tallies = {
        "type": names,
        "day": day,
        "count": counts,
        "calls": count(sounds["kind"].array == "call"),
        "masked": count(masked),
        "share": (counts / max(sounds["kind"].isin(OWN).sum(), 1)).astype(np.float32),
    }
    return pd.concat([table, pd.DataFrame(tallies)], axis=1)


def type_table(
    profiles: pd.DataFrame, days: pd.DataFrame, adults: list[str], bird: Bird
) -> pd.DataFrame:
    """types.csv, by type and then day. `adults` are the types of the reference day."""
    by_type = profiles.groupby("type")
    calls = by_type["calls"].transform("sum") >= CALL_SHARE * by_type["count"].transform("sum")
    first = by_type["day"].transform("first")
    table = profiles.assign(
        age_days=profiles["day"].map(days.set_index("day")["age_days"]),
        kind=np.where(calls, "call", "song"),
        emergence_day=first.mask(first == days["day"][days["syllables"] > 0].iloc[0], ""),
        distance_to_adult=_distances_to_adult(profiles, adults, bird),
    )
    return table.sort_values("type", kind="stable")[["type", "day", "count", *STATISTICS, *DERIVED]]


def _distances_to_adult(profiles: pd.DataFrame, adults: list[str], bird: Bird) -> np.ndarray:
    """Two means lie further apart than the true ones, by their errors, which are taken off."""
    # The adult form is taken on the day nearest the reference that has enough renditions.
    away = abs(
        pd.Index(bird.days).get_indexer(profiles["day"]) - bird.days.index(bird.reference_day)
    )
    best = profiles.assign(thin=profiles["count"] - profiles["masked"] < ENOUGH, away=away)
    best = (
        best[best["type"].isin(adults)].sort_values(["thin", "away", "day"]).drop_duplicates("type")
    )
    forms = {row.type: (row.form, row.error) for row in best.itertuples()}
    for name, parts in bird.parts.items():
        if name not in forms and (known := [forms[part] for part in parts if part in forms]):
            means, errors = zip(*known, strict=True)
            forms[name] = (np.mean(means, axis=0), sum(errors) / len(known) ** 2)
    distances = np.full(len(profiles), np.nan, np.float32)
    for index, row in enumerate(profiles[["type", "form", "error"]].itertuples()):
        if row.type in forms:
            form, error = forms[row.type]
            distances[index] = np.sqrt(np.maximum(_squares(row.form - form) - row.error - error, 0))
    return distances


def _acoustics(
    bird: Bird, day: str, groups: np.ndarray, bouts: np.ndarray, size: int
) -> pd.DataFrame:
    from songtrace.scaling.fixed import fixed_space, sap_space

    features = bird.syllables(FEATURES, day)
    members = [np.flatnonzero(groups == group) for group in range(size)]
    samples = [thinned(rows, SAMPLE) for rows in members]
    chosen = np.concatenate([np.empty(0, int), *samples])
    # A table's variance columns help tracking, but their own scatter would hide maturing.
    points = (
        sap_space(features.iloc[chosen])
        if not bird.audio
        else fixed_space(features.iloc[chosen], bird.shapes(day)[chosen])
    )
    values, rows, forms = features.to_numpy(np.float32), [], []
    ends = np.cumsum([len(sample) for sample in samples], dtype=int)
    for own, sample, cloud in zip(members, samples, np.split(points, ends), strict=False):
        medians = median(values[own])
        statistics = np.column_stack([medians, median(abs(values[own] - medians))])
        variability, error, form = _form(cloud, bouts[sample])
        rows.append([*statistics.ravel(), variability, error])
        forms.append(form)
    numbers = np.array(rows, np.float32).reshape(size, len(STATISTICS) + 2)
    table = pd.DataFrame(numbers, columns=[*STATISTICS, "variability", "error"])
    return table.assign(form=pd.Series(forms, dtype=object))


def _form(points: np.ndarray, bouts: np.ndarray) -> tuple[float, float, np.ndarray]:
    """The variability of renditions, and the squared standard error and the value of their mean."""
    centre = median(points)
    if len(points) < 2:
        return np.nan, np.nan, centre
    offsets = points - centre
    limit = OUTLIER * median(abs(offsets))
    clipped = np.nan_to_num(offsets.clip(-limit, limit))
    shift = clipped.mean(axis=0)
    # The renditions of one bout resemble each other, so they count as one draw where bouts suffice.
    draws = np.flatnonzero((np.diff(bouts, prepend=-1) != 0) | (bouts == 0))
    sums = np.add.reduceat(clipped - shift, draws) if len(draws) >= ENOUGH else clipped - shift
    error = np.square(sums).sum() / len(points) ** 2 * len(sums) / (len(sums) - 1)
    return median(np.sqrt(_squares(offsets))), error, centre + shift


def _squares(offsets: np.ndarray) -> np.ndarray:
    """Squared lengths, over the axes that are known; NaN if none is."""
    return np.where(np.isnan(offsets).all(axis=-1), np.nan, np.nansum(np.square(offsets), axis=-1))
