"""One channel of a WAV, FLAC or .cbin recording, read a stretch at a time."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import numpy as np
import soundfile

from songtrace.errors import InputError, out_of_reach
from songtrace.inputs.riff import SLACK_BYTES, Length, true_length
from songtrace.inputs.spool import Opener
from songtrace.records import Recording

FULL_SCALE = 32768
RATES_HZ = range(4_000, 1_000_001)
MAX_HOURS = 48
BLOCK_SAMPLES = 1 << 22  # of all channels together, so that many channels cost no more memory
REC_FIELD = re.compile(rb"(\w+) *= *(\d{1,15}(?:\.\d*)?(?:[eE]\+?0*\d\b)?)")
# Floats belong within ±1, but MATLAB and scipy also store them as the integers that they were.
FLOAT_SCALES = [1, 2**15, 2**23, 2**31]
HEADROOM = 4  # a filter may take a sample this far beyond full scale
GLIMPSES, GLIMPSE_FRAMES = 8, 2_048


class Unreadable(InputError):
    """A recording that has to be skipped. The message is the reason."""


class Unreachable(Unreadable):
    """The system cannot open or read the file, which may well be intact."""


class Audio:
    """An open recording of `frames` samples in each of its `channels`, at `rate` Hz.

    `missing_frames` more were lost if the file was cut short.
    """

    def __init__(self, source: "_Source", recording: Recording) -> None:
        self._source, self._channel = source, recording.channel
        if recording.path.lower().endswith(".cbin"):
            rate, channels, declared = _rec_fields(recording.header)
            self._sound = soundfile.SoundFile(source, "r", rate, channels, "PCM_16", "BIG", "RAW")
            lost = declared - self._sound.frames
            self.missing_frames = lost if lost > SLACK_BYTES else 0
        else:
            self._sound = soundfile.SoundFile(source)
            width = {"PCM_16": 2, "PCM_24": 3, "PCM_U8": 1, "DOUBLE": 8}.get(self._sound.subtype, 4)
            self.missing_frames = source.length.missing_bytes // (width * self._sound.channels)
        self.rate: int = self._sound.samplerate
        self.frames: int = self._sound.frames
        self.channels: int = self._sound.channels
        if self.rate not in RATES_HZ:
            raise Unreadable(f"its sample rate of {self.rate} Hz is outside 4 to 1,000 kHz")
        if self.frames == 0:
            raise Unreadable("the file is empty: it has a header but no sound")
        if self.frames > MAX_HOURS * 3600 * self.rate:
            raise Unreadable(f"its length is unknown or over {MAX_HOURS} hours")
        if self._channel >= self.channels:
            raise Unreadable(
                f"it has no channel {self._channel}: input.channel counts from 0, "
                f"and its last is {self.channels - 1}"
            )
        self._gain = float(FULL_SCALE)
        if self._sound.subtype in ("FLOAT", "DOUBLE"):
            self._gain /= self._float_scale()

    def read(self, start: int, stop: int) -> np.ndarray:
        """Those of the samples `start` to `stop` that exist, as float32 on the int16 scale."""
        start, stop = max(start, 0), min(stop, self.frames)
        samples = np.empty(max(stop - start, 0), np.float32)
        step = BLOCK_SAMPLES // self.channels
        for first in range(0, len(samples), step):
            part = samples[first : first + step]
            part[:] = self.block(start + first, len(part))[:, self._channel]
        return samples

    def block(self, start: int, count: int) -> np.ndarray:
        """Up to (count, channels) samples on the int16 scale."""
        kind = "int16" if self._sound.subtype == "PCM_16" else "float32"
        with self._source.explained():
            self._sound.seek(start)
            block = self._sound.read(count, kind, always_2d=True)
        if len(block) < min(count, self.frames - start):
            raise Unreadable("the file is truncated")
        if kind == "int16":
            return block
        if not np.abs(block[:, self._channel]).max(initial=0) < 2**34:
            raise Unreadable("the file is damaged: some samples are infinite or not numbers")
        return block * np.float32(self._gain)

    def _float_scale(self) -> int:
        """From glimpses along the file, since even hiss is beyond ±1 on an integer scale."""
        starts = np.linspace(0, max(self.frames - GLIMPSE_FRAMES, 0), GLIMPSES, dtype=int)
        peak = max(self._peak(int(start), GLIMPSE_FRAMES) for start in starts)
        if peak == 0 or 1 <= peak <= HEADROOM:  # gated silence or the faintest hiss shows nothing
            step = BLOCK_SAMPLES // self.channels
            peak = max(self._peak(start, step) for start in range(0, self.frames, step))
        return next((scale for scale in FLOAT_SCALES if peak <= HEADROOM * scale), 2**31)

    def _peak(self, start: int, count: int) -> float:
        return float(np.nanmax(np.abs(self.block(start, count)))) / FULL_SCALE


@contextmanager
def open_audio(recording: Recording, *, copy: Opener | None = None) -> Iterator[Audio]:
    """Open a recording, or its `copy`. This and reading raise Unreadable if it is broken."""
    with _reached(recording.path):
        file = copy() if copy else Path(recording.path).open("rb")  # noqa: SIM115
    with file:
        source = _Source(file, recording.path)
        with source.explained():
            audio = Audio(source, recording)
        yield audio


def read_content(recording: Recording) -> bytes:
    with _reached(recording.path):
        return Path(recording.path).read_bytes()


class _Source:
    """A file for libsndfile to read, with the length that its recorder failed to write."""

    def __init__(self, file: BinaryIO, path: str) -> None:
        self._file, self._path, self.seek, self.tell = file, path, file.seek, file.tell
        self._error: OSError | None = None
        with _reached(path):
            if not (size := file.seek(0, io.SEEK_END)):
                raise Unreadable("the file is empty")
            self.length = Length() if path.lower().endswith(".cbin") else true_length(file, size)
            file.seek(0)

    def readinto(self, buffer: bytearray) -> int:
        start = self.tell()
        try:
            count: int = self._file.readinto(buffer)  # type: ignore[attr-defined]
        except OSError as error:  # which cannot be raised through libsndfile
            self._error = error
            return 0
        for at, byte in enumerate(self.length.field, self.length.field_at - start):
            if 0 <= at < count:
                buffer[at : at + 1] = bytes([byte])
        return count

    @contextmanager
    def explained(self) -> Iterator[None]:
        try:
            yield
        except soundfile.LibsndfileError as error:
            cause = error.error_string
            raise Unreadable(f"the file is damaged or is not audio: {cause}") from error
        finally:
            if self._error:
                with _reached(self._path):
                    raise self._error


def _rec_fields(header: str | None) -> tuple[int, int, int]:
    """The rate, channels and samples that EvTAF's .rec file gives for its .cbin."""
    if header is None:
        raise Unreadable("no .rec file beside it gives its sample rate")
    with _reached(header, "its .rec file"):
        text = Path(header).read_bytes()
    fields = {key.upper(): round(float(value)) for key, value in REC_FIELD.findall(text)}
    if not (0 < fields.get(b"ADFREQ", 0) < 2**31 and 0 < fields.get(b"CHANS", 0) < 2**31):
        raise Unreadable("its .rec file does not give ADFREQ and Chans")
    return fields[b"ADFREQ"], fields[b"CHANS"], fields.get(b"SAMPLES", 0)


@contextmanager
def _reached(path: str, subject: str = "the file") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        out_of_reach(path)
        raise Unreachable(f"{subject} cannot be read: {error.strerror}") from error
