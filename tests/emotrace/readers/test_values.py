"""Conversations that are already in Python."""

import io
from pathlib import Path

import pytest

from emotrace import Analyzer
from emotrace.conversation import MAX_TURN_CHARACTERS, Conversation, Turn
from emotrace.errors import EmotraceError
from emotrace.readers import conversation_from, read


def test_turns_of_every_kind_make_a_conversation():
    labelled = Turn("Cy", "Oh", "9:00", "fear", (0,))
    turns = [
        ("Ana", " Hi "),
        "It rained.",
        {"role": "system", "content": "Be kind."},
        {"role": "user", "content": "Hello"},
        {"speaker": "Ben", "text": ""},
        labelled,
    ]
    assert conversation_from(iter(turns), "c") == Conversation(
        "c",
        [
            Turn("Ana", " Hi "),
            Turn(None, "It rained."),
            Turn("user", "Hello", columns={"role": "user"}),
            Turn("Ben", ""),
            labelled,
        ],
    )


def test_a_bare_string_is_one_turn_of_prose():
    assert conversation_from("Ana: Hi").turns == [Turn(None, "Ana: Hi")]


def test_a_conversation_keeps_its_id():
    chat = Conversation("mine", [Turn("Ana", "Hi")])
    assert conversation_from(chat) == chat


def test_one_speaker_spelled_two_ways_is_one_speaker():
    turns = conversation_from([("Zoë Li", "Hi"), (" Zoe\u0308\xa0Li", "Hi")]).turns
    assert turns[0] == turns[1]


@pytest.mark.parametrize(
    "turns",
    [
        None,
        b"Hi",
        Path("chat.csv"),
        {"speaker": "Ana", "text": "Hi"},
        [42],
        [("Ana", 42)],
        [("Ana", "Hi", "you")],
        [{"speaker": "Ana"}],
        ["\ud83d"],
        Conversation("long", [Turn(None, "a" * (MAX_TURN_CHARACTERS + 1))]),
    ],
)
def test_anything_else_is_refused(turns):
    with pytest.raises(EmotraceError):
        conversation_from(turns)


def test_a_dataframe_is_read_like_a_table():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame(
        {
            "Chat ID": [1.0, 2.0, 1.0],
            "By": pandas.array(["Ana", None, "Ben"], dtype="string"),
            "Text": ["None", "Hi", None],
            "Time": pandas.to_datetime(["2026-03-18 14:02", None, None]),
            "Triggers": [None, None, 0],
        }
    )
    assert list(read(frame, columns={"speaker": "By"})) == [
        Conversation(
            "1", [Turn("Ana", "None", "2026-03-18 14:02:00"), Turn("Ben", "", triggers=(0,))]
        ),
        Conversation("2", [Turn(None, "Hi")]),
    ]


def test_a_dataset_may_hold_turns_or_conversations():
    datasets = pytest.importorskip("datasets")
    turns = datasets.Dataset.from_dict({"text": ["Hi"], "label": [1]})
    turns = turns.cast_column("label", datasets.ClassLabel(names=["sad", "happy"]))
    chats = datasets.Dataset.from_dict({"messages": [[{"role": "user", "content": "Hi"}]]})
    assert next(read(turns)).turns == [Turn(None, "Hi", emotion="joy")]
    assert next(read(chats)).turns == [Turn("user", "Hi")]
    assert next(read(chats.to_pandas())).turns == [Turn("user", "Hi")]
    with pytest.raises(EmotraceError, match="one split"):
        read(datasets.DatasetDict(train=turns))


@pytest.mark.parametrize(
    ("table", "index"),
    [
        ("chat_id,speaker,text\n1,Ana,Hi\n2,Ben,\n1,,Bye\n", "chat_id"),
        ("id,role,text,stars\n1,system,Hi,1\n1,user,Oh,\n2,user,Bye,3\n", None),
        ("time,speaker,text\n2026-03-19,Ana,Hi\n2026-03-18,Ben,7\n", "time"),
        ("id,parent_id,text\n2,1,Bye\n1,,Hi\n5,,Oh\n", "id"),
    ],
)
def test_a_frame_gives_what_its_file_gives(load, tmp_path, table, index):
    pandas, arrow = pytest.importorskip("pandas"), pytest.importorskip("pyarrow")
    frame = pandas.read_csv(io.StringIO(table), index_col=index)
    frame.to_parquet(parquet := tmp_path / "conversation.parquet")
    expected = load(table, "conversation.csv")
    for source in frame, parquet, arrow.Table.from_pandas(frame):
        assert list(read(source)) == expected


def test_a_frame_with_two_text_columns_is_refused():
    frame = pytest.importorskip("pandas").DataFrame([["a", "b"]], columns=["text", "text"])
    with pytest.raises(EmotraceError, match="two columns"):
        list(read(frame))


def test_analyze_many_reads_a_frame_and_takes_nan_as_an_empty_turn():
    frame = pytest.importorskip("pandas").DataFrame({"chat_id": [1, 2], "text": ["Hi", None]})
    for source in frame, frame["text"], [[("Ana", text)] for text in frame["text"]]:
        analyses = Analyzer().analyze_many(source)
        assert [turn.text for each in analyses for turn in each.turns] == ["Hi", ""]
