"""Writing puzzles: for programs with their answers, or for people and models without."""

from collections.abc import Iterable

from queenkit.board import Board
from queenkit.errors import InputError, LimitError, one_of, quoted
from queenkit.formats.arguments import ProblemLike, as_problem
from queenkit.formats.files import Destination, open_output, output_format
from queenkit.formats.instances import problem_to_json
from queenkit.problem import Problem
from queenkit.puzzle import DIFFICULTIES, Puzzle
from queenkit.squares import file_name, square_name

FORMATS = ("jsonl", "json", "grid")
MAX_GRID_SIZE = 1000

_BY_EXTENSION = {"": "jsonl", "jsonl": "jsonl", "ndjson": "jsonl", "json": "json", "txt": "grid"}
# What comes before the first puzzle, before each later one, and after each.
_PUNCTUATION = {"jsonl": ("", "", "\n"), "json": ("[\n", ",\n", ""), "grid": ("", "\n", "\n")}


def write_puzzles(
    puzzles: Puzzle | Iterable[Puzzle], file: Destination = None, *, format: str | None = None
) -> int:
    """Write to a path, an open file or standard output, and return how many there were.

    | format | extension | what it is |
    |---|---|---|
    | "jsonl" | .jsonl, .ndjson, or none | a line for each, with its answer and difficulty |
    | "json" | .json | an array of the same objects, even of one |
    | "grid" | .txt | pictures without the answers: Q is given, # is blocked |
    """
    format = puzzle_format(file, format)
    if isinstance(puzzles, Puzzle) or not isinstance(puzzles, Iterable):
        puzzles = [puzzles]
    written, (first, between, end) = 0, _PUNCTUATION[format]
    with open_output(file) as output:
        for puzzle in map(_checked, puzzles):
            known = puzzle.answer, puzzle.solvable, puzzle.difficulty
            problem = puzzle.problem
            text = _picture(problem) if format == "grid" else problem_to_json(problem, *known)
            output.write(f"{between if written else first}{text}{end}".encode())
            output.flush()  # The next one may be minutes away.
            written += 1
        if format == "json":
            output.write(b"\n]\n" if written else b"[]\n")
    return written


def _picture(problem: Problem) -> str:
    if problem.toroidal:
        raise InputError("a grid cannot show that the board is a torus; use the jsonl format")
    if not all(problem.allows(*queen) for queen in problem.queens):
        raise InputError("a grid cannot show a queen on a blocked square; use the jsonl format")
    return "\n".join(map(" ".join, _grid(problem)))


def puzzle_format(file: Destination, format: str | None) -> str:
    """The format that `write_puzzles` would use. Call it early to refuse before any work."""
    return output_format(file, format, _BY_EXTENSION)


def _checked(puzzle: object) -> Puzzle:
    """Only what `read_puzzles` will read back."""
    if not isinstance(puzzle, Puzzle):
        raise InputError(f"{quoted(puzzle)} is not a Puzzle")
    problem = as_problem(puzzle.problem)
    if not isinstance(puzzle.solvable, bool | None):
        raise InputError(f"solvable must be True, False or None, not {quoted(puzzle.solvable)}")
    if puzzle.difficulty is not None:
        one_of("the difficulty", puzzle.difficulty, DIFFICULTIES)
    if puzzle.answer is None:
        return Puzzle(problem, None, puzzle.solvable, puzzle.difficulty)
    answer = Board(puzzle.answer)
    if len(answer) != problem.size or not 0 <= min(answer) <= max(answer) < problem.size:
        raise InputError(f"the answer {quoted(answer)} is not a board of size {problem.size:,}")
    if puzzle.solvable is False:
        raise InputError("a puzzle has an answer, but solvable is False")
    return Puzzle(problem, answer, True, puzzle.difficulty)


def prompt(problem: ProblemLike) -> str:
    """The task in English, with a picture, for a language model. `score` marks the reply.

    It depends on the problem alone, so it gives away neither the answer nor whether there is one.
    """
    problem = as_problem(problem)
    size, grid = problem.size, _grid(problem)
    rules = [
        f"Place {size} queens on this {size} x {size} chessboard, so that no two share a row, a "
        "column or a diagonal."
    ]
    if problem.toroidal:
        rules.append("Diagonals wrap around: one that leaves an edge goes on at the opposite edge.")
    if given := [square_name(queen, size) for queen in sorted(problem.queens)]:
        rules.append(f"Keep the queens that are already there (Q): {', '.join(given)}.")
    hidden = [square_name(q, size) for q in sorted(problem.queens) if not problem.allows(*q)]
    if hidden or any("#" in row for row in grid):
        rules.append("No queen may stand on a blocked square (#).")
    if hidden:
        rules.append(f"These squares are blocked too: {', '.join(hidden)}.")
    files = [file_name(column) for column in range(size)]
    picture = [
        " ".join([str(rank).rjust(len(str(size))), *(cell.rjust(len(files[-1])) for cell in cells)])
        for rank, cells in [*zip(range(size, 0, -1), grid, strict=True), ("", files)]
    ]
    request = [
        f"End with the squares of all {size} queens, each as its letter and its number, inside "
        "<answer></answer> tags.",
        "If it cannot be done, write 'no solution' inside the tags.",
    ]
    return "\n".join([*rules, "", *picture, "", *request])


def _grid(problem: Problem) -> list[list[str]]:
    if problem.size > MAX_GRID_SIZE:
        raise LimitError(f"a grid of a puzzle has at most {MAX_GRID_SIZE:,} rows")
    lines = range(problem.size)
    grid = [["." if problem.allows(row, column) else "#" for column in lines] for row in lines]
    for row, column in problem.queens:
        grid[row][column] = "Q"
    return grid
