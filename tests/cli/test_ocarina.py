"""ways ocarina: staffs and sound."""

import struct
import wave
from itertools import pairwise
from pathlib import Path

import pytest
from driving import ROOT, ways

STORMS = """\
-----^-----^-----
-----------------
-----------------
---V-----V-------
-A-----A---------
"""


@pytest.mark.parametrize("words", [["sst"], ["SST"], ["Song of Storms"], ["song", "OF", "storms"]])
def test_a_song_is_found_by_code_or_name(words: list[str]) -> None:
    done = ways("ocarina", *words)
    assert (done.returncode, done.stdout) == (0, STORMS)


def test_every_song_comes_back_out_of_the_packed_number() -> None:
    rows = (ROOT / "src/pack/songbook.tsv").read_text().splitlines()[1:]
    listed = ways("ocarina", "--list").stdout.splitlines()
    assert [line.split() for line in listed] == [row.split() for row in rows]


def test_an_unknown_code_gets_the_list_though_it_shares_a_slot() -> None:
    done = ways("ocarina", "abc")
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.endswith(ways("ocarina", "--list").stdout)


@pytest.mark.parametrize("arguments", ["", "--list zel", "--list --wav x.wav"])
def test_a_wrong_command_line_is_status_2(arguments: str) -> None:
    assert ways("ocarina", *arguments.split()).returncode == 2


def test_the_wav_plays_each_button_at_its_pitch(tmp_path: Path) -> None:
    assert ways("ocarina", "scs", "--wav", tmp_path / "song.wav").stdout == ways("ocarina", "scs").stdout
    with wave.open(str(tmp_path / "song.wav")) as sound:
        assert sound.getparams()[:3] == (1, 2, 44100)
        samples = struct.unpack(f"<{sound.getnframes()}h", sound.readframes(sound.getnframes()))
    for beat, hertz in enumerate([1174.7, 880.0, 698.5, 987.8, 587.3]):
        note = samples[beat * 22050 :][:22050]
        assert note[0] == 0
        assert 8000 < max(note) < 20000
        cycles = sum(a < 0 <= b for a, b in pairwise(note[2205:19845]))
        assert cycles / 0.4 == pytest.approx(hertz, rel=0.01)
    assert samples[-1] == 0
