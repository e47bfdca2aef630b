import csv
import datetime
import io
import re

import openpyxl
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from emotrace import report
from emotrace.conversation import Turn
from emotrace.readers import Tally
from emotrace.readers.formats import workbooks
from emotrace.results import Analysis, AnalyzedTurn

CHAT = [("Ana", "Hi, you"), ("Ben", "None")]


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize("name", ["chat.csv", "chat.txt"])
@pytest.mark.parametrize(
    "table",
    [
        'Speaker Name,MESSAGE \nAna,"Hi, you"\nBen,None',
        "sep=;\nspeaker;text\nAna;Hi, you\nBen;None",
        "sep=~\nspeaker~text\nAna~Hi, you\nBen~None",
        "text\tauthor\nHi, you\tAna\nNone\tBen",
        "who|said\nAna|Hi, you\nBen|None",
        'Transcript\nComment,exported today\n\nspeaker,text\nAna,"Hi, you"\n,\n \nBen,None\n,\n',
        'speaker, text\nAna, "Hi, you"\nBen, None',
        ',speaker,text,\n0,Ana,"Hi, you",\n1,Ben,None,',
        'role,name,content\nuser,Ana,"Hi, you"\nuser,Ben,None',
        'speaker,text\nAna,"Hi, you"\n\ufeffspeaker,text\nBen,None',
    ],
)
def test_tables_are_read_however_they_were_saved(said, table, name):
    assert said(table, name) == CHAT


def test_columns_can_be_named(load):
    columns = {"conversation": "case", "speaker": "By", "text": "Note"}
    (chat,) = load("Case,By,Note,text\n7,Ana,Hi,no", "chat.csv", columns=columns)
    assert (chat.id, chat.turns) == ("7", [Turn("Ana", "Hi", columns={"text": "no"})])


def test_interleaved_conversations_are_grouped_in_order_of_appearance(load):
    chats = load("chat_id,text\nb,1\na,2\nb,3\n,4\na,5", "chat.csv")
    grouped = [(chat.id, [turn.text for turn in chat.turns]) for chat in chats]
    assert grouped == [("b", ["1", "3", "4"]), ("a", ["2", "5"])]


@pytest.mark.parametrize(("ids", "expected"), [("112", ["1", "2"]), ("123", ["chat"])])
def test_an_id_column_names_conversations_only_if_neighbours_share_it(load, ids, expected):
    table = "ID,text\n" + "".join(f"{id},Hi {at}\n" for at, id in enumerate(ids))
    assert [chat.id for chat in load(table, "chat.csv")] == expected


def test_an_empty_turn_keeps_its_place(said):
    assert said("speaker,text\nAna,\n,NA", "chat.csv") == [("Ana", ""), (None, "NA")]


def test_one_column_may_hold_bare_commas(said):
    assert said('review\nGood, cheap\n"Bad, dear"', "a.csv") == [
        (None, "Good, cheap"),
        (None, "Bad, dear"),
    ]


def test_quotes_in_an_unquoted_tsv_file_are_text(said):
    table = 'speaker\ttext\nAna\t"Soon" you said\nBen\t"Sorry'
    assert said(table, "chat.tsv") == [("Ana", '"Soon" you said'), ("Ben", '"Sorry')]


@pytest.mark.parametrize(
    ("table", "columns", "message"),
    [
        ('speaker,text\nAna,"a\nb"\nBen,Hi, you', {}, "line 4: the header has 2 columns"),
        ("speaker,text\nAna,Hi\nBen", {}, "line 3: the header has 2 columns"),
        ('speaker,text\nAna,"Hi\nBen,Hello\n', {}, "line 2: a quote is not closed"),
        ("a;b\n1;2", {}, "line 1: there is no column for the text (found: 'a', 'b')"),
        ("speaker,text\nAna,Hi", {"speaker": "Who"}, "--speaker-column"),
        ("text,text\na,b", {}, "two columns are called 'text'"),
        ("speaker,text\n", {}, "no turns"),
    ],
)
def test_a_bad_table_is_refused_with_its_line(refusal, table, columns, message):
    assert message in refusal(table, "chat.csv", columns=columns)


def test_windows_debris_is_repaired_in_meld_alone(said):
    meld = "Utterance,Speaker,Dialogue_ID,Utterance_ID\nIt\x92s me,Ana,0,0"
    assert said(meld, "chat.csv") == [("Ana", "It’s me")]
    assert said("speaker,text\nAna,It\x92s me", "chat.csv") == [("Ana", "It\x92s me")]


