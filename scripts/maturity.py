"""Date each rendition by its sound, and follow the song through day and night."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from songtrace import store
from songtrace.bird import Bird
from songtrace.columns import FEATURES
from songtrace.conditions.summary import read_conditions
from songtrace.measures import daytime
from songtrace.measures.maturity import Maturity, song_renditions, summarise
from songtrace.measures.tables import Row, table_of
from songtrace.workflow import job

COLUMNS = ["id", "time", "kind", "bout", "type", "masked"]


def main(
    data: Path, conditions: Path, renditions: Path, daily: Path, hourly: Path, summary: Path
) -> None:
    bird = Bird.open(data.parent)
    columns = COLUMNS + (["duration", "var_entropy"] if bird.audio else FEATURES)

    def read(day: str, most: int | None) -> tuple[pd.DataFrame, np.ndarray]:
        return song_renditions(bird.syllables(columns, day), bird.shapes(day), most)

    daily_rows: list[Row] = []
    hourly_rows: list[Row] = []

    def dated_renditions() -> Iterator[pd.DataFrame]:
        for day in Maturity(_ages(bird), read).days(read_conditions(conditions).rig_changes):
            daily_rows.append(day.daily)
            hourly_rows.extend(day.hourly)
            yield day.renditions

    store.write_csv(dated_renditions(), renditions)
    days = table_of(daily_rows, daytime.COLUMNS)
    store.write_csv(days, daily)
    store.write_csv(table_of(hourly_rows, daytime.HOUR_COLUMNS), hourly)
    store.write_json(summarise(days), summary)


def _ages(bird: Bird) -> dict[str, float]:
    """Where an age is unknown, the days since the first."""
    days = bird.contents.days
    ages = {day.name: day.age_days for day in days if day.age_days is not None}
    if len(ages) == len(days):
        return {name: float(age) for name, age in ages.items()}
    return {day.name: day.number - days[0].number for day in days}


if __name__ == "__main__":
    job.run(main, globals()["snakemake"])
