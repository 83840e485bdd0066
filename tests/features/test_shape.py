import numpy as np
import pytest
from scipy.fft import dctn
from scipy.signal import chirp, resample_poly

from songtrace.features import shape, spectrogram

RATE = 32000


def sweep(start_hz, stop_hz, seconds=0.08):
    times = np.arange(round(seconds * RATE)) / RATE
    waves = (chirp(times, k * start_hz, seconds, k * stop_hz) / k for k in (1, 2, 3))
    return 3000 * sum(waves) * np.hanning(len(times)) ** 0.3


def place(sound, rate=RATE, offset=0):
    samples = np.pad(sound, rate // 10) + offset
    seconds = np.array([len(sound) / rate])
    described = spectrogram.describe(samples, rate, np.array([0.1]), 0.1 + seconds)
    return shape.coordinates(described, 1000 * seconds)[0]


def distance(a, b):
    return np.linalg.norm(a - b)


@pytest.mark.parametrize("rate", [22050, 44100, 96000])
def test_the_sample_rate_does_not_matter(rate):
    sound = sweep(1500, 2500)
    assert distance(place(sound), place(resample_poly(sound, rate, RATE), rate)) < 0.15


def test_gain_and_dc_offset_do_not_matter():
    sound = sweep(1500, 2500)
    assert distance(place(sound), place(sound / 1000)) < 0.001
    assert distance(place(sound), place(sound, offset=5000)) < 0.01


def test_the_course_in_time_counts_for_more_than_a_slight_change_of_pitch():
    up = place(sweep(1500, 2500))
    assert distance(up, place(sweep(1530, 2550))) < 1.5
    assert distance(up, place(sweep(2500, 1500))) > 5


def test_a_note_appears_in_its_band_and_slices():
    times = np.arange(RATE) / RATE
    samples = np.sin(2 * np.pi * np.where(times < 0.5, 1000, 6000) * times)
    power = spectrogram.spectrograms(samples, RATE, np.array([0.1]), np.array([0.9]))[0]
    centres_hz = np.geomspace(2000, 11500, shape.BANDS) - 1500
    assert centres_hz[power.argmax(axis=1)] == pytest.approx([1000] * 8 + [6000] * 8, rel=0.05)
    assert power.mean() == pytest.approx(1)


def test_cosine_terms_equal_scipys():
    images = np.random.default_rng(0).normal(size=(3, 15, 47))
    expected = dctn(images, axes=(1, 2), norm="ortho")[:, :4, :8] / np.sqrt(15 * 47)
    assert shape._cosine_terms(images, (4, 8)) == pytest.approx(expected, abs=1e-6)


def test_a_sound_is_described_alike_alone_and_among_many():
    samples = np.random.default_rng(0).normal(size=2 * RATE)
    onsets = np.linspace(0, 1.8, 150)
    offsets = onsets + np.linspace(0.008, 0.2, 150)
    together = spectrogram.describe(samples, RATE, onsets, offsets)
    alone = spectrogram.describe(samples, RATE, onsets[100:101], offsets[100:101])
    assert alone[0] == pytest.approx(together[100], abs=1e-4)


@pytest.mark.parametrize("rate", [800, 8000, RATE])
@pytest.mark.parametrize("samples", [np.zeros(4000), np.ones(3), np.empty(0)])
def test_silence_and_scraps_have_a_finite_shape(samples, rate):
    described = spectrogram.describe(samples, rate, np.array([0.0, 0.0]), np.array([0.0, 0.05]))
    assert described.shape == (2, shape.SIZE)
    assert np.isfinite(shape.coordinates(described, np.array([0.0, 50.0]))).all()


def test_broad_coordinates_see_a_tilt_of_the_spectrum_but_no_fine_detail():
    flat = np.zeros(shape.SIZE)
    tilted, detailed = flat.copy(), flat.copy()
    tilted[1] = detailed[20] = 3
    points = shape.broad_coordinates(np.array([flat, tilted, detailed]), np.full(3, 60))
    assert [distance(points[0], other) for other in points[1:]] == [3, 0]
