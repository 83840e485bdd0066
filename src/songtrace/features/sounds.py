"""Measuring the sounds at known places, a few seconds of samples at a time."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from songtrace.columns import FEATURES
from songtrace.conditions import signatures
from songtrace.features import peaks, sap, shape, spectrogram
from songtrace.features.settings import FeatureSettings
from songtrace.segmentation.noise import MAX_VOICE_S
from songtrace.segmentation.signal import Signal

PIECE_S = 20  # read at once
MARGIN_S = signatures.WINDOW_S / 2 + 0.001


@dataclass(frozen=True)
class Measurements:
    """In the order of the sounds."""

    features: np.ndarray  # (sounds, FEATURES)
    shape: np.ndarray  # (sounds, shape.SIZE)
    peaks: np.ndarray  # (frames of all sounds, 2 peaks.PEAKS)
    signatures: np.ndarray  # (anchors, signatures.WORDS)


@dataclass(frozen=True)
class _Piece:
    """Sounds of one recording that are close enough to be read at once."""

    signal: Signal
    spans: np.ndarray
    rows: slice  # among all the sounds


def measure_sounds(
    signals: Sequence[Signal],
    spans: Sequence[np.ndarray],
    anchors: np.ndarray,
    settings: FeatureSettings,
    threads: int = 1,
) -> Measurements:
    """Measure each signal's (n, 2) spans in seconds. `anchors` says which sounds get signatures."""
    durations_s = np.diff(np.vstack([np.empty((0, 2)), *spans])).ravel()
    counts = peaks.frame_counts(durations_s)
    frames, signed = np.r_[0, counts.cumsum()], np.r_[0, anchors.cumsum()]
    found = Measurements(
        np.empty((len(counts), len(FEATURES)), np.float32),
        np.empty((len(counts), shape.SIZE), np.float32),
        np.empty((frames[-1], 2 * peaks.PEAKS), np.float16),
        np.empty((signed[-1], signatures.WORDS), np.uint64),
    )

    def measure(batch: list[_Piece]) -> None:
        first, last, rate = batch[0].rows.start, batch[-1].rows.stop, batch[0].signal.rate
        samples, places = _joined(batch)
        onsets, offsets = places.T
        centres = places[anchors[first:last]].mean(axis=1)
        found.features[first:last] = sap.measure(samples, rate, places, settings)
        found.shape[first:last] = spectrogram.describe(samples, rate, onsets, offsets)
        strongest = peaks.measure(samples, rate, onsets, counts[first:last])
        found.peaks[frames[first] : frames[last]] = strongest
        found.signatures[signed[first] : signed[last]] = signatures.take(samples, rate, centres)

    with ThreadPoolExecutor(threads) as pool:
        done = pool.map(measure, _batches(_pieces(signals, spans)))
    list(done)  # raises any error; only now, since waking for each piece would hold the threads up
    found.features[:, FEATURES.index("duration")] = 1000 * durations_s
    return found


def _pieces(signals: Sequence[Signal], spans: Sequence[np.ndarray]) -> Iterator[_Piece]:
    """Of an endless sound only the start is measured, which keeps every piece small."""
    row = 0
    for signal, whole in zip(signals, spans, strict=True):
        starts = np.minimum(whole, whole[:, :1] + MAX_VOICE_S)
        firsts = np.flatnonzero(np.diff(starts[:, 0] // PIECE_S, prepend=-np.inf))
        for part in np.split(starts, firsts)[1:]:
            yield _Piece(signal, part, slice(row, row + len(part)))
            row += len(part)


def _batches(pieces: Iterator[_Piece]) -> list[list[_Piece]]:
    """Short pieces go together, since threads wait for each other between calls."""
    batches: list[list[_Piece]] = []
    seconds, rate = 0.0, 0
    for piece in pieces:
        if seconds > PIECE_S or piece.signal.rate != rate:
            batches.append([])
            seconds, rate = 0.0, piece.signal.rate
        batches[-1].append(piece)
        seconds += np.ptp(piece.spans) + 2 * MARGIN_S
    return batches


def _joined(batch: list[_Piece]) -> tuple[np.ndarray, np.ndarray]:
    """The pieces' samples end to end, each with its margins, and the sounds' spans in them."""
    parts: list[np.ndarray] = []
    spans = []
    for piece in batch:
        rate = piece.signal.rate
        start = int((piece.spans.min() - MARGIN_S) * rate)
        stop = int((piece.spans.max() + MARGIN_S) * rate)
        samples = piece.signal.read(start, stop)
        beyond = (max(0, -start), max(0, stop - piece.signal.frames))
        spans.append(piece.spans + (sum(map(len, parts)) - start) / rate)
        parts.append(np.pad(samples, beyond, "reflect") if any(beyond) else samples)
    return np.concatenate(parts), np.vstack(spans)
