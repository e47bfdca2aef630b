import json
import random
import shutil
from itertools import pairwise

import pytest

from datamodules.ediref import MasacEfr, MasacErc, MeldFr
from datamodules.joins import ENGLISH, join_sentences
from datamodules.meld import Meld
from datamodules.mixture import Mixture
from datamodules.segmentation import LlamaReplies, Segmentation
from emotrace import EmotraceError
from emotrace.corpora.replies import normalise


def test_added_data_loses_the_held_out_text_however_it_is_written(samples, tmp_path):
    corpus = Segmentation(train=str(samples / "segmentation.json"))
    held = [record.texts[0] for split in ("val", "test") for record in corpus.records(split)]
    texts = [text.upper() + "!" for text in held] + ["A sentence that is new."]
    (path := tmp_path / "replies.txt").write_text(
        "".join(f"Sentence: {t}\nEmotions: <Sad-Start>{t}<Sad-End>\n" for t in texts)
    )
    (other := tmp_path / "other.txt").write_text("")
    replies = LlamaReplies(train=str(path), val=str(other), test=str(other), joins=5)
    assert len(replies.records("train")) > len(held) / 2
    added = [
        r.texts[0] for r in Mixture([corpus], [replies]).records("train") if r.corpus == "replies"
    ]
    assert len(added) == 6
    assert all("sentence that is new" in text for text in added)


def test_no_real_test_sentence_is_trained_on(corpora):
    corpus = Segmentation()
    held = {r.texts[0] for split in ("val", "test") for r in corpus.records(split)}
    replies = LlamaReplies()
    assert held & {normalise(record.texts[0]) for record in replies.records("train")}
    trained = Mixture([corpus], [replies]).records("train")
    assert not held & {normalise(r.texts[0]) for r in trained if r.corpus == "replies"}


def test_masac_flips_cannot_join_masac_emotions():
    with pytest.raises(EmotraceError, match="test turns"):
        Mixture([MasacErc()], [MasacEfr()])


def test_an_epoch_keeps_dialogues_together_and_draws_each_corpus_by_its_share(samples):
    flips = MeldFr(train=str(samples / "efr.json"))
    sentences = Segmentation(train=str(samples / "segmentation.json"), share=0.5)
    mixture = Mixture([Meld(train=str(samples / "labelled.csv")), flips, sentences], batch_size=20)
    records = mixture.records("train")
    plans = [mixture.plan("train", random.Random(seed)) for seed in range(5)]
    assert len({len(plan) for plan in plans}) == 1
    drawn = [(records[row], n) for n, batch in enumerate(plans[0]) for row in batch]
    assert len({(r.dialogue, n) for r, n in drawn}) == len({r.dialogue for r, _ in drawn})
    available = sum(record.corpus == "segmentation" for record in records)
    assert sum(record.corpus == "segmentation" for record, _ in drawn) == round(available / 2)


def test_joined_sentences_split_only_where_the_emotion_changes(samples):
    joined = list(join_sentences(Segmentation().read(samples / "segmentation.json"), ENGLISH, 200))
    assert {len(record.segments[0]) for record in joined} == {1, 2, 3}
    for record in joined:
        (text,), (segments,) = record.texts, record.segments
        assert " ".join(text[start:end] for start, end, _ in segments) == text
        assert all(a.emotion != b.emotion for a, b in pairwise(segments))


@pytest.fixture
def predict_on_two(emotrace, samples, tmp_path):
    """Runs `predict` on a mixture of two corpora whose records have the same ids."""
    flips = shutil.copy(samples / "efr.json", tmp_path / "flips.jsonl")
    files = {"train": str(flips), "predict": str(flips)}
    corpora = [{"class_path": kind, "init_args": files} for kind in ("MeldFr", "MasacEfr")]
    config = {"class_path": "datamodules.mixture.Mixture", "init_args": {"corpora": corpora}}
    flags = ["--config=configs/efr/rule_meld.yaml", f"--data={json.dumps(config)}"]
    return lambda output: emotrace("predict", *flags, f"--runs={tmp_path}", f"--output={output}")


def test_predictions_keep_the_order_of_corpora_that_share_ids(predict_on_two, samples, tmp_path):
    assert predict_on_two(tmp_path / "out.jsonl")[0] == 0
    ids = [json.loads(line)["id"] for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert ids == [record.id for record in MeldFr().read(samples / "efr.json")] * 2


def test_predictions_never_overwrite_a_file_of_a_mixture(predict_on_two, tmp_path):
    assert "would overwrite an input" in predict_on_two(tmp_path / "flips.jsonl")[2]
