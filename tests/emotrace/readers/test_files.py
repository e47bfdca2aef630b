import io
import json
import shutil
import subprocess
import sys
import tracemalloc
import zipfile

import pytest

from emotrace.conversation import MAX_TURN_CHARACTERS
from emotrace.errors import EmotraceError
from emotrace.readers import FORMATS, archives, read


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
@pytest.mark.parametrize("text", ["é", "It’s “fine” – ça va…", "£5?! :-( ~~~ ***"])
def test_short_texts_are_decoded(said, encoding, text):
    assert said(f"Zoë: {text}".encode(encoding)) == [("Zoë", text)]


def test_an_accent_after_much_ascii_is_decoded(said):
    text = "a" * 300_000 + " café"
    assert said(text.encode("cp1252")) == [(None, text)]


@pytest.mark.parametrize(("stray", "shown"), [(b"\x92", "’"), (b"\xf0\x9f\x92", "\ufffd")])
def test_a_stray_byte_spoils_no_other_character(said, stray, shown):
    content = "Zoë: 😊 ".encode() + stray + "\nBen: 😡".encode()
    assert said(content) == [("Zoë", f"😊 {shown}"), ("Ben", "😡")]


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(EmotraceError, match=r"nowhere\.csv: No such file"):
        list(read(tmp_path / "nowhere.csv"))
    with pytest.raises(EmotraceError, match=tmp_path.name):
        list(read(tmp_path))


