"""The measures of sequence, of maturity and of groups, where the truth is known.

They are given the true types, so that these figures do not depend on the tracing.
"""

from datetime import date

import numpy as np
import pandas as pd

from benchmarks import shared_data
from benchmarks.true_song import as_results, simulated_days
from songtrace.measures import daytime, groups
from songtrace.measures.daytime import over_days
from songtrace.measures.maturity import Maturity, song_renditions
from songtrace.measures.sequence import SequenceTables, measure
from songtrace.measures.song import Song
from songtrace.measures.tables import table_of
from songtrace.simulate import study

BIRDS = 60
STUDIES = 400
THIN_DAYS = 200

Days = dict[str, pd.DataFrame]


def sequence(sounds: pd.DataFrame) -> SequenceTables:
    return measure([("", Song.of(sounds))], by_phrase=False, usual=[])


def maturity(days: Days) -> pd.DataFrame:
    """The rows of maturity.csv."""
    ages = {day: float(date.fromisoformat(day).toordinal() - 739_000) for day in days}

    def read(day: str, most: int | None) -> tuple[pd.DataFrame, np.ndarray]:
        return song_renditions(days[day], np.empty((len(days[day]), 0)), most)

    return table_of((day.daily for day in Maturity(ages, read).days()), daytime.COLUMNS)


def without_daily_cycle(days: Days, rng: np.random.Generator) -> Days:
    """Each file gets the time of another of that day, so the whole gain falls in the night."""
    shuffled = {}
    for day, sounds in days.items():
        times = sounds.groupby("file")["time"].first()
        others = pd.Series(rng.permutation(times), times.index)
        shuffled[day] = sounds.assign(time=sounds["file"].map(others))
    return shuffled


def group_difference(
    birds: list[pd.DataFrame], delay_days: float, rng: np.random.Generator
) -> pd.DataFrame:
    """For a study of five birds a group, drawn from these tables of syntax."""
    table = study.bird_table(5, delay_days, rng)
    drawn = rng.choice(len(birds), len(table), replace=False)
    stacked = pd.concat(
        birds[index].assign(**row)
        for index, row in zip(drawn, table.to_dict("records"), strict=True)
    )
    stacked[groups.AGE] = (
        pd.to_datetime(stacked["day"]) - pd.to_datetime(stacked["hatch_date"])
    ).dt.days
    stacked[groups.MANIPULATION] = np.nan
    return groups.group_tables({"syntax": stacked})["group_differences"].set_index("measure")


def print_nights(birds: list[Days], rng: np.random.Generator) -> None:
    for name, each in (
        ("as sung", birds),
        ("shuffled", [without_daily_cycle(b, rng) for b in birds]),
    ):
        mean, _, high = np.array([over_days(maturity(days)["overnight_change"]) for days in each]).T
        print(f"Times {name}: {mean.mean():+.2f} days a night;", end=" ")
        print(f"a loss is found in {np.sum(high < 0)} of {len(each)} birds")


def print_groups(birds: list[Days], rng: np.random.Generator) -> None:
    songs = ({day: Song.of(sounds) for day, sounds in days.items()} for days in birds)
    syntax = [measure(days.items(), by_phrase=False, usual=[]).syntax for days in songs]
    for delay_days, studies in ((0, STUDIES), (study.DELAY_DAYS, STUDIES // 4)):
        found = pd.concat(group_difference(syntax, delay_days, rng) for _ in range(studies))
        holds = ((found["low"] <= 0) & (found["high"] >= 0)).groupby("measure", sort=False).mean()
        print(f"Delay of {delay_days} days: the interval holds zero in", holds.round(3).to_dict())


def print_thin_days(rng: np.random.Generator) -> None:
    """Days of 5 and of 30 files, drawn from one long day of a juvenile."""
    long_day = list(simulated_days(0, 14, 30_000).values())[5]
    names = ["linearity", "consistency", "entropy_rate", "duration_entropy", "gap_entropy"]
    whole = sequence(long_day).syntax.iloc[0]
    files = long_day["file"].unique()
    for count in (5, 30):
        days = (
            long_day[long_day["file"].isin(rng.choice(files, count, replace=False))]
            for _ in range(THIN_DAYS)
        )
        rows = pd.concat(sequence(sounds).syntax for sounds in days).dropna(subset="linearity")
        means = rows.filter(regex="^linearity$|whole_day|_equal").mean()
        print(f"{count} files:", means.astype(float).round(3).to_dict())
        holds = {n: whole[n].clip(rows[f"{n}_low"], rows[f"{n}_high"]) == whole[n] for n in names}
        print("  intervals that hold the long day's value:", pd.DataFrame(holds).mean().to_dict())


def main() -> None:
    rng = np.random.default_rng(0)
    g402 = sequence(
        as_results(pd.read_csv(shared_data.folder() / "data/truth/G402.csv"))
    ).syntax.iloc[0]
    print("G402:", g402.filter(regex="entropy(_rate|_rate_normalised)?$").to_dict())
    birds = [simulated_days(seed, study.DAYS, 600) for seed in range(BIRDS)]
    print_nights(birds, rng)
    print_groups(birds, rng)
    print_thin_days(rng)


if __name__ == "__main__":
    main()
