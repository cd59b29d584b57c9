import io
import os
import pty
import re
import runpy
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock
from xml.etree import ElementTree

import numpy
import pytest
import support
from hypothesis import given
from hypothesis import strategies as st
from in_process import queens
from PIL import Image
from support import QUEENS, attack, brute_force, problems

import queenkit as qk
from queenkit.drawing import palette
from queenkit.drawing.layout import scene_of

SVG = "{http://www.w3.org/2000/svg}"


def painted(picture, shape, colour):
    scene_of(picture._panels).paint(canvas := Mock())
    return [call.args for call in getattr(canvas, shape).call_args_list if colour in call.args]


def png(picture, **options):
    picture.save(out := io.BytesIO(), format="png", **options)
    return Image.open(out)


def cells(picture, size):
    """The text of each square of a small board."""
    return [re.findall("...", line[2:].ljust(3 * size)) for line in str(picture).split("\n")[:size]]


def on_terminal(*arguments, columns=80, **environment):
    reader, writer = pty.openpty()
    environment = (
        os.environ
        | {"COLUMNS": str(columns), "TERM": "xterm", "NO_COLOR": "", "PYTHONUTF8": "1"}
        | environment
    )
    with subprocess.Popen([*QUEENS, *arguments], stdout=writer, stderr=writer, env=environment):
        os.close(writer)
        text = b""
        try:
            while chunk := os.read(reader, 65536):
                text += chunk
        except OSError:  # How Linux says that the other end has closed.
            pass
    os.close(reader)
    return text.decode().replace("\r\n", "\n")


def test_text_has_every_mark():
    problem = qk.Problem(5, queens=["c3", "b1"], blocked=["e5"])
    assert str(qk.draw(qk.Placement(5, ((0, 0), (0, 3), (3, 3), (4, 1))), problem=problem)).split(
        "\n"
    )[:6] == [
        "5 !Q! -  - !Q! #",
        "4  .  \\  .  |  .",
        "3  .  .  ?  |  .",
        "2  .  .  . !Q! .",
        "1  . [Q] .  .  .",
        "   a  b  c  d  e",
    ]


@given(problems(), st.data())
def test_exactly_the_wrong_queens_are_marked(problem, data):
    size = problem.size
    board = data.draw(st.lists(st.integers(-1, size), min_size=size, max_size=size))
    standing = [(row, column) for row, column in enumerate(board) if 0 <= column < size]
    wrong = {
        queen
        for queen in standing
        if not problem.allows(*queen)
        or any(attack(queen, other, size, problem.toroidal) for other in standing if other != queen)
    }
    picture = qk.draw(board, problem=problem)
    text = cells(picture, size)
    assert {(r, c) for r in range(size) for c in range(size) if text[r][c] == "!Q!"} == wrong
    assert len(painted(picture, "dots", palette.WRONG)) == len(wrong)
    for (x1, y1), (x2, y2), *_ in painted(picture, "line", palette.WRONG):
        assert x1 == x2 or abs(x1 - x2) == pytest.approx(abs(y1 - y2))


def test_svg_and_png_put_queens_on_their_squares():
    board = qk.solve(8)
    picture = qk.draw(board)
    svg = ElementTree.fromstring(board._repr_svg_())
    places = [
        list(map(float, re.findall(r"[\d.]+", use.get("transform"))))
        for use in svg.iter(f"{SVG}use")
    ]
    left, top, cell = min(x for x, _, _ in places), places[0][1], places[0][2]
    assert [((y - top) / cell, (x - left) / cell) for x, y, _ in places] == list(enumerate(board))
    image = png(picture, width=int(svg.get("width")))
    assert image.height == int(svg.get("height"))
    for row in range(8):
        for column in range(8):
            pixel = image.getpixel((left + (column + 0.5) * cell, top + (row + 0.6) * cell))
            ground = palette.DARK if (row + column) % 2 else palette.LIGHT
            assert "#" + bytes(pixel).hex() == (palette.INK if board[row] == column else ground)


@given(problems(7))
def test_a_heat_map_counts_the_solutions(problem):
    counts = numpy.zeros((problem.size, problem.size), int)
    for board in brute_force(problem):
        counts[range(problem.size), board] += 1
    text = str(qk.draw(problem, heatmap=True))
    if counts.any():
        lines = text.split("\n")[: problem.size]
        assert [list(map(int, line.split()[1:])) for line in lines] == counts.tolist()
    else:
        assert "no solution" in text


