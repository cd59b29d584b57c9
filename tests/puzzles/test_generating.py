import io
import json
from itertools import combinations

import pytest
from in_process import queens
from support import brute_force

import queenkit as qk
from queenkit import Problem, read_puzzles, write_puzzles
from queenkit.problem import extended
from queenkit.puzzle import DIFFICULTIES
from queenkit.puzzles.generate import _random_blocks
from queenkit.symmetry import SYMMETRIES


def parts(puzzle):
    return puzzle.problem, puzzle.answer, puzzle.solvable


def completions(given, solutions):
    return [board for board in solutions if all(board[row] == column for row, column in given)]


@pytest.mark.parametrize(
    "base",
    [
        Problem(1),
        Problem(6),
        Problem(8),
        Problem(7, toroidal=True),
        Problem(8, queens=["b4"], blocked=["a1", "h7"], excluded_diagonals=[5]),
    ],
)
def test_a_puzzle_has_one_solution_and_no_queen_to_spare(base):
    solutions = brute_force(base)
    count = min(len(solutions), 10)
    puzzles = list(qk.generate(base, count=count, seed=1))
    assert len({puzzle.problem for puzzle in puzzles}) == count
    for problem, answer, solvable in map(parts, puzzles):
        assert solvable
        assert base.queens <= problem.queens
        assert (problem.blocked, problem.toroidal) == (base.blocked, base.toroidal)
        assert completions(problem.queens, solutions) == [answer]
        for queen in problem.queens - base.queens:
            assert len(completions(problem.queens - {queen}, solutions)) > 1


@pytest.mark.parametrize("given", [2, 3, 5, 8])
def test_a_chosen_number_of_queens(given):
    solutions = brute_force(8)
    for problem, answer, _ in map(parts, qk.generate(8, given=given, count=5, seed=2)):
        assert len(problem.queens) == given
        assert completions(problem.queens, solutions) == [answer]


@pytest.mark.native
@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize("kind", ["completion", "blocked"])
def test_a_puzzle_has_the_difficulty_asked_for_and_no_clue_to_spare(kind, difficulty):
    for puzzle in qk.generate(10, kind=kind, difficulty=difficulty, count=3, seed=1):
        queens, blocked = puzzle.problem.queens, puzzle.problem.blocked
        assert bool(queens) != bool(blocked) == (kind == "blocked")
        assert list(qk.solutions(puzzle.problem, threads=1)) == [puzzle.answer]
        assert puzzle.difficulty == qk.explain(puzzle).difficulty == difficulty
        for clue in queens | blocked:
            looser = Problem(10, queens=queens - {clue}, blocked=blocked - {clue})
            if difficulty == "expert":
                assert qk.count(looser, threads=1) > 1
            else:
                harder = DIFFICULTIES[DIFFICULTIES.index(difficulty) + 1 :]
                assert qk.explain(looser).difficulty in harder


@pytest.mark.parametrize("blocks", [None, 20])
@pytest.mark.parametrize(
    "base", [Problem(7), Problem(7, toroidal=True), Problem(7, queens=["a1"], blocked=["c2"])]
)
def test_blocked_puzzles_with_one_solution(base, blocks):
    for puzzle in qk.generate(base, kind="blocked", one_solution=True, blocks=blocks, seed=1):
        assert brute_force(puzzle.problem) == [puzzle.answer]
        assert puzzle.problem == extended(base, blocked=puzzle.problem.blocked)
        assert blocks in (None, len(puzzle.problem.blocked - base.blocked))


def test_a_search_too_long_for_the_rules_gives_the_same_puzzles(monkeypatch):
    puzzles = list(qk.generate(12, count=5, seed=1))
    monkeypatch.setattr("queenkit.puzzles.solver._MOST_GUESSES", 0)
    assert list(qk.generate(12, count=5, seed=1)) == puzzles


def until_used_up(base, **options):
    found = []
    with pytest.raises(qk.UnfinishedError) as error:
        found.extend(qk.generate(base, count=10**30, seed=1, **options))
    assert f"this board has only {len(found):,} such" in str(error.value)
    return found


def least_image(queens, size):
    return min(tuple(sorted(s.square(queen, size) for queen in queens)) for s in SYMMETRIES)


