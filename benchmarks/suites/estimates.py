"""Estimates: the time to a given precision on two threads, and how often intervals hold the count.

The rows also give the figures for the table in docs/estimates.md.
"""

import json
from contextlib import suppress
from math import log10
from random import Random

import queenkit as qk
from benchmarks.harness import QUEENS, Row, memory, run, seconds
from queenkit.engines import estimating, sampling
from queenkit.work import Monitor
from tests.estimates.planted import planted, planted_beside_a_block

# Size, precision, and the most seconds that it may take.
TARGETS = [*((size, 0.001, 30) for size in range(28, 33)), (100, 0.01, 15), (1000, 0.1, 120)]
FURTHER = [
    (40, 0.003),
    (50, 0.003),
    (70, 0.005),
    (200, 0.015),
    (500, 0.04),
    (1000, 0.035),
    (2000, 0.1),
]
SEEDS = 200
# Size, planted solutions, and further open squares.
SPARSE = [(28, 3, 0), (28, 5, 0), (40, 3, 0), (40, 2, 40), (60, 3, 0), (60, 2, 60), (100, 2, 0)]
# Size, planted solutions, and the side of the block.
BESIDE_A_BLOCK = [(44, 3, 18), (50, 3, 20), (56, 2, 20)]


def measure(options):
    for size, precision, most in TARGETS[-3:] if options.quick else TARGETS:
        yield from timed(size, precision, most)
    if not options.quick:
        for size, precision in FURTHER:
            yield from timed(size, precision)
        yield from map(coverage, *zip(*known_problems().items(), strict=True))
        yield from sparse_coverage(20)


def timed(size, precision, most=None):
    options = f"--estimate --precision {precision} --seed 1 --threads 2 --format json"
    done, work = run([QUEENS, "count", size, *options.split()]), f"n={size} to {precision:.1%}"
    found = json.loads(done.output)
    row = Row(
        work, seconds(done.wall), result=f"{found['estimate']} ± {found['relative_error']:.2%}"
    )
    yield row._replace(target=f"under {most} s", met=done.wall < most) if most else row
    if size >= 1000:
        yield memory(f"{work}, whole process", done.megabytes, 1000)


def known_problems():
    random, solution = Random(1), qk.solve(60, seed=1)
    squares = [(row, column) for row in range(20) for column in range(20)]
    return {
        "empty, n=27": qk.Problem(27),
        "n=60 with 38 given queens": qk.Problem(
            60, queens=[(row, solution[row]) for row in random.sample(range(60), 38)]
        ),
        "n=20 with half the squares blocked": qk.Problem(20, blocked=random.sample(squares, 200)),
        "n=16 with 6 excluded diagonals": qk.Problem(
            16, excluded_diagonals=[-4, 0, 7], excluded_antidiagonals=[6, 13, 22]
        ),
        "torus, n=19": qk.Problem(19, toroidal=True),
    }


def sampled(problem, seed):
    """Without the exact search that goes first, as on a board that is too large for it.

    A coarse precision is the hard case, since the error then comes from the fewest runs.
    """
    plan = sampling.Plan(problem, Monitor())
    return estimating.trusted_average(plan, 0.1, seed, 2, Monitor()).estimate(problem, 0.1, seed)


def coverage(name, problem):
    truth = log10(qk.published_count(problem) or qk.count(problem))
    estimates = (sampled(problem, seed) for seed in range(SEEDS))
    part = sum(each.log10_low <= truth <= each.log10_high for each in estimates) / SEEDS
    return Row(f"{SEEDS} intervals, {name}", f"{part:.1%} cover", "", "", "90%", part >= 0.9)


def sparse_coverage(boards_of_a_kind):
    def whole(board, seed):
        return qk.estimate(board, precision=0.1, seed=seed)

    seeds = range(boards_of_a_kind)
    few = [planted(*kind, seed) for kind in SPARSE for seed in seeds]
    many = [planted_beside_a_block(*kind, seed) for kind in BESIDE_A_BLOCK for seed in seeds]
    yield coverage_of_boards("sparse boards with planted solutions", few, whole)
    yield coverage_of_boards("such boards by samples alone", few, sampled)
    yield coverage_of_boards("boards planted beside an open block, by samples alone", many, sampled)


def coverage_of_boards(name, boards, estimate):
    covers, worst = [], 0
    for seed, board in enumerate(boards):
        with suppress(qk.UnfinishedError):
            found, truth = estimate(board, seed), log10(qk.count(board))
            covers.append(found.log10_low <= truth <= found.log10_high)
            worst = max(worst, abs(truth - found.log10))
    part, refused = sum(covers) / len(covers), len(boards) - len(covers)
    result = f"at worst off by a factor of {10**worst:.2f}"
    work = f"{len(boards)} {name}"
    return Row(work, f"{part:.1%} cover", f"{refused} refused", result, "90%", part >= 0.9)
