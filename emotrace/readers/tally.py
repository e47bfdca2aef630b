"""An account of what was read, and of what was left out."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass
class Tally:
    """Pass one to `read`, which fills it in as it goes. It prints as one line.

    Every line or record of the input is either in a turn or counted in `left_out`, by its reason.
    `notes` are the other decisions that change the answer, such as putting rows in time order.
    """

    formats: list[str] = field(default_factory=list)
    columns: dict[str, list[str]] = field(default_factory=dict)
    conversations: int = 0
    turns: int = 0
    left_out: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)

    def read_as(self, format: str) -> None:
        _add(self.formats, format)

    def use(self, role: str, column: str) -> None:
        _add(self.columns.setdefault(role, []), column)

    def note(self, note: str) -> None:
        _add(self.notes, note)

    def leave_out(self, reason: str, count: int = 1) -> None:
        if count:
            self.left_out[reason] += count

    def __str__(self) -> str:
        columns = ", ".join(f"{role}={'/'.join(names)}" for role, names in self.columns.items())
        reasons = ", ".join(f"{reason} ({count:,})" for reason, count in self.left_out.items())
        parts = [
            ", ".join(self.formats) + (f" ({columns})" if columns else ""),
            f"{counted(self.conversations, 'conversation')}, {counted(self.turns, 'turn')}",
            *self.notes,
            f"left out: {reasons or 'nothing'}",
        ]
        return " ".join("; ".join(parts).split())


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _add(items: list[str], item: str) -> None:
    if item not in items:
        items.append(item)
