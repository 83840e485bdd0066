"""The one place where features meet files: each recording is read from disk once, and kept."""

import hashlib
import io
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from songtrace.columns import FEATURES
from songtrace.errors import InputError
from songtrace.features.day import DaySounds, Track, measure_tracks, places
from songtrace.features.settings import FeatureSettings
from songtrace.features.sounds import measure_sounds
from songtrace.features.table import syllable_table
from songtrace.inputs.audio import Unreachable, open_audio, read_content
from songtrace.inputs.evtaf import read_detections
from songtrace.inputs.spool import Opener, Spool
from songtrace.records import Recording, Skipped
from songtrace.segmentation.levels import Levels, listen
from songtrace.segmentation.settings import SegmentationSettings

MAX_HOURS = 72  # of one day, whose levels then take 1.3 GB
KEPT_BYTES = 500_000_000  # of a day's files, in memory; the others go to the spool
HUGE_BYTES = 2_500_000_000  # a larger day needs the memory for its results, and keeps none
HASHED_BYTES = 1 << 20  # at once


@dataclass(frozen=True)
class MeasuredDay(DaySounds):
    digests: dict[str, str]  # of the content of each file that was measured
    seconds: float
    skipped: list[Skipped]


@dataclass(frozen=True)
class _FileSignal:
    recording: Recording
    copy: Opener | None
    rate: int
    frames: int

    def read(self, start: int, stop: int) -> np.ndarray:
        with open_audio(self.recording, copy=self.copy) as audio:
            return audio.read(start, stop)


@dataclass(frozen=True)
class _Heard:
    track: Track
    levels: Levels
    digest: str


def measure_day(
    recordings: list[Recording],
    segmentation: SegmentationSettings,
    features: FeatureSettings,
    threads: int = 1,
) -> MeasuredDay:
    """Segment one day's recordings and measure each sound. Broken files are listed instead."""
    sizes = np.array([_size(recording) for recording in recordings])
    with closing(Spool(sizes.sum())) as spool:
        heard, skipped = _hear_all(recordings, sizes, spool, segmentation, threads)
        tracks, levels = [each.track for each in heard], [each.levels for each in heard]
        digests = {each.track.file: each.digest for each in heard}
        seconds = sum(len(each.envelope) for each in levels) / 1000
        del heard
        sounds = measure_tracks(tracks, levels, segmentation, features, threads)
    return MeasuredDay(**vars(sounds), digests=digests, seconds=seconds, skipped=skipped)


def measure_spans(
    recording: Recording, spans: np.ndarray, features: FeatureSettings
) -> tuple[pd.DataFrame, np.ndarray]:
    """The table and shapes of given (sounds, 2) onsets and offsets in seconds, sorted by onset.

    Only those stretches are read. Each counts as song, of no bout, and as not masked.
    """
    with open_audio(recording) as audio:
        signal = _FileSignal(recording, None, audio.rate, audio.frames)
    seconds = signal.frames / signal.rate
    if (spans[:, 0] >= seconds).any() or (spans[:, 1] <= 0).any():
        raise InputError(f"A mark lies outside the {seconds:g} s of {recording.file}.")
    track = Track(recording.file, signal, recording.start, read_detections(recording))
    none = np.zeros(len(spans), bool)
    measured = measure_sounds([signal], [spans], none, features)
    rows = places([track], [spans], [np.empty((0, 2))])
    rows[FEATURES] = measured.features
    return syllable_table(rows, none, 0).assign(kind="song", bout=0), measured.shape


def _hear_all(
    recordings: list[Recording],
    sizes: np.ndarray,
    spool: Spool,
    settings: SegmentationSettings,
    threads: int,
) -> tuple[list[_Heard], list[Skipped]]:
    kept = (sizes.cumsum() <= KEPT_BYTES) & (sizes.sum() <= HUGE_BYTES)
    hours = np.zeros(len(recordings))

    def hear(number: int, recording: Recording) -> _Heard | Skipped:
        try:
            copy = _in_memory(recording) if kept[number] else spool.keep(Path(recording.path))
            with open_audio(recording, copy=copy) as audio:
                hours[number] = audio.frames / audio.rate / 3600
                if hours.sum() <= MAX_HOURS:
                    signal = _FileSignal(recording, copy, audio.rate, audio.frames)
                    return _heard(signal, listen(audio, settings.min_gap_ms), settings)
        except InputError as error:
            return Skipped(recording.file, None, str(error), isinstance(error, Unreachable))
        raise InputError(
            f"The day of {recording.file} has over {MAX_HOURS} hours of recordings. "
            "Sort them into a folder for each day, or select some with input.include."
        )

    with ThreadPoolExecutor(threads) as pool:
        results = list(pool.map(hear, range(len(recordings)), recordings))
    heard = [each for each in results if isinstance(each, _Heard)]
    return heard, [each for each in results if isinstance(each, Skipped)]


def _heard(signal: _FileSignal, levels: Levels, settings: SegmentationSettings) -> _Heard:
    recording = signal.recording
    marked = None
    if settings.method == "annotations":
        marked = _marked(recording, len(levels.envelope) / 1000)
    digest = hashlib.sha256()
    with signal.copy() if signal.copy else Path(recording.path).open("rb") as file:
        while block := file.read(HASHED_BYTES):  # `file_digest` would copy what is in memory
            digest.update(block)
    track = Track(recording.file, signal, recording.start, read_detections(recording), marked)
    return _Heard(track, levels, digest.hexdigest()[:20])


def _in_memory(recording: Recording) -> Opener:
    return partial(io.BytesIO, read_content(recording))


def _size(recording: Recording) -> int:
    with suppress(OSError):  # reading it will say why
        return Path(recording.path).stat().st_size
    return 0


def _marked(recording: Recording, seconds: float) -> np.ndarray:
    from songtrace.inputs.annotations import read_annotations

    if recording.annotation is None:
        raise InputError("it has no annotation file, which segmentation.method: annotations needs")
    spans = read_annotations(recording)[["onset_s", "offset_s"]].to_numpy()
    if (spans[:, 0] >= seconds).any() or (spans[:, 1] <= 0).any():
        raise InputError(f"its annotations mark sounds outside its {seconds:g} s")
    return spans.clip(0, seconds)
