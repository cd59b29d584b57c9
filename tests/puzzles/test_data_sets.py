"""Shards, the order in which answers are used, mixed difficulties and prompts."""

import io
import json
from collections import Counter

import pytest
from in_process import queens
from support import brute_force

import queenkit as qk
from queenkit import Problem
from queenkit.puzzles.series import Answers, family_of
from queenkit.symmetry import SYMMETRIES
from queenkit.work import Monitor


def family(board):
    return min(
        tuple(sorted(symmetry.square(queen, len(board)) for queen in enumerate(board)))
        for symmetry in SYMMETRIES
    )


def shard_of(answer, shards):
    shares = [Answers(Problem(len(answer)), (i, shards), 1, Monitor()) for i in range(shards)]
    return [i for i, share in enumerate(shares) if share.is_in_shard(family_of(answer))]


def answers(problem, **options):
    return [tuple(puzzle.answer) for puzzle in qk.generate(problem, **options)]


@pytest.mark.parametrize("size", [8, 10, 13])
def test_shards_share_no_answer_whatever_else_differs(size):
    runs = [
        {"problem": size, "seed": 1, "unique": True},
        {"problem": size, "seed": 2, "kind": "blocked", "difficulty": "easy"},
        {"problem": Problem(size, blocked=["c4"]), "seed": 3, "given": size - 2},
    ]
    shards = [
        {family(answer) for run in runs for answer in answers(**run, count=12, shard=(index, 3))}
        for index in range(3)
    ]
    assert sum(map(len, shards)) == len(set().union(*shards)) >= 12


@pytest.mark.parametrize("shards", [2, 5, 12])
def test_the_few_answers_of_a_small_board_are_dealt_evenly(shards):
    sizes = [
        len(set(map(family, answers(8, count=7, shard=(index, shards), seed=1))))
        for index in range(shards)
    ]
    assert (sum(sizes), max(sizes)) == (12, -(-12 // shards))


def test_an_answer_stays_in_its_shard_in_every_release():
    assert shard_of((0, 4, 7, 5, 2, 6, 1, 3), 10) == [1]
    assert shard_of(tuple(2 * row % 13 for row in range(13)), 10) == [9]


@pytest.mark.parametrize("options", [{}, {"given": 5}, {"kind": "blocked", "one_solution": True}])
def test_every_family_and_then_every_answer_is_used_before_one_repeats(options):
    used = answers(8, count=184, seed=1, **options)
    assert len(set(map(family, used[:12]))) == 12
    assert sorted(used[:92]) == sorted(used[92:]) == sorted(brute_force(8))


def test_the_few_answers_of_a_large_problem_take_turns():
    [puzzle] = qk.generate(24, kind="blocked", one_solution=True, seed=1)
    base = Problem(24, blocked=sorted(puzzle.problem.blocked)[6:])
    total = qk.count(base, threads=1)
    used = Counter(answers(base, count=2 * total, given=22, seed=1))
    assert 1 < total == len(used)
    assert set(used.values()) == {2}


def test_an_answer_without_such_a_puzzle_holds_up_no_other():
    solutions = brute_force(8)
    boards_with = Counter(
        (a, b) for board in solutions for a in enumerate(board) for b in enumerate(board) if a < b
    )
    able = {
        board
        for board in solutions
        if any(boards_with[a, b] == 1 for a in enumerate(board) for b in enumerate(board))
    }
    assert set(answers(8, given=2, count=len(able), seed=1)) == able


def test_a_mixed_set_is_in_order_and_has_different_answers():
    puzzles = list(qk.generate(10, difficulty=["easy", "medium", "hard"], count=32, seed=1))
    assert [each.difficulty for each in puzzles] == ["easy"] * 11 + ["medium"] * 11 + ["hard"] * 10
    assert len({family(each.answer) for each in puzzles}) == 32
    fewer = list(qk.generate(10, difficulty="easy, medium,hard", seed=1))
    assert fewer == [puzzles[0], puzzles[11], puzzles[22]]


def test_a_difficulty_that_is_named_twice_gets_two_shares():
    puzzles = list(qk.generate(8, difficulty="medium,easy,easy", count=6, seed=1))
    assert [each.difficulty for each in puzzles] == ["medium"] * 2 + ["easy"] * 4
    assert len(set(puzzles)) == 6


def test_a_mixed_set_that_runs_out_gives_what_it_has():
    found = []
    with pytest.raises(qk.UnfinishedError, match="has no such expert puzzle"):
        found.extend(qk.generate(8, difficulty="easy,medium,expert", seed=1))
    assert [each.difficulty for each in found] == ["easy", "medium"]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("8 --shard 1/13", 2, "size 8 has only 12 answers, apart from rotations and reflections"),
        ("8 --shard 2/2 --count 7", 0, "These 7 puzzles have only 6 answers"),
        ("8 --shard 1/12 --count 999", 3, "this shard has only"),
        ("8 --shard 0/2", 2, "I from 1 to K"),
        ("20 --shard 1/1001", 2, "at most 1,000 shards"),
        ("20 --shard 1/2 --kind blocked", 2, "add --one-solution"),
        ("3 --shard 1/2", 1, "No solution"),
        ("8 --difficulty easy,tricky", 2, "not 'tricky'"),
        ("8 --difficulty ,", 2, "one of easy, medium"),
    ],
)
def test_the_command_says_what_a_request_lacks(arguments, status, message):
    done = queens("generate", *arguments.split())
    assert (done.returncode, done.stderr.count("\n")) == (status, 1)
    assert message in done.stderr


