"""Birds of a lab's size, made from the few minutes of real song that there are."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
import pandas as pd
import soundfile
from scipy.signal import resample_poly

from benchmarks import shared_data

LEAST_GAP_S = 0.006


def write_day(folder: Path) -> None:
    """gy6or6 at five slightly different speeds, so that no syllable is a copy."""
    folder.mkdir()
    for number, (_, samples, rate) in enumerate(_sounds("gy6or6")):
        for percent in range(98, 103):
            soundfile.write(
                folder / f"song_{number}_{percent}.wav", _slowed(samples, percent), rate
            )


def write_near_copies(folder: Path) -> None:
    """G402's files 20 times in faint noise."""
    rng = np.random.default_rng(0)
    folder.mkdir()
    for number, (_, samples, rate) in enumerate(_sounds("G402")):
        for copy in range(20):
            noisy = samples + rng.normal(0, samples.std() / 100, len(samples))
            soundfile.write(folder / f"song_{number}_{copy}.wav", noisy.astype(np.int16), rate)


def write_months(folder: Path, days: int) -> list[Path]:
    """A folder for each day, with gy6or6 at twelve speeds: 33,000 syllables in 330 MB.

    Each day is a little faster, and each gap loses up to a millisecond at random, or the days
    would pass for playback.
    """
    labels = pd.read_csv(shared_data.folder() / "data/truth/gy6or6.csv")
    songs = []
    for name, samples, rate in _sounds("gy6or6"):
        spans = labels.loc[labels["file"] == name, ["onset_s", "offset_s"]].to_numpy()
        gaps = np.column_stack([spans[:-1, 1], spans[1:, 0]])
        middles = gaps[np.diff(gaps)[:, 0] > LEAST_GAP_S].mean(axis=1) * rate
        for percent in range(94, 106):
            songs.append((_slowed(samples, percent), rate, (middles * percent / 100).astype(int)))

    rng, written = np.random.default_rng(0), []
    for day in range(days):
        morning = datetime(2024, 1, 1, 7) + timedelta(day)
        written.append(folder / f"{morning:%Y-%m-%d}")
        written[-1].mkdir(parents=True)
        for minute, song in enumerate(rng.permutation(len(songs)).tolist()):
            samples, rate, middles = songs[song]
            first, *others = np.split(samples, middles)
            shortened = np.concatenate([first, *(p[rng.integers(rate // 1000) :] for p in others)])
            name = f"song_{morning + timedelta(minutes=minute):%Y%m%d_%H%M%S}.wav"
            soundfile.write(written[-1] / name, shortened, rate + rate * day // 2000)
    return written


def _sounds(bird: str) -> Iterator[tuple[str, np.ndarray, int]]:
    for day in shared_data.days(bird):
        for recording in day.recordings:
            yield Path(recording.path).name, *shared_data.sound(recording)


def _slowed(samples: np.ndarray, percent: int) -> np.ndarray:
    return resample_poly(samples, percent, 100).astype(np.int16)
