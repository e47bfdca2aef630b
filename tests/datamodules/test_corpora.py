import json
import random

import pytest

from datamodules.batching import Batches
from datamodules.causes import MeldCauses
from datamodules.ediref import MasacErc, MeldFr
from datamodules.everyday import EverydayEnglish, EverydayHinglish
from datamodules.labelled import LabelledTable
from datamodules.segmentation import Segmentation
from emotrace import EmotraceError
from emotrace.corpora.counts import skew
from emotrace.labels import EMOTIONS
from emotrace.runtime.flips import flip_turns


def test_the_segmentation_split_is_the_papers(corpora):
    if not (published := corpora / "segmentation" / "published" / "gt_test.json").exists():
        pytest.skip("needs the authors' published test split")
    corpus = Segmentation()
    assert [len(corpus.dataset(split)) for split in ("train", "val", "test")] == [2939, 196, 783]
    expected = [entry["full sentence"] for entry in json.loads(published.read_text()).values()]
    assert [record.texts[0] for record in corpus.records("test")] == expected


def test_meld_fr_has_the_counts_of_the_papers_table_4(corpora):
    summary = MeldFr().summary()
    counts = [skew(summary), skew(summary, 5), skew(summary, 5, zone_only=True)]
    assert counts == [[29416, 5575], [13483, 5177], [7834, 4542]]


@pytest.mark.parametrize(
    ("kind", "sample"), [(MeldFr, "efr.json"), (LabelledTable, "labelled.csv")]
)
def test_a_users_file_is_split_by_dialogue_and_nothing_is_lost(kind, sample, samples):
    corpus = kind(train=str(samples / sample))
    splits = [corpus.records(split) for split in ("train", "val", "test")]
    texts = [{text for record in split for text in record.texts} for split in splits]
    assert all(texts)
    assert sum(map(len, texts)) == len(set().union(*texts))
    assert sum(map(len, splits)) == len(corpus.read(samples / sample))


def test_chunks_are_disjoint_and_cover_each_dialogue(samples):
    path = str(samples / "erc.json")
    whole, cut = (MasacErc(chunk=size, test=path).records("predict") for size in (None, 4))
    assert [record.id for record in cut[:2]] == ["0:0", "0:4"]
    assert max(len(record.texts) for record in cut) == 4
    for name in ("texts", "emotions"):
        assert [x for r in cut for x in getattr(r, name)] == [
            x for r in whole for x in getattr(r, name)
        ]


def test_triggers_are_read_however_they_are_written(tmp_path):
    record = {"utterances": ["It\x92s"] * 5, "speakers": ["A"] * 5, "emotions": ["Happy"] * 5}
    (path := tmp_path / "flips.json").write_text(
        json.dumps([record | {"labels": [0.0, "1", "1.0", float("nan"), None]}])
    )
    (read,) = MeldFr().read(path)
    assert (read.triggers, read.texts[0], read.emotions[0]) == (
        [0, 1, 1, None, None],
        "It's",
        "joy",
    )


def test_a_mistyped_trigger_in_a_table_is_an_error(tmp_path):
    (path := tmp_path / "mine.csv").write_text("speaker,text,emotion,triggers\nA,hi,joy,one\n")
    with pytest.raises(EmotraceError, match="line 2"):
        LabelledTable().read(path)


def test_a_corrected_table_teaches_only_the_checked_labels(tmp_path):
    rows = "speaker,text,emotion,checked\nA,Hello.,joy,\nB,Go away.,anger,yes\n"
    (path := tmp_path / "corrected.csv").write_text(rows)
    assert [record.emotions for record in LabelledTable().read(path)] == [[None, "anger"]]


def test_melds_causes_lie_on_its_flips(corpora):
    flips = MeldCauses().official("train")
    assert len(flips) > 3000
    assert all(len(r.texts) - 1 in flip_turns(r.speakers, r.emotions) for r in flips)
    assert all(any(record.triggers) for record in flips)


@pytest.mark.parametrize("kind", [EverydayEnglish, EverydayHinglish])
def test_everyday_text_uses_all_of_the_vocabulary_and_no_more(kind):
    assert kind().summary()["labels"] == list(EMOTIONS)


@pytest.mark.parametrize("training", [False, True])
def test_processes_share_the_batches_and_only_training_repeats_one(training):
    def plan(rng: random.Random):
        return [[row] for row in rng.sample(range(5), 5)]

    shares = [list(Batches(plan, 0, rank, 2, training)) for rank in (0, 1)]
    assert [len(share) for share in shares] == [3, 3]
    rows = [row for share in shares for batch in share for row in batch]
    assert (set(rows), len(rows)) == (set(range(5)), 6 if training else 5)


def test_a_split_is_parsed_again_only_when_its_file_or_settings_change(
    samples, tmp_path, monkeypatch
):
    monkeypatch.setenv("EMOTRACE_DATA", str(tmp_path))
    (path := tmp_path / MasacErc.files["val"]).parent.mkdir()
    dialogues = json.loads((samples / "erc.json").read_text())
    path.write_text(json.dumps(dialogues))
    reads, read = [], MasacErc.read
    monkeypatch.setattr(MasacErc, "read", lambda *given: reads.append(1) or read(*given))
    assert MasacErc().records("val") == MasacErc().records("val")
    assert len(reads) == 1
    assert len(MasacErc(chunk=2).records("val")) > len(dialogues)
    path.write_text(json.dumps(dialogues[:2]))
    assert len(MasacErc().records("val")) == 2
