"""The JSON of services, beyond the plain case of each that the samples hold."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emotrace import EmotraceError
from emotrace.readers import Tally

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def exported(load):
    """Each conversation's (speaker, text) pairs by its id, and what was left out."""

    def exported(document):
        chats = load(json.dumps(document), "a.json", tally=(tally := Tally()))
        return {chat.id: [turn[:2] for turn in chat.turns] for chat in chats}, tally.left_out

    return exported


def test_chatgpt_gives_the_branch_that_was_kept(exported):
    def node(parent, role, *parts, kind="text", **more):
        content = {"content_type": kind, "parts": list(parts)}
        return {"parent": parent, "message": {"author": {"role": role}, "content": content} | more}

    mapping = {
        "a": node(None, "user", {"asset_pointer": "x"}, "Look", kind="multimodal_text"),
        "b": node("a", "assistant", "search()", recipient="web"),
        "c": node("b", "tool", "42"),
        "d": node("c", "assistant", kind="thoughts"),
        "e": node("d", "assistant", {"text": "Lovely"}, kind="multimodal_text"),
        "f": node("a", "assistant", "First try"),
    }
    assert exported({"id": "c", "mapping": mapping, "current_node": "e"}) == (
        {"c": [("user", "Look"), ("assistant", "Lovely")]},
        {"tool calls and reasoning": 3, "replaced versions": 1},
    )


def test_claude_gives_the_last_branch_and_passes_over_empty_chats(exported):
    messages = [
        {"uuid": id, "parent_message_uuid": parent, "sender": sender, "text": id}
        for id, parent, sender in [
            ("a", "0", "human"),
            ("b", "a", "assistant"),
            ("c", "a", "assistant"),
        ]
    ]
    chats = [{"uuid": "x", "chat_messages": []}, {"uuid": "y", "chat_messages": messages}]
    assert exported(chats) == (
        {"y": [("human", "a"), ("assistant", "c")]},
        {"conversations with no text": 1, "replaced versions": 1},
    )


def test_slack_threads_are_conversations_and_its_markup_is_text(exported):
    def message(ts, text, **more):
        return {"type": "message", "user": "U1", "ts": f"177390000{ts}.1", "text": text} | more

    thread = {"thread_ts": "1773900001.1"}
    messages = [
        message(3, "<!here> a &lt; b <https://a.org|see> <#C1|help>"),
        message(2, "Reply", **thread),
        message(1, "Question", user_profile={"real_name": "Ana"}, **thread),
    ]
    assert exported({"ok": True, "messages": messages})[0] == {
        "a": [("Ana", "@here a < b see #help")],
        "a/1773900001.1": [("Ana", "Question"), ("Ana", "Reply")],
    }


def test_instagrams_reactions_and_calls_are_not_speech(exported):
    said = [
        "Zoé",
        "Reacted \xf0\x9f\x98\xad to your message ",
        "Ana sent an attachment.",
        "I missed your call",
    ]
    messages = [
        {"sender_name": "Ana", "timestamp_ms": 9 - at, "content": t} for at, t in enumerate(said)
    ]
    messages.append({"sender_name": "Ana", "timestamp_ms": 1, "content": "x", "call_duration": 0})
    chats, left_out = exported({"participants": [{}], "messages": messages})
    assert (sorted(chats["a"]), left_out.total()) == (
        [("Ana", "I missed your call"), ("Ana", "Zoé")],
        3,
    )


def test_telegram_reads_the_chats_that_were_left_too(exported):
    said = {"id": 1, "type": "message", "date": "2026", "from": None, "from_id": "user1"}
    messages = [said | {"text": ["a ", {"text": "b"}]}, said | {"text": ""}, {"type": "service"}]
    account = {"chats": {"list": []}, "left_chats": {"list": [{"id": 7, "messages": messages}]}}
    assert exported(account) == (
        {"7": [("user1", "a b")]},
        {"messages with no text": 1, "notices": 1},
    )


def test_discords_api_gives_its_messages_newest_first(exported):
    messages = [
        {"type": type, "channel_id": "1", "author": {"username": "ana"}, "content": text}
        | {"timestamp": f"2026-03-18T10:0{minute}:00+00:00"}
        for minute, type, text in [(3, 19, "Bye"), (2, 7, "joined"), (1, 0, "Hi")]
    ]
    assert exported(messages) == ({"a": [("ana", "Hi"), ("ana", "Bye")]}, {"notices": 1})


