import random
from array import array
from itertools import combinations, product

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import attack, brute_force, problems, solution_check

import queenkit as qk
from queenkit._native import checker as native
from queenkit.board import CHUNK_ROWS
from queenkit.checker import check_block
from queenkit.machine import isa_code
from queenkit.stream import Block

pytestmark = pytest.mark.native

boards = st.integers(1, 40).flatmap(
    lambda n: st.lists(st.integers(-1, n), min_size=n, max_size=n) | st.permutations(range(n))
)


def attacks(queens, size, toroidal):
    on_board = [queen for queen in queens if min(queen) >= 0 and max(queen) < size]
    return [pair for pair in combinations(on_board, 2) if attack(*pair, size, toroidal)]


def block_of(boards):
    return Block(len(boards[0]), memoryview(array("i", [c for board in boards for c in board])))


@given(boards, st.booleans())
def test_verdicts_agree_with_the_quadratic_check(board, toroidal):
    verdict = qk.verify(board, toroidal=toroidal)
    pairs = attacks(enumerate(board), len(board), toroidal)
    assert bool(verdict) == solution_check(board, toroidal)
    assert verdict.attacking_pairs == len(pairs)
    if strays := [(r, c) for r, c in enumerate(board) if not 0 <= c < len(board)]:
        assert (verdict.fault, verdict.squares) == ("off board", (strays[0],))
    elif pairs:
        assert verdict.squares in pairs
        assert verdict.squares[1] == min(second for _, second in pairs)
    assert qk.verify(
        qk.Placement(len(board), tuple(enumerate(board))), toroidal=toroidal
    ) == qk.verify(qk.Board(board), toroidal=toroidal)


@pytest.mark.parametrize("toroidal", [False, True])
def test_blocks_of_every_board_of_five(isa, toroidal):
    every = list(product(range(5), repeat=5))
    assert list(check_block(block_of(every), toroidal=toroidal)) == [
        solution_check(board, toroidal) for board in every
    ]


@pytest.mark.parametrize("size", [1, 29, 31, 32, 33, 63, 64, 65, 127, 128])
@pytest.mark.parametrize("toroidal", [False, True])
def test_blocks_at_the_edges_of_words(isa, size, toroidal):
    good = list(qk.solve(size))
    shifted = [[(column + shift) % size for column in good] for shift in range(4)]
    strays = [[good[0] + far, *good[1:]] for far in (32, 64, -32, size, -(2**31))]
    cases = [*shifted, *strays, good]
    expected = [solution_check(board, toroidal) for board in cases]
    assert list(check_block(block_of(cases), toroidal=toroidal)) == expected
    assert [bool(qk.verify(board, toroidal=toroidal)) for board in cases] == expected


@pytest.mark.parametrize("code", "iq")
def test_marked_lines_are_those_of_the_queens(isa, code):
    """Repeated arrangements, which the kernel marks together, among noise and off the edges."""
    rng, size = random.Random(1), 1500
    words = native.column_words(size)
    for _ in range(40):
        columns = []
        while len(columns) < size:
            motif = [
                rng.randrange(rng.choice([1, 3, 9, 70])) for _ in range(rng.choice([1, 2, 16]))
            ]
            start, step = rng.randrange(-50, size + 50), rng.randrange(-4, 5)
            columns += [start + step * i + motif[i % len(motif)] for i in range(rng.randrange(200))]
        columns = columns[:size]
        columns[rng.randrange(size)] += 1
        bits = bytearray(5 * 8 * words)
        native.mark_lines(
            isa_code(), memoryview(bits).cast("Q"), size, memoryview(array(code, columns)), 0
        )
        expected = 0
        for row, column in enumerate(columns):
            if 0 <= column < size:
                expected |= 1 << column | 1 << 64 * words + row - column + size - 1
                expected |= 1 << 192 * words + row + column
        assert int.from_bytes(bits, "little") == expected


@given(problems(7), st.data())
def test_problems_accept_exactly_their_solutions(problem, data):
    wanted = set(brute_force(problem))
    cases = [*brute_force(problem.size), tuple(data.draw(st.permutations(range(problem.size))))]
    expected = [board in wanted for board in cases]
    verdicts = [qk.verify(board, problem) for board in cases]
    assert [bool(verdict) for verdict in verdicts] == expected
    assert list(check_block(block_of(cases), problem)) == expected
    placed = [qk.verify(qk.Placement(len(b), tuple(enumerate(b))), problem) for b in cases]
    assert placed == verdicts


def test_a_block_of_large_boards_meets_its_problem():
    cases = [qk.solve(301, variant=variant) for variant in range(3)]
    problem = qk.Problem(301, queens=[(0, cases[1][0])])
    assert list(check_block(block_of(cases), problem)) == [0, 1, 0]
    assert list(check_block(block_of(cases), qk.Problem(8))) == [0, 0, 0]


@given(st.integers(1, 6), st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5))), st.booleans())
def test_placements_count_each_pair_once(size, queens, toroidal):
    verdict = qk.verify(qk.Placement(size, tuple(queens)), toroidal=toroidal)
    assert verdict.attacking_pairs == len(attacks(queens, size, toroidal))


