"""SubStation Alpha subtitles: ASS and SSA."""

import warnings
from collections.abc import Iterator

from emotrace.conversation import Conversation, Turn
from emotrace.errors import EmotraceError
from emotrace.readers.cues import Cue, merged
from emotrace.readers.formats import subtitles
from emotrace.readers.source import Source


def read(source: Source) -> Iterator[Conversation]:
    from pysubs2 import Pysubs2Error, SSAFile
    from pysubs2.time import ms_to_str

    text = "".join(source.lines())
    try:
        # pysubs2 only warns of an event whose fields have slipped, and so cut its text.
        with warnings.catch_warnings(action="error", category=RuntimeWarning):
            script = SSAFile.from_string(text, "ssa" if "Dialogue: Marked=" in text else "ass")
    except (Pysubs2Error, ValueError, LookupError, RuntimeWarning) as error:
        raise EmotraceError(
            f"{source.name}: these ASS subtitles cannot be read ({error})"
        ) from error
    events = sorted(event for event in script if event.is_text)
    source.tally.leave_out("comments and drawings", len(script) - len(events))
    timed = [
        (f"{source.name}, event at {time}", time, event)
        for event in events
        if (time := ms_to_str(event.start, fractions=True))
    ]
    if any(event.name for event in events):
        cues = (Cue(place, Turn(e.name or None, e.plaintext, time)) for place, time, e in timed)
        return source.whole(merged(cues))
    lines = [
        subtitles.Line(place, time, text, opens_cue=not at)
        for place, time, event in timed
        for at, text in enumerate(event.plaintext.splitlines())
    ]
    return source.whole(merged(subtitles.named(lines)))


def recognises(source: Source) -> bool:
    return source.head[0] == "[Script Info]"
