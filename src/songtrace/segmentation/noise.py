"""Which sounds are not the bird's voice: wing beats, pecks, hops and clicks of breath.

No one sign is enough, since song has faint, brief and hissing syllables too. So each sound gets log
odds of being a voice from its own signs, from the company of voices, and from the verdict on the
day's sounds that are like it. A flat spectrum is no sign of noise, for song that degrades has one.
benchmarks/noise_weights.py fits the weights, by logistic regression.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from songtrace.scaling.distances import squared_distances
from songtrace.segmentation.bouts import day_times

MAX_VOICE_S = 5
DOUBT = -0.7  # log odds down to which a sound is kept: a lost syllable costs more than a kept peck
COMPANY_S, MAX_COMPANY = 1, 6
LEAD_S = 0.25  # a faint sound this close before a voice is an introductory note
TRILL_GAP_S = 0.2
VOTERS, BLOCK = 800, 1024
OWN_VOTE = 0.15  # its weight, which decides only for a sound that has no like

HISS_GOODNESS, HISS_ENTROPY, HISS_FM = 205, -1.8, 38  # plain noise does not go beyond these
SUNG_RUN, SONG_GAP_S, SYLLABLE_S = 4, 0.1, 0.035  # so many, so close and so long have song's tempo
SERIES_GAP_S, SUNG_SHARE = 4, 0.15  # a series needs this share of sounds with voice or tempo

KNOCK_S, KNOCK_APART_S, KNOCK_ENTROPY = 0.08, 0.5, -2.5
SCRAP_S, SCRAP_GAP_S = 0.025, 0.0135  # so brief, and so close before the next sound
SCRAP_RATIO, SCRAP_SHARE = 2.2, 0.01  # which is so much longer; and so rare


@dataclass(frozen=True)
class Weights:
    signs: dict[str, float]  # for the log odds of a sound by itself
    context: dict[str, float]  # for the final log odds


WEIGHTS = Weights(
    signs={
        "constant": -16.28,
        "loud": 2.43,
        "long": 1.36,
        "held": 0.8,
        "decaying": -17.55,
        "ragged": -0.69,
        "buzzing": 1.29,
        "tonal": 2.69,
        "pitched": 2.42,
        "harmonic": 3.26,
        "in_trill": 7.05,
    },
    context={
        "constant": -3.18,
        "own": 0.32,
        "company": 0.74,
        "leading": 1.26,
        "likeness": 3.13,
        "unique": -2.52,
    },
)


def is_noise(sounds: pd.DataFrame, weights: Weights = WEIGHTS) -> np.ndarray:
    """For a day's sounds in order of `file` and `onset_s`, with SAP's features and outlines."""
    if sounds.empty:
        return np.zeros(0, bool)
    odds = _weighed(context(sounds, _weighed(signs(sounds), weights.signs)), weights.context)
    noise = (odds < DOUBT) | (sounds["duration"].to_numpy() > 1000 * MAX_VOICE_S)
    voices = sounds[~noise]
    noise[~noise] = _mere_hiss(voices) | _scraps(voices) | _knocks(voices)
    return noise


def signs(sounds: pd.DataFrame) -> dict[str, np.ndarray]:
    """What each sound tells by itself. Beyond the limits given here, more says no more."""
    column = _columns(sounds)
    goodness = np.log2(column["mean_goodness_of_pitch"].clip(50, 800) / 200)
    tonal = _tonal(sounds)
    return {
        "constant": np.ones(len(sounds)),
        "loud": np.log2(column["height_db"].clip(1, 30)),
        "long": np.log2(column["duration"].clip(1, 50)),
        "held": np.log2(column["held_ms"].clip(1, 60)),
        "decaying": (0.5 - column["centre"]).clip(0.05, 0.25),
        "ragged": column["ragged_db"].clip(0, 2),
        "buzzing": (column["pulsed_db"] - 3).clip(0, 3) * (column["duration"] > 30),
        "tonal": tonal,
        "pitched": goodness,
        "harmonic": goodness.clip(0),
        "in_trill": _in_trill(sounds, _timbre(column)[:, :4]) * (tonal > 0),
    }


def context(sounds: pd.DataFrame, own_odds: np.ndarray) -> dict[str, np.ndarray]:
    """What the other sounds tell of each."""
    times, ends = day_times(sounds)
    voiced = _chance(own_odds - 1)
    before, after = np.searchsorted(times, [times - COMPANY_S, times + COMPANY_S])
    sums = np.r_[0, voiced.cumsum()]
    company = (sums[after] - sums[before] - voiced).clip(0, MAX_COMPANY)
    gaps = times[1:] - ends[:-1]
    votes = 2 * _chance(own_odds + 0.8 * (company - 4)) - 1
    likeness, likes = _vote(_timbre(_columns(sounds)), votes)
    # Among stereotyped song a sound with no like is suspect. A juvenile's have none anyway.
    unique = 1 / (1 + likes)
    variable = np.average(unique, weights=voiced + 1e-6)
    return {
        "constant": np.ones(len(sounds)),
        "own": own_odds,
        "company": company,
        "leading": np.r_[voiced[1:] * (gaps < LEAD_S), 0] * (ends - times > SYLLABLE_S),
        "likeness": likeness,
        "unique": unique * (1 - variable),
    }


def _mere_hiss(sounds: pd.DataFrame) -> np.ndarray:
    """Loud, smooth hiss may be degraded song. It is none in a series without any voice or tempo."""
    onsets, offsets = day_times(sounds)
    gaps = onsets - np.r_[-np.inf, offsets][:-1]
    series = np.cumsum(gaps > SERIES_GAP_S) - 1
    voiced = (
        (sounds["mean_goodness_of_pitch"] > HISS_GOODNESS)
        | (sounds["mean_entropy"] < HISS_ENTROPY)
        | (sounds["mean_FM"] < HISS_FM)
    )
    runs = np.cumsum((gaps > SONG_GAP_S) | (offsets - onsets < SYLLABLE_S))
    sung = np.bincount(runs)[runs] >= SUNG_RUN
    signs_of_song = np.bincount(series, voiced | sung)
    if 2 * signs_of_song.sum() > len(sounds):  # a day of song, whose stray notes may hiss
        return np.zeros(len(sounds), bool)
    return (signs_of_song < SUNG_SHARE * np.bincount(series))[series]


def _knocks(sounds: pd.DataFrame) -> np.ndarray:
    """Apart from all other sounds, a brief one with neither harmonics nor tone, however loud."""
    onsets, offsets = day_times(sounds)
    gaps = np.r_[np.inf, onsets[1:] - offsets[:-1], np.inf][: len(sounds) + 1]
    is_alone = np.minimum(gaps[:-1], gaps[1:]) > KNOCK_APART_S
    is_unvoiced = (sounds["mean_goodness_of_pitch"] < HISS_GOODNESS) & (
        sounds["mean_entropy"] > KNOCK_ENTROPY
    )
    return is_alone & (offsets - onsets < KNOCK_S) & is_unvoiced.to_numpy()


def _scraps(sounds: pd.DataFrame) -> np.ndarray:
    """The brief starts that a rare deep dip cuts off longer syllables. A common one is a note."""
    onsets, offsets = day_times(sounds)
    lengths = offsets - onsets
    scrap = np.zeros(len(sounds), bool)
    scrap[:-1] = (onsets[1:] - offsets[:-1] < SCRAP_GAP_S) & (
        lengths[1:] > SCRAP_RATIO * lengths[:-1]
    )
    scrap &= lengths < SCRAP_S
    return scrap & (scrap.sum() < SCRAP_SHARE * len(scrap))


def _tonal(sounds: pd.DataFrame) -> np.ndarray:
    return (-2 - sounds["mean_entropy"].to_numpy()).clip(0, 2)


def _weighed(terms: dict[str, np.ndarray], weights: dict[str, float]) -> np.ndarray:
    return np.sum([weight * terms[name] for name, weight in weights.items()], axis=0)


def _chance(log_odds: np.ndarray) -> np.ndarray:
    return (1 + np.tanh(log_odds / 2)) / 2


def _columns(sounds: pd.DataFrame) -> dict[str, np.ndarray]:
    return {str(name): values.to_numpy() for name, values in sounds.items() if name != "file"}


def _timbre(column: dict[str, np.ndarray]) -> np.ndarray:
    """Points at which the renditions of one syllable lie about 1 apart on each axis."""
    return np.column_stack(
        [
            np.log2(column["duration"]) / 0.35,
            column["height_db"] / 4,
            np.log2(column["mean_mean_frequency"].clip(500) / 3000) / 0.2,
            column["mean_entropy"] / 0.35,
            column["mean_FM"] / 6,
            np.log2(column["mean_goodness_of_pitch"].clip(50, 1000)) / 0.35,
            column["pulsed_db"],
            column["crest_db"] / 3,
        ]
    ).astype(np.float32)


def _in_trill(sounds: pd.DataFrame, points: np.ndarray) -> np.ndarray:
    """Up to 1 for a sound that is just like the one before it and the one after."""
    onsets, offsets = day_times(sounds)
    apart = np.sqrt(np.square(np.diff(points, axis=0)).mean(axis=1))
    alike = np.pad((1 - apart / 1.3).clip(0) * (onsets[1:] - offsets[:-1] < TRILL_GAP_S), 1)
    return np.minimum(alike[:-1], alike[1:])


def _vote(points: np.ndarray, votes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each point, the mean vote of the others, weighed by their nearness; and that weight."""
    points = points - points.mean(axis=0)
    voters = np.arange(0, len(points), len(points) // VOTERS + 1)
    tallies = np.column_stack([votes[voters], np.ones(len(voters))]).astype(np.float32)
    sums = np.empty((len(points), 2), np.float32)
    for start in range(0, len(points), BLOCK):
        distances = squared_distances(points[start : start + BLOCK], points[voters])
        sums[start : start + BLOCK] = np.exp(-0.5 * distances.clip(max=60)) @ tallies
    sums[voters] -= tallies
    return (sums[:, 0] + OWN_VOTE * votes) / (sums[:, 1] + OWN_VOTE), sums[:, 1].clip(0)
