"""Counts that others have published. They only check computed results.

They are from the On-Line Encyclopedia of Integer Sequences, except for those in `_SOURCES`
and the classes that follow from them.
"""

from queenkit.errors import true_or_false
from queenkit.formats.arguments import ProblemLike, as_problem
from queenkit.problem import Problem, is_empty

# fmt: off
# From n = 1, by (unique, toroidal).
_SEQUENCES = {
    (False, False): (  # A000170
        1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512,
        95815104, 666090624, 4968057848, 39029188884, 314666222712, 2691008701644, 24233937684440,
        227514171973736, 2207893435808352, 22317699616364044, 234907967154122528,
        2564269152506723832, 28898919943828158328,
    ),
    (True, False): (  # A002562
        1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955, 11977939,
        83263591, 621012754, 4878666808, 39333324973, 336376244042, 3029242658210, 28439272956934,
        275986683743434, 2789712466510289, 29363495934315694,
    ),
    (False, True): (  # A051906
        1, 0, 0, 0, 10, 0, 28, 0, 0, 0, 88, 0, 4524, 0, 0, 0, 140692, 0, 820496, 0, 0, 0,
        128850048, 0, 1957725000, 0, 0, 0, 605917055356, 0, 13404947681712, 0, 0, 0,
    ),
}
# fmt: on

# github.com/peterallenwebb/pnqueens and github.com/SergeyChere/colorsplit-nqueens
_SOURCES = {
    28: "Peter Webb and Sergii Cherepanov, separately, 2026",
    29: "Peter Webb, 2026; it rests on one computation",
}
# The solutions that a half turn keeps (A032522) and that a quarter turn keeps (A033148), for the
# sizes whose classes nobody has published.
_KEPT_BY_TURNS = {28: (1250901440, 32896), 29: (3600075088, 43776)}


def published_count(problem: ProblemLike, *, unique: bool = False) -> int | None:
    """The published count of an empty board, or None if queenkit knows of none.

    That of size 29 rests on one computation. The classes of sizes 28 and 29 are derived from
    published counts by Burnside's lemma.
    """
    problem, unique = as_problem(problem), true_or_false("unique", unique)
    if not is_empty(problem):
        return None
    if is_derived(problem, unique):
        half_turn, quarter_turn = _KEPT_BY_TURNS[problem.size]
        return (_SEQUENCES[False, False][problem.size - 1] + half_turn + 2 * quarter_turn) // 8
    sequence = _SEQUENCES.get((unique, problem.toroidal), ())
    return sequence[problem.size - 1] if problem.size <= len(sequence) else None


def is_derived(problem: Problem, unique: bool) -> bool:
    """Whether the published count of a problem that has one was worked out from others."""
    return unique and not problem.toroidal and problem.size in _KEPT_BY_TURNS


def source_of(problem: Problem) -> str:
    """Who published the count of a problem that has one."""
    return "OEIS" if problem.toroidal else _SOURCES.get(problem.size, "OEIS")
