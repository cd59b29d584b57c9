"""Min-conflicts (Minton, Johnston, Philips and Laird, 1992) as textbooks give it, with restarts.

It is written to be watched. The local search that is written to be fast is in `queenkit.engines`.
"""

from collections.abc import Iterator
from itertools import count
from random import Random

from queenkit.drawing.panel import Position
from queenkit.drawing.steps.trace import Step, Trace, cut, plain_listing
from queenkit.engines.obstacles import obstacle
from queenkit.errors import InputError, argument
from queenkit.problem import Problem
from queenkit.squares import square_name
from queenkit.words import counted
from queenkit.work import Monitor

# On a small board the queens often get stuck where no single move helps.
_TURNS_PER_ROW = 8

_LISTING = f"""\
put a queen at random in each rank
while some queens attack each other:
  pick one of them at random
  count the attackers of each square in its rank
  move it to a square with the fewest
  after {_TURNS_PER_ROW}n turns, start again
stop, with a solution"""
_START, _TURN, _RESTART, _SOLVED = [0], [2, 3, 4], [5], [6]


def trace(problem: Problem, seed: int, monitor: Monitor) -> Trace:
    return Trace(
        problem,
        title="Min-conflicts",
        about="A local search: repair a random board, a queen at a time. "
        "It is quick, but cannot show that there is no solution.",
        listing_title="The method",
        listing=plain_listing(_LISTING),
        counter_names=["Turns", "Attacking pairs", "Restarts"],
        steps=cut(_steps(problem, Random(seed)), monitor),
        seconds_per_step=1.1,
    )


def _steps(problem: Problem, rng: Random) -> Iterator[Step]:
    size, given, turns = problem.size, dict(problem.queens), 0
    choices = [
        [
            (row, c)
            for c in ([given[row]] if row in given else range(size))
            if problem.allows(row, c)
        ]
        for row in range(size)
    ]
    if (reason := obstacle(problem)) or not all(choices):
        raise InputError(
            f"local search would never end, since {reason or 'a rank has no open square'}; "
            f"{argument('steps', 'backtracking')} can show that there is no solution"
        )
    for restarts in count():
        queens = [rng.choice(squares) for squares in choices]
        stuck = "The queens seem stuck, so the search starts again. " if restarts else ""
        text = f"{stuck}Each rank gets a queen, on a square chosen at random."
        position = Position(problem, queens)
        pairs = sum(len(position.attackers(queen)) for queen in queens) // 2
        yield Step(text, list(queens), [turns, pairs, restarts], _RESTART if restarts else _START)
        last_turn = turns + _TURNS_PER_ROW * size
        while pairs and turns < last_turn:
            attacked = [q for q in queens if q[0] not in given and position.attackers(q)]
            row, _ = before = rng.choice(attacked)
            position.lift(before)
            scores = {square: len(position.attackers(square)) for square in choices[row]}
            fewest = min(scores.values())
            after = queens[row] = rng.choice([at for at in scores if scores[at] == fewest])
            position.put(after)
            turns += 1
            pairs -= scores[before] - fewest
            name, attackers = square_name(before, size), counted(scores[before], "attacker")
            move = f"It moves to {square_name(after, size)}, where it has {fewest or 'none'}."
            if after == before:
                move = "No square of its rank has fewer, and it stays."
            text = f"The queen on {name} has {attackers}. {move}"
            others = [(at, score) for at, score in scores.items() if at != after]
            yield Step(text, list(queens), [turns, pairs, restarts], _TURN, after, scores=others)
        if not pairs:
            text = f"No queen is attacked: a solution, after {counted(turns, 'turn')}."
            yield Step(text, queens, [turns, 0, restarts], _SOLVED)
            return
