"""Grading a sheet: each answer meets its own puzzle, or the sheet is refused."""

import io
import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import brute_force, problems, queens

import queenkit as qk

BOARDS = brute_force(6)
# Each has its own answer, so that one marked against another puzzle is wrong.
PUZZLES = [qk.Problem(6, queens=[(0, board[0])]) for board in BOARDS]
IMPOSSIBLE = qk.Problem(6, queens=["a1"])
A, B, C, D = LINES = [" ".join(str(column + 1) for column in board) for board in BOARDS]


def graded(text, puzzles=PUZZLES, **options):
    audit = qk.audit(io.StringIO(text), puzzles, **options)
    pairs = zip(audit.failed_puzzles, audit.faults, strict=True)
    return [(puzzle + 1, line, verdict.fault) for puzzle, (line, verdict) in pairs]


def written(number, format):
    qk.write(BOARDS[number - 1], text := io.StringIO(), format=format)
    return text.getvalue().split()[-1] if format == "csv" else text.getvalue().strip()


@pytest.mark.parametrize("format", ["line", "tuple", "chess", "fen", "json"])
@pytest.mark.parametrize(
    "placeholder",
    [
        *("?", "-", "\u2014", "skipped", "(skipped)", "N/A", "null", "None", "No solution."),
        *("2. ?", "2) -", "2: skipped", "Puzzle 2: no solution", "**Puzzle 2:** ???", "Answer: ?"),
        *("- ?", "Puzzle 2 has no solution.", "Answer to puzzle 2: ?", "Puzzle 2 (6x6): none"),
    ],
)
def test_a_placeholder_holds_a_place(placeholder, format):
    lines = [written(1, format), placeholder, written(3, format), written(4, format)]
    assert graded("\n".join(lines)) == [(2, 2, "unanswered")]


@pytest.mark.parametrize(
    ("layout", "format"),
    [
        ("{}. {}", "line"),
        ("{}) {}", "tuple"),
        ("{}: {}", "chess"),
        ("{}. {}", "fen"),
        ("{} {}", "line"),
        ("{},{}", "csv"),
        ("Puzzle {}: {}", "line"),
        ("Case #{}: {}", "json"),
        ("## Puzzle {}\n{}", "grid"),
        ("Puzzle {}\nSolution 1:\n{}", "grid"),
        ("{}.\n{}", "grid"),
        ("{}\n{}", "line"),
        ("| {} | {} |", "chess"),
        ("{}\t{}", "line"),
        ("Answer to puzzle {}:\n{}", "grid"),
        ('{{"id": {}, "answer": {}}}', "json"),
        ('{{"size": 6, "answer": {1}, "puzzle": {0}}}', "json"),
    ],
)
def test_numbered_answers_are_matched_by_number(layout, format):
    def sheet(*numbers):
        return "\n".join(layout.format(n, written(n, format)) for n in numbers)

    assert graded(sheet(1, 3, 2, 4)) == []
    assert graded(sheet(1, 2, 4)) == [(3, 0, "unanswered")]


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(f"1. {line}" for line in LINES),
        "\n".join(f"6 {line}" for line in LINES),
        "\n".join(f"{number}: {line}" for number, line in enumerate(LINES)),
        "\n\n".join("\n".join(f"{r}: {c}" for r, c in enumerate(board)) for board in BOARDS),
        json.dumps(BOARDS),
        json.dumps(BOARDS, indent=1),
        json.dumps({number: BOARDS[number - 1] for number in (2, 1, 4, 3)}),
        "\n".join(f"{line}  (took {number} ms)" for number, line in enumerate(LINES)),
        f"Name: Ada\nID: 123456\n\n{A}\n{B}\n{C}\n{D}",
        "\n".join(f"Answer: {line.replace(' ', '')}" for line in LINES),
        f"puzzle,answer\n1,{A}\n \n2,{B}\n,\n3,{C}\n4,{D}",
        "Submitted,Yours\n" + "".join(f"2026/03/01 10:11:22,{line}\n" for line in LINES),
        ",0,1,2,3,4,5\n" + "".join(f"{n} {b}\n".replace(" ", ",") for n, b in enumerate(LINES)),
        "Week 3,,\n,,\npuzzle,name,answer\n" + f"4,ada,{D}\n1,ada,{A}\n2,ada,{B}\n3,ada,{C}",
        f"Week 12\n{A}\n{B}\n{C}\n{D}",
        f"Sheet 3\n1. {A}\n2. {B}\n3. {C}\n4. {D}",
        "\n\n".join(line.replace(" ", "\n") for line in LINES),
        f"My answers\n---\n{A}\n{B}\n3. {C}\n{D}",
    ],
)
def test_other_numbers_do_not_mislead(text):
    assert graded(text) == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{A}\n{B}\n{D}", r"4 problems and 3 answers(?s:.*)hold the place.*'\?'"),
        (f"1. {A}\n3. {C}\n{B}\n4. {D}", "line 2 holds the answer numbered 3 in the place of"),
        (f"1. {A}\n2. {B}\n2. {C}\n4. {D}", "line 3 answers puzzle 2 again"),
        (f"1. {A}\n2. {B}\n3. {C}\n5. {D}", "line 4 answers puzzle 5"),
        (f"1. {list(BOARDS[0])} or {list(BOARDS[1])}", "its own line"),
        (f"puzzle,solution,submitted\n1,{A},{B}\n4,{D},{B}", "'solution' and 'submitted'"),
        (f"puzzle,expected,said\n1,{A},sorry\n4,{D},too hard", "'expected' and 'said'"),
        (f"puzzle,key,answer\n1,{A},\n4,{D},", "'key' and 'answer'"),
        (f"| # | a | b |\n|--|--|--|\n| 1 | {A} | ? |\n| 4 | {D} | ? |", "'a' and 'b'"),
        (json.dumps([{"a": board, "b": {"c": board}} for board in BOARDS]), "'a' and 'b.c'"),
        (f"1.\nkey: {A}\nmine: {B}\n2.\nkey: {B}\nmine: {B}", "'key' and 'mine'"),
        (
            f"puzzle,key\n1,{A}\n4,{D}\n\nMy answers\n1. {B}",
            "line 6 holds an answer outside the table",
        ),
        (f"puzzle,answer\n1,{A}\n2,{B}", "may count from 0 or from 1"),
    ],
)
def test_a_sheet_in_doubt_is_refused(text, cause):
    with pytest.raises(qk.InputError, match=cause):
        graded(text)