def test_an_estimated_heat_map_is_near_the_exact_one():
    problem = qk.Problem(9, blocked=["a1"])
    exact, sampled = (qk.draw(problem, heatmap=True, estimate=e) for e in (False, True))
    counts, per_mille = (numpy.array(picture._panels[0].heat) for picture in (exact, sampled))
    assert abs(per_mille - 1000 * counts / counts[0].sum()).max() < 15
    assert "of every 1,000, an estimated 0 to" in str(sampled)
    assert "no solution" in str(qk.draw(3, heatmap=True, estimate=True))
    with pytest.raises(qk.UnfinishedError, match="`estimate` can approximate"):
        qk.draw(20, heatmap=True, timeout=0.01)


def test_given_queens_do_not_set_the_scale_of_a_heat_map():
    picture = qk.draw(qk.Problem(8, queens=["b4"]), heatmap=True)
    assert str(picture).endswith("8 solutions; 0 to 4 on a square")
    assert picture._repr_svg_().count(palette.heat_colour(1)) == 2  # On a6, and under the queen.
    assert "1 solution" in str(qk.draw(qk.Problem(1, queens=["a1"]), heatmap=True))


def test_a_heat_map_of_wrong_boards():
    picture = qk.draw([[0, 2], [0, 1], qk.Placement(2, ((1, 0), (1, 1), (-1, 0)))], heatmap=True)
    assert cells(picture, 2) == [[" 2 ", " 0 "], [" 1 ", " 2 "]]
    assert png(picture).width > 100


def test_a_huge_board_is_a_small_plot_of_both_its_lines():
    picture = qk.draw(10**18)
    assert len(picture._repr_svg_()) < 200_000
    [(centres, *_)] = painted(picture, "dots", palette.INK)
    x, y = ((numpy.array(centres) - numpy.min(centres, axis=0)) / 640).T
    assert len(x) == 10_000
    assert abs(x - numpy.where(numpy.arange(10_000) < 5000, 2 * y, 2 * y - 1)).max() < 0.002


@pytest.mark.parametrize("column", [0, -7, 10**9])
def test_a_large_wrong_board_names_its_fault(column):
    board = numpy.asarray(qk.solve(500))
    board[9] = column
    picture = qk.draw(board)
    assert qk.verify(board).message in str(picture)
    assert str(picture).count("!") == 2 * (column == 0)
    assert png(picture, width=100).width == 100


def test_galleries():
    picture = qk.draw([[0], [0, 1], qk.solve(100), qk.Placement(3, ())])
    labels = [text.text for text in ElementTree.fromstring(picture._repr_svg_()).iter(f"{SVG}text")]
    assert labels == ["1", "2: 1 attack", "3", "4: in progress"]
    assert str(qk.draw(iter(brute_force(8)), limit=5)).count("Q") == 40
    puzzles = [qk.Problem(4, queens=["b4"]), qk.Puzzle(qk.Problem(4, queens=["a1"]))]
    assert str(qk.draw(iter(puzzles), unsolved=True)).count("Q") == 2
    assert "2: no solution" in str(qk.draw(puzzles))


def test_a_gallery_of_puzzles_names_its_squares():
    svg = qk.draw(qk.generate(4, count=2, seed=1), unsolved=True)._repr_svg_()
    labels = [text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]
    assert labels == [*"a1b2c3d4", "1", *"a1b2c3d4", "2"]


def test_a_plot_of_a_problem_counts_its_given_queens():
    assert str(qk.draw(qk.Problem(100, queens=["a1"]), unsolved=True)).endswith("\n1 given queen")


def test_a_torus_says_so():
    assert str(qk.draw(5, toroidal=True)).endswith("on a torus")
    assert ">on a torus<" in qk.Problem(5, toroidal=True)._repr_svg_()


def test_each_answer_is_marked_against_its_own_puzzle(tmp_path):
    puzzles = [qk.Puzzle(qk.Problem(4, queens=[given])) for given in ("b4", "c4", "c4", "b4")]
    qk.write_puzzles(puzzles, file := tmp_path / "puzzles.jsonl")
    answers = [[1, 3, 0, 2], [2, 0, 3, 1], [1, 3, 0, 2], [0, 2, 4, 1, 3]]
    marked = qk.draw(answers, problem=puzzles)._repr_svg_()
    assert re.findall(r"\d: [a-z]+ [a-z]+", marked) == ["3: given missing", "4: wrong size"]
    typed = "2 4 1 3\n3 1 4 2\n2 4 1 3\n"
    done = queens("draw", "--problem", file, "--limit", 3, stdin=typed)
    assert done.stdout == f"{qk.draw(answers[:3], problem=puzzles[:3])}\n"
    assert "4 problems and 3 answers" in queens("draw", "--problem", file, stdin=typed).stderr