@pytest.mark.parametrize("format", [None, *FORMATS])
@pytest.mark.parametrize("content", [b"", b" \n\n", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"])
def test_empty_and_binary_files_are_refused(refusal, format, content):
    assert "chat.txt" in refusal(content, format=format)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"Ana: hi\nBen: a\0b\n", "line 2: a NUL byte"),
        ("Ana: ok\nBen: Привет".encode("cp1251"), "line 2: stray bytes"),
        (b"%PDF-1.4\n", "PDF cannot be read"),
        (b"\xef\xbb\xbf<!DOCTYPE html>", "HTML cannot be read"),
        (b'<?xml version="1.0"?>\n<tt xmlns="">', "TTML"),
        (b"ID3\4\0", "Transcribe it first"),
        (b"@UTF8\n@Begin\n*CHI:\thi .", "CHAT transcript"),
        (b"PAR1\x15\4", "not a whole Parquet file"),
        (zipped({"word/document.xml": "<"}), "Word document cannot be read"),
        (zipped({"ppt/presentation.xml": ""}), ".pptx cannot be read"),
        (zipped({"cat.jpg": ""}), "holds no transcript"),
        (zipped({"a.txt": "Hi"})[:-10], "cannot be read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_transcript_is_refused_with_its_cause(refusal, content, message):
    assert message in refusal(content)


def test_a_zipped_export_gives_its_chat_and_not_its_attachments(transcripts, load):
    chat = transcripts / "chat.whatsapp-ios.txt"
    members = {"_chat.txt": chat.read_bytes(), "notes.txt": "Hi", "__MACOSX/._chat.txt": "\0"}
    (export,) = load(zipped(members), "Cot order.zip")
    assert (export.id, export.turns) == ("Cot order", next(read(chat)).turns)


@pytest.mark.parametrize("member", ["_chat.txt", "xl/workbook.xml"])
def test_an_archive_past_the_limit_is_not_unzipped(refusal, monkeypatch, member):
    monkeypatch.setattr(archives, "MAX_UNZIPPED_BYTES", 100)
    assert "the limit is 100" in refusal(zipped({member: "a" * 101}), "chat.zip")


@pytest.mark.parametrize(
    ("name", "template"),
    [
        ("a.txt", "Hi\n%s"),
        ("a.txt", "Ana: Hi\nBen: %s"),
        ("a.txt", "1/2/26, 10:00 - Ana: Hi\n1/2/26, 10:00 - Ben: %s"),
        ("a.csv", "speaker,text\nAna,%s"),
        ("a.jsonl", '{"turns": ["Hi"]}\n{"turns": ["%s"]}'),
        ("a.srt", "00:00:01,000 --> 00:00:02,000\n%s"),
    ],
)
def test_a_turn_may_reach_the_limit_but_not_pass_it(load, refusal, name, template):
    longest = "a" * MAX_TURN_CHARACTERS
    assert load(template % longest, name)[-1].turns[-1].text == longest
    message = refusal(template % (longest + "a"), name)
    assert f"{name}, line 2" in message
    assert "1,000,000" in message


@pytest.mark.parametrize(
    ("name", "header", "row"),
    [("a.csv", "conversation,text\n", "%d,%s\n"), ("a.jsonl", "", '{"id":%d,"turns":["%s"]}\n')],
)
def test_memory_stays_far_below_the_size_of_the_file(tmp_path, name, header, row):
    path = tmp_path / name
    path.write_text(header + "".join(row % (n, "word " * 400) for n in range(2000)))
    next(read(path))
    tracemalloc.start()
    count = sum(1 for _ in read(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 2000
    assert peak < path.stat().st_size / 4


def test_a_format_overrides_detection(said):
    assert said("Ana: Hi\nBen: Hello", format="prose") == [(None, "Ana: Hi"), (None, "Ben: Hello")]


def test_unknown_formats_and_roles_are_refused_at_once():
    with pytest.raises(EmotraceError, match="whatsapp"):
        read("chat.txt", format="pdf")
    with pytest.raises(EmotraceError, match="speaker"):
        read("chat.txt", columns={"who": "Name"})


def test_importing_the_readers_loads_no_heavy_library():
    code = "import sys, emotrace.readers; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    heavy = {"arro3", "dateutil", "ftfy", "jmespath", "pandas", "pysubs2", "python_calamine"}
    assert not heavy & set(loaded)


def slack_export():
    def day(user, text, ts):
        return json.dumps([{"type": "message", "user": user, "text": text, "ts": ts}])

    return {
        "users.json": json.dumps([{"id": "U1", "real_name": "Ana"}, {"id": "U2", "name": "ben"}]),
        "channels.json": "[]",
        "integration_logs.json": "[]",
        "help/2026-03-19.json": day("U2", "Hi <@U1>", "1773900000.1"),
        "help/2026-03-18.json": day("U1", "Hello", "1773800000.1"),
        "lunch/2026-03-18.json": day("U1", "Soup", "1773800000.2"),
    }


def meta_export():
    def piece(text, time):
        message = {"sender_name": "Ana", "timestamp_ms": time, "content": text}
        return json.dumps({"participants": [{}], "title": "Ben", "messages": [message]})

    return {
        "message_1.json": piece("Bye", 1773900000000),
        "message_2.json": piece("Hi", 1773800000000),
    }


def claude_export():
    chat = {"uuid": "c1", "chat_messages": [{"sender": "human", "text": "Hi"}]}
    return {"users.json": "[]", "projects.json": "[]", "conversations.json": json.dumps([chat])}


@pytest.mark.parametrize(
    ("members", "expected"),
    [
        (
            slack_export(),
            {"help": [("Ana", "Hello"), ("ben", "Hi @Ana")], "lunch": [("Ana", "Soup")]},
        ),
        (meta_export(), {"Ben": [("Ana", "Hi"), ("Ana", "Bye")]}),
        (claude_export(), {"c1": [("human", "Hi")]}),
    ],
)
def test_an_export_is_read_zipped_or_unzipped(tmp_path, members, expected):
    (tmp_path / "a.zip").write_bytes(zipped({f"top/{n}": each for n, each in members.items()}))
    shutil.unpack_archive(tmp_path / "a.zip", tmp_path)
    for path in tmp_path / "a.zip", tmp_path / "top":
        assert {chat.id: [turn[:2] for turn in chat.turns] for chat in read(path)} == expected


def test_every_transcript_of_an_archive_is_read(chats, word):
    members = {"a.txt": "Hi", "may/a.csv": "text\nBye", "b.docx": word("Oh"), "cat.jpg": ""}
    members["c.fountain"] = "ANA\nGo."
    expected = {"a": ["Hi"], "b": ["Oh"], "c": ["Go."], "may/a": ["Bye"]}
    assert chats(zipped(members), "all.zip") == expected
