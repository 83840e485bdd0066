"""Earlier "days" made from a real adult's syllables, by warps of time and pitch and by noise.

Going back, all types slow down and drop in pitch together, each type also takes a course of its
own, single renditions scatter more and more, and the noise rises.
"""

from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.tracking_birds import Bird, clustered, unplaced
from songtrace.columns import FEATURES
from songtrace.features import sap, spectrogram
from songtrace.features.settings import FeatureSettings
from songtrace.inputs.audio import open_audio
from songtrace.inputs.catalog import catalog
from songtrace.inputs.settings import InputSettings

# On the first day, as natural logarithms of the factors on duration and pitch:
COMMON = np.array([0.35, -0.25])
OWN = np.array([0.15, 0.10])  # standard deviation between types
SCATTER = np.array([0.12, 0.06])  # standard deviation between renditions
BEND = 0.08  # standard deviation of how far a rendition's middle moves, as a share of its length
NOISE_DB = -35, -12  # relative to each syllable's power, on the last day and on the first
GRAIN_S = 0.012
MARGIN_S = 0.02


def warped_bird(data: Path, name: str, seed: int, days: int = 20, syllables: int = 500) -> Bird:
    """A series that ends with the labelled syllables of the real bird `name` as they were sung."""
    rng = np.random.default_rng(seed)
    clips, labels, rate = _clips(data, name)
    courses = {label: COMMON + OWN * rng.normal(size=2) for label in np.unique(labels)}
    series, truth = {}, []
    for day, youth in enumerate(np.linspace(1, 0, days)):
        chosen = rng.permutation(len(clips))[:syllables]
        sounds = []
        for row in chosen:
            stretch, pitch = np.exp(youth * (courses[labels[row]] + SCATTER * rng.normal(size=2)))
            sound = warp(clips[row], rate, stretch, pitch, youth * BEND * rng.normal())
            level = sound.std() * 10 ** (np.interp(youth, [0, 1], NOISE_DB) / 20)
            sounds.append(np.pad(sound, round(MARGIN_S * rate)))
            sounds[-1] += level * rng.normal(size=len(sounds[-1]))
        series[str(np.datetime64("2024-05-01") + day)] = clustered(*_measure(sounds, rate))
        truth.append(pd.DataFrame({"label": labels[chosen], "part": labels[chosen]}))
    return Bird(series, pd.concat(truth, ignore_index=True).assign(role="adult"))


def warp(sound: np.ndarray, rate: float, stretch: float, pitch: float, bend: float) -> np.ndarray:
    """Overlap and add short grains, each read from its own place at `pitch` times the speed."""
    times = np.arange(round(len(sound) * stretch))
    hop = GRAIN_S * rate / 2
    warped = np.zeros(len(times))
    for centres in (times // hop * hop, (times // hop + 1) * hop):
        progress = centres / len(times)
        places = (progress + bend * np.sin(np.pi * progress)) * len(sound)
        grains = np.interp(places + (times - centres) * pitch, np.arange(len(sound)), sound, 0, 0)
        warped += grains * np.cos(np.pi / 2 * (times - centres) / hop) ** 2
    return warped


def _clips(data: Path, name: str) -> tuple[list[np.ndarray], np.ndarray, float]:
    truth = pd.read_csv(data / "truth" / f"{name}.csv", dtype={"label": str}).dropna()
    clips, labels = [], []
    for day in catalog([data / name], InputSettings(), None)[0].days:
        for recording in day.recordings:
            with open_audio(recording) as audio:
                rate = audio.rate
                for row in truth[truth["file"] == Path(recording.file).name].itertuples():
                    clips.append(audio.read(round(row.onset_s * rate), round(row.offset_s * rate)))
                    labels.append(row.label)
    return clips, np.array(labels), rate


def _measure(sounds: list[np.ndarray], rate: float) -> tuple[pd.DataFrame, np.ndarray]:
    edges = np.cumsum([0, *map(len, sounds)]) / rate
    spans = np.column_stack([edges[:-1] + MARGIN_S, edges[1:] - MARGIN_S])
    samples = np.concatenate(sounds, dtype=np.float32)
    features = pd.DataFrame(sap.measure(samples, rate, spans, FeatureSettings()), columns=FEATURES)
    return unplaced(features), spectrogram.describe(samples, rate, *spans.T)
