"""qk.audit and its kernel, against sets of tuples."""

import io
import pickle
from array import array
from collections import Counter
from itertools import permutations

import numpy
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import brute_force, problems

import queenkit as qk
from queenkit._native.auditing import SolutionSet
from queenkit.board import CHUNK_ROWS

pytestmark = pytest.mark.native

EIGHT = brute_force(8)


def images(board):
    transposed = tuple(sorted(range(len(board)), key=board.__getitem__))
    flipped = [image for b in (tuple(board), transposed) for image in (b, b[::-1])]
    return {*flipped, *(tuple(len(board) - 1 - c for c in image) for image in flipped)}


def as_file(boards):
    return io.StringIO("".join(" ".join(str(c + 1) for c in board) + "\n" for board in boards))


def repeats_of(boards, is_valid):
    first = {}
    for line, board in enumerate(boards, 1):
        if is_valid(board) and first.setdefault(board, line) != line:
            yield line, first[board]


# Keys are exact up to size 25, and come from a table up to size 32.
@pytest.mark.parametrize("size", [1, 4, 7, 13, 25, 26, 32, 33])
@given(data=st.data())
def test_the_kernel_agrees_with_a_set(size, data):
    seeds = data.draw(st.lists(st.permutations(range(size)), min_size=1, max_size=3))
    pool = sorted(set().union(*map(images, seeds)))
    boards = data.draw(st.lists(st.sampled_from(pool), min_size=1, max_size=40))

    def packed(boards):
        return memoryview(array("i", [column for board in boards for column in board]))

    seen, earlier = SolutionSet(size, 0xFF), array("I", [0] * len(boards))
    repeated = seen.add(packed(boards), bytearray([1] * len(boards)), 1, memoryview(earlier))
    expected = dict(repeats_of(boards, bool))
    assert list(earlier) == [expected.get(line, 0) for line in range(1, len(boards) + 1)]
    assert repeated == len(expected)
    assert seen.classes == len({min(images(board)) for board in boards})
    lacking = seen.absent(packed(pool), out := packed(pool))
    assert out[: lacking * size] == packed(board for board in pool if board not in boards)


@given(problems(7), st.data())
def test_audits_agree_with_brute_force(problem, data):
    size, solutions = problem.size, brute_force(problem)
    board = st.permutations(range(size)).map(tuple)
    boards = data.draw(st.lists(st.sampled_from(solutions) | board if solutions else board))
    source = as_file(boards) if size > 2 and data.draw(st.booleans()) else boards
    audit = qk.audit(source, problem, complete=True, show=1000, threads=1)
    wrong = [line for line, board in enumerate(boards, 1) if board not in solutions]
    missing = [board for board in solutions if board not in boards]
    assert [line for line, _ in audit.faults] == wrong
    assert list(audit.repeats) == list(repeats_of(boards, solutions.__contains__))
    assert (audit.boards, audit.invalid) == (len(boards), len(wrong))
    assert (audit.solutions, audit.missing) == (len(solutions), len(missing))
    assert sorted(map(tuple, audit.missing_boards())) == missing
    assert bool(audit) == (sorted(boards) == solutions)


@pytest.mark.parametrize(
    ("size", "keep", "coverage"),
    [
        (8, lambda board: True, "all"),
        (8, lambda board: board == min(images(board)), "one per class"),
        (8, lambda board: board == max(images(board)), "one per class"),
        (8, lambda board: board[0] < 4, "mirror half"),
        (8, lambda board: board.index(0) < 4, "mirror half"),
        (7, lambda board: board[0] <= 3, "mirror half"),
        (7, lambda board: board[:2] < (3, 3), "mirror half"),
        (8, lambda board: board in EIGHT[:12], "some"),
        (8, lambda board: board in EIGHT[:23] + EIGHT[-23:], "some"),
        (8, lambda board: False, "none"),
    ],
)
def test_coverage(size, keep, coverage):
    boards = filter(keep, EIGHT if size == 8 else brute_force(size))
    audit = qk.audit(as_file(boards), size, complete=True, threads=1)
    assert (audit.coverage, bool(audit)) == (coverage, coverage == "all")