def test_every_puzzle_of_a_small_board_is_found_and_then_no_more_are_sought():
    solutions = brute_force(7)
    sets = {c for board in solutions for k in range(5) for c in combinations(enumerate(board), k)}
    forcing = {queens for queens in sets if len(completions(queens, solutions)) == 1}
    least = {q for q in forcing if forcing.isdisjoint(combinations(q, len(q) - 1))}

    def found(**options):
        return sorted(tuple(sorted(p.problem.queens)) for p in until_used_up(7, **options))

    assert found() == sorted(least)
    assert found(given=3) == sorted(queens for queens in forcing if len(queens) == 3)
    classes = sorted({least_image(queens, 7) for queens in least})
    assert sorted(least_image(queens, 7) for queens in found(unique=True)) == classes

    easy = {q for q in forcing if qk.explain(Problem(7, queens=q)).difficulty == "easy"}
    least_easy = {q for q in easy if easy.isdisjoint(combinations(q, len(q) - 1))}
    assert found(difficulty="easy") == sorted(least_easy)


def test_exactly_as_many_as_there_are_is_no_error():
    everything = until_used_up(6)
    assert list(qk.generate(6, count=len(everything), seed=1)) == everything


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"given": 1}, "this board has no such puzzle; try more given queens$"),
        ({"difficulty": "expert"}, "has no such expert puzzle; try another difficulty or a larg"),
    ],
)
def test_a_request_that_size_8_cannot_meet(options, message):
    with pytest.raises(qk.UnfinishedError, match=message):
        next(qk.generate(8, seed=1, **options))


def test_a_puzzle_shows_no_answer_and_compares_without_its_difficulty():
    [puzzle] = qk.generate(8, seed=1)
    assert str(list(puzzle.answer)) not in repr(puzzle)
    assert puzzle._repr_svg_() == puzzle.problem._repr_svg_()
    ungraded = qk.Puzzle(puzzle.problem, puzzle.answer, True)
    assert (ungraded, hash(ungraded), ungraded.difficulty) == (puzzle, hash(puzzle), None)


def test_a_large_puzzle():
    [(problem, answer, _)] = map(parts, qk.generate(100, seed=3))
    assert qk.verify(answer, problem)
    assert len(problem.queens) < 90
    assert qk.count(problem, method="search", threads=1) == 1


def test_blocked_instances_carry_true_answers():
    for problem, answer, solvable in map(parts, qk.generate(9, kind="blocked", count=30, seed=4)):
        solutions = brute_force(problem)
        assert solvable == bool(solutions)
        assert tuple(answer) in solutions if solvable else answer is None
        for axis in (0, 1):
            lines = [square[axis] for square in problem.blocked]
            assert max(map(lines.count, range(9))) <= 9 - 4


@pytest.mark.parametrize("size", [12, 20, 30])
def test_about_half_of_the_blocked_instances_are_solvable(size):
    puzzles = list(qk.generate(size, kind="blocked", count=100, seed=5))
    assert {len(puzzle.problem.blocked) for puzzle in puzzles} == {
        size * size - round(7.24 * size - 23)
    }
    assert 30 <= sum(puzzle.solvable for puzzle in puzzles) <= 70


def test_the_default_blocks_follow_the_measured_points():
    for size, measured in {20: 278, 30: 705, 40: 1335, 50: 2160}.items():
        assert abs(_random_blocks(Problem(size), None) - measured) <= 2


@pytest.mark.parametrize("kind", ["completion", "blocked"])
def test_the_seed_alone_decides(kind):
    def made(**options):
        return list(qk.generate(16, kind=kind, **options))

    assert made(seed=7, count=2, threads=1) == made(seed=7, count=4, threads=3)[:2]
    assert made(seed=7) != made(seed=8)
    assert made() != made()


@pytest.mark.parametrize(
    ("size", "options", "message"),
    [
        (8, {"kind": "easy"}, "one of completion, blocked"),
        (8, {"count": 0}, "at least 1"),
        (8, {"given": 9}, "cannot have 9 queens"),
        (Problem(8, queens=["a1"]), {"given": 0}, "at least 1"),
        (8, {"blocks": 3}, "only with `kind='blocked'`"),
        (8, {"kind": "blocked", "given": 3}, "only with `kind='completion'`"),
        (8, {"kind": "blocked", "blocks": 33}, "at most 32 blocks"),
        (100, {"kind": "blocked"}, "8 to 80 rows"),
        (Problem(11, toroidal=True), {"kind": "blocked"}, "empty, flat board"),
        (1001, {}, "at most 1,000 rows"),
        (8, {"seed": -1}, "at least 0"),
        (8, {"difficulty": "tricky"}, "one of easy, medium, hard, expert"),
        (33, {"kind": "blocked", "one_solution": True}, "at most 32 rows"),
        (8, {"kind": "blocked", "one_solution": True, "blocks": 57}, "at most 56 blocks"),
    ],
)
def test_bad_requests_are_refused_at_once(size, options, message):
    with pytest.raises(qk.InputError, match=message):
        qk.generate(size, **options)


