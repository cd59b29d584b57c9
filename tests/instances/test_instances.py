import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import brute_force, problems

from queenkit import Board, InputError, LimitError, Problem, Puzzle
from queenkit.formats.instances import (
    look_for_problems,
    problem_to_json,
    read_problem,
    read_puzzles,
)
from queenkit.formats.sources import read_text

BLOCKED = Problem(4, blocked=[(0, 0), (1, 1), (3, 2)])
GIVEN = Problem(4, queens=[(0, 1), (2, 0)])
BOTH = Problem(4, queens=[(0, 1)], blocked=[(1, 0), (3, 3)])
DIAGS = "n = 4\nnumdiags = 3\ndiags = [[4, 1], [1, 0],\n [0, 1]]\n"

SAMPLES = [
    ("letting n = 4\nletting blocks = [[1,1],\n[2,2],\n[4,3],\n]", BLOCKED),
    ("language ESSENCE' 1.0\n$ n = 9\nletting n be 4 $ size\nblocks=[[1,1],[2,2],[4,3]]", BLOCKED),
    ("letting n be 4 letting init be [[0,1; int(1..2)], [2,0; int(1..2)]; int(1..2)]", GIVEN),
    ("init = [(0, 1), (2, 0)]\nN = 4", GIVEN),
    ("n = 4\ninit = [[0,1]]\nblocks = [[2,1],[4,4]]", BOTH),
    ("n = 4\nblocks = []", Problem(4)),
    (DIAGS, Problem(4, excluded_diagonals=[-2], excluded_antidiagonals=[4, 0])),
    (
        "letting n be 4\nletting numdiff be 2\nletting numsum be 1\n"
        "letting diffdiags be [-3, 1; int(1..2)]\nletting sumdiags be [6]",
        Problem(4, excluded_diagonals=[3, -1], excluded_antidiagonals=[6]),
    ),
    ("n = 4\nnumdiff = 0\nnumsum = 0\ndiffdiags = []\nsumdiags = []", Problem(4)),
    ("% data\nn = 4;\nm = 3; /* two\nlines */ row = [1,2,4];\ncol = [1,2,3];", BLOCKED),
    ("n=4;row=array1d(1..3,[1,2,4]);col=array1d(1..3, [1,2,3])", BLOCKED),
    ("board(4).\nblock(1,1).\nblock(2,2).block(4, 3).", BLOCKED),
    ("%* two\nlines *% num(1..4). % queen(4,4).\nqueen(1,2). queen(3,1).", GIVEN),
    ("block(2,1). num(2). num(1). num(3..4). board(4). queen(1,2). block(4,4).", BOTH),
    (".Q..\n#...\n....\n...#\n", BOTH),
    ("#...\n.#..\n....\n..#.\n", BLOCKED),
    ("####\n....\n....\n....", Problem(4, blocked=[(0, column) for column in range(4)])),
    ("# Puzzle 1\n\n```text\n. q . .\n# . . .\n. . . .\n. . . #\n```\nGood luck.", BOTH),
    ("4 · ♛ · ·\n3 # · · ·\n2 · · · ·\n1 · · · #\n  a b c d", BOTH),
    ("+-+-+-+-+\n| |Q| | |\n+-+-+-+-+\n|#| | | |\n| | | | |\n| | | |#|\n+-+-+-+-+", BOTH),
    ("-Q--\n----\nQ---\n----", GIVEN),
    ('// By pandas\n{"size": 4.0, "queens": [[1.0, 2.0], "a2"], "answer": null}', GIVEN),
    ("Q", Problem(1, queens=["a1"])),
    ("8", Problem(8)),
    (". Q . .\n\n# . . .\n\n. . . .\n\n. . . #", BOTH),
    (",a,b,c,d\n4,,Q,,\n3,#,,,\n2,,,,\n1,,,,#", BOTH),
    ("######\n#.Q..#\n##...#\n#....#\n#...##\n######", BOTH),
    ("# The size\n1000\n", Problem(1000)),
    ("4\n.Q..\n#...\n....\n...#", BOTH),
    ("# 1\n----\n.Q..\n#...\n....\n...#\n----\n\n***\n\n...", BOTH),
    (",Q,,\n#,,,\n,,,\n,,,#", BOTH),
    (
        "[['.', 'Q', '.', '.'],\n ['#', '.', '.', '.'],\n ['.','.','.','.'],\n ['.','.','.','#']]",
        BOTH,
    ),
    ("| |a|b|c|d|\n|-|-|-|-|-|\n|4| |Q| | |\n|3|#| | | |\n|2| | | | |\n|1| | | |#|", BOTH),
    ("┌───────┐\n│. Q . .│\n│# . . .│\n│. . . .│\n│. . . #│\n└───────┘", BOTH),
    ("4  . [Q] .  .\n3  #  .  .  .\n2  .  .  .  .\n1  .  .  .  #\n   a  b  c  d", BOTH),
    ("1Q2/4/Q3/4 w - - 0 1", GIVEN),
    ('[FEN "1Q2/4/Q3/4 w - - 0 1"]', GIVEN),
    ('[Event "Club night"]\n[SetUp "1"]\n[FEN "1Q2/4/Q3/4 w - - 0 1"]\n\n*', GIVEN),
    ('1Q2/4/Q3/4 w - - id "first"; c0 "two are given";', GIVEN),
    ("Q w - - 0 1", Problem(1, queens=["a1"])),
    ("10Q/" + "/".join(["11"] * 10), Problem(11, queens=["k11"])),
    ('{"queenkit": 1, "size": 4, "queens": ["b4"], "blocked": ["a3", "d1"]}', BOTH),
    ('[{\n "size": 4,\n "queens": [[1, 2], [3, 1]],\n "meta": {"by": [1]}\n}]', GIVEN),
    (
        '{"size": 5, "excluded_diagonals": ["c4"], "excluded_antidiagonals": ["b1"], '
        '"toroidal": true}',
        Problem(5, excluded_diagonals=[-1], excluded_antidiagonals=[5], toroidal=True),
    ),
]

