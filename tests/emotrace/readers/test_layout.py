"""Which column plays which role, and which rows make a conversation."""

import pytest

ROWS = [("Ana", "Hi there"), ("Ben", "Hello you"), ("Ana", "Bye now")]


def table(header, row):
    return header + "\n" + "".join(row.format(*each, at) + "\n" for at, each in enumerate(ROWS))


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Ticket #,Sent By,Customer Message", "7,{0},{1}"),
        ("ticket,agent,sender,text", "7,Kit,{0},{1}"),
        ("chat_id,name,role,text", "7,Kit,{0},{1}"),
        ("screen_name,user_screen_name,full_text", "x,{0},{1}"),
        ("from,to,body", "{0},Kit,{1}"),
        ("speaker,message,body", "{0},MSG-00{2},{1}"),
        ("value,who,said_text", "{2},{0},{1}"),
        ("Chat transcript\nparty,text", "{0},{1}"),
        ("Report,18/03/2026\nWho,Comment", "{0},{1}"),
        ("speaker,text,notes", "{0},{1},fine,"),
        ("time,party,kind,text", "10:0{2},{0},message,{1}"),
    ],
)
def test_the_evident_columns_are_used(said, header, row):
    assert said(table(header, row), "chat.csv") == ROWS


def test_a_column_of_parties_is_the_speaker_whatever_its_name(said):
    content = "ticket,agent,side,text\n7,Kit,inbound,Hi\n7,Kit,outbound,Hello"
    assert said(content, "chat.csv") == [("inbound", "Hi"), ("outbound", "Hello")]


def test_a_column_that_takes_turns_is_not_passed_over(said, refusal):
    content = table("wer,text", "{0},{1}")
    assert "'wer' may be" in refusal(content, "chat.csv")
    assert said(content, "chat.csv", columns={"speaker": "wer"}) == ROWS
    assert said(content, "chat.csv", columns={"speaker": "none"})[0] == (None, "Hi there")


def test_reviews_need_no_speaker(load):
    (chat,) = load("product,stars,review\nCot,1,Bad\nPram,5,Good\nCot,1,Poor", "a.csv")
    assert chat.turns[0].speaker is None
    assert chat.turns[0].columns == {"product": "Cot", "stars": "1"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (table("line,speaker,remark", "{2},{0},{1} my friend"), "--text-column"),
        (table("when,party,kind,remark", "10:0{2},{0},message,{1}"), "--text-column"),
        (table("", "10:0{2},user,message,{1}"), "--text-column"),
        ("who,remark\nAna,Hi\nBen,text\nAna,Bye", "--text-column"),
        ("customer_message,agent_message\nHi,Hello", "may be the text"),
        ("speaker,text,\nAna,Well, I am furious\nBen,ok,", "line 2"),
        ("speaker,text,notes\nAna,Well, I am furious,", "line 2"),
        ("speaker,text,notes\nAna,Well, I am furious\nBen,ok,", "line 2"),
        ("user,hello there\nagent,message\nuser,bye", "--text-column"),
        ("text,speaker\nHi\nthere,Ana", "line 2"),
        ('speaker,text\nAna,"Hi\nBen,Bad\nAna,It is 15"\nBen,ok', "line 2: a quote"),
        ('id,speaker,text\n1,Ana,"Hi\n2,Ben,It is 15"\n3,Ben,ok', "line 2: a quote"),
        ("id,text\n1,a\n2,b\n2,c\n3,d\n4,e", "--conversation-column"),
        ("id,text\n1,a\n2,b\n1,c\n2,d", "--conversation-column"),
    ],
)
def test_a_table_that_could_be_misread_is_refused(refusal, content, message):
    assert message in refusal(content, "chat.csv")


@pytest.mark.parametrize("text", ["Thanks\nAna, really", "Hi\nok,thanks", "Total\n1,000"])
def test_a_quoted_text_may_have_lines_with_commas(said, text):
    assert said(f'speaker,text\nAna,"{text}"\nBen,ok', "a.csv") == [("Ana", text), ("Ben", "ok")]


def test_the_ids_of_speakers_are_not_conversations(chats):
    content = "id,name,text\n1,Ana,a\n1,Ana,b\n2,Ben,c\n1,Ana,d"
    assert chats(content, "chat.csv") == {"chat": ["a", "b", "c", "d"]}


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("id,parent_id,text\n3,2.0,c\n1,,a\n2,1.0,b\n4,0,d", {"1": ["a", "b", "c"], "4": ["d"]}),
        ("id,parent_id,text\nx,t3_p,a\ny,t1_x,b\nz,t3_p,c", {"p": ["a", "b", "c"]}),
        ("id,in_response_to,text\n1,2,a\n2,1,b", {"1": ["b", "a"]}),
        ("id,parent_id,text\n1,,a\n2,,b", {"chat": ["a", "b"]}),
        ("id,reply_to,text\n1,,a\n2,,b\n3,1,c", {"chat": ["a", "b", "c"]}),
        ("chat_id,id,parent_id,text\n7,1,,a\n7,2,,b\n7,3,1,c", {"7": ["a", "b", "c"]}),
    ],
)
def test_replies_make_threads(chats, content, expected):
    assert chats(content, "chat.csv") == expected