@pytest.mark.parametrize("wrap", [lambda each: [each], lambda each: {"tickets": [each]}])
def test_zendesk_tickets_have_names_and_no_internal_notes(load, wrap):
    comments = [{"author_id": 1, "body": "Hi", "public": each} for each in (True, False)]
    ticket = {
        "id": 7,
        "status": "open",
        "requester": {"id": 1, "name": "Ana"},
        "comments": comments,
    }
    (chat,) = load(json.dumps(wrap(ticket)), "a.json")
    assert (chat.id, [turn[:2] for turn in chat.turns]) == ("7", [("Ana", "Hi")])
    assert chat.turns[0].columns == {"status": "open"}


def test_intercom_gives_the_text_of_its_html(exported):
    author = {"type": "lead", "id": "4"}
    parts = [
        {"part_type": kind, "body": "<p>Hm</p>", "author": author} for kind in ("note", "close")
    ]
    chat = {"type": "conversation", "id": "9", "conversation_parts": {"conversation_parts": parts}}
    chat["source"] = {"body": "<p>R&amp;D <b>now</b><br>&lt;3</p>", "author": author}
    assert exported({"conversations": [chat]}) == (
        {"9": [("lead 4", "R&D now\n<3"), ("lead 4", "Hm")]},
        {"internal notes": 1},
    )


def aws(*words):
    return [
        {"type": "punctuation", "alternatives": [{"content": word}]}
        if word in ".?"
        else {"start_time": word[0], "alternatives": [{"content": word[1:]}]}
        for word in words
    ]


def google(*words, key="speakerTag"):
    words = [{"startTime": f"{word[0]}s", "word": word[2:], key: int(word[1])} for word in words]
    return {"alternatives": [{"words": words}]}


def deepgram(*words):
    return {"alternatives": [{"words": [{"start": int(w[0]), "word": w[1:]} for w in words]}]}


@pytest.mark.parametrize(
    "results",
    [
        {
            "transcripts": [{"transcript": "x"}],
            "channel_labels": {
                "channels": [
                    {"items": aws("0How", "1so", "?", "4Oh")},
                    {"items": aws("1Late", ".")},
                ]
            },
        },
        {"channels": [deepgram("0How", "1so?", "4Oh"), deepgram("1Late.")]},
        [google("00How", "10so?"), google("01How", "11so?", "22Late.", "41Oh")],
        [
            google("01How", "11so?", key="speakerLabel"),
            google("22Late.", "41Oh", key="speakerLabel"),
        ],
        [
            {"channelTag": channel, "resultEndTime": f"{end}s", "alternatives": [{"transcript": t}]}
            for channel, end, t in [(1, 1, "How so?"), (1, 4, "Oh"), (2, 2, "Late.")]
        ],
    ],
)
def test_speakers_come_from_diarization_or_from_channels(said, results):
    speakers, texts = zip(*said(json.dumps({"results": results})), strict=True)
    assert texts == ("How so?", "Late.", "Oh")
    assert speakers[0] == speakers[2] != speakers[1]


def test_rev_has_names_and_may_have_no_punctuation(said):
    elements = [{"type": "text", "value": word} for word in ("hi", "you")]
    document = {
        "speakers": [{"id": 0, "name": "Ana"}],
        "monologues": [{"speaker": 0, "elements": elements}],
    }
    assert said(json.dumps(document)) == [("Ana", "hi you")]


def test_a_damaged_export_is_refused_by_its_services_name(refusal):
    good = {"mapping": {"a": {"message": {"author": {"role": "user"}}}}}
    assert "item 1: this is not as ChatGPT writes it" in refusal(json.dumps([good, {}]))


@settings(max_examples=150)
@given(st.sampled_from(sorted(SAMPLES.glob("*.json"))), st.randoms(use_true_random=False))
def test_a_damaged_sample_is_read_or_refused_by_name(load, path, random):
    holder = document = json.loads(path.read_bytes())
    while True:
        key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (isinstance(holder[key], dict | list) and holder[key]) or random.random() < 0.2:
            break
        holder = holder[key]
    holder[key] = random.choice([None, 1, "x", [], {}, [None], [[1]], {"a": {}}])
    try:
        assert load(json.dumps(document), "a.json")
    except EmotraceError as error:
        assert "a.json" in str(error)
