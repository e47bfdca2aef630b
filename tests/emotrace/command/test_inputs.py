import json
import subprocess
import sys

import pytest

CHAT = "Ana: Hi\nBen: Hello\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def folder(files):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(content)

    return folder


def ids(output):
    return [json.loads(line)["id"] for line in output.splitlines()]


@pytest.mark.parametrize("arguments", [["in"], ["in/**/*"], ["in", "in/a.txt"]])
def test_a_folder_or_a_pattern_is_read_as_its_transcripts(emotrace, folder, arguments):
    folder({"in/a.txt": CHAT, "in/may/b.txt": CHAT, "in/cat.jpg": "", "in/.hidden.txt": CHAT})
    status, output, errors = emotrace("analyze", *arguments, "--format=jsonl")
    assert (status, ids(output)) == (0, ["a", "b"])
    assert errors == (
        "emotrace: read 2 files as dialogue; 2 conversations, 4 turns; "
        "left out: files of other kinds (1)\n"
    )


def test_a_name_with_brackets_is_no_pattern(emotrace, folder):
    folder({"call [1].txt": CHAT, "call 1.txt": CHAT})
    assert ids(emotrace("analyze", "call [1].txt", "--format=jsonl")[1]) == ["call [1]"]
    assert "no transcripts" in emotrace("analyze", "*.vtt")[2]


def test_conversations_of_different_files_never_share_an_id(emotrace, folder):
    table = "conversation,text\n1,Hi\n"
    folder({"a/chat.txt": CHAT, "b/chat.txt": CHAT, "b/chat.md": CHAT, "x.csv": table})
    folder({"y.csv": table})
    output = emotrace("analyze", ".", "--format=jsonl")[1]
    assert ids(output) == ["a/chat.txt", "chat.md", "b/chat.txt", "1", "y/1"]


def test_a_bad_file_is_reported_and_the_rest_are_saved(emotrace, folder, tmp_path):
    folder({"a.txt": CHAT, "b.json": "{", "c.txt": CHAT})
    status, _, errors = emotrace("analyze", "a.txt", "b.json", "c.txt", "-o", "out.jsonl")
    assert (status, ids((tmp_path / "out.jsonl").read_text())) == (1, ["a", "c"])
    assert "b.json, line 1" in errors
    assert "1 of 3 files could not be read" in errors


def test_nothing_is_written_if_every_file_is_bad(emotrace, tmp_path):
    assert emotrace("analyze", "no.txt", "nor.txt", "-o", tmp_path / "out.csv")[0] == 1
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("- <&-", 1, "standard input: it is empty"),
        ("--text Hi >&-", 1, "standard output is closed"),
        ("--text Hi -o /dev/null <&- >&-", 0, ""),
        ("nowhere.txt 2>&-", 1, ""),
    ],
)
def test_a_closed_standard_stream_gives_no_traceback(arguments, status, message):
    command = f"'{sys.executable}' -m emotrace analyze {arguments}"
    run = subprocess.run(command, shell=True, capture_output=True, text=True)
    assert (run.returncode, run.stdout) == (status, "")
    assert message in run.stderr
    assert "Traceback" not in run.stderr
