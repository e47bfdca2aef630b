import json

import pytest

from datamodules.download import sources
from datamodules.mixture import Mixture
from datamodules.sentences import Brighter, GoEmotions
from datamodules.terms import TERMS, check_shippable
from emoflip.joint.lineage import corpora_behind
from emotrace import EmotraceError
from emotrace.runtime import bundle


def test_every_corpus_has_terms():
    assert {name.partition("/")[0] for name in sources()} <= TERMS.keys()


def test_the_bundled_model_learnt_only_from_what_it_may():
    about = json.loads((bundle.DEFAULT / bundle.MANIFEST).read_text())["about"]
    check_shippable(about["training_data"])
    for name in ("brighter", "maia", "something_new"):
        with pytest.raises(EmotraceError, match=name):
            check_shippable([*about["training_data"], name])


def test_a_corpus_that_is_never_drawn_teaches_nothing():
    assert Mixture([GoEmotions()], [Brighter(share=0)]).learnt_from() == {"goemotions"}


@pytest.mark.parametrize("link", ["--model.warm_start={}", '--model.teachers={{"table": ["{}"]}}'])
def test_a_score_only_corpus_is_found_behind_an_earlier_model(link, small_run, emotrace, tmp_path):
    def fit(config, *flags):
        status, out, errors = emotrace("fit", *small_run(tmp_path, config), *flags)
        assert status == 0, errors
        return out.rpartition("Best checkpoint: ")[2].strip()

    earlier = fit("erc/first_stage.yaml")
    later = fit("joint/custom.yaml", "--model.emphasis=false", link.format(earlier))
    assert corpora_behind(later) == {"table", "brighter"}
