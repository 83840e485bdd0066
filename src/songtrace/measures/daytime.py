"""How song changes from morning to evening, and overnight."""

from dataclasses import dataclass, field
from typing import Self

import numpy as np
import pandas as pd

from songtrace.measures.resampling import FEWEST_BOUTS, Estimate, Resampling, t_quantile
from songtrace.measures.song import hours
from songtrace.measures.tables import Row
from songtrace.scaling.medians import median

# A morning is the day's first fifth, and at most about 100 renditions of each of five types, as
# many as Derégnaucourt et al. 2005 compare. An evening is the same at the other end.
PARTS = 5
MOST_RENDITIONS = 500
FEWEST_RENDITIONS = 20
FEWEST_OF_A_TYPE = 5
LEAST_HOURS = 6  # between the middles of the two

NO_CLOCK = "The time of day at which the song was recorded is unknown."
TOO_FEW = f"The day has fewer than {PARTS * FEWEST_RENDITIONS} syllables of song with a time."
TOO_SHORT = f"The day's first and last song are less than {LEAST_HOURS} hours apart."

CHANGES = ["daytime_change", "overnight_change"]
COLUMNS = ["day", "renditions", "maturity", "morning", "evening"]
COLUMNS += [name + end for name in CHANGES for end in ("", "_low", "_high")]
COLUMNS += ["daytime_var_entropy_percent", "overnight_var_entropy_percent", "reason"]
HOUR_COLUMNS = ["day", "hour", "renditions", "maturity"]


@dataclass(frozen=True)
class Part:
    """A morning or an evening."""

    hour: float
    bouts: int
    maturity: float
    error: float  # of the maturity
    var_entropy: dict[str, float] = field(repr=False)  # the median of each type

    @classmethod
    def of(cls, renditions: pd.DataFrame, hour: float) -> Self:
        bout, bouts = pd.factorize(renditions["bout"].to_numpy())
        resampling = Resampling(len(bouts))
        means = resampling.means(bout, renditions["maturity"].to_numpy())[:, 0]
        codes, names = pd.factorize(renditions["type"])
        values, medians = renditions["var_entropy"].to_numpy(), {}
        for code, name in enumerate(names.tolist()):
            if name and len(own := values[(codes == code) & (values > 0)]) >= FEWEST_OF_A_TYPE:
                medians[name] = median(own)
        return cls(hour, len(bouts), means[0], float(resampling.error(means)), medians)


def morning_and_evening(renditions: pd.DataFrame) -> tuple[Part, Part] | str:
    """Of a day's renditions with `time`, `bout`, `type`, `var_entropy` and `maturity`; or else
    why the day has none."""
    hour = hours(renditions["time"])
    timed = hour.argsort(kind="stable")[: np.isfinite(hour).sum()]
    count = min(len(timed) // PARTS, MOST_RENDITIONS)
    if count < FEWEST_RENDITIONS:
        return NO_CLOCK if len(renditions) and not len(timed) else TOO_FEW
    ends = timed[:count], timed[-count:]
    morning, evening = (Part.of(renditions.take(rows), median(hour[rows])) for rows in ends)
    return (morning, evening) if evening.hour - morning.hour >= LEAST_HOURS else TOO_SHORT


def change(name: str, before: Part, after: Part) -> Row:
    """In maturity, and in the variance of Wiener entropy on average over the types."""
    difference = after.maturity - before.maturity
    degrees = min(before.bouts, after.bouts) - 1
    margin = t_quantile(degrees) * np.hypot(before.error, after.error)
    shared = sorted(after.var_entropy.keys() & before.var_entropy.keys())
    ratios = [after.var_entropy[each] / before.var_entropy[each] for each in shared]
    log_ratio = np.log(ratios).mean() if ratios else np.nan
    return {
        f"{name}_change": difference,
        f"{name}_change_low": difference - margin,
        f"{name}_change_high": difference + margin,
        f"{name}_var_entropy_percent": 100 * np.expm1(log_ratio),
    }


def over_days(values: pd.Series) -> Estimate:
    """The mean of a daily change, with the day as the unit."""
    values = values.dropna()
    error = values.sem() if len(values) >= FEWEST_BOUTS else np.nan
    margin = t_quantile(len(values) - 1) * error
    return Estimate(values.mean(), values.mean() - margin, values.mean() + margin)
