import json
import shutil
from pathlib import Path

import pytest

from benchmarks.speed import recording
from benchmarks.speed.features import READERS
from benchmarks.speed.peers import OURS, PEER
from benchmarks.speed.roberta import Settings
from benchmarks.speed.texts import Row
from benchmarks.speed.timing import Timing, superlinear
from benchmarks.speed.tuning import descend
from emotrace import read, readers
from emotrace.readers.formats.chats import CHATS
from emotrace.readers.formats.speech import RECOGNISERS

ROOT = Path(__file__).parents[2]
ORIGIN = {"hardware": "Abacus, 2 cores", "commit": "abc"}
ROWS = [
    Row(f"c{at // 6}", ("Ana", "Ben")[at % 2], f"Parcel {at} is late, again.", "anger")
    for at in range(24)
]


def sized(what, cost):
    return [Timing(what, turns, cost(turns)) for turns in (100, 1_000, 10_000)]


def test_every_reader_is_timed_on_a_file_that_it_reads_whole(tmp_path):
    formats = set()
    for name, (suffix, write) in READERS.items():
        path, tally = tmp_path / f"chat{suffix}", readers.Tally()
        write(path, ROWS)
        texts = [turn.text for each in read(path, tally=tally) for turn in each.turns]
        assert sorted(texts) == sorted(row.text for row in ROWS), name
        formats.update(tally.formats)
    assert formats >= {*readers.FORMATS, *(service.name for service in (*CHATS, *RECOGNISERS))}


def test_a_slow_start_does_not_hide_quadratic_growth():
    linear = sized("linear", lambda turns: 1 + turns / 1_000)
    quadratic = sized("quadratic", lambda turns: 1 + turns**2 / 1e7)
    assert superlinear(linear + quadratic) == ["quadratic"]


def test_the_peer_keeps_each_setting_that_helps_it():
    best = Settings(skip_layer_norm_fusion=True, pass_per_core=False, tokens_per_batch=1024)
    assert descend(lambda tried: sum(a != b for a, b in zip(tried, best, strict=True))) == best


@pytest.fixture
def project(tmp_path):
    for folder in ("docs", "results"):
        (tmp_path / folder).mkdir()
    for page in ("README.md", "docs/performance.md"):
        shutil.copy(ROOT / page, tmp_path / page)
    return tmp_path


def test_recording_a_part_keeps_the_others_and_rewrites_the_docs(project):
    details = {"input": "MELD", "words_per_turn": 8, "settings": Settings()._asdict()}
    compared = [
        Timing(what, 500, seconds, 100, details)
        for peer in (10, 9, 8)
        for what, seconds in ((OURS, 2), (PEER, peer))
    ]
    recording.record(project, "peers", ORIGIN, compared)
    recording.record(project, "page", ORIGIN, sized("load", lambda turns: turns**2 / 1e7))
    assert list(json.loads((project / "results/speed.json").read_bytes())) == ["peers", "page"]
    readme = " ".join((project / "README.md").read_text().split())
    assert "500 short turns in 2.0 seconds (Abacus, 2 cores). That is 5.0 times" in readme
    assert "4.0 to 4.5 times" in readme
    page = (project / "docs/performance.md").read_text()
    assert "| load | 1 ms | 100 ms | 10.0 s |" in page
    assert "Time grows faster than the input for: load." in page
