import hashlib
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from benchmarks.segmentation import ADULTS, JUVENILES, figures
from benchmarks.shared_data import days
from synthetic_song import RATE, motif, record, song

from songtrace.columns import FEATURES
from songtrace.errors import InputError
from songtrace.features import recordings
from songtrace.features.recordings import measure_day, measure_spans
from songtrace.features.settings import FeatureSettings
from songtrace.inputs.annotations import read_annotations
from songtrace.records import Recording
from songtrace.segmentation.settings import SegmentationSettings

SPANS = motif()


def measure(*files, threads=1, **settings):
    settings = SegmentationSettings(**settings)
    return measure_day(list(files), settings, FeatureSettings(), threads)


def spans_of(day):
    return day.syllables[["onset_s", "offset_s"]].to_numpy()


def test_recordings_on_another_disk_are_opened_once_however_large_the_day(tmp_path, monkeypatch):
    files = [record(tmp_path / f"{n}.wav", song(motif(n, gap=0.2))) for n in (3, 120, 5)]
    in_memory = measure(*files)
    monkeypatch.setattr("songtrace.features.recordings.KEPT_BYTES", 0)
    monkeypatch.setattr("songtrace.inputs.spool.is_on_disk_of", lambda path, folder: False)
    opened, as_usual = [], Path.open
    monkeypatch.setattr(
        Path, "open", lambda path, mode: opened.append(path) or as_usual(path, mode)
    )
    spooled = measure(*files, threads=2)
    assert sorted(map(str, opened)) == sorted(file.path for file in files)
    pd.testing.assert_frame_equal(spooled.syllables, in_memory.syllables, check_exact=True)
    assert spooled.digests == in_memory.digests


def test_a_long_file_is_read_in_pieces_without_seams(tmp_path, monkeypatch):
    monkeypatch.setattr("songtrace.features.recordings.KEPT_BYTES", 0)
    spans = motif(400, gap=0.2)
    samples = song(spans)
    recording = record(tmp_path / "long.wav", samples)
    measure(record(tmp_path / "warm.wav", song(SPANS)))
    tracemalloc.start()
    day = measure(recording)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    np.testing.assert_allclose(spans_of(day), spans, atol=0.003)
    np.testing.assert_allclose(day.syllables["mean_pitch"], 700, atol=15)
    assert peak < 0.7 * samples.nbytes
    threaded = measure(recording, threads=3)
    pd.testing.assert_frame_equal(threaded.syllables, day.syllables, check_exact=True)
    assert threaded.shape.tobytes() == day.shape.tobytes()


def test_rates_and_formats_may_be_mixed(tmp_path):
    day = measure(
        record(tmp_path / "a.wav", song(SPANS)),
        record(tmp_path / "b.flac", song(SPANS, 44100), 44100, "PCM_24"),
        record(tmp_path / "c.wav", song(SPANS, 48000), 48000, "DOUBLE"),
    )
    np.testing.assert_allclose(spans_of(day), np.tile(SPANS, (3, 1)), atol=0.003)
    assert day.syllables["bout"].tolist() == [1] * 30 + [2] * 30 + [3] * 30


def test_broken_files_are_listed_and_change_nothing_else(tmp_path):
    good = record(tmp_path / "good.wav", song(SPANS))
    damaged = song(SPANS, pause=40)
    damaged[-1] = np.nan
    (tmp_path / "text.wav").write_text("not a sound")
    broken = [Recording(str(tmp_path / name), name) for name in ("text.wav", "gone.wav")]
    day = measure(record(tmp_path / "nan.wav", damaged, subtype="FLOAT"), good, *broken)
    assert [file.file for file in day.skipped] == ["nan.wav", "text.wav", "gone.wav"]
    assert "not numbers" in day.skipped[0].reason
    assert list(day.digests) == ["good.wav"]
    pd.testing.assert_frame_equal(day.syllables, measure(good).syllables)


@pytest.mark.parametrize("threshold", ["auto", 40])
@pytest.mark.parametrize("lengths", [[], [5], [RATE, 40]])
def test_a_day_without_song_is_an_empty_table_of_the_same_columns(tmp_path, threshold, lengths):
    full = measure(record(tmp_path / "song.wav", song(SPANS)))
    silent = [record(tmp_path / f"{n}.wav", np.zeros(n)) for n in lengths]
    day = measure(*silent, threshold_db=threshold)
    pd.testing.assert_frame_equal(day.syllables, full.syllables[:0])
    assert day.shape.shape == (0, full.shape.shape[1])


def knocks(onsets_s, samples):
    random = np.random.default_rng(1)
    for onset in onsets_s:
        decay = np.exp(-np.arange(3200) / random.uniform(100, 600))
        samples[int(onset * RATE) :][:3200] += random.normal(0, 1500, 3200) * decay
    return samples


def test_song_calls_and_noise(tmp_path):
    spans = np.vstack([SPANS, [[6, 6.06], [14, 21]]])
    samples = knocks([8, 8.2, 8.4, 11], song(spans, rms=[1000] * 30 + [250, 1000]))
    table = measure(record(tmp_path / "a.wav", samples)).syllables
    assert table["kind"].tolist() == ["song"] * 30 + ["call"] + ["noise"] * 5
    assert table["duration"].iloc[-1] == pytest.approx(7000, abs=5)
    assert table[FEATURES].notna().all(axis=None)


def test_a_day_of_cage_noise_has_no_voice(tmp_path):
    samples = knocks(np.arange(1, 9, 0.2), song(SPANS[:0], pause=10))
    assert measure(record(tmp_path / "a.wav", samples)).syllables["kind"].tolist() == ["noise"] * 40


