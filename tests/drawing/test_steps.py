"""The traces, their GIFs, and what a page refuses. None of this needs a browser."""

import io
import json
import re
from itertools import product
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from in_process import queens
from PIL import Image, ImageSequence
from support import attack, brute_force, problems

import queenkit as qk
from queenkit.drawing import palette
from queenkit.drawing.gif import Slide
from queenkit.drawing.page import play, problem_data
from queenkit.drawing.steps import trace_of
from queenkit.drawing.steps.trace import MAX_STEPS
from queenkit.pattern import variant_count
from queenkit.squares import square_name
from queenkit.work import Monitor


def trace(problem, method, variant=None, seed=None):
    problem = problem if isinstance(problem, qk.Problem) else qk.Problem(problem)
    return trace_of(problem, method, variant, seed, Monitor())


def columns(step):
    return tuple(column for _, column in sorted(step.queens))


def page(subject, **options):
    qk.draw(subject, out := io.BytesIO(), format="html", **options)
    return out.getvalue()


def test_backtracking_has_the_textbook_counts():
    assert trace(8, "backtracking").steps[-1].counters == [876, 113, 105]
    assert trace(4, "backtracking").steps[-1].counters == [26, 8, 4]


@given(problems(6))
@settings(max_examples=40)
def test_backtracking_ends_on_the_first_solution_or_shows_there_is_none(problem):
    found, solutions = trace(problem, "backtracking"), brute_force(problem)
    if len(found.steps) <= MAX_STEPS:
        assert found.impossible == (not solutions)
        assert found.impossible or columns(found.steps[-1]) == solutions[0]


def test_a_long_trace_is_cut_and_claims_nothing():
    found = trace(14, "backtracking")
    assert (len(found.steps), found.impossible) == (MAX_STEPS + 1, False)
    assert found.steps[-1].text.endswith("cut here, at its limit of 1,000 steps.")


@given(problems(7))
@settings(max_examples=40)
def test_min_conflicts_makes_a_best_move_each_turn(problem):
    if not (solutions := brute_force(problem)):
        return

    def attackers(square, others):
        return sum(attack(square, q, problem.size, problem.toroidal) for q in others)

    steps = trace(problem, "local").steps
    for step in steps[:20]:
        pairs = sum(attackers(q, [p for p in step.queens if p < q]) for q in step.queens)
        assert step.counters[1] == pairs
        assert problem.queens <= set(step.queens)
        assert all(problem.allows(*queen) for queen in step.queens)
        if step.focus:
            others = [queen for queen in step.queens if queen != step.focus]
            for square, score in step.scores:
                assert attackers(step.focus, others) <= score == attackers(square, others)
    assert len(steps) > MAX_STEPS or columns(steps[-1]) in solutions


def test_a_seed_chooses_the_local_search():
    assert trace(8, "local", seed=5) == trace(8, "local", seed=5) != trace(8, "local", seed=6)


@given(problems(5))
@settings(max_examples=20)
def test_the_rows_that_survive_each_join_are_the_legal_partial_boards(problem):
    size, found, files = problem.size, trace(problem, "sql"), []
    for bar, step in zip(found.bars, found.steps[1:], strict=False):
        files.append(int(bar.label.removeprefix("queen")) - 1)
        boards = [
            list(zip(rows, files, strict=True)) for rows in product(range(size), repeat=len(files))
        ]
        legal = [
            board
            for board in boards
            if all(problem.allows(*queen) for queen in board)
            and all(queen in board for queen in problem.queens if queen[1] in files)
            and not any(attack(a, b, size, problem.toroidal) for a in board for b in board if a < b)
        ]
        assert (bar.part, bar.whole) == (len(legal), len(boards))
        assert not legal or step.queens in legal
        assert f"AS {bar.label}" in found.listing[step.lines[0]][0].text
    assert found.impossible == (not brute_force(problem))


def test_the_query_shown_is_the_one_that_sql_prints():
    listing = "\n".join(span.text for [span] in trace(6, "sql").listing)
    assert f"\n{listing};" in qk.sql.query(6)


@pytest.mark.parametrize("size", range(4, 17))
def test_the_pattern_shows_each_variant_and_its_formula(size):
    found = trace(size, "pattern")
    boards = [qk.solve(size, variant=variant) for variant in range(variant_count(size))]
    assert [columns(step) for step in found.steps if len(step.queens) == size] == boards
    for variant, (board, spans) in enumerate(zip(boards, found.listing, strict=True)):
        assert columns(trace(size, "pattern", variant).steps[-1]) == board
        terms = [term for text, run in spans if run is not None for term in text.split(", ")]
        named = [size + int(t[1:] or 0) if "n" in t else int(t) for t in terms if t != "..."]
        assert list(dict.fromkeys(named)) == [c + 1 for c in board if c + 1 in named]


