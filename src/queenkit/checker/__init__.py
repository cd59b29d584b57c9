"""Decides whether a board is a solution, and if it is not, says why.

`boards` checks one, in time linear in its size, and `blocks` many at once. `line_weights` checks
the opposite claim, that a problem has no solution. This package shares no code with any solver, so
a fault in a solver cannot hide itself.
"""

from queenkit.checker.blocks import check_block, check_each, count_faults
from queenkit.checker.boards import STEPS, check, lines_through
from queenkit.checker.verdict import Fault, Line, Verdict

__all__ = [
    "STEPS",
    "Fault",
    "Line",
    "Verdict",
    "check",
    "check_block",
    "check_each",
    "count_faults",
    "lines_through",
]
