import multiprocessing
import os
import shutil
import signal

import numpy as np
import pytest

from emotrace.training.encoders.cache import EmbeddingCache
from emotrace.training.encoders.frozen import EncoderSpec, FrozenEncoder

TEXTS = [f"text {number}" for number in range(3000)]


class Counting:
    def __init__(self, dies_at=None):
        self.seen, self.dies_at = [], dies_at

    def __call__(self, texts):
        if self.dies_at and len(self.seen) >= self.dies_at:
            os.kill(os.getpid(), signal.SIGKILL)
        self.seen += texts
        return [np.array([float(text.split()[-1])]) for text in texts]


def in_processes(*caches):
    processes = [
        multiprocessing.get_context("fork").Process(target=c, args=[TEXTS]) for c in caches
    ]
    for process in processes:
        process.start()
    for process in processes:
        process.join()
    return [process.exitcode for process in processes]


def test_each_distinct_text_is_encoded_once_across_runs(tmp_path):
    encode = Counting()
    for _ in range(2):
        found = EmbeddingCache(tmp_path / "db", ["a"], encode)(["x 1", "x 2", "x 1"])
        assert np.hstack(found).tolist() == [1, 2, 1]
    assert sorted(encode.seen) == ["x 1", "x 2"]


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_killed_run_keeps_what_it_finished(tmp_path):
    assert in_processes(EmbeddingCache(tmp_path / "db", [], Counting(dies_at=1))) == [-9]
    encode = Counting()
    assert np.hstack(EmbeddingCache(tmp_path / "db", [], encode)(TEXTS)).tolist() == [*range(3000)]
    assert 0 < len(encode.seen) < len(TEXTS)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_concurrent_runs_share_one_file(tmp_path):
    assert (
        in_processes(*(EmbeddingCache(tmp_path / "db", [], Counting()) for _ in "abc")) == [0] * 3
    )
    encode = Counting()
    assert np.hstack(EmbeddingCache(tmp_path / "db", [], encode)(TEXTS)).tolist() == [*range(3000)]
    assert not encode.seen


def test_the_key_covers_pooling_layers_and_the_encoders_files(tiny_encoder, tmp_path):
    from transformers import AutoModel

    folder = str(shutil.copytree(tiny_encoder, tmp_path / "encoder"))

    def embed(pooling="mean", **settings):
        return FrozenEncoder(EncoderSpec(folder, **settings), pooling)(["a b"])

    first = embed()
    assert embed("tokens").shape == (2, 16) != first.shape
    assert not first.equal(embed(layers=(0,)))
    AutoModel.from_config(AutoModel.from_pretrained(folder).config).save_pretrained(folder)
    assert not first.equal(embed())


def test_an_endpoint_is_asked_once_for_each_text(httpserver):
    httpserver.expect_oneshot_request("/v1/embeddings").respond_with_json(
        {"data": [{"index": 0, "embedding": [0.5, 1.5]}]}
    )
    spec = EncoderSpec("stand-in", endpoint=httpserver.url_for("/v1"))
    for _ in range(2):
        assert FrozenEncoder(spec, "mean")(["hello", "hello"]).tolist() == [[0.5, 1.5]] * 2
