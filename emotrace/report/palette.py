"""The colour of each emotion, the same in the terminal and on the page."""

from emotrace.labels import EMOTIONS, canonical

# Mid-tones, which show on light and on dark. The first ones follow the order of EMOTIONS.
COLOURS = (
    *("#8a919e", "#e0a100", "#3d8bf2", "#ee4747", "#a468f0", "#10b0b8", "#62a830", "#d9609f"),
    *("#ee7d22", "#6674f0", "#1fae7a", "#d05ad8", "#b08450", "#2fa3e0", "#a3a520", "#f0707f"),
)


class Palette(dict[str, int]):
    """Maps a label to its place in COLOURS. Other label sets take the spare colours in turn."""

    def __init__(self) -> None:
        super().__init__({emotion: place for place, emotion in enumerate(EMOTIONS)})
        self._others = 0

    def __missing__(self, label: str) -> int:
        place = self.get(canonical(label))
        if place is None:
            place = len(EMOTIONS) + self._others % (len(COLOURS) - len(EMOTIONS))
            self._others += 1
        self[label] = place
        return place
