"""What the LLM is asked."""

import random

from emotrace.corpora.replies import TAG_NAMES

SENTENCES_PER_REQUEST = 10

# The same in every request: the paper found that examples fed back from replies breed mistakes.
EXAMPLES = """\
Sentence: The ferry leaves at nine, and the thought of that open water makes my hands shake.
Emotions: <Neutral-Start>The ferry leaves at nine,<Neutral-End>\
<Fearful-Start>and the thought of that open water makes my hands shake.<Fearful-End>

Sentence: Nobody has watered Grandpa's roses since the funeral.
Emotions: <Sad-Start>Nobody has watered Grandpa's roses since the funeral.<Sad-End>

Sentence: Wait, they picked our design? Best news all year! How dare Tom take the credit, though.
Emotions: <Surprised-Start>Wait, they picked our design?<Surprised-End>\
<Happy-Start>Best news all year!<Happy-End>\
<Angry-Start>How dare Tom take the credit, though.<Angry-End>

Sentence: The hostel sink was slimy with old hair, yet I loved every minute of Lisbon.
Emotions: <Disgusted-Start>The hostel sink was slimy with old hair,<Disgusted-End>\
<Happy-Start>yet I loved every minute of Lisbon.<Happy-End>"""

_TEMPLATE = """\
Write things that a person might say, and mark which stretch carries which feeling.

Each item takes two lines. The first gives the sentence. The second copies it word for word, with \
every stretch between a Start tag and its End tag. Leave no word outside the tags, and never use a \
tag twice in one item. The tags are {tags}; invent no others.

{examples}

Now write {count} new items about {topic}, and nothing else. Vary the wording and the way that the \
stretches are joined. Tag each item with exactly these, in any order: {wanted}."""

_TOPICS = (
    "a customer's complaint",
    "a wedding",
    "cooking",
    "exams",
    "family",
    "friends",
    "health",
    "money",
    "moving house",
    "music",
    "neighbours",
    "pets",
    "shopping",
    "sport",
    "technology",
    "the weather",
    "travel",
    "work",
)


def prompt_text(number: int, emotions: list[str], seed: int) -> str:
    """The text of one request.

    Each draws its own topic and one to three of `emotions`, because a single fixed prompt gives
    many duplicates and few sentences of three segments.
    """
    draw = random.Random(f"{seed}:{number}")
    wanted = draw.sample(emotions, min(draw.randint(1, 3), len(emotions)))
    return _TEMPLATE.format(
        tags=", ".join(TAG_NAMES.values()),
        examples=EXAMPLES,
        count=SENTENCES_PER_REQUEST,
        topic=draw.choice(_TOPICS),
        wanted=", ".join(TAG_NAMES[emotion] for emotion in wanted),
    )