@pytest.mark.parametrize("second", ["2.", "Puzzle 2:", "2. I could not do this one"])
def test_a_number_without_an_answer_does_not_take_the_next(second):
    assert graded(f"1. {A}\n{second}\n3. {C}\n4. {D}") == [(2, 0, "unanswered")]


def test_a_claim_of_no_solution_is_right_only_where_there_is_none():
    puzzles = [IMPOSSIBLE, IMPOSSIBLE, PUZZLES[0]]
    faults = graded("no solution\n?\nno solution", puzzles)
    assert faults == [(2, 2, "unanswered"), (3, 3, "unanswered")]
    assert qk.audit(map(qk.solve, puzzles), puzzles)
    assert qk.audit([None] * 3, puzzles).failed_puzzles == (2,)
    with pytest.raises(qk.InputError, match="use None"):
        qk.audit([None], puzzles)


def test_the_same_answer_twice_is_no_repeat():
    audit = qk.audit([BOARDS[0]] * 2, [PUZZLES[0], qk.Problem(6)])
    assert str(audit) == "2 puzzles of size 6: 2 right, 0 wrong, 0 unanswered."
    assert (audit.repeated, audit.classes) == (0, None)


def test_the_commands_name_the_puzzle(tmp_path):
    qk.write_puzzles(map(qk.Puzzle, [*PUZZLES, IMPOSSIBLE]), file := tmp_path / "puzzles.jsonl")
    text = f"Answers\n1. {A}\n2. {A}\n4. ?\n5. no solution\n"
    done = queens("verify", "--problem", file, stdin=text)
    assert done.returncode == 1
    assert "2 right, 1 wrong, 2 unanswered.\n  puzzle 2, line 3: the given" in done.stdout
    assert "  puzzle 3: unanswered\n  puzzle 4, line 4: unanswered\n" in done.stdout
    report = json.loads(queens("verify", "--problem", file, "--format=json", stdin=text).stdout)
    assert [(f["puzzle"], f["line"]) for f in report["faults"]] == [(2, 3), (3, None), (4, 4)]

    marked = queens("draw", "--problem", file, "--format=svg", stdin=text).stdout
    captions = ["1: right", "2: given missing", "3: unanswered", "4: unanswered", "5: right"]
    assert re.findall(r">(\d: [a-z ]+)[,<]", marked) == captions
    for sheet in (io.StringIO(text), [BOARDS[0], BOARDS[0], None, None, None]):
        picture = qk.draw(sheet, problem=qk.read_puzzles(file))
        assert re.findall(r">(\d: [a-z ]+)[,<]", picture._repr_svg_()) == captions