def test_every_note_of_a_canarys_trill_is_song(tmp_path):
    spans = np.vstack([SPANS, motif(30, [0.008], 0.015, 3.7), motif(start=4.5)])
    table = measure(record(tmp_path / "a.wav", song(spans))).syllables
    assert table["kind"].tolist() == ["song"] * 90


def test_boundaries_from_annotations(tmp_path):
    def annotated(name, rows):
        path = tmp_path / f"{name}.csv"
        path.write_text("onset_s,offset_s,label\n" + rows)
        return record(tmp_path / f"{name}.wav", song(SPANS), annotation=str(path))

    day = measure(
        annotated("good", "0.1,0.1004,a\n0.5,0.7,b\n0.6,0.65,c\n4,9,d\n"),
        annotated("late", "100,200,a\n"),
        annotated("reversed", "2,1,a\n"),
        record(tmp_path / "bare.wav", song(SPANS)),
        method="annotations",
    )
    np.testing.assert_allclose(spans_of(day), [[0.1, 0.1004], [0.5, 0.7], [0.6, 0.65], [4, 4.07]])
    assert "noise" not in day.syllables["kind"].tolist()
    assert day.threshold_db is None
    for file, reason in zip(day.skipped, ["outside", "reversed.csv", "no annotation"], strict=True):
        assert reason in file.reason


@pytest.mark.parametrize("limit", ["features.recordings.MAX_HOURS", "features.day.MAX_SOUNDS"])
def test_too_large_a_day_is_refused(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(f"songtrace.{limit}", 0)
    with pytest.raises(InputError, match="a folder for each day"):
        measure(record(tmp_path / "a.wav", song(SPANS)))


@pytest.mark.parametrize("bird", ADULTS)
def test_adults_are_segmented_as_people_did(shared, bird):
    found = figures(bird)
    graded = bird == "bl26lb16"  # whose marks leave out many calls, and the faint start of `f`
    assert min(found["onset_f1"], found["offset_f1"]) >= (0.955 if graded else 0.985)
    assert found["extra"] <= (0.07 if graded else 0.02)


@pytest.mark.parametrize("bird", JUVENILES)
def test_juveniles_in_cage_noise(shared, bird):
    found = figures(bird)
    assert found["onset_f1"] >= 0.9
    assert found["extra"] <= 0.25


def test_real_song_in_an_echoing_cage(shared):
    assert figures("G402", "cage (RT60 120 ms)")["onset_f1"] >= 0.97


def test_each_annotated_syllable_of_a_reverberant_rig_is_one_sound(shared):
    (recording,) = days("bird_x")[0].recordings
    marked, table = read_annotations(recording), measure(recording).syllables
    middles = ((marked["onset_s"] + marked["offset_s"]) / 2).to_numpy()
    voiced = table[table["kind"] != "noise"]
    covered = np.diff(np.searchsorted(middles, voiced[["onset_s", "offset_s"]])).ravel()
    assert covered.max() == 1
    assert covered.sum() == len(marked) >= len(voiced) - 3


def test_short_files_that_are_measured_together_do_not_colour_each_other(tmp_path):
    first = round((SPANS[0, 0] - 0.002) * RATE)
    last = round((SPANS[-1, 1] + 0.002) * RATE)
    tight = song(SPANS)[first:last]
    files = [record(tmp_path / f"{gain}.wav", tight * gain) for gain in (1, 0.1, 0.5)]
    together = measure(*files, threshold_db=30)
    alone = [measure(file, threshold_db=30) for file in files]
    np.testing.assert_allclose(together.shape, np.vstack([day.shape for day in alone]), atol=0.05)
    expected = pd.concat([day.syllables for day in alone])["mean_amplitude"]
    np.testing.assert_allclose(together.syllables["mean_amplitude"], expected, atol=0.05)


def test_given_spans_are_measured_as_found_ones_are(tmp_path):
    recording = record(tmp_path / "a.wav", song(SPANS))
    day = measure(recording)
    table, shapes = measure_spans(recording, spans_of(day)[4:7], FeatureSettings())
    expected = day.syllables[4:7].reset_index(drop=True)
    pd.testing.assert_frame_equal(table[["id", *FEATURES]], expected[["id", *FEATURES]], rtol=0.02)
    np.testing.assert_allclose(shapes, day.shape[4:7], atol=0.05)


def test_a_recording_is_read_from_disk_once(tmp_path, monkeypatch):
    recording, read_content = record(tmp_path / "a.wav", song(SPANS)), recordings.read_content
    digest = hashlib.sha256(Path(recording.path).read_bytes()).hexdigest()[:20]

    def read_and_remove(recording):
        content = read_content(recording)
        Path(recording.path).unlink()
        return content

    monkeypatch.setattr(recordings, "read_content", read_and_remove)
    day = measure(recording)
    assert (len(day.syllables), day.digests) == (30, {"a.wav": digest})


def test_a_day_of_smooth_hiss_has_no_voice(tmp_path):
    samples, random = song(SPANS[:0], pause=10), np.random.default_rng(0)
    for onset in np.arange(1, 9, 0.3):
        samples[int(onset * RATE) :][:3000] += random.normal(0, 1000, 3000) * np.hanning(3000)
    assert measure(record(tmp_path / "a.wav", samples)).syllables["kind"].tolist() == ["noise"] * 27


@pytest.mark.parametrize("rig", ["degraded song", "brighter microphone"])
def test_no_syllable_is_discarded_for_its_spectrum(shared, rig):
    assert figures("G402", rig)["onset_f1"] >= 0.99
