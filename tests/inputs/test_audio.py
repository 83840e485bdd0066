import io
import os
import tracemalloc
from functools import partial

import numpy as np
import pytest
import soundfile

from songtrace.inputs.audio import Unreachable, Unreadable, open_audio, read_content
from songtrace.records import Recording

SOUND = np.random.default_rng(0).integers(-100, 100, (5000, 3), np.int16) * 256


def read(path, channel=0, start=0, stop=10**9):
    header = path.with_suffix(".rec")
    rec = str(header) if header.exists() else None
    recording = Recording(str(path), path.name, header=rec, channel=channel)
    with open_audio(recording) as audio:
        return audio.rate, audio.read(start, stop)


def write_cbin(path, rate="32000"):
    SOUND.astype(">i2").tofile(path)
    path.with_suffix(".rec").write_text(f"ADFREQ =  {rate}\nChans = 3\nSamples = {len(SOUND)}\n")
    return path


@pytest.mark.parametrize(
    ("name", "container", "subtype"),
    [
        *[("a.WAV", "WAV", kind) for kind in ("PCM_U8", "PCM_16", "PCM_24", "PCM_32", "DOUBLE")],
        ("a.wav", "WAVEX", "FLOAT"),
        ("a.wav", "RF64", "PCM_16"),
        ("é [1].flac", "FLAC", "PCM_24"),
    ],
)
def test_every_depth_gives_the_same_samples(tmp_path, name, container, subtype):
    soundfile.write(tmp_path / name, SOUND / 32768, 48_000, subtype, format=container)
    rate, samples = read(tmp_path / name, 2, 100, 4000)
    assert (rate, samples.dtype) == (48_000, np.float32)
    np.testing.assert_array_equal(samples, SOUND[100:4000, 2])


@pytest.mark.parametrize("written", ["32000", "3.2000000e+004", "3.2E4", "32000.0"])
def test_cbin(tmp_path, written):
    rate, samples = read(write_cbin(tmp_path / "a.cbin", written), 1, 7)
    assert rate == 32_000
    np.testing.assert_array_equal(samples, SOUND[7:, 1])