@pytest.mark.parametrize("method", ["pattern", "sql", "backtracking", "local"])
def test_a_gif_has_a_frame_of_one_size_for_each_step(method):
    qk.draw(5, out := io.BytesIO(), steps=method, format="gif", width=480)
    frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(out))]
    steps = trace(5, method).steps
    assert [frame.size for frame in frames] == [(480, 270)] * len(steps)
    crowns = [
        (row, column)
        for row, column in product(range(5), repeat=2)
        if max(frames[-1].getpixel((22 + (column + 0.55) * 45.5, 18 + (row + 0.55) * 45.5))) < 64
    ]
    assert crowns == sorted(steps[-1].queens)
    assert "#" + bytes(frames[-1].getpixel((2, 2))).hex() == palette.PAPER


def test_the_largest_pages_of_size_12_are_under_a_megabyte():
    stuck = qk.Problem(12, queens=["a1", "b3", "c5", "d2", "e4", "f9"])
    assert not qk.solve(stuck)
    for made in (page(12), page([qk.Problem(12)] * 9), page(stuck, steps="backtracking")):
        assert len(made) < 1_000_000
        assert re.findall(rb"https?://[^\"]*", made) == [b"http://www.w3.org/2000/svg"]


def test_a_booklet_that_is_too_long_says_what_fits(monkeypatch):
    monkeypatch.setattr(play, "_MOST_DATA_BYTES", 5000)
    puzzles = list(qk.generate(8, count=20, seed=1))
    with pytest.raises(qk.LimitError, match=r"first (\d+) of these 20") as refusal:
        page(puzzles)
    assert page(puzzles, limit=int(re.search(r"first (\d+)", str(refusal.value))[1]))


def test_a_booklet_does_not_tell_which_puzzles_have_no_solution():
    graded, impossible = qk.Problem(4, queens=["b4"]), qk.Problem(4, queens=["a4"])
    assert b'"difficulty":"easy"' in page([graded, graded])
    assert b'"difficulty":"' not in page([graded, impossible])
    assert b"Not every puzzle here has a solution." in page([graded, impossible])


def test_a_notebook_gets_the_page_only_when_it_is_asked_for():
    assert qk.draw(6)._repr_html_() is None
    assert qk.draw(6, format="html")._repr_html_().startswith("<iframe")
    assert qk.draw(6, steps="pattern")._repr_html_().startswith("<iframe")
    qk.draw(6).save(later := io.BytesIO(), format="html")
    assert later.getvalue() == page(6) == page(6, unsolved=True)


def test_a_title_that_is_not_unicode_is_written():
    assert b"<title>caf?</title>" in page(4, title="caf\udce9")


