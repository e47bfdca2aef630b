import random
from itertools import pairwise

import pytest

from datamodules.augmentation import augmented
from datamodules.everyday import EverydayEnglish, EverydayHindi
from emotrace.corpora.records import Record
from emotrace.runtime.flips import previous_turns


@pytest.fixture(scope="module")
def pairs():
    records = EverydayEnglish().records("val")
    return list(zip(records, augmented(records, random.Random(0)), strict=True))


def test_spans_still_cover_the_text_word_for_word(pairs):
    assert sum(old.texts != new.texts for old, new in pairs) > len(pairs) / 5
    for _, record in pairs:
        for text, segments in zip(record.texts, record.segments, strict=False):
            assert " ".join(text[start:end] for start, end, _ in segments) == text
            assert all(a.emotion != b.emotion for a, b in pairwise(segments))


def test_fillers_move_a_flips_causes_away_and_keep_it_the_same_flip(pairs):
    def flip(record):
        causes = [s for s, on in zip(record.speakers, record.triggers, strict=True) if on]
        return causes, record.emotions[previous_turns(record.speakers)[-1]], record.emotions[-1]

    flips = [(old, new) for old, new in pairs if old.triggers]
    assert any(len(new.texts) > len(old.texts) for old, new in flips)
    assert all(flip(old) == flip(new) for old, new in flips)


def test_what_a_teacher_labels_is_left_alone():
    records = [Record(str(n), str(n), [f"Message number {n}."], [None]) for n in range(99)]
    assert augmented(records, random.Random(0)) == records


def test_some_hindi_is_romanised(corpora):
    records = EverydayHindi().records("val")
    assert any(r.texts[0].strip("।").isascii() for r in augmented(records, random.Random(0)))
