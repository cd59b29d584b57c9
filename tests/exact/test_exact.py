import threading
from array import array
from itertools import islice
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import attack, brute_force, problems

import queenkit as qk
from queenkit import Problem
from queenkit.engines import exact
from queenkit.engines.exact import search
from queenkit.engines.exact.search import MAX_FREE_ROWS, ROOT, Cursor, search_tree
from queenkit.engines.masks import row_masks
from queenkit.engines.solving import find_solution
from queenkit.stream import Block, BoardStream
from queenkit.work import Monitor

pytestmark = pytest.mark.native


def counted(problem, threads, monitor):
    steps = exact.count_solutions(problem, threads, monitor)
    return sum(step for step in steps if isinstance(step, int))


def twin(size, toroidal, rows, columns, squares, queens):
    """The kernels in plain Python: branch on the first line with the fewest open squares."""
    if not rows:
        yield tuple(column for _, column in sorted(queens))
        return
    lines = [[(row, c) for c in columns if (row, c) in squares] for row in rows]
    lines += [[(r, column) for r in rows if (r, column) in squares] for column in columns]
    for slope in (-1, 1) if toroidal else ():
        free = sorted(set(range(size)) - {(c + slope * r) % size for r, c in queens})
        wrapped = [[(r, (start - slope * r) % size) for r in rows] for start in free]
        lines += [[square for square in line if square in squares] for line in wrapped]
    for queen in min(lines, key=len):
        yield from twin(
            size,
            toroidal,
            [row for row in rows if row != queen[0]],
            [column for column in columns if column != queen[1]],
            {square for square in squares if not attack(square, queen, size, toroidal)},
            [*queens, queen],
        )


def twin_order(problem):
    size, queens = problem.size, problem.queens
    rows = sorted(set(range(size)) - {row for row, _ in queens})
    columns = sorted(set(range(size)) - {column for _, column in queens})
    squares = {
        (row, column)
        for row in rows
        for column in columns
        if problem.allows(row, column)
        and not any(attack(queen, (row, column), size, problem.toroidal) for queen in queens)
    }
    return twin(size, problem.toroidal, rows, columns, squares, list(queens))


def listed(problem, threads=1, limit=None):
    steps = exact.list_solutions(problem, threads, Monitor())
    stream = BoardStream(step for step in steps if isinstance(step, Block))
    return [tuple(board) for board in islice(stream, limit)]


def found(problem, method=None, seed=None, threads=1, timeout=20):
    monitor = Monitor(timeout)
    return find_solution(problem, threads, monitor, method=method, seed=seed)


def planted(size, spare, *, full_row=False, toroidal=False):
    """Everything is blocked but two solutions and `spare` random squares a row."""
    random = Random(size)
    choices = [{"variant": k} if toroidal else {"seed": k} for k in (0, 1)]
    kept = {queen for choice in choices for queen in enumerate(qk.solve(size, **choice))}
    kept |= {(row, random.randrange(size)) for row in range(size) for _ in range(spare)}
    kept |= {(0, column) for column in range(size * full_row)}
    everything = {(row, column) for row in range(size) for column in range(size)}
    return Problem(size, blocked=everything - kept, toroidal=toroidal)


@pytest.fixture
def short_slices(monkeypatch):
    """Pause, split and resume even the smallest search many times."""
    monkeypatch.setattr(search, "_FIRST_WORK", 1)
    monkeypatch.setattr(search, "_MOST_WORK", 1)


@given(problems())
def test_every_question_agrees_with_brute_force(isa, problem):
    solutions = brute_force(problem)
    assert sorted(listed(problem)) == solutions
    assert counted(problem, 1, Monitor()) == len(solutions)
    assert exact.count_masks(
        row_masks(problem), problem.queens, problem.toroidal, bytearray(1)
    ) == len(solutions)
    for method in (None, "search"):
        board = found(problem, method)
        assert tuple(board) in solutions if solutions else board is None


@given(problems())
def test_the_order_is_the_documented_one(isa, problem):
    if brute_force(problem):
        assert listed(problem) == list(twin_order(problem))


@pytest.mark.parametrize("size", [12, 20, 28, 32])
def test_the_order_holds_for_lines_of_every_length(isa, size):
    problem = Problem(size, blocked=[(row, row) for row in range(size)])
    assert listed(problem, limit=20) == list(islice(twin_order(problem), 20))


@pytest.mark.parametrize(
    ("size", "spare", "full_row", "toroidal"),
    [
        (40, 2, False, False),
        (40, 2, True, False),
        (41, 2, False, True),
        (64, 1, True, False),
        (65, 1, True, False),  # A line of over 64 squares takes the kernel for any size.
        (67, 1, True, True),
        (70, 1, False, False),
        (100, 1, False, False),
    ],
)
def test_both_kernels_list_what_the_twin_does(isa, size, spare, full_row, toroidal):
    problem = planted(size, spare, full_row=full_row, toroidal=toroidal)
    expected = sorted(twin_order(problem))
    assert len(expected) >= 2
    assert sorted(listed(problem)) == expected
    assert counted(problem, 2, Monitor()) == len(expected)


def test_a_torus_branches_on_its_diagonals_too(isa):
    problem = Problem(23, queens=["a1", "c2", "h3"], toroidal=True)
    assert listed(problem, limit=3) == list(islice(twin_order(problem), 3))


