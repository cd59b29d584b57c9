"""Every method, on every instruction set, against plain Python, OEIS and each other."""

import json
import random
from itertools import islice

import numpy
import pytest
from counting import twins
from hypothesis import given, settings
from support import brute_force, image, least_image, problems

import queenkit as qk
from queenkit.counting.plans import PLANS, HalvesPlan
from queenkit.counting.search_plan import SearchPlan
from queenkit.counting.shifts_plan import ShiftsPlan
from queenkit.engines import backtracking, choose, exact
from queenkit.engines.halves import sieve, tiles
from queenkit.engines.halves.tiles import Share, Tile
from queenkit.engines.masks import row_masks
from queenkit.engines.symmetric import count_unchanged
from queenkit.machine import supported_instruction_sets
from queenkit.symmetry import HALF_TURN, QUARTER_TURN, symmetries_of
from queenkit.work import Monitor

pytestmark = pytest.mark.native
GO = bytearray(1)


def plan_total(plan):
    return sum(plan.count_unit(unit, GO) for unit in range(plan.units))


@pytest.mark.parametrize(
    ("plan", "largest"), [(ShiftsPlan, 17), (HalvesPlan, 16), (SearchPlan, 15)]
)
def test_plain_counts_are_the_published_ones(plan, largest, isa):
    for size in range(1, largest + 1):
        assert plan_total(plan(qk.Problem(size))) == qk.published_count(size)


def test_toroidal_counts_are_the_published_ones(isa):
    for size in range(1, 20):
        torus = qk.Problem(size, toroidal=True)
        assert plan_total(SearchPlan(torus)) == qk.published_count(torus)


@pytest.mark.parametrize("method", ["search", "halves", "shifts"])
def test_unique_counts_are_the_published_ones(method, isa):
    found = [qk.count(size, unique=True, method=method) for size in range(1, 14)]
    assert found == [1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233]


def test_our_table_of_published_counts_is_the_reference(reference_data):
    oeis = json.loads((reference_data / "oeis.json").read_text())
    for name, unique, toroidal in (("A000170", 0, 0), ("A002562", 1, 0), ("A051906", 0, 1)):
        for size, value in oeis[name]["values"].items():
            problem = qk.Problem(int(size), toroidal=toroidal)
            assert qk.published_count(problem, unique=unique) == value
    for name, order, largest in (("A032522", 2, 18), ("A033148", 4, 29)):
        for size in range(1, largest + 1):
            found = count_unchanged(qk.Problem(size), order, 2, Monitor())
            assert found == oeis[name]["values"][str(size)]
    for size, first in oeis["A141843"]["values"].items():
        assert next(qk.solutions(int(size)), None) == (first and [c - 1 for c in first])


@given(problem=problems(9))
def test_any_problem_counts_and_lists_like_brute_force(problem, isa):
    expected = brute_force(problem)
    assert list(twins.search_rows(row_masks(problem), problem.toroidal)) == expected
    assert plan_total(SearchPlan(problem)) == qk.count(problem) == len(expected)
    assert problem.toroidal or plan_total(HalvesPlan(problem)) == len(expected)
    assert sorted(map(tuple, qk.solutions(problem))) == expected


@pytest.mark.parametrize(
    "problem",
    [
        qk.Problem(7, toroidal=True),
        qk.Problem(5, toroidal=True),
        qk.Problem(9, queens=["e5"]),
        qk.Problem(8, blocked=["a1", "h8"]),
        qk.Problem(8, blocked=["a1", "h1"]),
        qk.Problem(5, blocked=["a1", "a5", "e1", "e5"]),
        qk.Problem(8, excluded_diagonals=[0]),
        qk.Problem(8, queens=["b4", "d5"]),
        qk.Problem(9),
    ],
    ids=repr,
)
def test_classes_use_the_symmetries_that_the_problem_has(problem):
    boards, symmetries = brute_force(problem), symmetries_of(problem)
    classes = sorted({least_image(board, symmetries) for board in boards})
    assert qk.count(problem, unique=True) == len(classes)
    assert sorted(map(tuple, qk.solutions(problem, unique=True))) == classes
    for turn, order in ((HALF_TURN, 2), (QUARTER_TURN, 4)):
        if turn in symmetries:
            unchanged = sum(image(turn, board) == board for board in boards)
            assert count_unchanged(problem, order, 2, Monitor()) == unchanged


