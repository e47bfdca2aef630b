"""Whatever people say, and in whichever format, every word of it reaches a turn."""

import csv
import html
import io
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

# Speech that looks like something else. Each {} becomes a word that is found nowhere else.
LOOKALIKES = [
    *("{} {}", "{} 😊 {}!", "I said {}: {}", "Note: {}", "10:30 {}", "5 -> 10 {}", '"{}', '{}"'),
    *("{}, {}; {}", "text {}", "NOTE {}", "{}\n{}", "<3 {} & {}", "19/03/2026 10:00 - {}"),
    *("{}\n19/03/2026 10:00 - {}", "{} left", "{}\n5 -> 10 {}", "-!- {}", "Ben: {}", "# {}"),
]


def lines(template, top=""):
    return lambda chat: top + "".join(template.format(*turn) for turn in chat)


def rows(separator):
    def write(chat):
        csv.writer(text := io.StringIO(), delimiter=separator).writerows([("who", "text"), *chat])
        return text.getvalue()

    return write


def records(record, wrap=lambda records: records):
    return lambda chat: json.dumps(wrap([record(*turn) for turn in chat]))


def frame(method):
    def write(chat):
        table = pytest.importorskip("pandas").DataFrame(chat, columns=["who", "text"])
        getattr(table, method)(content := io.BytesIO())
        return content.getvalue()

    return write


def chatgpt(messages):
    nodes = {str(at): {"parent": str(at - 1), "message": each} for at, each in enumerate(messages)}
    return {"mapping": nodes}


WRITERS = {
    "a.csv": rows(","),
    "a.tsv": rows("\t"),
    "a.xlsx": frame("to_excel"),
    "a.parquet": frame("to_parquet"),
    "prose.txt": lines("{1}\n"),
    "diary.txt": lines("18/03/2026 09:00 - {1}\n"),
    "dialogue.txt": lines("{}: {}\n"),
    "irc.txt": lines("[09:00] <{}> {}\n"),
    "log.txt": lines("[2026-03-18 09:00:00] {0}: Hi\n[2026-03-18 09:00:00] {1}!\n"),
    "android.txt": lines("18/03/2026, 09:00 - {}: {}\n"),
    "ios.txt": lines("[18/03/2026, 09:00:00] {}: {}\n"),
    "meeting.txt": lines("{}  0:03\n{}\n\n"),
    "script.fountain": lambda chat: lines("{}\n{}\n\n")((who.upper(), text) for who, text in chat),
    "dailydialog.txt": lambda chat: "".join(
        f"{text.replace(chr(10), ' ')} __eou__ " for _, text in chat
    ),
    "a.md": lines("**{}:** {}\n\n"),
    "a.srt": lines("1\n00:00:01,000 --> 00:00:02,000\n{}: {}\n\n"),
    "a.vtt": lines("00:01.000 --> 00:02.000\n<v {}>{}\n\n", "WEBVTT\n\n"),
    "a.ass": lambda chat: lines("Dialogue: 0,0:00:01.00,0:00:02.00,Default,{},0,0,0,,{}\n")(
        (who, text.replace("\n", r"\N")) for who, text in chat
    ),
    "messages.json": records(lambda who, text: {"role": who, "content": [{"text": text}]}),
    "whisper.json": records(lambda who, text: {"speaker": who, "text": text, "start": 0}),
    "ediref.json": lambda chat: json.dumps(
        {"speakers": [who for who, _ in chat], "utterances": [text for _, text in chat]}
    ),
    "messenger.json": records(
        lambda who, text: {"sender_name": who, "content": text, "timestamp_ms": 1},
        lambda each: {"participants": [{}], "messages": each},
    ),
    "telegram.json": records(
        lambda who, text: {"id": 1, "type": "message", "date": "1", "from": who, "text": [text]}
    ),
    "slack.json": records(
        lambda who, text: {
            "type": "message",
            "ts": "1",
            "user": who,
            "text": html.escape(text, False),
        }
    ),
    "discord.json": records(
        lambda who, text: {
            "channel_id": 1,
            "timestamp": 1,
            "author": {"username": who},
            "content": text,
        }
    ),
    "chatgpt.json": records(
        lambda _, text: {"author": {"role": "user"}, "content": {"parts": [text]}}, chatgpt
    ),
    "claude.json": records(
        lambda _, text: {"sender": "human", "text": text},
        lambda each: {"uuid": "c", "chat_messages": each},
    ),
    "zendesk.json": records(
        lambda who, text: {"author_id": who, "body": text, "public": True},
        lambda each: {"comments": each},
    ),
    "intercom.json": records(
        lambda who, text: {"author": {"name": who}, "body": f"<p>{html.escape(text)}</p>"},
        lambda each: {"conversation_parts": {"conversation_parts": each}},
    ),
    "aws.json": records(
        lambda who, text: {"speaker_label": who, "alternatives": [{"content": text}]},
        lambda each: {"results": {"transcripts": [{"transcript": "x"}], "items": each}},
    ),
    "deepgram.json": records(
        lambda who, text: {"speaker": who, "transcript": text},
        lambda each: {"results": {"utterances": each}},
    ),
    "google.json": records(
        lambda _, text: {"alternatives": [{"transcript": text}]}, lambda each: {"results": each}
    ),
    "rev.json": records(
        lambda who, text: {"speaker": who, "elements": [{"value": text}]},
        lambda each: {"monologues": each},
    ),
}
CHATS = st.lists(
    st.tuples(st.sampled_from(["Ana", "Ben", "Developer"]), st.sampled_from(LOOKALIKES)),
    min_size=1,
    max_size=6,
)


@pytest.mark.parametrize("name", [*WRITERS, "a.docx"])
@settings(max_examples=25)
@given(CHATS)
def test_no_word_of_speech_is_lost(load, word, name, templates):
    chat = [
        (who, template.format(*(f"zz{letter}{chr(97 + at)}" for letter in "abc")))
        for at, (who, template) in enumerate(templates)
    ]
    content = word(*map(": ".join, chat)) if name == "a.docx" else WRITERS[name](chat)
    heard = " ".join(turn.text for each in load(content, name) for turn in each.turns)
    assert set(re.findall(r"zz\w\w", heard)) == set(re.findall(r"zz\w\w", str(chat)))
