"""The page on which a trace plays."""

from queenkit.drawing.page import Json, document, numbers, problem_data
from queenkit.drawing.steps.trace import Step, Trace
from queenkit.problem import Problem


def watch_page(trace: Trace, title: str | None) -> str:
    problem = trace.problem
    data = {
        "problem": problem_data(problem),
        "listingTitle": trace.listing_title,
        "listing": trace.listing,
        "counterNames": trace.counter_names,
        "bars": trace.bars,
        "tree": [(up, at and numbers([at], problem)[0], place) for up, at, place in trace.tree],
        "secondsPerStep": trace.seconds_per_step,
        "keepsColumns": trace.keeps_columns,
        "steps": [_step_data(step, problem) for step in trace.steps],
    }
    return document("watch", title or trace.heading, trace.about, data)


def _step_data(step: Step, problem: Problem) -> Json:
    # The scores all lie in one row. With their squares, a long trace would pass 1 MB.
    scores = {column: score for (_, column), score in step.scores}
    data = vars(step) | {
        "queens": numbers(step.queens, problem),
        "lines": list(step.lines),
        "focus": numbers([step.focus] if step.focus else [], problem),
        "rejected": numbers(step.rejected, problem),
        "scores": scores and [scores.get(column) for column in range(problem.size)],
    }
    return {name: value for name, value in data.items() if value}
