"""Varying labelled records in ways that should not change the answer."""

import random
import re
import string
from bisect import bisect_left
from dataclasses import replace
from itertools import accumulate

import emoji

from datamodules import hindi
from emotrace.conversation import Segment
from emotrace.corpora.records import Batch, Record

_HINDI_CORPORA = {"everyday_hindi", "everyday_hinglish", "erc_masac", "emosen"}
_FILLERS = """Mm-hmm.|Mhm|mm|Uh-huh.|Uh huh|Yeah.|yeah yeah|Yep.|Right.|Okay.|ok|OK, OK.|I see.|Hmm.
hm|Um...|Uh...|Er...|Well...|So...|Go on.|And?|Sure.|Oh.|Ah.|Got it.|One moment.|Hold on.
Let me see.|You know.|Mm, right.|Yes, yes.|Alright.|Oh, okay.|I'm listening.|...|Anyway.|Wait."""
_HINDI_FILLERS = "haan|Hmm.|achha|ok|Haan ji.|Theek hai.|ek minute|Bolo.|हाँ।|अच्छा।|जी।"
# Each says that there is a feeling, and leaves it to the event to say which.
_OPENINGS = """I felt... when|I feel... whenever|I felt so... because|I felt it when|I remember when
You can guess how I felt when|It made me feel... well,|I feel that way when|I was really... I mean,
I don't know how to put what I felt when|How did I feel?|It got to me when|So, I felt, um..."""
_FACES = {
    "joy": ":) :-) :D :-D =) ^_^ ;) <3 xD 😊 😃 😄 😁 😀 🙂 😍 🥰 🎉 🥳 ❤️ 😂 🙌",
    "sadness": ":( :-( :'( =( T_T </3 😢 😭 😞 😔 ☹️ 😥 💔",
    "anger": ">:( >:-( -_- :@ 😠 😡 🤬 😤 🖕",
    "fear": "D: 😨 😰 😱 😟",
    "surprise": ":O :-o O_O o.O 😮 😲 🤯",
    "disgust": "🤢 🤮",
    "contempt": "🙄 😒",
}
_WORD = re.compile(r"\S+")
_LETTERS = re.compile(f"[a-z]+|{hindi.DEVANAGARI.pattern}")


def augmented(records: Batch, rng: random.Random) -> list[Record]:
    """A turn is respelt alike in all the records that hold it, so that it is still encoded once.

    Records with no labels are left as their teacher read them.
    """
    respelt: dict[str, list[str]] = {}
    in_other_script = {r.dialogue for r in records if rng.random() < 0.2 and not r.triggers}
    varied = []
    for record in records:
        if not record.emotions and not record.segments:
            varied.append(record)
            continue
        transliterate = record.corpus in _HINDI_CORPORA and record.dialogue in in_other_script
        if record.emotions == ["neutral"] and len(record.texts[0]) < 50 and rng.random() < 0.06:
            record = _with_face(record, rng)
        elif _is_an_event(record) and rng.random() < 0.3:
            opening = rng.choice(re.split("[|\n]", _OPENINGS))
            text = f"{opening} {record.texts[0].removeprefix('When ')}"
            record = replace(record, texts=[text], segments=[])
        emotions = record.emotions or [None] * len(record.texts)
        for text, emotion in zip(record.texts, emotions, strict=True):
            if text not in respelt:
                respelt[text] = _respell(text.split(), emotion, transliterate, rng)
        turns = zip(record.texts, record.segments, strict=False)
        record = replace(
            record,
            texts=[" ".join(respelt[text]) for text in record.texts],
            segments=[_moved(segments, text, respelt[text]) for text, segments in turns],
        )
        is_padded = record.triggers and rng.random() < 0.3
        varied.append(_with_fillers(record, rng) if is_padded else record)
    return varied


def _is_an_event(record: Record) -> bool:
    return record.id.startswith(("english_sentences_events", "english_sentences_incidents"))


def _with_face(record: Record, rng: random.Random) -> Record:
    """A plain statement takes the feeling of the face that ends it."""
    emotion = rng.choices(list(_FACES), [len(faces) for faces in _FACES.values()])[0]
    text = f"{record.texts[0].rstrip('.')} {rng.choice(_FACES[emotion].split())}"
    return replace(
        record, texts=[text], emotions=[emotion], segments=[[Segment(0, len(text), emotion)]]
    )


def _respell(
    words: list[str], emotion: str | None, transliterate: bool, rng: random.Random
) -> list[str]:
    """A replacement for each word, which may itself be several."""
    if not words:
        return words
    if transliterate:
        others = hindi.other_script()
        words = [
            _LETTERS.sub(lambda m: rng.choice(others.get(m[0], [m[0]])), hindi.folded(word))
            for word in words
        ]
    if rng.random() < 0.08:  # as typed in a hurry, or as speech recognition writes it
        words = [word.lower().rstrip(".,!।") or word for word in words]
    place = rng.randrange(len(words))
    word, chance = words[place], rng.random()
    if chance < 0.08 and len(word) > 3 and word.isalpha():
        at = rng.randrange(1, len(word))
        words[place] = word[:at] + word[at] * rng.choice((0, 2, 2, 4)) + word[at + 1 :]
    elif chance < 0.11:
        words[place] = f"{rng.choice(('um,', 'uh', 'like,', word, word + '-'))} {word}"
    elif chance < 0.13 and words[-1].rstrip(".!").isalpha():
        words[-1] = "#" + words[-1].rstrip(".!")
    elif chance < 0.17:
        name = "".join(rng.choices(string.ascii_letters + string.digits, k=7))
        if rng.random() < 0.5:
            words[0] = f"{rng.choice(('@', '@', '#'))}{name} {words[0]}"
        else:
            words[-1] += f" https://example.org/{name}"
    elif chance < 0.21 and emotion in _FACES:
        words[-1] += " " + rng.choice(_FACES[str(emotion)].split())
    if rng.random() < 0.25:
        words = [w if w.isascii() else emoji.demojize(w, language="alias") for w in words]
    return words


def _moved(segments: list[Segment], text: str, words: list[str]) -> list[Segment]:
    """The segments of a text, over the words that replace its own."""
    before = [word.start() for word in _WORD.finditer(text)]
    after = list(accumulate((len(word) + 1 for word in words), initial=0))
    return [
        Segment(after[bisect_left(before, start)], after[bisect_left(before, end)] - 1, emotion)
        for start, end, emotion in segments
    ]


def _with_fillers(flip: Record, rng: random.Random) -> Record:
    """With a few turns that say nothing, mostly just before the flip. None is a trigger."""
    fillers = re.split("[|\n]", _HINDI_FILLERS if flip.corpus in _HINDI_CORPORA else _FILLERS)
    turns = list(zip(flip.texts, flip.speakers, flip.emotions, flip.triggers, strict=True))
    place = max(1, len(turns) - rng.choice((1, 1, 1, 2, 3)))
    moods = {speaker: emotion for _, speaker, emotion, _ in turns[:place]}
    for _ in range(rng.choice((1, 2, 2, 3))):
        speaker = rng.choice(list(moods))
        text = " ".join(rng.sample(fillers, rng.choice((1, 1, 2))))
        keeps_mood = speaker == flip.speakers[-1] or rng.random() < 0.5
        turns.insert(place, (text, speaker, moods[speaker] if keeps_mood else "neutral", 0))
    texts, speakers, emotions, triggers = map(list, zip(*turns, strict=True))
    return replace(flip, texts=texts, speakers=speakers, emotions=emotions, triggers=triggers)
