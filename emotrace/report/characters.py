"""Characters that act on a display instead of appearing on it."""

import re

_LINE_BREAKS = "\r\v\f\x85\u2028\u2029"
_BIDI_CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"

# Tabs, LF and CRLF are harmless. Lone surrogates are here because UTF-8 cannot encode them.
ACTIVE = re.compile(
    rf"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff{_LINE_BREAKS}{_BIDI_CONTROLS}](?<!\r(?=\n))"
)

_STAND_INS = {
    **{chr(code): chr(0x2400 + code) for code in range(0x20)},  # Control Pictures, such as ␛
    **dict.fromkeys(_LINE_BREAKS, "\n"),
    # Chat apps put these around names and phone numbers, so their stand-in is invisible too.
    **dict.fromkeys(_BIDI_CONTROLS, "\N{WORD JOINER}"),
}


def inert(text: str) -> str:
    """Swap each active character for one that does nothing."""
    return ACTIVE.sub(lambda match: _STAND_INS.get(match[0], "\N{REPLACEMENT CHARACTER}"), text)
