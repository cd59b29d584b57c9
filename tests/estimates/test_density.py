from random import Random

import numpy
import pytest

from queenkit import Problem
from queenkit.engines.density import Density
from queenkit.engines.masks import row_masks
from queenkit.work import Monitor


def loads(density):
    shares = density.shares()
    return [numpy.bincount(lines - lines.min(), shares) for lines in density.lines]


@pytest.mark.parametrize("seed", range(30))
def test_the_open_squares_are_those_of_the_masks(seed):
    random = Random(seed)
    size = random.randint(4, 12)
    problem = Problem(
        size,
        queens=[(random.randrange(size), random.randrange(size))][: seed % 3],
        blocked=[(random.randrange(size), random.randrange(size)) for _ in range(seed)],
        excluded_diagonals=random.sample(range(1 - size, size), seed % 4),
        excluded_antidiagonals=random.sample(range(2 * size - 1), seed % 5),
        toroidal=seed % 2 == 1,
    )
    given = {row for row, _ in problem.queens}
    expected = [
        (row, column)
        for row, mask in enumerate(row_masks(problem))
        for column in range(size)
        if row not in given and mask >> column & 1
    ]
    density = Density(problem)
    squares = zip(*density.lines[:2], strict=True)
    assert [(density.places[row], density.places[column]) for row, column in squares] == expected


@pytest.mark.parametrize("toroidal", [False, True])
def test_rows_and_columns_hold_one_queen_and_diagonals_at_most_one(toroidal):
    density = Density(Problem(23, queens=["c5"], blocked=["a1", "h8"], toroidal=toroidal))
    assert density.settle(Monitor(), 1e-9, 1000)
    rows, columns, *diagonals = loads(density)
    assert sorted(rows) == pytest.approx([1] * 22)
    assert sorted(columns) == pytest.approx([1] * 22)
    assert max(map(max, diagonals)) < 1 + 1e-6


def test_the_entropy_of_a_large_board_gives_simkins_constant():
    size = 200
    density = Density(Problem(size))
    assert density.settle(Monitor(), 1e-6)
    # At the optimum, the entropy of the shares and the vacancies is the sum of all prices.
    entropy = density.prices.sum()
    assert 3 + numpy.log(size) - entropy / size == pytest.approx(1.944, abs=0.001)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "problem",
    [
        Problem(12, blocked=[(row, column) for row in range(5) for column in range(4, 12)]),
        Problem(12, excluded_diagonals=range(-11, 12, 2)),
    ],
)
def test_an_impossible_problem_never_settles_and_stays_finite(problem):
    density = Density(problem)
    assert not density.settle(Monitor(), most_sweeps=1500)
    assert numpy.isfinite(density.prices).all()
    assert density.prices[density.full_lines :].min() >= 0
    assert density.shares().max() <= 1 + 1e-9


@pytest.mark.filterwarnings("error")
def test_a_board_without_open_squares_has_no_shares():
    density = Density(Problem(4, queens=["a2", "b4", "c1", "d3"]))
    assert (density.sweep(), len(density.shares())) == (0, 0)
