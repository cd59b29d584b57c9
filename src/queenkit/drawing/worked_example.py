"""An explanation as text, with the board drawn wherever a reader would otherwise lose track."""

from itertools import product
from textwrap import fill

from queenkit.drawing.panel import Panel, Position
from queenkit.drawing.terminal import Screen, cell_width, to_text
from queenkit.placement import Placement
from queenkit.problem import Problem, extended
from queenkit.puzzles.explanation import Explanation, numbered

_LARGEST_DRAWN = 20
_LEGEND = """\
{} marks a square that is attacked, blocked or crossed out.
A rank is a row, and a file is a column.
"""


def illustrated(explanation: Explanation, problem: Problem, screen: Screen) -> str:
    """The steps, with a board at each end, and before each run of crossings-out."""
    if any(step.rule == "mistake" for step in explanation.steps):
        return str(explanation)
    ending = f"{explanation.conclusion}\nDifficulty: {explanation.difficulty}."
    sentences = list(numbered(explanation.steps))
    if screen != Screen():  # A terminal would break them in mid-word.
        sentences = [
            fill(sentence, screen.columns, subsequent_indent=" " * (sentence.index(".") + 2))
            for sentence in sentences
        ]
    if problem.size > _LARGEST_DRAWN or cell_width(problem.size, screen) is None:
        return "\n".join([*sentences, ending])

    def diagram(is_solved: bool = False) -> str:
        """Until the board is solved, every square is closed on which no queen can go."""
        empty = set(product(range(problem.size), range(problem.size))) - queens
        closed = [*removed, *filter(Position(problem, queens).attackers, empty)]
        shown = problem if is_solved else extended(problem, blocked=closed)
        return to_text([Panel(shown, Placement(problem.size, tuple(queens)))], screen)

    queens, removed, has_new_queens = set(problem.queens), set(problem.blocked), False
    lines = [diagram(), "", _LEGEND.format("x" if screen.colour else "#")]
    for step, sentence in zip(explanation.steps, sentences, strict=True):
        if has_new_queens and step.remove:
            lines += ["", diagram(), ""]
        lines.append(sentence)
        queens.update(step.place)
        removed.update(step.remove)
        has_new_queens = bool(step.place)
    if explanation.steps:
        lines += ["", diagram(explanation.solvable), ""]
    return "\n".join([*lines, ending])