FAULTS = [
    ("n = 4\nblocks = [[1,1],\n[0,2]]", 3, "row 0, column 2 is off the 4 x 4 board"),
    ("n = 4\ninit = [[1,1],\n[4,2]]", 3, "from 0 to 3"),
    ("n = 4\nblocks = [[1,1],\n[2,", 3, "cut short"),
    ("n = 4\nblocks = [[1,1],\n[2,2],\n", 3, "cut short"),
    ("n = 4\nblocks = [[1,1]\n[2,2]]", 3, "expected ',' or ']'"),
    ("n = 4\nblocks = [[1,1],\n[2,2,3]]", 3, "a pair"),
    ("n = 4\nblocks = [1,1]", 2, "expected a pair like [1,2]"),
    ("n = 4\n\nletting blocs = []", 3, "unknown key 'blocs'"),
    ("n = 4\nn = 5", 2, "second time"),
    ("n = 4.5", 1, "whole number"),
    ("$ empty\nn = 0", 2, "at least 1"),
    ("n = [4]", 1, "expected a whole number"),
    ("blocks = [[1,1]]\n", 1, "board size"),
    ("n = 4\nnumdiags = 2\ndiags = [[1,1]]", 2, "numdiags is 2, but diags lists 1"),
    ("n = 4\nnumdiags = 2\n", 2, "there is no diags"),
    ("n = 4\ndiags = [[1,1],\n[7,0]]", 3, "diagonal 7 is off the board"),
    ("n = 4\ndiffdiags = [3,\n-4]", 3, "diagonal -4 is off the board; they run from -3 to 3"),
    ("n = 4\nsumdiags = [-1]", 2, "from 0 to 6"),
    ("n = 4\nnumsum = 2\nsumdiags = [1]", 2, "numsum is 2, but sumdiags lists 1"),
    ("n = 4\nnumdiff = 1", 2, "there is no diffdiags"),
    ("n = 4\ndiags = [[1,2]]", 2, "must end in 1"),
    ("n = 4;\nm = 2;\nrow = [1,2];\ncol = [1];", 2, "m is 2, but col lists 1"),
    ("n = 4;\nrow = [1,2];\ncol = [1];", 3, "row lists 2 numbers, but col lists 1"),
    ("n = 4;\nrow = [5];\ncol = [1];", 2, "off the"),
    ("n = 4;\nrow = [1];\ncol = [5];", 3, "off the"),
    ("n = 4;\n/* cut\nrow = [1];", 2, "expected a name"),
    ("board(4).\nblock(5,1).", 2, "off the"),
    ("board(4).\nblock(1,", 2, "a fact with its full stop"),
    ("board(4).\nblock(1).", 2, "block(ROW,COLUMN)"),
    ("board(4).\nblocked(1,1).", 2, "unknown fact 'blocked'"),
    ("board(4).\nnum(1..5).", 2, "both 4 and 5"),
    ("num(1).\nnum(3).", 2, "num(2)"),
    ("block(1,1).", 1, "board size"),
    (".Q..\n...\n....\n....", 2, "3 squares"),
    (".Q..\n....\n..x.\n....", 3, "'x' is not a square"),
    (".Q..\n....\n....\n", 3, "4 squares wide, but 3 high"),
    (".Q..\n....\n....\n a b c d", 3, "but 3 high"),
    ("Q.\n..\n..\n..", 3, "2 squares wide, but 4 high"),
    ("1Q2/4/5/4", 1, "rank 2 has 5 squares"),
    ('[Event "x"]\n[FEN "1Q2/4/K3/4 w - - 0 1"]', 2, "'K' is not a queen"),
    ("1Q2/4/K3/4", 1, "'K' is not a queen"),
    ("1Q2/4/4/4\n1Q2/4/", 2, "squares"),
    ('{"size": 4,\n"queens": ["b4",\n"e1"]}', 3, "off the 4 x 4 board"),
    ('{"size": 4,\n"queens": [[0, 1]]}', 2, "from 1 to 4"),
    ('{"size": 4}\n{"size": 4, "queen": []}', 2, "unknown key 'queen'"),
    ('{"size": 4}\n{"size": 4, "queens": ["b4"', 2, "cut short"),
    ('{"size": 4,\n"size": 5}', 1, "second time"),
    ('{"size": 4,\n "answer": [1, 2]}', 2, "4 columns"),
    ('{"size": 4, "answer": [1, 3, 0, 2]}', 1, "from 1 to 4"),
    ('{"size": 1, "answer": [1], "solvable": false}', 1, "solvable is false"),
    ('{"size": 4, "toroidal": "no"}', 1, "true or false"),
    ('{"queenkit": 2, "size": 4, "knights": []}', 1, "upgrade queenkit"),
    ('{"size": 4.5}', 1, "whole number"),
    ('{"queens": []}', 1, "needs a board size"),
    ('{"size": 4, "meta": ' + "[" * 100_000, 1, "nested too deep"),
    ('[{"size": 4}', 1, "cut short"),
    ("\neight queens", 2, "expected a problem"),
    ("0", 1, "at least 1"),
    ("....\n..*.\n....\n....", 2, "a free one on others; draw a line for each row, with Q"),
    ("4\n**.*\n****\n****\n****", 2, "* marks a blocked square on some sites"),
    ("4\n1 1 1 1\n1 0 1 1\n1 1 1 1\n1 1 1 1", 2, "in a matrix, 1 is a queen on some"),
    ("[[0,1,0,0],[0,0,0,0],[0,0,0,0],[0,0,0,0]]", 1, "# for a blocked square"),
    ("Q\n\n0100\n0000\n0000\n0000", 3, "in a matrix"),
    ("\n2 0 0 3", 2, "0 is an empty row on some sites"),
    ("4\n2 0 0 3", 1, 'write {"size": 4, "queens": ["b4"]}'),
    ("[1, -1, -1, 2]", 1, "in a list of numbers"),
]


