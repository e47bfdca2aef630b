"""Putting a conversation's turns in the order in which they were said."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import lru_cache
from itertools import pairwise
from typing import TypeVar

from emotrace.conversation import Turn
from emotrace.readers.layout import Layout, Row
from emotrace.readers.tally import Tally

T = TypeVar("T")

_NUMERIC = re.compile(
    r"(?i)(?:(\d{1,4})[./-] ?(\d{1,2})[./-] ?(\d{1,4})\.?,?\s*)?"
    r"(?:(\d{1,3}):(\d\d)(?::(\d\d))?(?:[.,](\d+))?\s*(?:([ap])\.?\s?m\.?)?)?"
)
# A clock, or what is too short to hold a date, such as "9 AM".
_TIME_OF_DAY = re.compile(r"\d\d?:\d\d.*|.{1,8}")
_DAY = 86_400
# Smaller numbers of seconds are offsets, or times of day.
_DATED = 10**8


def of_rows(rows: list[Row], layout: Layout, tally: Tally) -> list[Row]:
    """Go by the turns' own numbers or, failing them, by their times."""
    roles = layout.roles
    # Rows with no speakers are read alone, and trigger labels count the rows as they stand.
    if "speaker" not in roles or len(rows) < 2:
        return rows
    if "position" in roles:
        with suppress(ValueError, TypeError, KeyError, OverflowError):
            numbers = [int(row.cells[roles["position"]]) for row in rows]
            if len(set(numbers)) == len(numbers):
                if _rises(numbers):
                    return rows
                tally.note(f"put in the order of column {roles['position']!r}")
                return _sorted(rows, numbers)
    if "time" not in roles or any(layout.column(rows, "triggers")):
        return rows
    times = list(map(_written, layout.column(rows, "time")))
    if "date" in roles:
        dates = list(map(_written, layout.column(rows, "date")))
        times = list(map(_dated, dates, times)) if any(times) else dates
    return by_time(rows, times, tally)


def of_log(turns: list[Turn], tally: Tally) -> list[Turn]:
    """Reverse a log that is newest first. Any lesser disorder is its clocks', and stays."""
    ends = [turn.time for turn in turns[:1] + turns[-1:] if turn.time]
    if not any(each != sorted(each) for each in _readings(ends)):
        return turns
    return by_time(turns, [turn.time or "" for turn in turns], tally, may_sort=False)


def by_time(items: list[T], times: Sequence[str], tally: Tally, may_sort: bool = True) -> list[T]:
    """The items in time order, if their times leave no doubt about it."""
    if len(known := [time for time in times if time]) < 2:
        return items
    last = known[0]
    readings = []
    for reading in _readings([last := time or last for time in times]):
        if _rises(reading):
            return items
        readings.append(reading)
    if any(map(_is_newest_first, readings)):
        tally.note("newest first, so reversed")
        return items[::-1]
    orders = {tuple(_sorted(range(len(items)), each)) for each in readings if min(each) > _DATED}
    if may_sort and len(orders) == 1:
        tally.note("put in time order")
        return [items[at] for at in orders.pop()]
    if may_sort:
        tally.note("the times give no clear order, so the input's is kept")
    return items


def _written(time: object) -> str:
    return "" if time is None else str(time).strip()


def _dated(date: str, time: str) -> str:
    """A blank time stays blank, so that its row keeps its place and does not move to midnight."""
    return f"{date} {time}".strip() if _TIME_OF_DAY.fullmatch(time) else time


def _sorted(items: Sequence[T], keys: Sequence[float]) -> list[T]:
    return [items[at] for at in sorted(range(len(items)), key=keys.__getitem__)]


def _rises(values: Sequence[float]) -> bool:
    return list(values) == sorted(values)


def _is_newest_first(seconds: list[float]) -> bool:
    if not _rises(seconds[::-1]):
        return False
    # A clock with no date also falls at midnight and at one, and two durations prove nothing.
    falls = [before - after for before, after in pairwise(seconds) if before > after]
    return seconds[-1] > _DATED or (max(falls) < _DAY / 4 and (len(falls) > 1 or falls[0] >= 60))


def _readings(times: list[str]) -> Iterator[list[float]]:
    """The times in seconds, for each way to read them all: 01/02/2026 may be either of two days."""
    for parse in (float, _iso):
        with suppress(ValueError):
            yield list(map(parse, times))
            return
    for is_day_first in (True, False):
        with suppress(ValueError, OverflowError):
            yield [_local(time, is_day_first) for time in times]


def _iso(time: str) -> float:
    return _seconds(datetime.fromisoformat(time))


def _local(time: str, is_day_first: bool) -> float:
    if not (found := _NUMERIC.fullmatch(time)):
        if not re.search(r"\d{4}", time):
            raise ValueError(time)
        from dateutil.parser import parse  # for months by name, and far slower

        is_day_first = is_day_first and not time[:4].isdigit()
        return _seconds(parse(time, dayfirst=is_day_first, tzinfos=lambda _, offset: offset or 0))
    first, second, third, hours, minutes, seconds, fraction, half = found.groups("")
    hour = int(hours or 0) % 12 + 12 * (half in "pP") if half else int(hours or 0)
    clock = 3600 * hour + 60 * int(minutes or 0) + float(f"0{seconds}.{fraction}")
    if not first:
        return clock
    return _midnight(first, second, third, is_day_first) + clock


@lru_cache(maxsize=64)
def _midnight(first: str, second: str, third: str, is_day_first: bool) -> float:
    day, month = (first, second) if is_day_first else (second, first)
    year, month, day = (first, second, third) if len(first) == 4 else (third, month, day)
    return _seconds(datetime(int(year) + 2000 * (len(year) < 3), int(month), int(day)))


def _seconds(moment: datetime) -> float:
    return (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
