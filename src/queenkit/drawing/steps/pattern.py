"""The paper's row of Table 1 for one size: each solution run by run, and the shift operation."""

from collections.abc import Iterator

from queenkit.drawing.steps.trace import RUN_LETTERS, Span, Step, Trace
from queenkit.errors import InputError, argument, whole_number
from queenkit.pattern import Pattern, Run, fits_torus, require_variant, variant_count
from queenkit.problem import Problem, is_empty
from queenkit.squares import file_name, square_name

# The table is the same for sizes that differ by a multiple of 12. On a board that is this much
# larger, a column that follows n, such as n - 3, is easy to tell from a constant, such as 3.
_FAR = 1200

# The table's own condition for each of its rows, by n mod 12.
_CONDITIONS = {
    (8,): "n is even, (n+1) mod 3 = 0 and (n/2) mod 2 = 0",
    (2,): "n is even, (n+1) mod 3 = 0 and (n/2) mod 2 = 1",
    (0, 4, 6, 10): "n is even and (n+1) mod 3 is not 0",
    (9,): "n is odd, n mod 3 = 0 and (n-1) mod 4 = 0",
    (3,): "n is odd, n mod 3 = 0 and (n-1) mod 4 is not 0",
    (1, 5, 7, 11): "n is odd and n mod 3 is not 0",
}


def trace(problem: Problem, variant: int | None) -> Trace:
    """Of one variant, counted from 0, or else of all."""
    size, instead = problem.size, f"{argument('steps', 'backtracking')} takes any problem"
    if not is_empty(problem):
        raise InputError(f"the pattern fills only an empty board; {instead}")
    if size < 4:
        raise InputError(f"the pattern's table starts at size 4; {instead}")
    if problem.toroidal and not fits_torus(size):
        raise InputError(f"a torus of size {size} has no solution; {instead}")
    first = 0 if variant is None else whole_number("the variant", variant, 0)
    require_variant(size, first)
    count = variant_count(size)
    opening = (
        f"For n = {size}, Table 1 gives {f'{count} solutions' if count > 1 else 'one solution'}. "
        "Each lists the queens' files from the top rank down, as numbers: 1 is file a."
    )
    steps = [Step(opening, [], [first + 1, 0, 0])]
    # Where the solutions are shifts, each comes from the one before it.
    for each in range(0 if fits_torus(size) else first, count if variant is None else first + 1):
        steps += _steps(size, each)
    condition = next(text for sizes, text in _CONDITIONS.items() if size % 12 in sizes)
    return Trace(
        problem,
        title="The pattern",
        about="No search: a solution is a few runs of files that go up by two. From Karabulut, "
        "Ergüzen and Ünver, “A linear time pattern based algorithm for n-queens problem” (2022).",
        listing_title=f"Table 1, where {condition}",
        listing=[list(_formula(size, each)) for each in range(count)],
        counter_names=["Solution", "Queens placed", "Backtracks"],
        steps=steps,
        seconds_per_step=0.8,
        keeps_columns=True,
    )


def _steps(size: int, variant: int) -> Iterator[Step]:
    """One shift, or else the solution queen by queen."""
    pattern, number = Pattern(size, variant), variant + 1
    queens = [(row, pattern[row]) for row in range(size)]
    runs = [run for run in pattern.runs for _ in range(run.length)]
    letters = [_letter(pattern, run) for run in runs]
    if variant and fits_torus(size):
        text = (
            f"Shift: the last queen, in file {file_name(pattern[0])}, goes to the top, and the "
            f"others move down a rank. That is solution {number}."
        )
        yield Step(text, queens, [number, size, 0], [variant], queens[0], runs=letters)
        return
    for placed, ((row, column), run) in enumerate(zip(queens, runs, strict=True), 1):
        rule = (
            f"goes from {run.low} to {run.high} by twos{', with each pair swapped' * run.swapped}"
        )
        text = (
            f"Run {RUN_LETTERS[letters[row]]} {rule if run.length > 1 else 'is a single queen'}: "
            f"{column + 1} is file {file_name(column)}, so a queen goes on "
            f"{square_name((row, column), size)}."
        )
        text += f" That completes solution {number}." * (placed == size)
        counters = [number, placed, 0]
        yield Step(text, queens[:placed], counters, [variant], (row, column), runs=letters[:placed])


def _letter(pattern: Pattern, run: Run) -> int:
    """A shift cuts a run in two, and both parts keep its letter."""
    return (run.low - 1) % 2 if fits_torus(pattern.size) else pattern.runs.index(run)


def _formula(size: int, variant: int) -> Iterator[Span]:
    """A solution in terms of n, as the table prints it."""
    pattern, far = Pattern(size, variant), size + _FAR

    def term(column: int) -> str:
        return str(column) if column < far / 2 else "n" if column == far else f"n-{far - column}"

    yield Span(f"{variant + 1}:")
    for run, long in zip(pattern.runs, Pattern(far, variant).runs, strict=True):
        terms = [term(long.low + 2 * (place ^ long.swapped)) for place in range(long.length)]
        if run.length == 1:
            terms = terms[:1]
        elif len(terms) > 3:
            terms = [*terms[:2], "...", *terms[-1 - long.swapped :]]
        yield from (Span(" "), Span(", ".join(terms), _letter(pattern, run)))
