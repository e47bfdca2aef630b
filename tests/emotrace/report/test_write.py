import io
import json
import subprocess
import sys
import unicodedata

import pytest

from emotrace.errors import EmotraceError
from emotrace.report import FORMATS, write
from emotrace.results import Analysis

TEXT_FORMATS = [format for format in FORMATS if format != "xlsx"]
ACTIVE = "a\x1b[2J\x1b]0;b\x07\x9b1m\x00\x08\x7f\rc\u202ed\u2066e\u2028\ud83d"


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_no_control_character_or_bidi_override_gets_through(format, written, everywhere):
    output = written(format, everywhere(ACTIVE), everywhere(ACTIVE)).replace("\r\n", "\n")
    assert {each for each in output if unicodedata.category(each) == "Cc"} <= {"\n", "\t"}
    assert not set(output) & set("\u202e\u2066\u2028")


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_empty_input_is_not_an_error(format, written):
    written(format)
    assert written(format, Analysis("silence", [], []))


@pytest.mark.parametrize("format", ["table", "jsonl", "csv"])
def test_a_conversation_is_written_before_the_next_is_asked_for(format, chat):
    received = io.BytesIO()

    def analyses():
        yield chat
        assert b"outrageous" in received.getvalue()
        yield chat

    write(analyses(), format, io.TextIOWrapper(received, encoding="utf-8", newline=""))


def test_json_lines_lose_nothing(written, chat, everywhere):
    analyses = [chat, everywhere(ACTIVE)]
    lines = written("jsonl", *analyses).splitlines()
    assert [json.loads(line) for line in lines] == [each.to_dict() for each in analyses]
    assert "Zoé" in lines[0]


def test_an_unknown_format_is_refused_with_the_choices(written):
    with pytest.raises(EmotraceError, match="'pdf': choose from table, jsonl, json, csv"):
        written("pdf")


def test_json_lines_load_no_other_formats_libraries():
    program = (
        "import sys, emotrace.report; emotrace.report.write([], 'jsonl', sys.stdout);"
        "assert not {'jinja2', 'rich'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], check=True)