def read(text, **options):
    return read_problem(io.StringIO(text), **options)


@pytest.mark.parametrize(("text", "problem"), SAMPLES)
def test_each_kind_is_recognised_however_it_was_saved(text, problem):
    assert read(text) == problem
    windows = "\r\n" + text.replace("\n", " \r\n") + "\r\n\r\n"
    assert read_problem(io.BytesIO(windows.encode("utf-16"))) == problem


@pytest.mark.parametrize(("text", "line", "cause"), FAULTS, ids=range(len(FAULTS)))
def test_a_fault_names_its_line_and_cause(text, line, cause):
    with pytest.raises(InputError) as caught:
        read(text)
    assert str(caught.value).startswith(f"the input, line {line}: ")
    assert cause in str(caught.value)


def test_a_size_past_the_limit_is_a_limit_error():
    with pytest.raises(LimitError, match="line 1"):
        read(f"n = {10**20}")


def test_the_first_diagonals_can_be_taken():
    assert read(DIAGS, diagonals=0) == Problem(4)
    assert read(DIAGS, diagonals=2) == Problem(
        4, excluded_diagonals=[-2], excluded_antidiagonals=[4]
    )
    with pytest.raises(InputError, match="line 3: 4 diagonals were asked for, of 3"):
        read(DIAGS, diagonals=4)
    for text in ("board(4).", "n = 4"):
        with pytest.raises(InputError, match="no diags"):
            read(text, diagonals=0)


