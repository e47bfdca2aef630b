from emotrace.report import summary
from emotrace.results import Analysis


def test_conversations_that_turned_worst_come_first(said):
    moods = {
        "recovered": "anger anger joy joy",
        "brief": "joy anger",
        "always bad": "anger anger anger anger",
        "soured": "joy joy neutral Angry fear sadness",
        "alone": "anger",
    }
    analyses = [
        Analysis(name, [said("A", "…", emotion) for emotion in mood.split()], [])
        for name, mood in moods.items()
    ]
    worst = [analyses[decline.position].id for decline in summary.worst_declines(analyses)]
    assert worst == ["soured", "brief"]


def test_flips_are_counted_across_conversations(chat):
    other = Analysis("other", chat.turns, chat.flips[1:2])
    assert summary.commonest_flips([chat, other])[0] == (("anger", "joy"), 2)


def test_quiet_speakers_are_pooled_and_none_is_lost(said):
    turns = [said(f"guest {n}", "Hi") for n in range(14)] + [said("host", "Hi", "joy")] * 2
    rows = summary.emotions_by_speaker(turns)
    assert rows[0] == ("host", {"joy": 2})
    assert rows[-1] == ("5 others", {"neutral": 5})