def test_every_solution_of_ten_twice():
    boards = list(qk.solutions(10, threads=1))
    audit = qk.audit(as_file(boards * 2), show=2)
    assert (audit.valid, audit.repeated, audit.classes) == (1448, 724, 92)
    assert audit.repeats == ((725, 1), (726, 2))
    assert audit, "repeats fail only a complete audit"


def test_classes_are_those_of_the_problem():
    problem = qk.Problem(8, blocked=["a1"])  # Only the mirror in that corner's diagonal keeps it.
    audit = qk.audit(brute_force(problem), problem)
    assert (audit.valid, audit.classes) == (88, 44)


def test_large_boards():
    board = numpy.asarray(qk.solve(CHUNK_ROWS + 2))
    audit = qk.audit([board, board[::-1], board, numpy.sort(board)])
    assert (audit.valid, audit.invalid, audit.classes, audit.repeats) == (3, 1, 1, ((3, 1),))


def test_a_large_board_is_not_missing_from_itself(monkeypatch):
    board = qk.solve(CHUNK_ROWS + 2)
    mirrored = qk.Board(numpy.asarray(board)[::-1])
    # No engine counts or lists at this size, so these two stand for all the solutions.
    monkeypatch.setattr("queenkit.auditing.auditor.Auditor._count", lambda *_, unique: 2 - unique)
    monkeypatch.setattr("queenkit.auditing.missing.Listing", lambda *_: [board, mirrored])
    assert qk.audit(board, complete=True).first_missing == (mirrored,)


def test_any_number_of_repeats_may_be_asked_for():
    assert qk.audit(EIGHT[:1] * 2, show=10**30).repeats == ((2, 1),)


def test_a_board_of_another_size_is_a_wrong_answer():
    audit = qk.audit(as_file(EIGHT[:2]), 6)
    assert (audit.size, [verdict.fault for _, verdict in audit.faults]) == (8, ["size", "size"])


def test_arrays_are_numbered_by_board():
    assert "board 2: the queens on" in str(qk.audit(numpy.array([EIGHT[0], range(8)])))


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        ([], {}, "no board"),
        (EIGHT, {"input_base": 1}, "for files"),
        (EIGHT, {"threads": 2}, "needs `complete=True`"),
        (EIGHT, {"problem": 8, "size": 7}, "the problem's is 8"),
        (EIGHT, {"show": -1}, "at least 0"),
        ([EIGHT[0], (1, 3, 0, 2)], {"complete": True}, "differ in size"),
        (qk.solve(100), {"complete": True}, "must count the solutions"),
    ],
)
def test_refusals(source, options, cause):
    with pytest.raises(qk.InputError, match=cause):
        qk.audit(source, **options)


def test_missing_boards_need_a_complete_audit():
    with pytest.raises(qk.InputError, match="complete=True"):
        qk.audit(EIGHT).missing_boards()


def test_the_time_limit_covers_the_count():
    with (
        pytest.warns(qk.ReadingWarning, match="That size was read from the boards"),
        pytest.raises(qk.UnfinishedError, match=r"time limit of 0\.2 s"),
    ):
        qk.audit(qk.solve(24), complete=True, timeout=0.2, threads=1)


def test_each_answer_is_checked_against_its_own_puzzle():
    puzzles = [*qk.generate(8, count=4, seed=1), *qk.generate(10, seed=1)]
    answers = [puzzle.answer for puzzle in puzzles]
    assert qk.audit(as_file(answers), puzzles).valid == 5
    answers[1:3] = answers[2], answers[1]
    for source in (answers, as_file(answers)):
        faults = qk.audit(source, iter(puzzles)).faults
        assert [(line, verdict.fault) for line, verdict in faults] == [(2, "given"), (3, "given")]


@pytest.mark.parametrize(
    ("answers", "problem", "options", "reason"),
    [
        (1, [qk.Problem(8)] * 2, {}, "2 problems and 1 answer;"),
        (3, [qk.Problem(8)] * 2, {}, "2 problems and 3 answers"),
        (2, [qk.Problem(8)] * 2, {"complete": True}, "one problem"),
        (2, [qk.Problem(8), qk.Problem(9)], {"size": 8}, "the problem's is 9"),
        (1, [], {}, "empty"),
        (1, "puzzles.jsonl", {}, "must be a size"),
        (1, 8, {"timeout": True}, "number of seconds"),
        (1, 8, {"progress": True}, "must be a function"),
    ],
)
def test_answers_that_do_not_fit_their_problems(answers, problem, options, reason):
    with pytest.raises(qk.InputError, match=reason):
        qk.audit(EIGHT[:answers], problem, **options)