def test_one_of_many_problems_must_be_picked():
    text = "".join(problem_to_json(problem) + "\n" for problem in (BLOCKED, GIVEN, BOTH))
    assert [read(text, pick=pick) for pick in range(3)] == [BLOCKED, GIVEN, BOTH]
    with pytest.raises(InputError, match="holds 3 problems; choose one with `pick`"):
        read(text)
    with pytest.raises(InputError, match="holds only 3"):
        read(text, pick=3)


def test_a_file_may_hold_many_grids_or_positions():
    grids = "First\n.Q..\n#...\n....\n...#\n\n.Q..\n....\nQ...\n....\nThird\nQ"
    for text, first in ((grids, BOTH), ("4/4/4/4\n1Q2/4/Q3/4\nQ w - - 0 1", Problem(4))):
        found = [puzzle.problem for puzzle in read_puzzles(io.StringIO(text))]
        assert found == [first, GIVEN, Problem(1, queens=["a1"])]


def test_version_1_of_the_json_form_stays_as_it_is():
    problem = Problem(
        5,
        queens=["b5"],
        blocked=["a1"],
        excluded_diagonals=[4],
        excluded_antidiagonals=[8],
        toroidal=True,
    )
    assert json.loads(problem_to_json(problem, Board([1, 3, 0, 2, 4]))) == {
        "queenkit": 1,
        "size": 5,
        "queens": ["b5"],
        "blocked": ["a1"],
        "excluded_diagonals": ["a1"],
        "excluded_antidiagonals": ["e1"],
        "toroidal": True,
        "solvable": True,
        "answer": [2, 4, 1, 3, 5],
    }


@given(problems(7))
def test_json_keeps_a_problem_and_its_answer(problem):
    answer = next(map(Board, brute_force(problem)), None)
    lines = [problem_to_json(problem, answer, answer is not None), problem_to_json(problem)]
    assert list(read_puzzles(io.StringIO("\n".join(lines)))) == [
        Puzzle(problem, answer, answer is not None),
        Puzzle(problem),
    ]


@st.composite
def damaged_samples(draw):
    text = draw(st.sampled_from([text for text, _ in SAMPLES]))
    pieces = st.text("0123456789-.,;:/*%$#[](){}\"'=|+ \nQn", max_size=3) | st.text(max_size=2)
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(pieces) + text[start + draw(st.integers(0, 4)) :]
    return text


@given(damaged_samples())
def test_damage_gives_a_problem_or_one_line_of_error(text):
    try:
        assert isinstance(read(text), Problem)
    except InputError as error:
        assert str(error).isprintable()


def test_the_published_instances_are_read(reference_data):
    paths = sorted((reference_data / "csplib").glob("*.param"))
    assert len(paths) == 110
    for path in paths:
        problem, name = read_problem(path), path.stem.replace("-", ".").split(".")
        assert problem.size == int(name[1])
        if name[0] == "diag":
            lines = len(problem.excluded_diagonals) + len(problem.excluded_antidiagonals)
            assert f"first{lines}" == name[-1]
        else:
            assert len(problem.blocked) == path.read_text().count("[") - 1


@pytest.mark.parametrize("grids", [1, 20_000])
def test_standard_input_loses_nothing_to_the_look_for_problems(monkeypatch, grids):
    text = ".Q..\n...Q\nQ...\n..Q.\n\n" * grids
    monkeypatch.setattr("queenkit.formats.instances._HELD_BYTES", 300_000)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    found, again = look_for_problems("-")
    assert (found, read_text(again, 10**6)) == ([], ("standard input", text))
