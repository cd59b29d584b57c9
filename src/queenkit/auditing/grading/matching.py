"""Which puzzle each answer is for: the one that it holds, that it names, or that is in its place.

A wrong match marks right answers wrong without a sign, so whatever leaves a doubt is refused.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from queenkit.auditing.grading.marks import Answer
from queenkit.errors import InputError, argument, printable
from queenkit.problem import Problem, constraints
from queenkit.words import counted

BAD_LINE = Answer(lack="the line is not a whole record")
LEFT_OUT = Answer(lack="there is no reply to it")


@dataclass(slots=True)
class Entry:
    """What a file has for one puzzle."""

    file: str
    line: int | None
    """None if it is the whole file."""
    content: Answer | str
    """An answer, or a text that is yet to be read."""
    number: int | None = None
    key: str = ""
    """What holds the number, as a message names it. Empty for a number in text."""
    problem: Problem | None = None
    """The puzzle that its record holds."""
    path: str = ""
    """Where it stands within its line's JSON value, if that holds many."""
    is_another: bool = False
    """Whether it replies to the same prompt as the entry before."""

    def place(self, with_file: bool = True) -> str:
        line = f"line {self.line}" if self.line else ""
        return printable(", ".join(filter(None, [self.file * with_file, line, self.path])))

    def error(self, fault: str) -> InputError:
        return InputError(f"{self.place()} {fault}")


class Matching:
    """Iterating gives each entry with its puzzle's place, from 0, and with the puzzle itself.

    An entry LEFT_OUT then follows for each puzzle that has none. `entries` is called once for each
    pass, so that none need be kept. Without `problems`, every record must hold its own. `blank` is
    how the user may hold a puzzle's place. Answers in order may stop after `needed` puzzles.
    """

    def __init__(
        self,
        entries: Callable[[], Iterable[Entry]],
        problems: Sequence[Problem],
        blank: str,
        needed: int | None = None,
    ) -> None:
        self._entries, self._problems = entries, problems
        self._first_number: int | None = None
        self.how = ""
        """In words that follow "Matched to the puzzles". It is known once all are matched."""
        if len(problems) > 1:
            self._settle(blank, needed or len(problems))

    def __iter__(self) -> Iterator[tuple[Entry, int | None, Problem]]:
        problems, answered = self._problems, set()
        held: set[Problem | None] = set()  # A record that holds a puzzle answers its copies too.
        for turn, entry in self._turns():
            answered.add(place := self._place_of(entry, turn))
            if len(problems) > 1:
                held.add(entry.problem)
            yield entry, place, entry.problem or (Problem(1) if place is None else problems[place])
        for place, problem in enumerate(problems):
            if place not in answered and problem not in held:
                yield Entry("", None, LEFT_OUT), place, problem

    def _turns(self) -> Iterator[tuple[int, Entry]]:
        turn = -1
        for entry in self._entries():
            turn += not entry.is_another
            yield turn, entry

    @cached_property
    def _places(self) -> dict[Problem, int]:
        return {problem: place for place, problem in reversed([*enumerate(self._problems)])}

    def _place_of(self, entry: Entry, turn: int) -> int | None:
        problems, flag = self._problems, argument("problem")
        if own := entry.problem:
            self.how = "that the records hold"
            # A record's puzzle may add to a single problem, but can never make it easier.
            place = 0 if len(problems) == 1 and includes(own, *problems) else self._places.get(own)
            if problems and place is None:
                raise entry.error(
                    f"holds a puzzle of size {own.size:,} that is not in {flag}\n"
                    f"Leave out {flag} to score each record against its own puzzle."
                )
            return place
        if len(problems) == 1:
            return 0
        if self._first_number is not None and entry.number is not None:
            return entry.number - self._first_number
        if self.how == "in order":
            return turn
        if isinstance(entry.content, Answer):  # It is too damaged to say what it is for.
            return None
        advice = "unlike other records" if problems else f"so give {flag}"
        raise entry.error(f"holds no puzzle, {advice}")

    def _settle(self, blank: str, needed: int) -> None:
        """Decide between numbers and order, for all the entries at once."""
        puzzles, turn, low, high = len(self._problems), -1, 10**18, -1
        are_all_numbered, rises = True, True
        keys: set[str] = set()
        steps: dict[int, tuple[int, Entry]] = {}  # How far the first numbers are from their turns.
        for turn, entry in self._turns():
            if entry.problem:
                return  # The order of such records proves nothing about any others.
            if entry.number is None:
                are_all_numbered &= entry.content is BAD_LINE  # That has lost its number too.
                continue
            rises &= entry.number >= high
            low = min(low, entry.number)
            if entry.number > high:
                high, highest = entry.number, entry
            keys.add(entry.key or "number")
            if len(steps) < 2:
                steps.setdefault(entry.number - turn, (turn, entry))
        first = 0 if low == 0 else 1
        # An id may be anything, such as a request's serial number.
        are_serials = keys == {'"id"'} and rises and high >= first + puzzles
        if not (keys and are_all_numbered) or are_serials:
            for step, (place, entry) in steps.items():
                if step != first and not are_serials:
                    raise entry.error(
                        f"holds the answer numbered {entry.number:,} in the place of number "
                        f"{place + first:,}\nNumber every answer, or keep them in order with "
                        f"{blank} for one that is left out."
                    )
            if not needed <= turn + 1 <= puzzles:
                raise InputError(
                    f"there are {puzzles:,} problems and {counted(turn + 1, 'answer')}; "
                    f"give one for each, or choose one with {argument('pick')}\n"
                    f"To hold the place of a puzzle that has no answer, use {blank}."
                )
            self.how = "in order"
        elif high >= first + puzzles:
            raise highest.error(
                f"answers puzzle {high:,}, but they run from {first} to {first + puzzles - 1:,}"
            )
        # People count from 1, as the puzzles are printed. A program may count either way.
        elif highest.key and low > 0 and high < puzzles:
            raise InputError(
                f"{highest.file}: {highest.key} runs from {low:,} to {high:,}, which for "
                f"{puzzles:,} puzzles may count from 0 or from 1\n"
                f"Add a record with no answer and {highest.key} 0 or {puzzles}, to show which."
            )
        else:
            self._first_number = first
            self.how = f"by {' and '.join(sorted(keys))}, counted from {first}"


def includes(problem: Problem, other: Problem) -> bool:
    """Whether the problem has the size and every constraint of the other."""
    return problem.size == other.size and all(
        getattr(problem, name) >= getattr(other, name) for name in constraints(other)
    )