@pytest.mark.parametrize(("size", "toroidal"), [(66, False), (67, True)])
def test_the_domain_size_kernel_keeps_the_twins_order(monkeypatch, size, toroidal):
    monkeypatch.setattr("queenkit.engines.exact.search._MOST_UNSHUFFLED_ROWS", 100)
    problem = planted(size, 1 + toroidal, full_row=True, toroidal=toroidal)
    assert listed(problem, limit=5) == list(islice(twin_order(problem), 5))


@pytest.mark.parametrize(
    ("problem", "total"),
    [(Problem(11), 2680), (Problem(13, toroidal=True), 4524), (Problem(8, queens=["b4", "d5"]), 2)],
)
@pytest.mark.parametrize("threads", [1, 3])
def test_slices_neither_lose_nor_repeat_a_solution(short_slices, problem, total, threads):
    assert counted(problem, threads, Monitor()) == total
    assert len(set(listed(problem, threads))) == total


@pytest.mark.parametrize("held", [1, 5000, 1 << 23])
def test_threads_do_not_change_the_order(short_slices, monkeypatch, held):
    monkeypatch.setattr(search, "_HELD_ENTRIES", held)
    assert listed(Problem(9), 3) == list(twin_order(Problem(9)))


@pytest.mark.parametrize("method", [None, "search"])
def test_one_solution_on_every_cpu_and_thread_count(short_slices, monkeypatch, isa, method):
    problem = planted(40, 4)
    board = found(problem, method, seed=5, threads=3)
    monkeypatch.setenv("QUEENKIT_ISA", "portable")
    assert qk.verify(board, problem)
    assert board == found(problem, method, seed=5, threads=1)


def test_seeds_give_different_solutions():
    assert len({found(Problem(12), "search", seed) for seed in range(10)}) > 5
    assert qk.solve(40, method="random") != qk.solve(40, method="random")
    assert found(Problem(40, queens=["a1"])) == found(Problem(40, queens=["a1"]))


@pytest.mark.parametrize("size", [1, 4, 33, 64, 65, 88, 100, 257, 1000])
def test_an_empty_board_does_not_strand_the_search(size):
    assert qk.verify(found(Problem(size), "search"))
    assert qk.verify(listed(Problem(size), limit=1)[0])


def test_a_large_board_with_most_queens_given():
    size = 50_000
    pattern = qk.solve(size)
    problem = Problem(size, queens=[queen for queen in enumerate(pattern) if queen[0] % 5000])
    boards = listed(problem)
    assert tuple(pattern) in boards
    assert all(qk.verify(board, problem) for board in boards)
    assert counted(problem, 2, Monitor()) == len(boards)


def test_too_many_free_rows_are_refused_at_once():
    for size in (MAX_FREE_ROWS + 1, 10**18):
        with pytest.raises(qk.LimitError, match="at most 10,000 rows"):
            found(Problem(size), "search")
        with pytest.raises(qk.LimitError, match="at most 10,000 rows"):
            exact.list_solutions(Problem(size), 1, Monitor())
    assert qk.verify(found(Problem(MAX_FREE_ROWS + 1, queens=["a1"])))


def test_local_search_alone_gives_up_and_never_claims_a_proof(monkeypatch):
    monkeypatch.setattr("queenkit.engines.local._MOST_STEPS", 1)
    problem = Problem(4, queens=["a1"])
    assert found(problem) is None
    with pytest.raises(qk.UnfinishedError, match="the search method can decide"):
        found(problem, "random", timeout=None)
    with pytest.raises(qk.UnfinishedError, match="time limit"):
        found(problem, "random", timeout=0.05)
    assert found(Problem(4, queens=["a1", "c2"]), "random") is None


@pytest.mark.parametrize(("size", "threads"), [(30, 1), (30, 2), (2000, 1)])
def test_the_time_limit_ends_a_search_and_its_threads(size, threads):
    before = threading.active_count()
    with pytest.raises(qk.UnfinishedError):
        counted(Problem(size), threads, Monitor(0.05))
    assert threading.active_count() == before


def test_the_stop_flag_ends_a_count():
    assert exact.count_masks(row_masks(Problem(30)), (), False, bytearray([1])) == 0


def test_progress_rises_to_the_total(short_slices):
    reports = []
    counted(Problem(10), 1, Monitor(None, lambda *report: reports.append(report)))
    assert len(reports) > 2
    assert reports == sorted(reports)
    assert reports[-1][0] == reports[-1][1]


@given(st.lists(st.integers(1, 4).flatmap(lambda n: st.tuples(st.integers(0, n - 1), st.just(n)))))
def test_a_split_keeps_the_fraction(path):
    cursor = Cursor(path, len(path) // 3)
    assert sum(part.fraction() for part in cursor.split()) == pytest.approx(cursor.fraction())


@pytest.mark.parametrize("size", [8, 70])
def test_the_kernel_refuses_what_would_overrun(size):
    tree, stop = search_tree(Problem(size), guided=False), bytearray(1)
    for path in ([(size, size)], [(-1, size)], [(0, size + 1)], [(0, size)] * 200):
        with pytest.raises(ValueError, match="path"):
            tree.walk(path, 0, 1, None, stop)
    with pytest.raises(ValueError, match="levels are fixed"):
        tree.walk([], 1, 1, None, stop)
    with pytest.raises(ValueError, match="room"):
        tree.walk(*ROOT, 1, array("i", [0] * (size - 1)), stop)
