from functools import cache

import numpy as np
import pandas as pd
import pytest
from scipy import signal

from songtrace.features.spectrogram import describe
from songtrace.measures.similarity.compare import compare
from songtrace.measures.similarity.model import ModelSong
from songtrace.measures.similarity.song import COLUMNS, Song
from songtrace.scaling.distances import squared_distances
from songtrace.simulate import development as dev
from songtrace.simulate import voice
from songtrace.simulate.singing import duration_s

TUTOR, OTHER = (dev.Development.draw(np.random.default_rng(seed)) for seed in (1, 2))
MOTIF = dict(zip("abcdef", [(TUTOR, sound) for sound in (1, 2, 3, 4, 5, 6)], strict=True))
SOUNDS = MOTIF | dict(zip("uvwxyz", [(OTHER, sound) for sound in (1, 2, 3, 4, 5, 6)], strict=True))


@cache
def sung(motif, seed=0, motifs=12, error=0.0, thin_microphone=False, fused="", typed=True):
    """With each type's traits moved by `error`. The gap after the type `fused` is 8 ms."""
    random, names = np.random.default_rng(seed), np.array(list(motif * motifs))
    errors = {name: np.random.default_rng(ord(name)).normal(size=dev.TRAITS) for name in motif}
    traits, contours = [], []
    for name in names:
        bird, sound = SOUNDS[name]
        adult = np.array([sound]), np.ones(1), random
        traits.append(bird.renditions(*adult)[0] + error * errors[name])
        contours.append(bird.contours(*adult)[0])
    durations = duration_s(np.array(traits))
    gaps = np.where(np.roll(names, 1) == fused, 0.008, 0.04)
    offsets = 0.1 + np.cumsum(gaps + durations)
    onsets = offsets - durations
    samples = voice.recording(onsets, offsets, np.array(traits), np.array(contours), random)
    if thin_microphone:
        samples = signal.lfilter([1, -0.95], 1, samples)
    table = pd.DataFrame({"onset_s": onsets, "offset_s": offsets, "type": names if typed else ""})
    return table, samples


def heard(table, samples):
    table = table.assign(file="song.wav", kind="song", bout=1, type_source="auto", masked=False)
    table = table.assign(id=table.index.astype("str"), duration=table.eval("offset_s - onset_s"))
    shapes = describe(samples, voice.RATE, *table[["onset_s", "offset_s"]].to_numpy().T)
    return Song.sampled(table.reindex(columns=COLUMNS), shapes)


def as_one(table, samples, first):
    """With that type and the next sound cut as one."""
    fused = table["type"] == first
    table = table.assign(offset_s=table["offset_s"].mask(fused, table["offset_s"].shift(-1)))
    return table[~fused.shift(fill_value=False)].reset_index(drop=True), samples


def imitation(pupil, tutor=None):
    return compare(ModelSong.of(heard(*tutor or sung("abcdef"))), heard(*pupil), other_rig=True)


def statuses(comparison):
    return {match.model_type or match.type: match.status for match in comparison.matches}


@pytest.mark.parametrize("thin_microphone", [False, True])
@pytest.mark.parametrize("typed", [False, True])
def test_the_same_song_is_a_whole_copy(thin_microphone, typed):
    found = imitation(sung("abcdef", 1, thin_microphone=thin_microphone, typed=typed))
    assert found.similarity > 0.95 and found.sequence_similarity > 0.95
    assert found.share_copied == 1 and found.share_added < 0.05
    assert [match.type for match in found.matches] == (list("abcdef") if typed else [""] * 6)


def test_an_unrelated_song_is_none():
    found = imitation(sung("uvwxyz"))
    assert found.similarity < 0.25 and found.share_copied <= 1 / 6


def test_a_missing_and_an_added_type_are_told_apart_and_leave_the_order_alone():
    missing, added = imitation(sung("abdef", 1)), imitation(sung("abcwdef", 1))
    assert statuses(missing) == dict.fromkeys("abdef", "copied") | {"c": "missing"}
    assert statuses(added) == dict.fromkeys("abcdef", "copied") | {"w": "added"}
    assert (missing.share_copied, added.share_copied) == (5 / 6, 1)
    assert missing.share_added < 0.05 and added.share_added == pytest.approx(1 / 7, abs=0.03)
    assert min(missing.sequence_similarity, added.sequence_similarity) > 0.95


def test_another_order_changes_only_the_sequence():
    found = imitation(sung("abcfed", 1))
    assert found.similarity > 0.95
    assert found.sequence_similarity == pytest.approx(2 / 6, abs=0.05)


def test_similarity_falls_as_the_copy_gets_worse():
    found = [imitation(sung("abcdef", 1, error=error)).similarity for error in (0, 0.3, 0.6, 1.5)]
    assert found == sorted(found, reverse=True) and found[-1] < 0.25


def test_one_type_alone_is_not_put_down_to_the_rig():
    assert imitation(sung("w", motifs=40), sung("a", motifs=40)).similarity < 0.25
    assert imitation(sung("w", motifs=40)).share_copied == 0


def test_two_close_types_may_be_cut_as_one_in_either_bird():
    apart, other = sung("abcdef", fused="b"), sung("abcdef", 1, fused="b")
    for found in (imitation(as_one(*other, "b"), apart), imitation(other, as_one(*apart, "b"))):
        assert found.share_copied == 1 and found.share_added < 0.1
        assert found.sequence_similarity > 0.9


def test_joined_shapes_are_near_those_measured_on_the_joined_sound():
    table, samples = sung("abcdef", fused="b")
    song, fused = heard(table, samples), heard(*as_one(table, samples, "b"))
    truth = fused.points[fused.types == "b"]
    error = np.linalg.norm(song.pieces.points[len(song) :] - truth, axis=1).mean()
    assert error < 0.5 * np.sqrt(squared_distances(truth, song.points).min())


def test_a_tutor_of_one_motif_needs_no_types():
    found = imitation(sung("abdef", 1), sung("abcdef", motifs=2, typed=False))
    assert [match.type for match in found.matches] == ["a", "b", "", "d", "e", "f"]


def test_a_large_day_is_sampled_in_stretches_from_all_of_it():
    onsets = np.arange(20_000) * 0.1
    table = pd.DataFrame({"onset_s": onsets, "offset_s": onsets + 0.05, "file": "", "bout": 1})
    table = table.assign(kind="song", masked=table.index == 3).reindex(columns=COLUMNS)
    sounds = Song.sampled(table, np.empty((len(table), 0))).sounds
    assert 950 < len(sounds) < 1050 and sounds.index[-1] > 18_000 and 3 not in sounds.index
    assert (sounds["follows"] == (sounds.index.diff() == 1)).all()
