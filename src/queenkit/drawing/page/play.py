"""The page on which one board, or a booklet of them, is played."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from itertools import chain, pairwise

from queenkit.drawing.page import Json, as_json, document, numbers, problem_data
from queenkit.drawing.panel import Panel, require_squares
from queenkit.engines.listing import Listing
from queenkit.engines.masks import row_masks
from queenkit.errors import InputError, LimitError, argument
from queenkit.problem import Problem, constraints, is_empty
from queenkit.puzzles.explanation import explain_problem
from queenkit.words import counted
from queenkit.work import Monitor

# These leave room within 1 MB for the page's own HTML, styles and scripts.
_MOST_DATA_BYTES = 940_000
_MOST_EMBEDDED_QUEENS = 180_000  # The 14,200 solutions of size 12 have 170,400.
# With more squares open than an empty board of size 16 has, listing can take minutes.
_MOST_OPEN_SQUARES = 256

_NO_HEAT = (
    "a page has a heat map only of all the solutions of a problem, and only where they are as few "
    "as at size 12; draw this one as an SVG or a PNG"
)


def play_page(
    panels: Sequence[Panel], title: str | None, monitor: Monitor, is_homework: bool = False
) -> str:
    games: list[Json] = []
    room = _MOST_DATA_BYTES
    for panel in panels:
        game: Json = {"problem": problem_data(require_playable(panel.problem))}
        if not is_homework:  # For that nothing is solved, so its file cannot give anything away.
            game |= _answer(panel)
            game["help"] = _help(panel, _MOST_EMBEDDED_QUEENS // len(panels), monitor)
        room -= len(as_json(game)) + 1
        if room < 0:
            raise LimitError(
                f"a page stays under 1 MB, which has room for the first {len(games):,} of "
                f"these {len(panels):,} boards; take fewer with {argument('limit')}"
            )
        games.append(game)
        monitor.check_and_report(len(games), len(panels))
    title = title or (counted(panels[0].size, "queen") if len(panels) == 1 else "Queens puzzles")
    about = _rules([panel.problem for panel in panels])
    has_answers = any(panel.verdict is not None and not panel.of_problem for panel in panels)
    facts = {"showsHeat": panels[0].heat is not None, "showsAnswers": has_answers}
    if is_homework:
        about, facts = f"{about} If that cannot be done, say so.", {"isHomework": True}
    elif len(games) > 1 and not all(game["help"]["solvable"] for game in games):
        about += " Not every puzzle here has a solution."
        for game in games:
            game["help"]["difficulty"] = None  # It would tell which puzzles have one.
    # The browser keeps a player's moves under this name, which a reworded hint must not change.
    identity = as_json([title, facts, [(game["problem"], game.get("start")) for game in games]])
    data = facts | {"games": games, "fingerprint": sha256(identity.encode()).hexdigest()[:16]}
    return document("play", title, about, data)


def require_playable(problem: Problem, with_heat: bool = False) -> Problem:
    """Refuse what no page can show. Call it before solving or listing, which could take long."""
    require_squares(problem, "a page", advice="; an SVG or a PNG shows any size")
    if with_heat and not _is_quick_to_list(problem):
        raise InputError(_NO_HEAT)
    return problem


def _answer(panel: Panel) -> Json:
    """The user's own queens, and what is wrong with them."""
    start = [] if panel.of_problem else sorted(set(panel.queens()) - panel.problem.queens)
    answer = {
        "start": numbers(start, panel.problem),
        "fault": panel.is_wrong and panel.caption,
        "mark": (panel.is_wrong or panel.in_progress) and panel.in_brief(),
    }
    return {name: value for name, value in answer.items() if value}


def _help(panel: Panel, most_queens: int, monitor: Monitor) -> Json:
    """The hints, and the columns of every solution, end to end, if they are few enough."""
    problem, solutions = panel.problem, None
    if _is_quick_to_list(problem):
        # One solution always fits, so every puzzle that has only one gets its live count.
        most = max(1, most_queens // problem.size)
        boards = list(Listing(problem, 1, monitor).stream(most + 1))
        solutions = bytes(chain.from_iterable(boards)) if len(boards) <= most else None
    if panel.heat is not None and not (panel.of_problem and solutions is not None):
        raise InputError(_NO_HEAT)
    explanation = explain_problem(problem, monitor)
    is_forced = explanation.solvable and all(step.rule != "guess" for step in explanation.steps)
    has_one_solution = is_forced or len(solutions or b"") == problem.size
    return {
        # In a puzzle the completions give the answer away, so looking at them counts as a hint.
        "isPuzzle": not is_empty(problem) and panel.heat is None,
        "solutions": None if solutions is None else b64encode(solutions).decode(),
        "solvable": explanation.solvable,
        "isForced": is_forced,
        # With several solutions, any board is graded as needing a guess, which says nothing.
        "difficulty": explanation.difficulty if has_one_solution else None,
        "steps": [
            [
                step.text,
                numbers(step.place, problem),
                numbers(step.remove, problem),
                # A reason is often a whole rank or file, so its gaps are shorter than its squares.
                [b - a for a, b in pairwise([0, *numbers(sorted(step.reason), problem)])],
            ]
            for step in explanation.steps
        ],
        "conclusion": explanation.conclusion,
    }


def _is_quick_to_list(problem: Problem) -> bool:
    return sum(mask.bit_count() for mask in row_masks(problem)) <= _MOST_OPEN_SQUARES


def _rules(problems: Sequence[Problem]) -> str:
    rules = "Put one queen in every row, so that no two share a column or a diagonal."
    if any(problem.queens for problem in problems):
        rules += " The framed queens are given."
    if any(constraints(problem) - {"queens", "toroidal"} for problem in problems):
        rules += " No queen may stand on a hatched square."
    if any(problem.toroidal for problem in problems):
        rules += " On a torus, a diagonal that leaves one edge comes back at the opposite one."
    return rules
