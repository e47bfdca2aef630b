import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emotrace.conversation import Segment, Turn
from emotrace.errors import EmotraceError
from emotrace.readers import Tally, read

CHAT = [("Ana", "Hi"), ("Ben", "Bye")]
TURNS = [{"speaker": speaker, "text": text} for speaker, text in CHAT]


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.mark.parametrize("name", ["chat.json", "chat.txt"])
@pytest.mark.parametrize(
    "content",
    [
        lines(*TURNS),
        lines(TURNS),
        lines(CHAT),
        lines([TURNS]),
        json.dumps({"Turns": TURNS}, indent=2),
        "\n".join(json.dumps(turn, indent=2) for turn in TURNS),
        lines({"conversations": [{"id": 1, "messages": TURNS}]}),
        lines({"text": "Hi Bye", "utterances": TURNS}),
        lines({"conversations": [{"from": s, "value": t} for s, t in [("system", "x"), *CHAT]]}),
        lines({"contents": [{"role": s, "parts": [{"text": t}]} for s, t in CHAT]}),
        lines({"messages": [{"author": {"name": s}, "content": t} for s, t in CHAT]}),
        lines([{"role": s, "parts": [{"type": "text", "content": t}]} for s, t in CHAT]),
        lines({"data": [{"role": s, "content": [{"text": {"value": t}}]} for s, t in CHAT]}),
    ],
)
def test_the_usual_shapes_of_json_are_read(said, content, name):
    assert said(content, name) == CHAT


def test_only_what_was_said_is_kept_of_chat_messages(said):
    messages = [
        {"role": "developer", "content": "Be kind."},
        {"role": "user", "name": None, "content": [{"text": "Look"}, {"image": 1}, {"text": "!"}]},
        {"role": "assistant", "content": None, "tool_calls": [{}]},
        {"role": "tool", "content": "42"},
        {"role": "user", "content": [{"type": "tool_result", "content": "42"}]},
        {"role": "assistant", "text": ["See ", {"type": "link", "text": "a.org"}]},
    ]
    assert said(lines({"messages": messages})) == [
        ("user", "Look\n!"),
        ("assistant", "See a.org"),
    ]


def test_geminis_thoughts_and_calls_are_not_speech(said):
    thought = {"text": "They are upset.", "thought": True}
    parts = [[thought], [{"functionCall": {"name": "find"}}], [thought, {"text": "Sorry."}]]
    content = lines({"contents": [{"role": "model", "parts": each} for each in parts]})
    assert said(content, tally=(tally := Tally())) == [("model", "Sorry.")]
    assert tally.left_out == {"tool calls and reasoning": 2}


@pytest.mark.parametrize("segments", [[], ["vip"], [{"id": 7}]])
def test_a_chat_that_lists_its_customers_segments_is_no_recording(said, segments):
    assert said(lines({"messages": TURNS, "segments": segments})) == CHAT


def test_a_silent_recording_has_no_turns(said):
    assert said(lines({"text": "", "segments": [], "language": "en"})) == []


def test_a_second_list_of_turns_is_counted_as_left_out(said):
    content = lines({"messages": TURNS, "archived": TURNS * 2, "words": TURNS})
    assert said(content, tally=(tally := Tally())) == CHAT
    assert tally.left_out == {"items under 'archived'": 4}


def test_replies_are_read_when_the_first_is_only_a_picture(said):
    post = TURNS[0] | {"replies": [{"speaker": "Cy", "image": "a.png"}, TURNS[1]]}
    assert said(lines(post), tally=(tally := Tally())) == CHAT
    assert tally.left_out == {"messages with no text": 1}


def test_conversations_without_ids_are_numbered(load):
    chats = load(lines({"turns": TURNS}, {"id": 0, "turns": []}, {"turns": TURNS}), "a.jsonl")
    assert [chat.id for chat in chats] == ["a-1", "0", "a-3"]


def test_records_of_one_turn_are_grouped_like_rows(load):
    rows = [{"thread": thread, "body": "Hi"} for thread in "aba"]
    for content in lines(*rows), lines({"data": rows}):
        assert [(chat.id, len(chat.turns)) for chat in load(content)] == [("a", 2), ("b", 1)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"turns": []}\n\n{"turns": [}\n', "line 3: this is not valid JSON"),
        ('{"turns": ["Hi"\n{"turns": []}\n', "line 1: this is not valid JSON"),
        ('{"turns": []}\n{"turns": [{"speaker": "Ana"}]}', "line 2, turn 0: there is no column"),
        ('{"turns": []}\n42', "line 2: this should be a conversation"),
        ('{"turns": [{"text": [1]}]}', "the text should be a string"),
        ('{"turns": ["\\ud83d"]}', "lone surrogate"),
        ('{"turns": ["\\u0000"]}', "NUL"),
        pytest.param("[" * 200_000, "nested too deeply", id="deep"),
        ('{"speakers": ["Ana"], "utterances": ["Hi", "Bye"]}', "2 utterances but 1 speakers"),
        ("[]", "no turns"),
    ],
)
def test_bad_json_is_refused_with_its_place(refusal, content, message):
    assert message in refusal(content, "chat.jsonl")


def test_ediref_records_of_one_dialogue_are_joined_with_every_flips_triggers(transcripts):
    (chat,) = read(transcripts / "extra.ediref-one-record-per-flip.json")
    triggers = {at: turn.triggers for at, turn in enumerate(chat.turns) if turn.triggers}
    assert len(chat.turns) == 14
    assert triggers == {4: (3,), 6: (5,), 7: (6,), 8: (3, 8), 10: (9,), 11: (9, 10), 13: (12,)}