def test_a_shard_may_hold_no_answer_of_the_problem():
    base = Problem(8, queens=["a8", "e7"])
    [index] = shard_of(tuple(qk.solve(base)), 2)
    with pytest.raises(qk.UnfinishedError, match="shard has no such puzzle; try fewer shards"):
        next(qk.generate(base, shard=(1 - index, 2)))


def test_the_command_counts_shards_from_1():
    done = queens("generate", 10, "--shard", "2/3", "--difficulty", "Easy,HARD", "--seed", 1)
    expected = qk.generate(10, shard=(1, 3), difficulty=["easy", "hard"], seed=1)
    assert (list(qk.read_puzzles(io.StringIO(done.stdout))), done.stderr) == (list(expected), "")


@pytest.mark.parametrize("size", [4, 12, 30])
def test_a_prompt_shows_the_problem_and_is_no_answer_itself(size):
    problem = Problem(size, queens=["b4"], blocked=["a1", "c2"])
    prompt = qk.prompt(qk.Puzzle(problem, qk.solve(problem), True, "easy"))
    assert prompt == qk.prompt(problem)
    assert qk.read_problem(io.StringIO(prompt)) == problem
    assert qk.score(prompt, problem).credit == 0


def test_a_prompt_states_only_the_rules_that_apply():
    assert not {"Q", "#", "wrap"} & {*qk.prompt(5).replace("(", " ").replace(")", " ").split()}
    prompt = qk.prompt(Problem(5, queens=["a1"], excluded_antidiagonals=[0], toroidal=True))
    assert all(part in prompt for part in ("wrap around", "(Q): a1.", "(#)", "5 # . . . ."))


def test_replies_in_the_form_that_the_prompt_asks_for_are_right():
    row = json.loads(queens("generate", 8, "--seed", 1).stdout)
    squares = [f"{'abcdefgh'[column - 1]}{8 - i}" for i, column in enumerate(row["answer"])]
    assert qk.score(f"{qk.prompt(row)}\n<answer>{', '.join(squares)}</answer>", row)
    assert qk.score(f"{qk.prompt(3)}\n<answer>no solution</answer>", 3)


def test_families_without_such_a_puzzle_do_not_end_a_run():
    """Size 12 has 1,787 families, and some dozens of them have no expert puzzle."""
    done = queens("generate", 12, "--count", 1900, "--difficulty", "expert", "--seed", 1)
    assert (done.returncode, len(set(done.stdout.splitlines()))) == (0, 1900)