@pytest.mark.parametrize("line", ["# 1 2 3 4", "c 1, 2, 3, 4", "DEBUG: [1, 2, 3, 4]"])
def test_no_label_excuses_a_board(line):
    result = qk.audit(io.StringIO(f"2 4 1 3\n{line}\n2 4 1 3\n"))
    assert (result.valid, [line for line, _ in result.faults]) == (2, [2])


@given(problems(7), st.data())
def test_faults_are_counted_by_kind_as_the_checker_names_them(problem, data):
    size = problem.size
    board = st.lists(st.integers(-1, size), min_size=size, max_size=size)
    boards = data.draw(st.lists(board | st.permutations(range(size)), min_size=1))
    boards += brute_force(size)
    expected = Counter(filter(None, (qk.verify(board, problem).fault for board in boards)))
    for source in (boards, numpy.array(boards)):
        assert qk.audit(source, problem, show=0).fault_counts == expected


def test_a_missed_direction_shows_in_a_short_report():
    boards = [b for b in permutations(range(7)) if len({c - r for r, c in enumerate(b)}) == 7]
    audit = qk.audit(as_file(boards))
    wrong = len(boards) - len(brute_force(7))
    assert audit.to_dict()["fault_counts"] == {"antidiagonal": wrong}
    assert f"{wrong} shared antidiagonal (down to the left)." in str(audit)
    assert (str(audit).count("share an antidiagonal"), len(audit.faults)) == (10, 100)
    assert str(qk.audit(as_file(boards), show=30)).count("share an antidiagonal") == 30


@pytest.mark.parametrize("kept", [0, 60, 92])
def test_a_complete_audit_survives_pickling(kept):
    audit = qk.audit(EIGHT[:kept], 8, complete=True, threads=1)
    copy = pickle.loads(pickle.dumps(audit))
    assert (copy, str(copy)) == (audit, str(audit))
    assert list(copy.missing_boards()) == EIGHT[kept:]


@pytest.mark.parametrize("saved", [b"", b"x" * 47, b"x" * 96, bytes(3 * 48)])
def test_a_tally_isrestored_only_from_a_table(saved):
    with pytest.raises(ValueError, match="sizes"):
        SolutionSet(8, 0xFF).restore(saved)


def test_lists_from_one_get_the_hint_that_verify_gives():
    audit = qk.audit([[2, 4, 1, 3], [3, 1, 4, 2]], 4)
    assert audit.faults[0][1] == qk.verify([2, 4, 1, 3])
    assert str(audit).count("a board in Python counts from 0") == 2


def test_a_debugging_line_may_name_a_solution():
    assert qk.audit(io.StringIO("[DEBUG] solution: [1, 3, 0, 2]\n2 0 3 1 # DEBUG")).valid == 2


def test_the_one_kind_that_fails_is_named():
    audit = qk.audit(io.StringIO("INFO stack=[0, 0, 1, 2]\n.Q..\n...Q\nQ...\n..Q.\n"))
    assert "lists of columns" in audit.notes[-1]
    assert "`input_format`" in audit.notes[-1]


@pytest.mark.parametrize("base", [0, 1])
def test_short_lists_are_no_proof_of_the_base(base):
    text = "".join(f"{[column + base for column in board[:-1]]}\n" for board in EIGHT)
    audit = qk.audit(io.StringIO(text), 8, complete=True, threads=1)
    assert (audit.fault_counts, audit.notes) == ({"empty row": 92}, ())
    assert audit.read_as.endswith(f"from {base}")
    assert "7 queens, not 8" in str(audit)


@pytest.mark.parametrize("layout", ["{}", "[{}]", "solution: {}"])
@pytest.mark.parametrize(("size", "place"), [(100, 70), (200_000, 123_456), (200_000, 199_999)])
def test_a_typo_in_a_long_line_is_given_its_place(layout, size, place):
    numbers = [str(column + 1) for column in qk.solve(size)]
    numbers[place - 1] = "1x7"
    with pytest.raises(qk.InputError, match=rf"'1x7' \(number {place:,} of the line\)"):
        qk.audit(io.StringIO(layout.format(", ".join(numbers))))
