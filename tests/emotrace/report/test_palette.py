from emotrace.labels import EMOTIONS
from emotrace.report.palette import COLOURS, Palette


def test_another_spelling_of_an_emotion_has_its_colour():
    palette = Palette()
    assert palette["Happy"] == palette["joy"]


def test_any_number_of_other_labels_avoid_the_emotions_colours():
    palette = Palette()
    places = {palette[f"label {number}"] for number in range(30)}
    assert places == set(range(len(EMOTIONS), len(COLOURS)))