@pytest.mark.parametrize(
    ("board", "problem", "fault", "message"),
    [
        ([1, 3, 0, 2], None, None, "4 queens, none attacking another"),
        (
            [0, 1, 2, 3],
            None,
            "diagonal",
            "a4 (row 1, column 1) and b3 (row 2, column 2) share a diagonal; 6 attacking pairs",
        ),
        ([1, 0], None, "antidiagonal", "share an antidiagonal; 1 attacking pair"),
        ([1, 3, 1, 2], None, "column", "share column 2"),
        ([1, 3, 0, 9], None, "off board", "row 4, column 10 is off the board"),
        ([2, 4, 1, 3], None, "off board", "a board in Python counts from 0"),
        ([1, 3, 0, 2], 5, "size", "size 4 and the problem 5"),
        ([1, 3, 0, 2], qk.Problem(4, toroidal=True), "diagonal", "wraps around"),
        ([1, 3, 0, 2], qk.Problem(4, queens=["a1"]), "given", "given queen on a1"),
        ([1, 3, 0, 2], qk.Problem(4, blocked=["d3"]), "blocked", "queen on d3"),
        ([1, 3, 0, 2], qk.Problem(4, excluded_diagonals=[2]), "excluded", "queen on a2"),
        ([1, 3, 0, 2], qk.Problem(4, excluded_antidiagonals=[5]), "excluded", "queen on c1"),
        (qk.Placement(4, ((0, 1), (0, 3))), None, "row", "share row 1"),
        (
            qk.Placement(4, ((0, 1), (1, 3), (3, 2))),
            None,
            "empty row",
            "row 3 (rank 2) has no queen",
        ),
        (qk.Placement(10**18, ()), None, "empty row", "row 1 has no queen"),
    ],
)
def test_messages(board, problem, fault, message):
    verdict = qk.verify(board, problem)
    assert verdict.fault == fault
    assert message in str(verdict)


@pytest.mark.parametrize("kind", [o + k + w for o in "<>" for k in "iu" for w in "1248"])
def test_arrays_of_any_type_and_stride(kind):
    good = numpy.asarray(qk.solve(100)).astype(kind)
    misaligned = numpy.frombuffer(b"\0" + good.tobytes(), kind, offset=1)
    for view in (good, good[::-1], numpy.repeat(good, 3)[::3], misaligned):
        assert qk.verify(view)
    good[7] = numpy.iinfo(kind).max
    assert qk.verify(good).squares == ((7, numpy.iinfo(kind).max),)


def test_a_wide_column_does_not_wrap_onto_the_board():
    assert qk.verify(numpy.array([1, 3, 0, 2**32 + 2], ">i8")).fault == "off board"
    assert qk.verify([1, 3, 0, 2**32 + 2]).fault == "off board"


def test_faults_are_found_across_chunks():
    size = 3 * CHUNK_ROWS + 4
    board = numpy.asarray(qk.solve(size))
    assert qk.verify(board)
    board[-1] = board[CHUNK_ROWS + 1]
    assert qk.verify(board).squares[1] == (size - 1, board[-1])
    assert attack(*qk.verify(board).squares, size)
    for crowded in (numpy.arange(size), numpy.zeros(size, "i")):
        for toroidal in (False, True):
            assert qk.verify(crowded, toroidal=toroidal).attacking_pairs == size * (size - 1) // 2


@pytest.mark.parametrize(
    "board",
    [
        [],
        "2413",
        [1.5],
        None,
        [[1, 2]],
        numpy.zeros(3),
        numpy.zeros((2, 2), "i"),
        numpy.zeros(0, "i"),
        numpy.ones(1, bool),
    ],
)
def test_what_is_not_a_board_is_refused(board):
    with pytest.raises(qk.InputError):
        qk.verify(board)


@pytest.mark.parametrize(
    ("size", "queens"),
    [(0, ()), (4, None), (4, (1, 2)), (4, [(0, 1.5)]), (4, [{0, 1}]), (4, ["b4"])],
)
def test_what_is_not_a_placement_is_refused(size, queens):
    with pytest.raises(qk.InputError):
        qk.Placement(size, queens)


def test_a_placement_is_a_value_whatever_it_is_made_from():
    made = [qk.Placement(4, pairs) for pairs in (enumerate([1, 3]), numpy.array([[0, 1], [1, 3]]))]
    assert {*made} == {qk.Placement(4, ((0, 1), (1, 3)))}
    assert qk.verify(made[0]) == qk.verify(made[0])


def test_a_board_too_large_to_check_is_refused():
    with pytest.raises(qk.LimitError, match="memory"):
        qk.verify(qk.solve(10**18))


def test_the_bindings_refuse_buffers_that_do_not_fit():
    bits, columns = memoryview(array("Q", [0] * 10)), memoryview(array("i", [0] * 8))
    for call in (
        lambda: native.mark_lines(0, bits, 64, columns, 0),
        lambda: native.mark_lines(0, bits, 8, columns, 1),
        lambda: native.check_boards(0, bits, 4, columns, False, bytearray(3)),
        lambda: native.require_allowed(4, columns, bytes(15), bytearray(2)),
        lambda: native.Family(7, 0, False).add(columns),
    ):
        with pytest.raises(ValueError, match="do not fit"):
            call()


@pytest.mark.parametrize(
    "board",
    [[".Q", "Q."], [[0, 1], [1, 0]], {(0, 1), (1, 3)}, {0: 1}, numpy.eye(4, dtype=int), "a1"],
)
def test_other_forms_are_pointed_to_their_readers(board):
    with pytest.raises(qk.InputError, match=r"qk\.read.*qk\.Placement"):
        qk.verify(board)


def test_a_puzzle_stands_for_its_problem():
    puzzle = qk.Puzzle(qk.Problem(4, queens=["c4"]))
    assert qk.verify([2, 0, 3, 1], puzzle)
    assert qk.verify([1, 3, 0, 2], puzzle).fault == "given"


def test_a_placement_is_not_a_tuple():
    placement = qk.Placement(4, ((0, 1),))
    with pytest.raises(TypeError):
        len(placement)
    assert qk.audit([placement, placement]).invalid == 2