@pytest.mark.parametrize("spelling", [r"\1E+00", r"\1.0"])
@pytest.mark.parametrize("numbers", [0, 1])
def test_a_number_with_a_fraction_or_an_exponent_is_one_number(spelling, numbers):
    lines = [re.sub("([0-9])", spelling, line, count=numbers) for line in LINES]
    assert graded("\n".join(lines)) == []


@pytest.mark.parametrize(
    ("layout", "format", "damaged"),
    [
        ("{1}", "line", "3 6 ? 5 1 4"),
        ("{1}", "line", "3 6"),
        ("{}. {}", "line", "3 6 2 ..."),
        ("Puzzle {}: {}", "json", "[3, 6, 2"),
        ('{{"id": {}, "answer": {}}}', "json", "[3, 6, null, null, null, null]"),
        ("{1}\n", "grid", ". . Q . . .\n. . . . . Q\n. Q . ."),
        ("{1}\n", "grid", ". . Q . . .\n" * 7),
        ("{1}", "fen", "2Q3/5Q/1Q"),
    ],
)
def test_a_damaged_answer_is_wrong_and_the_rest_are_graded(layout, format, damaged):
    answers = [written(1, format), damaged, written(3, format), written(1, format)]
    faults = graded("\n".join(layout.format(*each) for each in enumerate(answers, 1)))
    assert [(puzzle, fault) for puzzle, _, fault in faults] == [(2, "damaged"), (4, "given")]


def _cells_in(cell, between):
    return lambda cells: between.join(cell.format(*each) for each in enumerate(cells, 1))


def _ruled_grid(cells):
    rows = (" ".join("_Q"[cell == str(k)] for k in range(1, 7)) for cell in cells)
    return "\n".join([*rows, "-" * 15])


@pytest.mark.parametrize("place", [0, 1, 3])
@pytest.mark.parametrize(
    ("write", "layout", "damaged"),
    [
        ("".join, "{}\n", "3 6 -1 -1 -1 -1"),
        ("".join, "{}\n", "3 6 2 5 ..."),
        (" ".join, "{}\n", "2 4"),
        (" ".join, "{}  (took 1 ms)\n", "2"),
        ("\n".join, "{}\n\n", "3 6"),
        ("\n".join, "{}\n\n", "3 6 ? 5 1 4"),
        ("\n".join, "{}\n\n", "3 6 2 5 1 None"),
        (_cells_in("{} {}", "\n"), "{}\n\n", "None 6 2 5 1 4"),
        (_cells_in("({},{})", " "), "{}\n", "3 6"),
        (_cells_in("    {1}", ",\n"), "  [\n{}\n  ]\n", "null 6 2 null 1 4"),
        (_ruled_grid, "{}\n", "3 6 2 5 1"),
        (_ruled_grid, "{}\n", "3 6 2 5 1 4 1"),
    ],
)
def test_a_damaged_answer_leaves_its_neighbours_alone(write, layout, damaged, place):
    answers = [*LINES[:place], damaged, *LINES[place + 1 :]]
    faults = graded("".join(layout.format(write(answer.split())) for answer in answers))
    assert [puzzle for puzzle, _, _ in faults] == [place + 1]


def test_a_row_of_empty_cells_is_an_answer_only_where_one_is_lacking():
    assert graded(f"{A}\n,,,,,\n{B}\n{C}\n{D}".replace(" ", ",")) == []
    assert graded(f"{A}\n,,,,,\n{C}\n{D}".replace(" ", ",")) == [(2, 2, "damaged")]


def test_an_answer_without_the_given_queens_is_told_so():
    puzzles = [qk.Problem(8, queens=["b4", "d5"])] * 3
    sheet = "1. a7 c2 e8 f1 g3 h6\n2. a7 c2 e8 f3 g1 h6\n3. idk\n"
    result = qk.audit(io.StringIO(sheet), puzzles)
    told = ["would be right with them" in verdict.message for _, verdict in result.faults]
    assert told == [True, False, False]
    assert result.fault_counts["unanswered"] == 1


@pytest.mark.parametrize(
    "text",
    [
        "No.;key;mine\n" + "".join(f"{n};{LINES[n - 1]};{A}\n" for n in (4, 3, 2, 1)),
        json.dumps({"rows": [{"key": board, "mine": BOARDS[0]} for board in BOARDS]}, indent=1),
        "".join(f"Puzzle {n}\nkey: {LINES[n - 1]}\nmine: {A}\n" for n in (4, 3, 2, 1)),
    ],
)
def test_a_field_chooses_the_answers(text):
    assert graded(text, field="key") == []
    assert [puzzle for puzzle, _, _ in graded(text, field="mine")] == [2, 3, 4]


