import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from benchmarks import experiments, shared_data
from benchmarks.segmentation import measure
from scipy.signal import resample_poly
from synthetic_song import RATE, motif, song

from songtrace.conditions.feedback import hit_rate, triggers
from songtrace.domain.detection import Detection
from songtrace.features.recordings import measure_day
from songtrace.features.settings import FeatureSettings
from songtrace.segmentation.settings import SegmentationSettings

SPANS = motif(12, (0.05, 0.12, 0.08), gap=0.02)


def with_bursts(rows, length_s=0.07):
    samples, random = song(SPANS), np.random.default_rng(0)
    for onset in SPANS[rows, 0]:
        part = samples[int((onset + 0.02) * RATE) :][: int(length_s * RATE)]
        part += random.normal(0, 3000, len(part))
    return measure({"a": (samples, RATE)}).syllables


def test_a_burst_across_a_gap_leaves_both_syllables_their_boundaries():
    hit = np.array([3, 6, 12, 15, 21, 24, 30])
    table = with_bursts(hit)
    np.testing.assert_allclose(table[["onset_s", "offset_s"]], SPANS, atol=0.005)
    assert set(table.index[table["masked"]]) == {*hit, *hit + 1}
    assert table.index[table["trigger"] == "feedback"].tolist() == hit.tolist()
    assert set(table["kind"]) == {"song"}


def test_a_target_that_never_escapes_is_still_masked():
    table = with_bursts(np.arange(1, 36, 3), length_s=0.05)
    assert (table["trigger"] == "feedback").sum() == 12
    assert table["masked"][table["trigger"] == "feedback"].all()


@pytest.mark.parametrize("attack_s", [0.002, 0.004, 0.006])
def test_a_hissing_syllable_is_no_burst_over_its_own_attack(attack_s):
    samples, random = song(SPANS[::3]), np.random.default_rng(0)
    loudness = np.minimum(np.arange(int(0.09 * RATE)) / RATE / attack_s, 1)
    for onset in SPANS[1::3, 0]:
        part = samples[int(onset * RATE) :][: len(loudness)]
        part += loudness * random.normal(0, 3000, len(part))
    table = measure({"a": (samples, RATE)}).syllables
    assert len(table) == 24 and not table["masked"].any()


def test_a_detection_marks_the_syllable_that_it_falls_in_or_just_after():
    spans = np.array([[1, 1.1], [2, 2.1], [3, 3.1], [4, 4.1]])
    log = [(0.5, False), (1.05, False), (1.08, True), (2.11, True), (3.5, False)]
    marks = triggers(spans, [Detection(*line) for line in log], np.empty((0, 2)))
    assert marks.tolist() == ["feedback", "catch", "", ""]


def test_the_hit_rate_is_of_the_target_alone():
    marks = ["feedback"] * 10 + ["catch"] * 2 + [""] * 8 + ["feedback"] + [""] * 49
    day = pd.DataFrame({"type": ["a"] * 20 + ["b"] * 50, "trigger": marks})
    assert hit_rate(day) == 0.6
    assert np.isnan(hit_rate(day.assign(trigger="")))


@pytest.mark.parametrize("bird", ["G402", "Bird0"])
def test_noise_over_real_song(shared, bird):
    found = experiments.feedback(bird, experiments.BURSTS["50 ms, white"], files=8)
    assert min(found["found"], found["boundaries"]) >= 0.9
    assert found["false"] == 0


@pytest.mark.parametrize("percent", [97, 103])
def test_a_real_hissing_note_is_no_burst_at_any_tempo(shared, percent):
    (day,) = shared_data.days("Yellow119")
    sounds = {each.file: shared_data.sound(each) for each in day.recordings}
    slowed = {file: (resample_poly(s, percent, 100), rate) for file, (s, rate) in sounds.items()}
    assert not measure(slowed).syllables["masked"].any()


def test_a_real_log_of_inaudible_feedback_marks_syllables_and_masks_none(shared):
    checked = 0
    for day in shared_data.days("bk57w35"):
        table = measure_day(day.recordings, SegmentationSettings(), FeatureSettings()).syllables
        assert not table["masked"].any()
        for recording in day.recordings:
            sounds = table[table["file"] == recording.file]
            log = Path(recording.header).read_text("latin-1")
            for time, verdict in re.findall(r"(\S+) msec: (\w+)", log):
                at = float(time) / 1000
                for mark in sounds["trigger"][
                    (sounds["onset_s"] <= at) & (at <= sounds["offset_s"])
                ]:
                    assert mark == {"FB": "feedback", "catch": "catch"}[verdict]
                    checked += 1
    assert checked >= 65
