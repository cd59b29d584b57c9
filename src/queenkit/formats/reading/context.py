"""What the user said about a file, and what reading it has shown so far."""

import dataclasses
from array import array
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from queenkit.errors import InputError, LimitError, quoted
from queenkit.words import listed

EDGE_LINES = 200
"""So many lines are kept from each end of a file."""
FIELDS_NAMED = 5

KIND_NAMES = {
    "list": "lists of columns",
    "digits": "strings of digits",
    "pairs": "(row, column) pairs",
    "chess": "chess squares",
    "grid": "grids",
    "fen": "FEN",
    "sat": "a SAT solver's model",
    "npy": "a NumPy array",
    "counts": "a table of counts",
}


@dataclass
class Context:
    name: str
    input_format: str | None = None
    input_base: int | None = None
    size: int | None = None
    field: str | None = None
    any_size: bool = False
    """A board of another size than `size` is a wrong answer, and not a fault in the file."""
    mixes_bases: bool = False
    """A board that proves another base than the first is read from its own."""
    check_time: Callable[[], None] = lambda: None
    """Every long loop calls it. It reports progress, and raises at the time limit."""

    kinds: dict[str, None] = dataclasses.field(default_factory=dict)
    """The kinds of board met, in order."""
    fields: dict[str, None] = dataclasses.field(default_factory=dict)
    """The first fields in which boards were met, be they read or not. No field is ""."""
    base: int | None = None
    """What the file's numbers count from, once some have needed it."""
    notes: dict[str, str] = dataclasses.field(default_factory=dict)
    totals: dict[str, tuple[int, int]] = dataclasses.field(default_factory=dict)
    """For each wording that states how many solutions there are: its last line, and the number."""
    passed_over: int = 0
    """How many lines were neither blank nor part of a board."""
    first_passed_over: list[int] = dataclasses.field(default_factory=list)
    opening: list[str] = dataclasses.field(default_factory=list)
    """The first lines, in which a file without boards may hold a table of counts."""
    is_short: bool = False
    """Whether those are all of its lines."""
    closing: deque[str] = dataclasses.field(default_factory=lambda: deque(maxlen=EDGE_LINES))
    """The latest lines after those."""
    runs: "dict[int, array[int]]" = dataclasses.field(default_factory=dict)
    """The numbers for which each stand-in in a very long line stands."""

    @property
    def read_as(self) -> str:
        kinds = listed([KIND_NAMES[kind] for kind in self.kinds]) or "no boards"
        if self.kinds and (fields := quoted(self.field) if self.field else self.named_fields):
            kinds += f" under {fields}"
        return kinds if self.base is None else f"{kinds}, counted from {self.base}"

    @property
    def named_fields(self) -> str:
        names = [quoted(name) if name else "no label" for name in self.fields]
        others = ["others"] * (len(names) > FIELDS_NAMED)
        return listed(names[:FIELDS_NAMED] + others) if any(self.fields) else ""

    @property
    def lists_only(self) -> bool:
        """Whether the user said that each row of numbers is a board of its own."""
        return self.input_format in ("line", "tuple")

    @property
    def least(self) -> int:
        """How many queens or squares in a row are worth a look."""
        return min(self.size or 3, 3)

    def meet_field(self, name: str) -> None:
        if len(self.fields) <= FIELDS_NAMED:
            self.fields.setdefault(name)

    def wants(self, name: str) -> bool:
        return self.field is None or self.field.casefold() == name.casefold()

    def pass_over(self, line: int) -> None:
        self.passed_over += 1
        if len(self.first_passed_over) < EDGE_LINES:
            self.first_passed_over.append(line)

    def error(self, line: int, fault: str) -> InputError:
        return InputError(f"{self.name}: line {line} {fault}")

    def past_limit(self, line: int, fault: str) -> LimitError:
        return LimitError(f"{self.name}: line {line} {fault}")

    def note(self, topic: str, line: int, doubt: str) -> None:
        """Own up to a guess. The first of each topic speaks for the rest."""
        self.notes.setdefault(topic, f"line {line} {doubt}")
