import pytest

from emotrace.readers import Tally


@pytest.fixture
def order(said):
    """The rows' numbers, in the order in which they are read."""

    def order(times, header="time", **options):
        rows = "".join(f"Ana;{at};{time}\n" for at, time in enumerate(times))
        return "".join(
            text for _, text in said(f"speaker;text;{header}\n{rows}", "a.csv", **options)
        )

    return order


@pytest.mark.parametrize(
    ("times", "expected"),
    [
        (["2026-03-18T14:03Z", "2026-03-18T14:03Z", "2026-03-18T14:01Z"], "210"),
        (["2026-03-18 14:03", "2026-03-18 14:01", "2026-03-18 14:02"], "120"),
        (["2026-03-18T14:03+01:00", "2026-03-18T13:30Z"], "01"),
        (["1773900002000", "1773900001000"], "10"),
        (["01/04/2026 09:00", "31/03/2026 10:00"], "10"),
        (["3/18/26 1:00 PM", "3/18/26 12:59 PM", "3/18/26 11:00 AM"], "210"),
        (["04/03/2026 10:05", "04/03/2026 10:02"], "10"),
        (["Mar 18, 2026 2:03 PM", "Feb 20, 2026 2:04 PM"], "10"),
        (["14:03", "", "14:01"], "210"),
        (["02/01/2026", "01/02/2026"], "01"),
        (["23:59", "00:01"], "01"),
        (["12:59", "1:00"], "01"),
        (["0:05", "0:03", "0:09"], "012"),
        (["5", "3"], "01"),
        (["today", "yesterday"], "01"),
    ],
)
def test_turns_are_put_in_time_order_where_it_is_clear(order, times, expected):
    assert order(times) == expected


@pytest.mark.parametrize(
    ("times", "expected"),
    [
        (["09:00;2026-03-19", "17:00;2026-03-18"], "10"),
        (["11:00;2026-03-18", "09:00;2026-03-19"], "01"),
        (["11:00:00.000001;2026-03-18", "09:00:00.000001;2026-03-19"], "01"),
        (["10:00;2026-03-18", ";2026-03-18", "10:02;2026-03-18"], "012"),
        ([";2026-03-19", ";2026-03-18"], "10"),
        (["1773900002;2026-03-19", "1773900001;2026-03-19"], "10"),
    ],
)
def test_a_date_in_its_own_column_counts(order, times, expected):
    assert order(times, "time;date") == expected


def test_the_turns_own_numbers_win_over_their_times(order):
    assert order(["2026-03-18;2", "2026-03-19;1", "2026-03-17;3"], "time;turn") == "102"


def test_the_inputs_order_can_be_kept(order):
    assert order(["2026-03-19", "2026-03-18"], columns={"time": "none"}) == "01"
    assert order(["2", "1"], "turn", columns={"time": "none"}) == "01"
    assert order(["2026-03-19;", "2026-03-18;0"], "time;triggers") == "01"


def test_an_order_that_stays_in_doubt_is_reported(order):
    assert order(["02/03/2026", "01/04/2026", "03/02/2026"], tally=(tally := Tally())) == "012"
    assert "no clear order" in str(tally)


@pytest.mark.parametrize("line", ["[10:0{}] Ana: {}", "18/03/2026, 10:0{} - Ana: {}"])
@pytest.mark.parametrize(("minutes", "expected"), [("321", "cba"), ("312", "abc")])
def test_a_log_is_only_ever_reversed(said, line, minutes, expected):
    content = "\n".join(map(line.format, minutes, "abc"))
    assert "".join(text for _, text in said(content)) == expected
