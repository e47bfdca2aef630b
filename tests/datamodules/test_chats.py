import pytest

from datamodules import chats
from datamodules.chats import Chats, UnlabelledChats, formats
from datamodules.cleaning import anonymous
from datamodules.everyday import EverydayEnglish, EverydayHindi, EverydayHinglish
from emotrace.labels import EMOTIONS
from emotrace.runtime.flips import previous_turns

LABELLED = [source for source in chats.SOURCES if (chats.LABELS / f"{source}.tsv").exists()]


def is_flip(record):
    last = previous_turns(record.speakers)[-1]
    return last is not None and record.emotions[last] != record.emotions[-1]


@pytest.mark.parametrize(
    "personal",
    ["@ana_1", "ana@example.org", "https://example.org/a?b", "https//t co/Ab1", "+44 20 7946 0000"],
)
def test_what_points_to_a_person_is_removed(personal):
    assert anonymous(f"Ask {personal} for 2 of them") == "Ask for 2 of them"


def test_an_interleaved_log_is_divided_by_asker(tmp_path):
    lines = ["<a> no sound", "<b> no wifi", "<h> a: reboot", "<h> b, why", "<a> h: did", "<a> ok"]
    (path := tmp_path / "log.txt").write_text("".join(f"[10:00] {line}\n" for line in lines))
    ((_, turns),) = formats.ubuntu_irc(path)
    assert turns == [("a", "no sound"), ("h", "reboot"), ("a", "did"), ("a", "ok")]


@pytest.mark.parametrize("path", sorted(chats.LABELS.iterdir()), ids=lambda path: path.stem)
def test_the_label_files_hold_only_labels(path):
    labels = [label for own in chats.read_labels(path).values() for label in own]
    assert {label.rstrip("0123456789,<") for label in labels} <= set(EMOTIONS)


@pytest.mark.parametrize("source", LABELLED)
def test_every_label_finds_its_turn_and_causes_lie_on_flips(source, corpora):
    records = Chats(source).official("train") + Chats(source).official("val")
    labels = chats.read_labels(chats.LABELS / f"{source}.tsv")
    assert {r.id: len(r.texts) for r in records if not r.triggers} == {
        key: len(own) for key, own in labels.items()
    }
    assert all(is_flip(r) and any(r.triggers) for r in records if r.triggers)


def test_a_teacher_is_given_no_labelled_conversation(corpora):
    records = UnlabelledChats({"convabuse": 500}).official("train")
    labelled = chats.read_labels(chats.LABELS / "convabuse.tsv")
    assert records
    assert not {record.id.removeprefix("convabuse:") for record in records} & labelled.keys()


@pytest.mark.parametrize("corpus", [EverydayEnglish, EverydayHinglish, EverydayHindi])
def test_written_causes_lie_on_flips(corpus):
    flips = [record for record in corpus().official("train") if record.triggers]
    assert flips
    assert all(is_flip(record) and any(record.triggers) for record in flips)
