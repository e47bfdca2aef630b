"""The one exception that users are meant to see."""


class EmotraceError(ValueError):
    """A fault in the input or the set-up. The command prints its message with no traceback."""