def test_standard_input_is_read_as_a_file_is(tmp_path):
    for text in (".Q..\n....\n....\n....\n", '{"size": 4, "queens": ["c4"]}', "a1 b2 c3 d4\n"):
        (file := tmp_path / "a").write_text(text)
        assert queens("draw", stdin=text).stdout == queens("draw", file).stdout != ""


def test_long_standard_input_loses_nothing():
    boards = "a2 b4 c1 d3" + " " * 989 + "\n"
    assert "\n5,000 boards" in support.queens("draw", "--heatmap", stdin=boards * 5000).stdout


def test_values_draw_themselves():
    for value, crowns in (
        (qk.solve(5), 5),
        (qk.Problem(8, queens=["b4"]), 1),
        (qk.Placement(3, ((0, 0), (0, 1))), 2),
        (qk.Problem(10**18, blocked=["a1"], excluded_diagonals=[0]), 0),
    ):
        assert len(list(ElementTree.fromstring(value._repr_svg_()).iter(f"{SVG}use"))) == crowns


@pytest.mark.parametrize(
    ("subject", "options", "message"),
    [
        ([], {}, "no board"),
        ([], {"heatmap": True}, "no board"),
        ("8", {}, "expected a board"),
        (8.5, {}, "expected a board"),
        ([[0]] * 1001, {}, "`limit`"),
        (qk.solve(8)[:4], {}, "slice"),
        ([0], {"problem": [qk.Problem(1)] * 2}, "2 problems and 1 answer;"),
        ([0], {"problem": "1"}, "the problem must be"),
        (8, {"limit": 3}, "limit is for many boards"),
        ([0], {"unsolved": True}, "`unsolved` has no meaning"),
        (5, {"toroidal": "no"}, "True or False"),
        (8, {"unsolved": "no"}, "True or False"),
        (8, {"heatmap": "no"}, "True or False"),
        (8, {"problem": 8}, "twice"),
        (8, {"heatmap": True, "seed": 1}, "`seed` has no meaning"),
        (8, {"estimate": True}, "only with `heatmap`"),
        ([0], {"heatmap": True, "estimate": True}, "this is a board"),
        (8, {"heatmap": True, "estimate": True, "limit": 3}, "`limit` has no meaning"),
        (65, {"heatmap": True}, "up to size 64"),
        ([[0], [0, 1]], {"heatmap": True}, "one size"),
        (8, {"file": "a.jpg"}, ".txt, .svg, .png"),
        (8, {"file": "a.pdf"}, "print that from a browser"),
        (8, {"file": "a.txt", "width": 100}, "only for SVG, PNG and GIF"),
        (8, {"file": "a.png", "width": 10**6}, "at most 5,000"),
        (8, {"file": io.StringIO(), "format": "png"}, "binary"),
        (8, {"format": "svg"}, "needs a file"),
    ],
)
def test_refusals(subject, options, message):
    with pytest.raises(qk.InputError, match=message):
        qk.draw(subject, **options)


def test_the_command_tells_problems_from_answers(tmp_path):
    (grid := tmp_path / "grid").write_text(".Q..\n....\n....\n#...\n")
    (answer := tmp_path / "answer").write_text("#Q##\n###Q\nQ###\n##Q#\n")
    solved = queens("draw", grid)
    assert solved.stdout == f"{qk.draw(qk.Problem(4, queens=['b4'], blocked=['a1']))}\n"
    assert "Read as a problem" in solved.stderr
    assert (
        queens("draw", "--unsolved", "--block", "d1", stdin=grid.read_text()).stdout.count("#") == 2
    )
    assert queens("draw", answer).stdout == f"{qk.draw([1, 3, 0, 2])}\n"
    assert "wraps" in queens("draw", answer, "--toroidal").stdout
    assert "blocked square" in queens("draw", answer, "--problem", "4", "--block", "b4").stdout


