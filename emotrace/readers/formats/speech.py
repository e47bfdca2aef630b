"""The JSON of speech-to-text services, described for `services`."""

from typing import Any

from emotrace.readers.services import Speech

_GOOGLE_SPEAKERS = ("speakerTag", "speaker_tag", "speakerLabel", "speaker_label")


def _google_tracks(response: dict[str, Any]) -> list[list[Any]]:
    """With diarization, version 1 repeats every word in its last result, and version 2 none."""
    results = [
        result | result["alternatives"][0]
        for result in response["results"]
        if result.get("alternatives")
    ]
    tagged = [
        words
        for result in results
        if any(word.get(key) for word in result.get("words", ()) for key in _GOOGLE_SPEAKERS)
        and (words := result["words"])
    ]
    if not tagged:
        return [results]
    first, last = (
        {key: value for key, value in words[0].items() if key not in _GOOGLE_SPEAKERS}
        for words in (tagged[0], tagged[-1])
    )
    return [tagged[-1] if first == last else [word for words in tagged for word in words]]


RECOGNISERS = (
    Speech(
        name="AWS Transcribe",
        keys="results",
        evidence="results.transcripts[].transcript",
        names="results.speaker_labels.segments[].items[].[start_time, speaker_label]",
        messages="results | channel_labels.channels[*].items"
        "|| [items || audio_segments || transcripts]",
        speaker="speaker_label",
        speaker_id="start_time",
        text="alternatives[0].content || transcript",
        is_punctuation="type == 'punctuation'",
        time="start_time",
    ),
    Speech(
        name="Deepgram",
        keys="results",
        evidence="results.channels[].alternatives || results.utterances[].transcript",
        messages="results | utterances && [utterances]"
        "|| map(&(alternatives[0].words || alternatives[:1]), channels)",
        speaker="speaker",
        channel="channel",
        text="punctuated_word || word || transcript",
        time="start",
    ),
    Speech(
        name="Google Speech-to-Text",
        keys="results response",
        evidence="(response || @).results[].alternatives[]",
        conversations="[response || @]",
        messages=_google_tracks,
        speaker=" || ".join(_GOOGLE_SPEAKERS),
        channel="channelTag || channel_tag",
        text="word || transcript",
        time="(words[0] || @) | startTime || startOffset || start_time || start_offset"
        "|| resultEndTime || resultEndOffset",
    ),
    Speech(
        name="Rev",
        keys="monologues",
        evidence="monologues[].elements",
        names="speakers[].[id, name]",
        messages="[monologues]",
        speaker="speaker_info.display_name || speaker_name || speaker",
        speaker_id="speaker",
        # Without punctuation, there are no elements for the spaces either.
        text="elements[?type == 'punct' || contains(value, ' ')] && join('', elements[].value)"
        "|| join(' ', elements[].value)",
        time="elements[].[ts, timestamp][] | [?@] | [0]",
    ),
    Speech(
        name="ElevenLabs",
        keys="words",
        evidence="!utterances && !segments && !speaker && words[?text && speaker_id]",
        messages="[words]",
        speaker="speaker_id",
        text="text",
        time="start",
    ),
)
