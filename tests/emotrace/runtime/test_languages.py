import pytest
from hypothesis import given
from hypothesis import strategies as st

from emotrace.runtime.languages import TABLES, Tally, detector


def is_unreadable(*turns):
    tally = Tally()
    for turn in turns:
        tally.add(detector()(turn))
    return tally.is_unreadable


READABLE = [
    *("ok", "gracias", "😭😭😭", "१२३४", "Δ = 5 μm", "𝓱𝓮𝓵𝓵𝓸 𝓽𝓱𝓮𝓻𝓮"),
    *("¯\\_(ツ)_/¯", "(ノಠ益ಠ)ノ彡┻━┻", "( ͡° ͜ʖ ͡°)", "ʕ•ᴥ•ʔ"),
    *("Juan Carlos de la Cruz", "JUAN CARLOS DE LA CRUZ", "Nguyễn Thị Minh Khai"),
    *("Thanks, Александр Петров", "Hi 田中太郎", "Rua de Santa Catarina 12, Vila Nova de Gaia"),
    *("ORD-12345-XZ AB99 ZXCV", "https://example.org/el/la/de", "ls -la /usr/bin && du -sh"),
    *("def f(x): return np.linalg.norm(x)", "metformin lisinopril atorvastatin omeprazole"),
    *("lol idk tbh ngl fr fr smh", "wher iz mi ordr plz hlp", "asdfgh jkl qwerty", "la la la la"),
    *("bhot gussa aara h mko", "kyu nhi kr rhe ho aap log", "ab le le na", "de de na yar"),
    *("मैं बहुत दुखी हूँ।", "मेरा order अभी तक नहीं आया"),
    "कल शाम बाज़ार से लौटते समय रास्ते में पुराने दोस्त मिले, फिर हम सबने चाय पी और देर रात तक बातें करते रहे",
    'She said "no me gusta nada este lugar" and left',
    "He kept shouting no me gusta nada este lugar at me",
]


@pytest.mark.parametrize("text", READABLE)
def test_what_only_looks_foreign_is_read(text):
    assert not is_unreadable(text)


def test_such_turns_are_read_together_too():
    assert not is_unreadable(*READABLE)


@pytest.mark.parametrize(
    "text",
    [
        *("Estoy muy triste", "ESTOY MUY ENOJADO CON USTEDES", '"No me gusta nada este lugar"'),
        *("Je suis très en colère", "Ich bin sehr traurig heute", "Jag är väldigt ledsen idag"),
        *("Siparişim hala gelmedi, çok kızgınım", "Sobrang galit ako sa inyo ngayon"),
        *("मला खूप वाईट वाटत आहे", "मलाई धेरै दुःख लाग्यो"),
        *("Да", "Мой iPhone сломался", "我的iPhone坏了", "ありがとう😊", "화가 나요", "ฉันเสียใจมาก"),
        *("میں بہت اداس ہوں", "আমি খুব দুঃখিত"),
    ],
)
def test_a_sentence_in_another_language_is_not(text):
    assert is_unreadable(text)


def test_a_language_with_no_corpus_and_no_word_list_is_caught():
    zulu = [
        "Sawubona, angikakayitholi impahla yami namanje.",
        "Ngiyaxolisa kakhulu, ake ngibheke ukuthi kwenzekeni.",
        "Sengilinde amasonto amabili futhi akekho ongiphendulayo.",
        "Sizokubuyisela imali yakho kusasa ekuseni.",
    ]
    assert is_unreadable(*zulu)


def test_one_long_foreign_turn_does_not_outweigh_an_english_one():
    spanish = (
        "Estoy muy enojado porque mi pedido nunca llegó y nadie me responde los correos que envío"
    )
    assert not is_unreadable("What did the customer write?", spanish)


@given(st.text())
def test_any_text_is_weighed_the_same_whatever_its_spacing(text):
    assert detector()(f" {text}\n") == detector()(text)


def test_the_tables_are_small():
    assert TABLES.stat().st_size < 700_000
