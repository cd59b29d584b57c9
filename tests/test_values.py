"""Boards, streams, squares, problems and symmetries."""

import pickle
import threading
from array import array

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import brute_force, image, least_image, problems

import queenkit as qk
from queenkit import Board, BoardStream, InputError, LimitError, Problem
from queenkit.cli.flags import parse_whole
from queenkit.pattern import pattern_board
from queenkit.squares import file_column, file_name, square_name
from queenkit.stream import Block, limited
from queenkit.symmetry import SYMMETRIES, symmetries_of


@given(st.slices(20), st.slices(20), st.booleans())
def test_slices_behave_like_those_of_a_list(first, second, stored):
    columns = list(pattern_board(20))
    part = (Board(columns) if stored else pattern_board(20))[first][second]
    expected = columns[first][second]
    assert list(part) == expected
    assert numpy.asarray(part).tolist() == expected
    assert [column for chunk in part.chunks(3) for column in chunk] == expected


def test_a_board_is_a_value():
    board = Board(numpy.array([1, 3, 0, 2], dtype="uint8"))
    assert board == pattern_board(4) == [1, 3, 0, 2]
    assert board in {(1, 3, 0, 2)}
    assert board < Board([2, 0, 3, 1])
    assert pickle.loads(pickle.dumps(board)) == board
    assert repr(board) == "Board([1, 3, 0, 2])"
    assert numpy.asarray(board).dtype == numpy.int32
    assert not numpy.asarray(board).flags.writeable


@pytest.mark.parametrize("columns", [[], "2413", [1.5], [[1]], [2**70], 8, None])
def test_what_is_not_a_board_is_refused(columns):
    with pytest.raises(InputError):
        Board(columns)


def test_a_huge_board_is_never_built():
    board = pattern_board(10**18)
    assert board == pattern_board(10**18)
    assert len(repr(board)) < 200
    assert numpy.asarray(board[10**17 :][:2]).tolist() == [2 * 10**17 + 1, 2 * 10**17 + 3]
    with pytest.raises(LimitError, match="take a slice"):
        numpy.asarray(board)


def test_a_stream_goes_on_in_batches_where_iteration_stopped():
    block = Block(2, memoryview(array("i", range(10))))
    stream = BoardStream([block, Board([7, 7]), Board([1, 2, 3])])
    assert next(stream) == [0, 1]
    assert [batch.tolist() for batch in stream.batches(3)] == [
        [[2, 3], [4, 5], [6, 7]],
        [[8, 9], [7, 7]],
        [[1, 2, 3]],
    ]
    assert list(BoardStream(limited(BoardStream([block, block]), 6)))[4:] == [[8, 9], [0, 1]]


def test_a_stream_passes_a_placement_on_but_puts_it_in_no_array():
    boards = [Board([0]), qk.Placement(2, ((0, 0), (0, 1))), Board([1, 0])]
    assert list(BoardStream(boards)) == boards
    batches = BoardStream(boards).batches()
    assert next(batches).tolist() == [[0]]
    with pytest.raises(InputError, match="one queen in each row"):
        next(batches)


def test_squares_have_chess_names():
    names = sorted(square_name(square, 4) for square in enumerate([1, 3, 0, 2]))
    assert names == ["a2", "b4", "c1", "d3"]
    assert [file_name(column) for column in (25, 26, 701, 702)] == ["z", "aa", "zz", "aaa"]
    assert all(file_column(file_name(column)) == column for column in range(800))
    assert Problem(8, queens=["B4", "4:4"]) == Problem(8, queens=[(4, 1), (3, 3)])


@pytest.mark.parametrize(
    "constraint",
    [
        {"queens": ["i1"]},
        {"queens": "b4"},
        {"blocked": [(0, -1)]},
        {"blocked": [3]},
        {"blocked": numpy.array(3)},
        {"excluded_diagonals": numpy.array(3)},
        {"excluded_diagonals": [8]},
        {"excluded_antidiagonals": [15]},
    ],
)
def test_constraints_off_the_board_are_refused(constraint):
    with pytest.raises(InputError):
        Problem(8, **constraint)


def test_eight_queens_fall_into_twelve_classes():
    assert len({least_image(board) for board in brute_force(8)}) == 12


@given(problems(7))
def test_a_problems_symmetries_map_its_solutions_to_solutions(problem):
    solutions = set(brute_force(problem))
    for symmetry in symmetries_of(problem):
        assert {image(symmetry, board) for board in solutions} == solutions


def test_symmetries_are_those_of_the_constraints():
    assert symmetries_of(Problem(5, queens=["c3"])) == SYMMETRIES
    assert len(symmetries_of(Problem(6, excluded_diagonals=[0]))) == 4
    assert len(symmetries_of(Problem(6, excluded_diagonals=[0], excluded_antidiagonals=[5]))) == 8
    assert len(symmetries_of(Problem(8, queens=["b4", "d5"]))) == 1


@pytest.mark.parametrize("text", ["1000000", "1e6", "1_000_000", "1,000,000", "10^6", "0.1e7"])
def test_ways_to_type_a_million(text):
    assert parse_whole(text) == 10**6


@pytest.mark.parametrize("text", ["8.5", "abc", "", "1,00", "1.25e1", "1e999", "9" * 5000])
def test_what_is_not_a_whole_number(text):
    with pytest.raises(InputError):
        parse_whole(text)


def test_boards_are_ordered_and_streams_close():
    first, second = qk.solutions(4)
    assert first < second and first <= first and second >= first and not first > second
    assert first.tolist() == [1, 3, 0, 2]
    with qk.solutions(20) as boards:
        next(boards)
    assert next(boards, None) is None
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("queenkit")]


@pytest.mark.parametrize(
    "ask",
    [
        qk.solve,
        qk.count,
        qk.published_count,
        qk.why_impossible,
        qk.sql.query,
        lambda problem: list(qk.solutions(problem)),
        lambda problem: qk.estimate(problem, seed=1).log10,
    ],
)
def test_a_puzzle_will_do_for_its_problem(ask):
    problem = qk.Problem(8, queens=["b4", "d5"])
    assert ask(qk.Puzzle(problem)) == ask(problem)