@pytest.mark.parametrize(
    ("subject", "options", "message"),
    [
        (8, {"steps": "magic"}, "one of pattern, sql"),
        (8, {"steps": "sql", "file": "a.png"}, "HTML or a GIF"),
        (8, {"file": "a.gif"}, "`steps`"),
        (1, {"steps": "sql", "file": io.StringIO(), "format": "gif", "width": 16}, "binary"),
        (14, {"steps": "backtracking", "file": "a.gif", "width": 5000}, "smaller `width`"),
        (8, {"variant": 0}, "only with `steps='pattern'`"),
        (8, {"steps": "sql", "variant": 0}, "only with `steps='pattern'`"),
        (8, {"steps": "sql", "seed": 0}, "only `steps='local'` is random"),
        (8, {"steps": "pattern", "variant": 2}, "only 2 pattern variants"),
        (8, {"steps": "local", "heatmap": True}, "`heatmap` has no meaning"),
        (3, {"steps": "pattern"}, "starts at size 4"),
        (8, {"steps": "pattern", "toroidal": True}, "no solution"),
        (qk.Problem(8, blocked=["a1"]), {"steps": "pattern"}, "only an empty board"),
        (qk.Problem(8, queens=["a1", "b1"]), {"steps": "local"}, "would never end"),
        (13, {"steps": "sql"}, "up to size 12"),
        (65, {"steps": "local"}, "up to size 64"),
        ([0], {"steps": "local"}, "this is a board"),
        ([qk.Problem(4)] * 2, {"steps": "local"}, "`pick`"),
        (10**9, {"format": "html", "seed": 1}, "up to size 64"),
        (qk.solve(65), {"format": "html"}, "up to size 64"),
        (30, {"format": "html", "heatmap": True}, "SVG or a PNG"),
        ([[0]], {"format": "html", "heatmap": True}, "SVG or a PNG"),
        (8, {"file": "a.html", "width": 100}, "only for SVG, PNG and GIF"),
        (8, {"file": "a.svg", "title": "Week 3"}, "only a page"),
        (8, {"file": "a.png", "homework": True}, "only a page takes `homework`"),
        (8, {"homework": True, "heatmap": True}, "`homework` has no meaning"),
        (8, {"homework": True, "steps": "sql"}, "`homework` has no meaning"),
        ([1, 3, 0, 2], {"homework": True}, "`homework` has no meaning"),
        (8, {"homework": "no"}, "True or False"),
        (65, {"homework": True}, "up to size 64"),
        (8, {"title": 3}, "must be text"),
    ],
)
def test_refusals(subject, options, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(qk.InputError, match=message):
        qk.draw(subject, **options)
    assert list(tmp_path.iterdir()) == []


def test_the_command(tmp_path):
    done = queens("draw", 7, "--steps", "pattern", "--variant", 2, "--format", "html")
    assert done.stdout.encode() == page(7, steps="pattern", variant=1)
    qk.write_puzzles(puzzles := list(qk.generate(6, count=2, seed=1)), tmp_path / "a.jsonl")
    done = queens("draw", tmp_path / "a.jsonl", "--title", "A", "-o", tmp_path / "a.html")
    assert (done.returncode, done.stderr) == (0, "")
    assert (tmp_path / "a.html").read_bytes() == page(puzzles, title="A")
    assert "so there is no solution" in queens("draw", 3, "--steps", "backtracking").stdout


def test_the_time_limit_holds_while_a_gif_is_painted(tmp_path):
    options = ["--steps", "backtracking", "-o", tmp_path / "a.gif"]
    assert queens("draw", 14, *options, "--timeout", 0.1).returncode == 3
    assert list(tmp_path.iterdir()) == []
    assert queens("draw", 1, *options, "--width", 160).returncode == 0
    assert Image.open(tmp_path / "a.gif").size == (160, 90)


def test_the_longest_trace_on_the_largest_board_is_under_a_megabyte():
    made = page(qk.Problem(61, toroidal=True), steps="local")
    assert b"is cut here" in made
    assert len(made) * 64 / 61 < 1_000_000  # The largest torus with solutions is a little smaller.


@pytest.mark.parametrize("method", ["pattern", "sql", "backtracking", "local"])
def test_every_method_names_squares_as_chess_does(method):
    lines = str(qk.draw(5, steps=method)).splitlines()
    assert (lines[-6][0], lines[-1].split()) == ("5", [*"abcde"])
    assert b'"rows":[5,4,3,2,1],"columns":["a",' in page(5, steps=method)
    for step in trace(5, method).steps:
        assert not re.search(r"(row|column) \d", step.text, re.IGNORECASE)
        if named := re.findall(r"\b[a-e][1-5]\b", step.text):
            assert named[-1] == square_name(step.focus, 5)


@given(problems(6))
@settings(max_examples=20)
def test_the_path_through_the_search_tree_is_the_queens_on_the_board(problem):
    found = trace(problem, "backtracking")
    for step in found.steps:
        path, node = set(), found.tree[step.node]
        while node.parent is not None:
            path.add(node.square)
            node = found.tree[node.parent]
        assert path | problem.queens == set(step.queens)
    assert len(found.tree) - 1 == found.steps[-1].counters[1]
    assert len({(square and square[0], place) for _, square, place in found.tree}) == len(
        found.tree
    )


def test_a_slide_tells_an_attacked_square_from_one_that_was_tried():
    found = trace(4, "backtracking")
    assert found.steps[4].queens == [(0, 0), (1, 3)]  # a4 attacks a3 and b3, and c3 was tried.
    (slide := Slide(canvas := Mock(), found)).step(4)
    board, queens = slide.board, [call.args for call in canvas.queen.call_args_list]
    assert [at for at, _, colour in queens if colour != palette.INK] == [board.point(1, 2)]
    lines = [call.args[:2] for call in canvas.line.call_args_list]
    to_queen = [end for start, end in lines if start == board.centre(0, 0)]
    assert to_queen == [board.centre(1, 0), board.centre(1, 1)]


def test_homework_holds_only_the_problems(tmp_path):
    puzzles = [*qk.generate(8, count=2, seed=1), qk.Puzzle(qk.Problem(8, queens=["a1", "b2"]))]
    qk.write_puzzles(puzzles, file := tmp_path / "puzzles.jsonl")
    done = queens("draw", file, "--homework", "--format", "html")
    assert (done.returncode, done.stderr) == (0, "")
    before, data, after = re.split(r'id="data">(.*)</script>', done.stdout)
    data = json.loads(data)
    assert set(data) == {"isHomework", "games", "fingerprint"}
    assert data["games"] == [{"problem": problem_data(puzzle.problem)} for puzzle in puzzles]
    # The words around the data do not tell either whether some puzzle has no solution.
    solvable = page(puzzles[:2], homework=True).decode()
    assert re.split(r'id="data">.*</script>', solvable) == [before, after]
    assert qk.draw(puzzles, homework=True)._page == done.stdout
