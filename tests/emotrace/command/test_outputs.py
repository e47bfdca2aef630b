import json
import subprocess
import sys
import time

import openpyxl
import pytest

from emotrace import read

COMMAND = [sys.executable, "-m", "emotrace", "analyze"]
TABLE = 'conversation,speaker,text\na,Ana,=1+1\na,Ben,"One\ttwo\nthree"\nb,Ana,007\n'


@pytest.fixture
def table(tmp_path):
    (path := tmp_path / "chats.csv").write_text(TABLE)
    return path


def said(path):
    return [(chat.id, turn.speaker, turn.text) for chat in read(path) for turn in chat.turns]


@pytest.mark.parametrize(
    ("suffix", "opening"),
    [(".json", b'[\n{"id"'), (".TSV", b"\xef\xbb\xbfconversation\tturn"), (".xlsx", b"PK")],
)
def test_each_suffix_gives_what_it_says_and_reads_back(emotrace, table, suffix, opening):
    assert emotrace("analyze", table, "-o", output := table.with_suffix(suffix))[0] == 0
    assert output.read_bytes().startswith(opening)
    assert said(output) == said(table)


def test_json_is_one_array(emotrace, table):
    output = emotrace("analyze", table, "--format=json")[1]
    assert [each["id"] for each in json.loads(output)] == ["a", "b"]


def test_a_workbook_holds_text_and_never_a_formula(emotrace, table):
    emotrace("analyze", table, "-o", output := table.with_suffix(".xlsx"))
    cell = openpyxl.load_workbook(output).active["E2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("out.pdf", ["--text=Hi"], ".pdf cannot be written"),
        ("out.xlsx", ["--text=Hi", "--format=csv"], "could not open csv"),
        ("out.xlsx", ["--text=" + " " * 32_768], "does not fit a workbook"),
    ],
)
def test_a_file_that_would_belie_its_name_is_refused(emotrace, tmp_path, name, arguments, message):
    status, _, errors = emotrace("analyze", *arguments, "-o", tmp_path / name)
    assert (status, list(tmp_path.iterdir())) == (1, [])
    assert message in errors


def test_a_log_that_the_shell_appends_to_keeps_its_lines(tmp_path):
    (log := tmp_path / "log").write_text("earlier\n")
    with log.open("a") as stream:
        subprocess.run([*COMMAND, "--text=Hello", "-o", "/dev/stdout"], stdout=stream, check=True)
    assert log.read_text().startswith("earlier\n")
    assert "Hello" in log.read_text()


def test_a_killed_run_leaves_no_scratch_file(tmp_path):
    with subprocess.Popen([*COMMAND, "-", "-o", tmp_path / "a.csv"], stdin=subprocess.PIPE) as run:
        while run.poll() is None and not list(tmp_path.iterdir()):
            time.sleep(0.02)
        run.terminate()
        assert run.wait() == 143
    assert not list(tmp_path.iterdir())
