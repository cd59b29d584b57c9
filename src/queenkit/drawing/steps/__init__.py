"""Four methods, each worked step by step for a class to watch. `trace.py` says what a step is."""

from queenkit.drawing import stills
from queenkit.drawing.panel import LARGEST_WITH_SQUARES, Panel, answer_panel, require_squares
from queenkit.drawing.steps import backtracking, local, pattern, sql
from queenkit.drawing.steps.trace import Trace
from queenkit.errors import InputError, argument, one_of
from queenkit.placement import Placement
from queenkit.problem import Problem
from queenkit.work import Monitor

STEP_METHODS = ("pattern", "sql", "backtracking", "local")


def trace_of(
    problem: Problem, method: str, variant: int | None, seed: int | None, monitor: Monitor
) -> Trace:
    if one_of("the steps", method, STEP_METHODS) != "local" and seed is not None:
        raise InputError(f"only {argument('steps', 'local')} is random and takes a seed")
    most = sql.MAX_SIZE if method == "sql" else LARGEST_WITH_SQUARES
    require_squares(problem, argument("steps", method), most)
    if method == "pattern":
        return pattern.trace(problem, variant)
    if method == "local":
        return local.trace(problem, seed or 0, monitor)
    return sql.trace(problem, monitor) if method == "sql" else backtracking.trace(problem, monitor)


def last_panel(trace: Trace) -> Panel:
    """Where the steps end, for text and for whatever cannot show the page."""
    problem, board = trace.problem, Placement(trace.problem.size, tuple(trace.steps[-1].queens))
    return stills.impossible(problem) if trace.impossible else answer_panel(board, problem)
