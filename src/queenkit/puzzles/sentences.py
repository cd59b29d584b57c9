"""The words of an explanation. A step says what to do, and then why.

Lines are called ranks and files, as in chess, so that the square c4 lies in rank 4 and file c.
Elsewhere queenkit counts rows from the top, and "row 5" would send a student to the wrong line.
"""

from collections.abc import Iterable

from queenkit.puzzles.solver import Deduction, Line
from queenkit.squares import Square, file_name, square_name
from queenkit.words import listed

_MOST_NAMED = 6  # A longer list of candidates is only counted.


class Sentences:
    def __init__(self, size: int) -> None:
        self._size = size

    def single(self, found: Deduction) -> str:
        queen, line = self.names(found.targets), self.lines(found.lines)
        return f"Place a queen on {queen}: it is the only square left in {line}."

    def wipeout(self, found: Deduction) -> str:
        where = {1: "there", 2: "on either"}.get(len(found.targets), "on any of them")
        return (
            f"Cross out {self.names(found.targets)}: a queen {where} would attack "
            f"{self.names(found.squares)}, the only squares left in {self.lines(found.lines)}."
        )

    def subset(self, found: Deduction) -> str:
        are_columns = found.lines[0].is_column
        crossing = {Line(not are_columns, square[not are_columns]) for square in found.squares}
        kind = "ranks" if are_columns else "files"
        return (
            f"Cross out {self.names(found.targets)}: the queens of {self.lines(found.lines)} can "
            f"only go in {self.lines(crossing)}, so no other queen can use those {kind}."
        )

    def trial(self, found: Deduction) -> str:
        outcome = self.dead_end("a queen there would leave", found)
        return f"Cross out {self.names(found.targets)}: {outcome}."

    def dead_end(self, opening: str, found: Deduction) -> str:
        """Where a wrong queen leads. `opening` starts the sentence, as in "it leaves"."""
        names = [self.names([queen]) for queen in found.squares]
        causes = [opening, *(f"a queen on {name} would leave" for name in names)]
        remains = [*(f"only {name}" for name in names), "no square"]
        *first, last = (
            f"{cause} {left} in {self.lines([line])}"
            for cause, left, line in zip(causes, remains, found.lines, strict=True)
        )
        return f"{', '.join(first)}, and {last}" if first else last

    def good_guess(self, found: Deduction, queen: Square) -> str:
        return (
            f"Guess a queen on {self.names([queen])}: no rule applies, so try one of "
            f"{self._candidates(found)}, and this one turns out to work."
        )

    def failed_guesses(self, found: Deduction, reason: str | None) -> str:
        why = f"since {reason}" if reason else "as a full search shows"
        return (
            f"Guess each of {self._candidates(found)} and cross it out: no rule applies, and "
            f"every guess leads to a dead end, {why}."
        )

    def _candidates(self, found: Deduction) -> str:
        named = f" ({self.names(found.squares)})" * (len(found.squares) <= _MOST_NAMED)
        return f"the {len(found.squares)} squares left in {self.lines(found.lines)}{named}"

    def names(self, squares: Iterable[Square]) -> str:
        in_order = sorted(squares, key=lambda square: (square[1], -square[0]))
        return listed([square_name(square, self._size) for square in in_order])

    def lines(self, lines: Iterable[Line]) -> str:
        """Parallel lines, such as "rank 4" or "files a, c and f"."""
        lines = sorted(lines)
        plural = "s" * (len(lines) > 1)
        if lines[0].is_column:
            return f"file{plural} {listed([file_name(line.number) for line in lines])}"
        return f"rank{plural} {listed([str(self._size - line.number) for line in lines[::-1]])}"