@pytest.mark.parametrize("scale", [1, 2**15, 2**23, 2**31])
@pytest.mark.parametrize("silence", [0, 200_000])
def test_floats_on_an_integer_scale_give_the_same_samples(tmp_path, scale, silence):
    sound = np.pad(SOUND[:, 0], (silence // 3, silence))
    soundfile.write(tmp_path / "a.wav", sound / 32768 * scale, 32_000, "FLOAT")
    np.testing.assert_array_equal(read(tmp_path / "a.wav")[1], sound)


@pytest.mark.parametrize("container", ["WAV", "WAVEX", "RF64", "W64", "cbin"])
@pytest.mark.parametrize("lost", [0, 1000, 4000])
def test_a_cut_file_is_read_as_far_as_it_goes(tmp_path, container, lost):
    if container == "cbin":
        path = write_cbin(tmp_path / "a.cbin")
    else:
        with soundfile.SoundFile(
            path := tmp_path / "a.wav", "w", 8000, 3, format=container
        ) as file:
            if container != "W64":
                file.comment = "long " * 600
            file.write(SOUND)
    os.truncate(path, path.stat().st_size - 6 * lost)
    with open_audio(Recording(str(path), "", header=str(path.with_suffix(".rec")))) as audio:
        assert audio.missing_frames == lost
        np.testing.assert_array_equal(audio.read(0, 10**9), SOUND[: len(SOUND) - lost, 0])


def test_a_cut_flac_file_is_unreadable(tmp_path):
    soundfile.write(path := tmp_path / "a.flac", SOUND, 32_000)
    os.truncate(path, path.stat().st_size // 2)
    with pytest.raises(Unreadable, match=r"truncated|damaged"):
        read(path)


@pytest.mark.parametrize("container", ["WAV", "WAVEX", "RF64", "W64"])
@pytest.mark.parametrize("subtype", ["PCM_16", "PCM_24", "FLOAT"])
@pytest.mark.parametrize("counted", [0, 999])
def test_a_file_whose_header_was_never_finished_is_read_whole(
    tmp_path, container, subtype, counted
):
    soundfile.write(
        early := tmp_path / "b.wav", SOUND[:counted] / 32768, 8000, subtype, format=container
    )
    soundfile.write(path := tmp_path / "a.wav", SOUND / 32768, 8000, subtype, format=container)
    header = path.read_bytes().index(b"data") + (24 if container == "W64" else 8)
    path.write_bytes(early.read_bytes()[:header] + path.read_bytes()[header:])
    np.testing.assert_array_equal(read(path, 1)[1], SOUND[:, 1])


@pytest.mark.parametrize("declared", [0, 2**31 - 1, 2**32 - 1])
def test_both_lengths_may_be_placeholders(tmp_path, declared):
    soundfile.write(path := tmp_path / "a.wav", SOUND[:, 0], 32_000)
    content = bytearray(path.read_bytes())
    content[4:8] = content[40:44] = declared.to_bytes(4, "little")
    path.write_bytes(content)
    with open_audio(Recording(str(path), "")) as audio:
        assert (audio.frames, audio.missing_frames) == (len(SOUND), 0)


@pytest.mark.parametrize("tail", [b"guan\x90\x01\0\0" + b"x" * 400, b"ID3\3" + b"x" * 400])
def test_what_follows_the_sound_is_not_sound(tmp_path, tail):
    soundfile.write(path := tmp_path / "a.wav", SOUND, 32_000)
    path.write_bytes(path.read_bytes() + tail)
    np.testing.assert_array_equal(read(path)[1], SOUND[:, 0])


@pytest.mark.parametrize("declared", [b"\xff\xff\xff\xff", (2 * 5000 + 44).to_bytes(4, "little")])
def test_a_sloppy_length_is_not_a_cut(tmp_path, declared):
    soundfile.write(path := tmp_path / "a.wav", SOUND[:, 0], 32_000)
    content = path.read_bytes()
    path.write_bytes(content[:40] + declared + content[44:])
    np.testing.assert_array_equal(read(path)[1], SOUND[:, 0])


def test_a_recording_may_be_decoded_from_its_bytes(tmp_path):
    path = write_cbin(tmp_path / "a.cbin")
    recording = Recording(str(path), "a.cbin", header=str(path.with_suffix(".rec")), channel=2)
    copy = partial(io.BytesIO, read_content(recording))
    path.unlink()
    with open_audio(recording, copy=copy) as audio:
        np.testing.assert_array_equal(audio.read(0, 10**9), SOUND[:, 2])


def test_other_faults_have_their_reason(tmp_path):
    soundfile.write(tmp_path / "nan.wav", [0, np.nan], 32_000, "FLOAT")
    soundfile.write(tmp_path / "none.wav", [], 32_000)
    soundfile.write(tmp_path / "slow.wav", [0.1], 100)
    (tmp_path / "text.wav").write_text("not sound at all")
    (tmp_path / "alone.cbin").write_bytes(bytes(100))
    write_cbin(tmp_path / "vague.cbin", rate="unknown")
    reasons = {"nan.wav": "not numbers", "none.wav": "empty", "slow.wav": "100 Hz"}
    reasons |= {"text.wav": "not audio", "alone.cbin": r"no \.rec", "vague.cbin": "ADFREQ"}
    for name, reason in reasons.items():
        with pytest.raises(Unreadable, match=reason) as error:
            read(tmp_path / name)
        assert not isinstance(error.value, Unreachable)
    with pytest.raises(Unreachable, match="No such file"):
        read(tmp_path / "gone.wav")
    with pytest.raises(Unreadable, match="no channel 1"):
        read(tmp_path / "nan.wav", channel=1)


def test_a_stretch_of_an_hour_costs_only_its_own_memory(tmp_path):
    path = tmp_path / "hour.cbin"
    with path.open("wb") as file:
        file.seek(2 * (3600 * 32_000 - 1))
        file.write(b"\x01\x00")
    path.with_suffix(".rec").write_text("ADFREQ = 32000\nChans = 1\n")
    tracemalloc.start()
    samples = read(path, start=3599 * 32_000)[1]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (len(samples), samples[-1]) == (32_000, 256)
    assert peak < 1e6