def test_the_command_draws_an_impossible_problem(tmp_path):
    assert queens("draw", "8", "--place", "a1,c3", "-o", tmp_path / "a.png").returncode == 1
    assert Image.open(tmp_path / "a.png").format == "PNG"
    assert queens("draw", "3", "--heatmap").returncode == 1


def test_a_terminal_gets_a_picture_and_is_not_flooded():
    coloured = on_terminal("solve", "8")
    assert (coloured.count("♛"), len(set(re.findall(r"48;5;\d+", coloured)))) == (8, 2)
    assert coloured.endswith("2 4 6 8 3 1 7 5\n")
    assert on_terminal("solve", "4", NO_COLOR="1") == f"{qk.draw(4)}\n\n2 4 1 3\n"
    assert on_terminal("solve", "30", columns=40).count("\n") == 1
    assert len(on_terminal("solve", "1e18")) < 400
    assert "binary" in on_terminal("solve", "8", "--format", "npy")
    assert max(map(len, on_terminal("draw", "1e6", columns=50).split("\n"))) == 50


def test_the_pictures_in_the_docs_are_current():
    folder = Path(__file__).parents[2] / "docs" / "images"
    for name, text in runpy.run_path(folder / "make.py")["pictures"]().items():
        assert (folder / name).read_text() == text
    # The bytes of a GIF depend on the version of Pillow, so only its steps are compared.
    animation = runpy.run_path(folder / "make.py")["animation"]()
    assert Image.open(folder / "pattern.gif").n_frames == len(animation._trace.steps)


def test_a_gallery_of_puzzles_says_that_it_gives_their_answers_away(tmp_path):
    qk.write_puzzles(qk.generate(8, count=2, seed=1), puzzles := tmp_path / "puzzles.jsonl")
    assert "--unsolved" in queens("draw", puzzles).stderr
    assert queens("draw", puzzles, "--unsolved").stderr == ""


def test_a_spoilt_problem_is_not_only_called_a_file_without_boards():
    spoilt = "board(4).\nblok(1,2)."
    assert "--unsolved says why" in queens("draw", stdin=spoilt).stderr
    assert "line 2" in queens("draw", "--unsolved", stdin=spoilt).stderr
    assert "--unsolved" not in queens("draw", stdin="").stderr


def test_a_picture_in_text_loads_neither_numpy_nor_pillow():
    code = "import sys, queenkit; str(queenkit.draw(8)); print({'numpy', 'PIL'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_a_picture_does_not_replace_the_file_that_it_shows(tmp_path):
    (sheet := tmp_path / "sheet.txt").write_text(text := "2 4 1 3\n3 1 4 2\n")
    for subject, options in ((sheet, {"problem": [qk.Problem(4)] * 2}), (qk.read(sheet), {})):
        with pytest.raises(qk.InputError, match=r"sheet\.txt"):
            qk.draw(subject, sheet, **options)
    assert sheet.read_text() == text


def test_a_faint_mark_shows_the_square_beneath_it():
    picture = qk.draw(qk.Placement(4, ((1, 0), (1, 1))), problem=qk.Problem(4, queens=["d1"]))
    assert picture._repr_svg_().count('opacity="0.25"') == 4  # Three rows and a given queen.
    image = png(picture, width=286).convert("RGB")
    tinted, crown = image.getpixel((122, 44)), image.getpixel((242, 230))
    assert 200 < tinted[0] < 210 and 130 < tinted[1] < 145
    assert all(130 < channel < 200 for channel in crown)


def test_a_drawn_sheet_has_the_marks_that_verify_gives():
    puzzles = [qk.Problem(4, queens=[square]) for square in ("b4", "b4", "a4", "b4")]
    sheet = "1. 2 4 1 3\n2. b4 d3\n3. no solution\n4. 1 3 5 2 4\n"
    picture = qk.draw(io.StringIO(sheet), problem=puzzles)
    labels = [text.text for text in ElementTree.fromstring(picture._repr_svg_()).iter(f"{SVG}text")]
    assert {"1: right", "2: unfinished", "4: off board"} <= set(labels)
    assert "3: right, no solution" in " ".join(labels)
    wrong = [place for place, panel in enumerate(picture._panels) if panel.is_wrong]
    assert wrong == list(qk.audit(io.StringIO(sheet), puzzles).failed_puzzles) == [1, 3]
    assert "1: wrong size" in str(qk.draw([[0, 2, 4, 1, 3], None], problem=puzzles[:2]))