@pytest.mark.parametrize("size", [7, 8, 9])
def test_each_tile_agrees_with_its_twin(size, isa):
    plan = HalvesPlan(qk.Problem(size))
    for unit in range(plan.units):
        assert plan.count_unit(unit, GO) == twins.count_tile(plan.masks, plan.tile(unit))


@pytest.mark.parametrize("name", ["halves-1", "search-1", "shifts-2"])
@pytest.mark.parametrize("size", [11, 12])
def test_the_other_method_gives_each_unit_the_same_subtotal(name, size):
    plan = PLANS[name](qk.Problem(size))
    for unit in range(0, plan.units, 1 + plan.units // 40):
        assert plan.recount_unit(unit, GO) == plan.count_unit(unit, GO)


@settings(max_examples=25)
@given(problems(9))
def test_units_of_any_problem_can_be_recounted(problem):
    for plan in [SearchPlan(problem), *([] if problem.toroidal else [HalvesPlan(problem)])]:
        for unit in islice(range(plan.units), 0, None, 3):
            assert plan.recount_unit(unit, GO) == plan.count_unit(unit, GO)


@pytest.mark.parametrize("size", range(24, 33))
def test_the_methods_agree_on_slices_of_the_widest_boards(size, isa):
    """A slice: the squares of one solution, and a few more that keep its shares of the lines."""
    generator = random.Random(size)
    for seed in range(3):
        board = qk.solve(size, method="random", seed=seed)
        black = [(row, c) for row, c in enumerate(board) if (row + c) % 2 == 0]
        shares = [
            [Share(sum(1 << q[axis] // 2 for q in black if q[axis] % 2 == parity))]
            for axis in (1, 0)
            for parity in (0, 1)
        ]
        masks = [
            sum(
                1 << other
                for other_row, other in enumerate(board)
                if (other - column) % 2 == (other_row - row) % 2 == 0
                and (other == column or generator.random() < (15 / size) ** 1.5)
            )
            for row, column in enumerate(board)
        ]
        tile = Tile(*shares, [1])
        # A slice has only the squares of its own shares, so all its solutions are the tile's.
        expected = backtracking.count_masks(masks, [], False, GO)
        assert tiles.count_tile(masks, tile, GO) == expected > 0
        assert sieve.count_walk(masks, sieve.walk_of(tile), GO, shifts=False) == expected


@pytest.mark.parametrize(("size", "quarter"), [(28, 7), (30, 8), (32, 8)])
def test_a_full_share_of_the_widest_boards_overflows_no_counter(size, quarter, monkeypatch):
    generator = random.Random(size)
    black = [generator.sample(range(size // 2), quarter) for _ in range(4)]
    tile = Tile(*([Share(sum(1 << i for i in members))] for members in black), [1])
    columns, rows = (
        {2 * i + parity for parity in (0, 1) for i in kinds[parity]}
        for kinds in (black[:2], black[2:])
    )
    lines = set(range(size))
    expected = twins.count_colour(rows, columns, 0)
    expected *= twins.count_colour(lines - rows, lines - columns, 1)
    for isa in supported_instruction_sets():
        monkeypatch.setenv("QUEENKIT_ISA", isa)
        assert tiles.count_tile([2**size - 1] * size, tile, GO) == expected > 0
        if size < 32 or isa != "portable":
            walk = sieve.walk_of(tile)
            assert sieve.count_walk([2**size - 1] * size, walk, GO, shifts=True) == expected


@pytest.mark.parametrize("size", [24, 27, 31, 32])
def test_the_methods_agree_on_the_last_rows_of_the_widest_boards(size, isa):
    board = qk.solve(size, method="random", seed=size)
    kept = random.Random(size).sample(list(enumerate(board)), size - 15)
    problem = qk.Problem(size, queens=kept)
    assert plan_total(HalvesPlan(problem)) == plan_total(SearchPlan(problem)) > 0


@pytest.mark.parametrize("limit", ["_MOST_PLACEMENTS", "_MOST_ODD_ROW_SETS", "_MOST_TABLE_CELLS"])
def test_splitting_the_lists_changes_no_count(limit, monkeypatch):
    monkeypatch.setattr(tiles, limit, {"_MOST_ODD_ROW_SETS": 5}.get(limit, 40))
    assert [qk.count(size, method="halves") for size in (12, 13)] == [14200, 73712]


def test_sums_survive_2_to_the_64(isa):
    plan = HalvesPlan(qk.Problem(14))
    tile = plan.tile(0)
    heavy = tile._replace(column_weights=[weight << 29 for weight in tile.column_weights])
    assert tiles.count_tile(plan.masks, heavy, GO) == plan.count_unit(0, GO) << 29 > 2**32
    # A real unit is far below 2^64, so this one has the largest weights that the kernel takes.
    plan = HalvesPlan(qk.Problem(20))
    tile = plan.tile(0)
    tile = tile._replace(even_rows=[share._replace(copies=1000) for share in tile.even_rows])
    light, heavy = (
        tile._replace(column_weights=[w] * len(tile.column_weights)) for w in (1, 2**31)
    )
    expected = tiles.count_tile(plan.masks, light, GO) << 31
    assert tiles.count_tile(plan.masks, heavy, GO) == expected > 2**64
    # The sum of units is tried with stand-in subtotals.
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(HalvesPlan, "count_unit", lambda *_: 2**64 + 1)
        result = qk.tally(qk.Problem(14, blocked=["a1"]), method="halves")
    assert result.count == result.units * (2**64 + 1)


@pytest.mark.parametrize("toroidal", [False, True])
def test_listing_is_lexicographic_for_any_number_of_threads(toroidal, isa):
    for size in range(1, 10):
        expected = list(twins.search_rows([2**size - 1] * size, toroidal))
        assert list(qk.solutions(qk.Problem(size, toroidal=toroidal))) == expected
    problem = qk.Problem(13, toroidal=toroidal)
    boards = [
        numpy.concatenate(list(qk.solutions(problem, threads=threads).batches(1000))).tolist()
        for threads in (1, 3)
    ]
    assert boards[0] == boards[1] == sorted(boards[0])
    assert len(set(map(tuple, boards[0]))) == qk.published_count(problem)
    assert all(qk.verify(board, problem) for board in boards[0][::97])


def test_the_first_board_of_a_large_size_comes_without_the_rest():
    assert next(qk.solutions(24)) == next(
        twins.search_rows([2**24 - 1] * 24, board=(0, 2, 4, 1, 3, 8, 10, 13, 17, 21, 18))
    )
    assert len(list(qk.solutions(50, limit=3))) == 3


def thinned(size, share):
    generator = random.Random(size)
    squares = [(row, column) for row in range(size) for column in range(size)]
    return qk.Problem(size, blocked=[square for square in squares if generator.random() < share])


def one_colour_a_line(size):
    """Three quarters of the squares are blocked, so that each line has the colour of its queen."""
    board = qk.solve(size, method="random", seed=size)
    blocked = [
        (row, column)
        for row, own_column in enumerate(board)
        for own_row, column in enumerate(board)
        if (column - own_column) % 2 or (row - own_row) % 2
    ]
    return qk.Problem(size, blocked=blocked)


def test_a_tiny_count_is_one_unit_unless_it_is_shared_out():
    problem = qk.Problem(8, queens=["a1", "b5", "c8"])
    whole = qk.tally(problem)
    assert (whole.count, whole.units, whole.method) == (1, 1, "search")
    assert sum(qk.tally(problem, shard=(index, 2)).subtotal for index in range(2)) == 1


@pytest.mark.parametrize(
    ("problem", "engine"),
    [
        (qk.Problem(18), "shifts"),
        (thinned(18, 0.02), "halves"),
        (one_colour_a_line(28), "halves"),
        (thinned(22, 0.2), "halves"),
        (thinned(18, 0.45), "backtracking"),
        (thinned(24, 0.6), "exact"),
        (qk.Problem(23, toroidal=True), "torus"),
        (qk.Problem(23, queens=["a1"], toroidal=True), "exact"),
    ],
)
def test_the_default_is_the_way_that_is_many_times_faster(problem, engine):
    chosen = choose.for_counting(problem, None)
    if chosen.__name__.endswith("exact"):
        chosen = choose.for_subtrees(problem)
    assert chosen.__name__.endswith(engine)


@pytest.mark.parametrize("problem", [thinned(24, 0.68), thinned(32, 0.78)])
def test_a_tight_problem_has_few_units_and_both_searches_agree_on_them(problem):
    plan = SearchPlan(problem)
    assert plan.engine is exact and plan.units < 300
    assert plan_total(plan) == len(list(qk.solutions(problem))) > 0
    if problem.size < 30:
        for unit in range(0, plan.units, 9):
            assert plan.count_unit(unit, GO) == plan.count_unit_by(backtracking, unit, GO)