def test_giving_up_is_said(monkeypatch):
    monkeypatch.setattr("queenkit.puzzles.series._PATIENCE_ROWS", 400)
    with pytest.raises(qk.UnfinishedError, match=r"no such puzzle in 16 tries; try more given q"):
        list(qk.generate(25, given=1, seed=1))
    with pytest.raises(qk.UnfinishedError, match="found 8 such puzzles, then no new one in "):
        list(qk.generate(4, kind="blocked", one_solution=True, count=9, seed=1))
    with pytest.raises(qk.UnfinishedError, match="time limit"):
        list(qk.generate(80, kind="blocked", count=100, timeout=0.05))


def test_written_puzzles_read_back():
    puzzles = [*qk.generate(9, count=2, seed=1), *qk.generate(9, kind="blocked", count=6, seed=1)]
    text = io.StringIO()
    assert write_puzzles(puzzles, text) == 8
    read = list(read_puzzles(io.StringIO(text.getvalue())))
    assert read == puzzles
    assert [puzzle.difficulty for puzzle in read] == [qk.explain(p).difficulty for p in puzzles]
    for puzzle in puzzles:
        write_puzzles(puzzle, text := io.StringIO(), format="grid")
        assert qk.read_problem(io.StringIO(text.getvalue())) == puzzle.problem


@pytest.mark.parametrize(
    ("puzzle", "message"),
    [
        (Problem(4), "not a Puzzle"),
        (qk.Puzzle("4"), "whole number"),
        (qk.Puzzle(Problem(4), [1, 3, 0]), "not a board of size 4"),
        (qk.Puzzle(Problem(4), [2, 4, 1, 3]), "not a board of size 4"),
        (qk.Puzzle(Problem(4), [1, 3, 0, 2], False), "solvable is False"),
        (qk.Puzzle(Problem(4), None, "no"), "True, False or None"),
        (qk.Puzzle(Problem(4), difficulty="tricky"), "one of easy"),
    ],
)
def test_a_puzzle_that_would_not_read_back_is_refused(puzzle, message):
    with pytest.raises(qk.InputError, match=message):
        write_puzzles([puzzle], io.StringIO())


def test_the_time_limit_holds_while_squares_are_blocked(monkeypatch):
    """The blocking must notice the limit itself, and not leave that to the search after it."""
    monkeypatch.setattr("queenkit.puzzles.maker.Maker._search", lambda *_: pytest.fail("too late"))
    with pytest.raises(qk.UnfinishedError, match="time limit"):
        next(qk.generate(1000, kind="blocked", blocks=900_000, timeout=0.01))


def test_the_command_writes_what_solve_reads(tmp_path):
    file = tmp_path / "puzzles.jsonl"
    assert queens("generate", 10, "--count", 3, "--seed", 1, "-o", file).returncode == 0
    answers = [json.loads(line)["answer"] for line in file.read_text().splitlines()]
    assert len(answers) == 3
    assert queens("solve", file, "--pick", 2).stdout.split() == list(map(str, answers[1]))


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("3", 1, "No solution: 3 queens"),
        ("1 --count 2", 3, "ask for fewer"),
        ("7 --toroidal --format grid", 2, "torus"),
        ("8 --blocks 3", 2, "only with --kind blocked"),
    ],
)
def test_a_failed_command_keeps_the_old_file(tmp_path, arguments, status, message):
    file = tmp_path / "puzzles.jsonl"
    file.write_text("old")
    done = queens("generate", *arguments.split(), "-o", file)
    assert (done.returncode, file.read_text()) == (status, "old")
    assert message in done.stderr


@pytest.mark.parametrize("count", [1, 3])
def test_json_is_an_array_and_jsonl_a_line_each(tmp_path, count):
    arguments = ("generate", 8, "--kind", "completion", "--count", count, "--seed", 1)
    objects = list(map(json.loads, queens(*arguments).stdout.splitlines()))
    assert len(objects) == count
    assert json.loads(queens(*arguments, "--format", "json").stdout) == objects
    queens(*arguments, "-o", file := tmp_path / "puzzles.json")
    assert json.loads(file.read_text()) == objects
    assert list(read_puzzles(file)) == list(qk.generate(8, count=count, seed=1))


def test_a_difficulty_in_a_file_may_be_typed_by_hand():
    [puzzle] = read_puzzles(io.StringIO('{"size": 4, "difficulty": "Hard "}'))
    assert puzzle.difficulty == "hard"
    with pytest.raises(qk.InputError, match="line 1: difficulty must be one of"):
        list(read_puzzles(io.StringIO('{"size": 4, "difficulty": 3}')))


def test_no_puzzles_make_an_empty_array():
    write_puzzles([], text := io.StringIO(), format="json")
    assert json.loads(text.getvalue()) == []