def test_a_second_field_is_noticed_however_late_it_comes():
    records = [{"solution": BOARDS[0]}] * 1500 + [{"solution": BOARDS[0], "mine": BOARDS[1]}]
    with pytest.raises(qk.InputError, match="'solution' and 'mine'"):
        graded("\n".join(map(json.dumps, records)), PUZZLES[:1] * len(records))


def test_a_board_in_a_second_form_is_kept_for_its_own_label():
    text = "".join(
        f"{n}.\nkey: {LINES[n - 1]}\nmine: {written(n, 'chess')}\n" for n in (1, 2, 3, 4)
    )
    assert graded(text, field="mine") == []


def test_a_record_is_graded_against_its_own_puzzle():
    records = [{"size": 6, "queens": [[1, b[0] + 1]], "mine": b} for b in reversed(BOARDS)]
    assert graded("\n".join(map(json.dumps, records))) == []


def test_a_table_marks_each_cell():
    table = f"Week 3\n\nname,answer\nada,{A}\nada,#VALUE!\nada,\nada,{D}"
    assert graded(table) == [(2, 5, "damaged"), (3, 6, "unanswered")]


def test_a_list_and_its_grid_are_one_answer():
    assert graded("\n".join(f"{LINES[n - 1]}\n{written(n, 'grid')}\n" for n in (1, 2, 3, 4))) == []


def test_the_sheets_of_a_homework_page():
    assert [fault for *_, fault in graded("# Puzzle 4\n1. b6\n2. c6 f5\n3. ?")] == [
        *("empty row", "empty row", "unanswered", "unanswered")
    ]
    assert graded(f"1. {A}\n2. a1", [PUZZLES[0], qk.Problem(1)]) == []
    assert graded("# Ada\n1. no solution", [IMPOSSIBLE]) == []
    assert graded("# Ada\n1. no solution", PUZZLES[:1]) == [(1, 2, "unanswered")]


@pytest.mark.parametrize("name", ["# Ada 2024\n", "# 2 4 1 3\n", "# Ada 3 1 ...\n"])
def test_a_name_above_the_answer_to_one_puzzle_is_no_board(name):
    def report(answer, problem):
        return str(qk.audit(io.StringIO(f"{name}1. {answer}\n"), problem)).splitlines()[0]

    right, wrong = "1 right, 0 wrong, 0 unanswered.", "0 right, 1 wrong, 0 unanswered."
    assert report("a2 b4 c1 d3", 4) == f"1 puzzle of size 4: {right}"
    assert report("no solution", qk.Problem(4, queens=["a1"])) == f"1 puzzle of size 4: {right}"
    assert report("1 3 2 4", 4) == report("b4", 4) == f"1 puzzle of size 4: {wrong}"


@pytest.mark.parametrize("name", ["", "# Ada 2024\n"])
def test_the_claim_on_a_sheet_for_one_puzzle_is_drawn(name):
    options = "--problem=4", "--place=a1", "--format=svg"
    done = queens("draw", *options, stdin=f"{name}1. no solution\n")
    assert done.returncode == 0 and ">no solution<" in done.stdout.lower()


def test_an_array_is_a_sheet(tmp_path):
    qk.write([*BOARDS[:3], BOARDS[0]], file := tmp_path / "answers.npy")
    assert qk.audit(file, PUZZLES).failed_puzzles == (3,)


@given(st.lists(problems(6), min_size=2, max_size=6), st.randoms(use_true_random=False))
def test_a_sheet_agrees_with_the_check_of_each_board(puzzles, chance):
    boards = [chance.choice(brute_force(each.size) or [range(each.size)]) for each in puzzles]
    wrong = [place for place, board in enumerate(boards) if not qk.verify(board, puzzles[place])]
    assert list(qk.audit(boards, puzzles).failed_puzzles) == wrong


@pytest.mark.parametrize("gap", [",", ";", " ", "\t"])
def test_a_first_column_numbers_a_claim_or_a_placeholder_too(gap):
    rows = [(3, "no solution"), (1, A), (4, "?"), (2, B)]
    sheet = "".join(f"{number}{gap}{answer}\n" for number, answer in rows)
    assert graded(sheet, [*PUZZLES[:2], IMPOSSIBLE, PUZZLES[3]]) == [(4, 3, "unanswered")]
