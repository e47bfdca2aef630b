"""Small files of the kinds that are easily misread, each with its right reading."""

import json
from pathlib import Path

import pytest

from emotrace import EmotraceError, read
from emotrace.readers import Tally

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())


def comparable(conversations, any_names):
    numbers = {}
    return [
        [
            (numbers.setdefault(who, len(numbers)) if any_names and who else who, text.split())
            for who, text in turns
        ]
        for turns in conversations
    ]


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_is_read_right_or_refused_with_its_cause(name):
    rule = EXPECTED[name]
    if "refusal" in rule:
        with pytest.raises(EmotraceError, match=rule["refusal"]):
            list(read(SAMPLES / name))
        return
    got = [[turn[:2] for turn in chat.turns] for chat in read(SAMPLES / name)]
    if "keeps" in rule:
        whole = "\n".join(text for turns in got for _, text in turns)
        assert [text for text in rule["keeps"] if text not in whole] == []
    else:
        free = rule.get("any_names")
        assert comparable(got, free) == comparable(rule["conversations"], free)


@pytest.mark.parametrize(
    ("name", "line"),
    [
        (
            "newest-first.csv",
            "csv (speaker=speaker, time=timestamp, text=text); 1 conversation, 3 turns; "
            "newest first, so reversed; left out: nothing",
        ),
        (
            "teams-markdown.md",
            "Markdown, meeting; 1 conversation, 4 turns; left out: title lines (3), notices (1)",
        ),
        ("slack-day.json", "json, Slack; 1 conversation, 4 turns; left out: notices (1)"),
    ],
)
def test_the_tally_says_how_a_file_was_read_and_what_was_left_out(name, line):
    list(read(SAMPLES / name, tally=(tally := Tally())))
    assert str(tally) == line