def test_spreadsheet_cells_read_as_they_were_typed(load):
    noon = datetime.datetime(2026, 3, 18, 12)
    rows = [
        ["Chats"],
        [],
        ["Ticket", "Time", "Name", "Text"],
        [7, noon, "Ana", 42],
        [None] * 3 + ["#N/A"],
    ]
    (chat,) = load(workbook(Chats=rows), "chat.xlsx")
    assert (chat.id, chat.turns) == ("7", [Turn("Ana", "42", str(noon)), Turn(None, "#N/A")])


def test_every_sheet_is_read_or_reported(load, caplog):
    book = workbook(Notes=[["Read me"]], May=[["text"], ["Hi"]], June=[["text"], ["Bye"]])
    assert [chat.id for chat in load(book, "chat.xlsx")] == ["May", "June"]
    assert "sheet 'Notes'" in caplog.text


def test_a_sheet_past_the_limit_is_refused(refusal, monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_SHEET_CELLS", 3)
    assert "more than 3 cells" in refusal(workbook(Chat=[["text"], ["Hi", "x"]]), "chat.xlsx")


def test_a_workbook_is_known_without_its_suffix(pipe):
    assert pipe(workbook(Chat=[["text"], ["Hi"]]))[0].turns == [Turn(None, "Hi")]


@settings(derandomize=True, deadline=None, max_examples=80)
@given(
    st.lists(st.tuples(st.sampled_from("abc"), st.text('aé😊 ,;|\t\n"\\')), min_size=1),
    st.sampled_from(",;\t|"),
)
def test_any_written_table_reads_back(load, rows, separator):
    # A quoted line that is a whole row by itself is taken for one.
    assume(not any(re.search(rf"\n.*{re.escape(separator)}", text) for _, text in rows))
    table = io.StringIO()
    csv.writer(table, delimiter=separator).writerows([("conversation", "text"), *rows])
    expected = {id: [text for other, text in rows if other == id] for id, _ in rows}
    chats = load(table.getvalue(), "chat.csv")
    assert [(c.id, [turn.text for turn in c.turns]) for c in chats] == list(expected.items())


def test_our_own_output_reads_back(load):
    turns = [Turn("@ana", text, "9:00", "joy") for text in ("=1+1", " -5", "'tis", "a\nb", "")]
    analysed = [AnalyzedTurn(t.speaker, t.text, t.emotion, {"joy": 1.0}, [], t.time) for t in turns]
    later = AnalyzedTurn("Ben", "Hi", "joy", {"joy": 1.0}, [], columns={"rating": "5"})
    analyses = [Analysis("+1", analysed, []), Analysis("2", [later], [])]
    report.write(analyses, "csv", output := io.StringIO(newline=""))
    first, second = load(output.getvalue(), "chat.csv")
    assert (first.id, [turn._replace(columns=None) for turn in first.turns]) == ("+1", turns)
    assert second.turns[0].columns == {"predicted": "joy", "checked": "", "rating": "5"}


def test_a_stray_far_cell_is_refused_before_the_sheet_is_loaded(refusal):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A2"], book.active["XFD1048576"] = "text", "Hi", "x"
    book.save(buffer := io.BytesIO())
    assert "stray cells towards XFD1048576" in refusal(buffer.getvalue(), "chat.xlsx")


def test_a_far_cell_with_only_a_format_costs_nothing(said):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["A2"] = "text", "Hi"
    book.active["XFD1048576"].number_format = "0.00"
    book.save(buffer := io.BytesIO())
    assert said(buffer.getvalue(), "chat.xlsx") == [(None, "Hi")]


def test_two_sheets_may_number_their_conversations_alike(chats):
    rows = [["chat_id", "text"], [1, "Hi"]]
    assert list(chats(workbook(May=rows, June=rows), "a.xlsx")) == ["1", "June/1"]


@pytest.mark.parametrize(("index", "lost"), [("01", 0), ("ab", 2)])
def test_a_first_column_with_no_heading_is_counted_unless_it_numbers_the_rows(said, index, lost):
    content = ",speaker,text\n{},Ana,Hi\n{},Ben,Bye\n".format(*index)
    assert said(content, "a.csv", tally=(tally := Tally())) == [("Ana", "Hi"), ("Ben", "Bye")]
    assert tally.left_out.total() == lost


def test_a_column_named_like_our_results_comes_back_from_our_table(load):
    turn = AnalyzedTurn("Ana", "Hi", "joy", {"joy": 1.0}, [])
    turn.columns = {"score_csat": "5", "trigger_word": "fee"}
    report.write([Analysis("c", [turn], [])], "csv", stream := io.StringIO())
    (chat,) = load(stream.getvalue(), "a.csv")
    assert chat.turns[0].columns == turn.columns | {"predicted": "joy", "checked": ""}