def test_ediref_test_files_and_their_debris_are_understood(load):
    record = {"episode": "one", "speakers": ["Ana", "Ben"], "utterances": ["Hi", "It\x92s me"]}
    first, second = load(
        lines(
            record | {"emotions": ["joy", "fear"], "labels": ["1.0", None]},
            record | {"utterances": [float("nan"), "Ohâ€¦"], "labels": ["Sad", "joy"]},
        )
    )
    assert first.turns[1] == Turn("Ben", "It’s me", emotion="fear", triggers=(0,))
    assert second.turns == [Turn("Ana", "", emotion="sadness"), Turn("Ben", "Oh…", emotion="joy")]
    assert (first.id, second.id) == ("one", "one-2")


@pytest.mark.parametrize(
    "shape",
    [
        lambda texts: {"text": "", "segments": [{"start": 1.5, "text": t} for t in texts]},
        lambda texts: {
            "transcription": [{"timestamps": {"from": "1.5"}, "text": t} for t in texts]
        },
        lambda texts: {"chunks": [{"timestamp": [1.5, None], "text": t} for t in texts]},
        lambda texts: [{"start": 1.5, "duration": 1, "text": t} for t in texts],
    ],
)
def test_speech_without_speakers_is_joined_into_sentences(load, shape):
    (talk,) = load(lines(shape([" I am", " so glad.", " Or not."])))
    assert talk.turns == [Turn(None, "I am so glad.", "1.5"), Turn(None, "Or not.", "1.5")]


def test_a_segment_takes_the_speaker_of_its_words(said):
    segment = {"text": "Hi", "words": [{"word": "1"}, {"word": "Hi", "speaker": "A"}]}
    assert said(lines({"segments": [segment]})) == [("A", "Hi")]


def test_our_own_output_reads_back_with_its_labels(load):
    span = {"start": 1, "end": 3, "text": "No", "emotion": "anger", "score": 0.8}
    turn = {"speaker": "Ana", "time": "9:00", "text": " No", "emotion": "anger", "spans": [span]}
    flip = {"turn": 2, "triggers": [{"turn": 1, "score": 0.9}]}
    (chat,) = load(lines({"id": "c", "turns": [*TURNS, turn], "flips": [flip]}))
    assert chat.id == "c"
    assert chat.turns[2] == Turn("Ana", " No", "9:00", "anger", (1,), (Segment(1, 3, "anger"),))


KEYS = """id turns messages speaker text role content parts type segments words start speakers
    utterances emotions triggers labels spans flips turn conversation emotion episode time"""
VALUES = st.recursive(
    st.sampled_from([None, True, 0, 1, float("inf"), "", "Hi", "system", "[joy: Hi]"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=5)
    ),
    max_leaves=12,
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(VALUES, min_size=1, max_size=2))
def test_any_json_is_read_or_refused_by_name(load, values):
    try:
        chats = load(lines(*values), "chat.jsonl")
    except EmotraceError as error:
        assert "chat.jsonl" in str(error)
    else:
        assert all(isinstance(turn.text, str) for chat in chats for turn in chat.turns)


@pytest.mark.parametrize(
    "turn",
    [
        {"text": "Hi", "rating": 5, "files": []},
        {"text": "Hi", "scores": {"joy": 1.0}, "columns": {"rating": "5"}},
    ],
)
def test_other_columns_stay_with_their_turn(load, turn):
    assert load(lines({"turns": [turn]}))[0].turns == [Turn(None, "Hi", columns={"rating": "5"})]


@pytest.mark.parametrize(
    "document",
    [
        {"result": {"call": {"log": TURNS}}, "tags": ["a"]},
        {"tickets": [{"ref": "x", "events": TURNS}]},
        {"c1": [TURNS]},
        {"speaker": {"0": "Ana", "1": "Ben"}, "text": {"0": "Hi", "1": "Bye"}},
        dict(enumerate(TURNS)),
        [{"type": "reasoning", "summary": [{"text": "Hm"}]}, *TURNS],
        {"text": "Hi Bye", "words": [{"speaker_id": s, "text": t} for s, t in CHAT]},
        {
            "value": [
                {"from": {"user": {"displayName": s}}, "body": {"content": t}} for s, t in CHAT
            ]
        },
        [{"type": "chat", "message": {"role": s, "content": t}} for s, t in CHAT],
        [turn | {"entities": [{"text": "x"}], "messages": [], "segments": []} for turn in TURNS],
        [{"author": "Ana", "body": "Hi", "replies": [{"author": "Ben", "body": "Bye"}]}],
        {"input": TURNS[:1], "output": [{"type": "web_search_call"}, TURNS[1]]},
    ],
)
def test_turns_are_found_however_they_are_wrapped(said, document):
    assert said(lines(document)) == CHAT


@pytest.mark.parametrize("wrap", [lambda t: {"a": {"b": t}}, lambda t: [{"turns": t}], lambda t: t])
def test_the_advice_to_name_the_text_works_on_nested_json(said, refusal, wrap):
    content = lines(wrap([{"speaker": s, "payload": {"en": t}} for s, t in CHAT]))
    assert "'payload.en'). Name the right one with --text-column" in refusal(content)
    assert said(content, columns={"text": "payload.en"}) == CHAT


def test_a_conversations_own_keys_are_columns_of_its_turns(load):
    (chat,) = load(lines({"id": 1, "agent": "Kit", "messages": TURNS}))
    assert [turn.columns for turn in chat.turns] == [{"agent": "Kit"}] * 2


@pytest.mark.parametrize(
    "roles", [["developer", "manager"], ["user", "developer", "user"], ["Developer", "assistant"]]
)
def test_a_developer_who_instructs_no_model_is_a_person(said, roles):
    messages = [{"role": role, "content": "Hi"} for role in roles]
    for content in lines(messages), lines({"messages": messages}):
        assert [speaker for speaker, _ in said(content)] == roles
