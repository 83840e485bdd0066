import numpy as np
import pandas as pd
import pytest
from benchmarks.measures import maturity, without_daily_cycle
from benchmarks.true_song import simulated_days

from songtrace.measures import daytime
from songtrace.measures import maturity as measure
from songtrace.measures.daytime import over_days


@pytest.fixture(scope="module")
def juvenile():
    return simulated_days(seed=100, days=20, syllables=600)


def test_the_overnight_loss_is_found(juvenile):
    daily = maturity(juvenile)
    # From its first fifth to its last, a day gains 1.6 days, and so loses 0.6.
    assert 0.9 < daily["daytime_change"].mean() < 1.8
    birds = [daily, *(maturity(simulated_days(seed, 20, 600)) for seed in (101, 102))]
    means, _, highs = np.array([over_days(each["overnight_change"]) for each in birds]).T
    assert np.all((means > -0.8) & (means < -0.2)) and np.sum(highs < 0) >= 2
    assert np.corrcoef(daily["maturity"], pd.to_datetime(daily["day"]).astype(int))[0, 1] > 0.98


def test_no_loss_is_found_where_there_is_none(juvenile):
    daily = maturity(without_daily_cycle(juvenile, np.random.default_rng(0)))
    assert over_days(daily["overnight_change"]).low > 0


def test_only_nights_between_recorded_days_count(juvenile):
    daily = maturity(juvenile)
    follows = pd.to_datetime(daily["day"]).diff().dt.days == 1
    assert not follows[1:].all()
    assert (daily["overnight_change"].notna() == follows).all()
    assert set(daily["reason"][~follows]) == {measure.NO_NIGHT}
    nights = daily["morning"] - daily["evening"].shift()
    assert np.allclose(daily["overnight_change"][follows], nights[follows], atol=1e-4)


def test_a_night_in_which_the_rig_changed_is_left_out(juvenile):
    days = list(juvenile.values())[-2:]

    def read(day, most):
        return measure.song_renditions(days[int(day)], np.empty((len(days[int(day)]), 0)), most)

    for changes, reason in (([], measure.FEW_DAYS), (["1"], measure.NEW_RIG)):
        row = list(measure.Maturity({"0": 0, "1": 1}, read).days(changes))[1].daily
        assert ("overnight_var_entropy_percent" not in row) == bool(changes)
        assert row["reason"].endswith(reason)


def test_an_adult_is_not_dated_by_each_days_microphone(juvenile):
    adult, rng = juvenile[max(juvenile)], np.random.default_rng(0)
    days = {day: adult.assign(mean_FM=adult["mean_FM"] + rng.normal(0, 5)) for day in juvenile}
    daily = maturity(days)
    assert daily["maturity"].isna().all() and daily["reason"].str.startswith(measure.STEADY).all()
    assert "Brudner" not in measure.summarise(daily).methods


def test_the_variance_of_entropy_is_compared_type_by_type(juvenile):
    day = juvenile[max(juvenile)]
    late = day["time"].dt.hour >= 13
    variance = np.where(day["type"] == "a", 5.0, 1.0) * np.where(late, 1.25, 1)
    days = dict.fromkeys(["2024-05-01", "2024-05-02"], day.assign(var_entropy=variance))
    row = maturity(days).iloc[1]
    assert row["daytime_var_entropy_percent"] == pytest.approx(25)
    assert row["overnight_var_entropy_percent"] == pytest.approx(-20)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda day: day.assign(time=""), daytime.NO_CLOCK),
        (lambda day: day[day["time"].dt.hour < 12], daytime.TOO_SHORT),
        (lambda day: day.head(60), daytime.TOO_FEW),
        (lambda day: day.head(0), daytime.TOO_FEW),
    ],
)
def test_a_day_without_morning_and_evening_says_why(juvenile, change, reason):
    last = max(juvenile)
    days = {day: juvenile[day] for day in list(juvenile)[::4]}
    daily = maturity(days | {last: change(juvenile[last])})
    assert daily["reason"].iloc[-1] == reason and np.isnan(daily["daytime_change"].iloc[-1])
