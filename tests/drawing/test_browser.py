"""The page in chromium, as a student would use it."""

import re
from collections import Counter

import pytest
from support import attack, brute_force

import queenkit as qk
from queenkit.drawing.steps import trace_of
from queenkit.puzzles.explanation import explain_problem
from queenkit.squares import as_square, square_name
from queenkit.work import Monitor

HOSTILE = '</title></script><img src=x onerror="alert(1)"> $title & <!-- \u0645\u0644\u0643\u0629'


def of_each(page, selector, expression):
    """Playwright's locators load a large script into each page, so this saves much time."""
    script = f"selector => [...document.querySelectorAll(selector)].map(each => {expression})"
    return page.evaluate(script, selector)


def push(page, selector):
    scrolled = "(each.scrollIntoView({ block: 'nearest' }), each.getBoundingClientRect())"
    [box] = of_each(page, selector, scrolled)
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def click(page, name):
    push(page, f'[role=gridcell][aria-label^="{name},"]')


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def words(page):
    """What a screen reader says of each square, by its name."""
    labels = of_each(page, "[role=gridcell]", "each.ariaLabel")
    return dict(label.split(", ", 1) for label in labels)


def drawn_queens(page):
    places = of_each(page, "#board .queen:not(.awaited)", "each.style.transform")
    return sorted(tuple(map(int, re.findall(r"\d+", place)))[::-1] for place in places)


def marked(page, kind):
    """The squares that bear this kind of mark."""
    [path] = of_each(page, f"#board path.{kind}", "each.getAttribute('d')")
    return sorted((int(row), int(column)) for column, row in re.findall(r"M(\d+),(\d+)", path))


def is_shown(page, selector):
    return any(of_each(page, selector, "each.checkVisibility()"))


def free_square(page):
    return next(name for name, state in words(page).items() if state == "free")


def text(page, name):
    return of_each(page, f"#{name}", "each.textContent")[0].strip()


def test_a_puzzle_is_played_to_its_end_with_the_mouse(show):
    [puzzle] = qk.generate(8, seed=1)
    page = show(puzzle)
    assert drawn_queens(page) == sorted(puzzle.problem.queens)
    for queen in enumerate(puzzle.answer):  # A click on a given queen changes nothing.
        click(page, square_name(queen, 8))
    assert text(page, "status").startswith("✓ Solved!")
    assert drawn_queens(page) == list(enumerate(puzzle.answer))
    push(page, "#reset")
    assert drawn_queens(page) == sorted(puzzle.problem.queens)
    push(page, "#undo")
    assert text(page, "placed") == "8 of 8"


def test_a_click_lands_on_the_square_that_is_drawn_under_it(show):
    page = show(33)
    [box] = of_each(page, "#board svg", "each.getBoundingClientRect()")
    page.mouse.click(box["x"] + box["width"] * 2.5 / 33, box["y"] + box["height"] * 31.5 / 33)
    assert drawn_queens(page) == [(31, 2)]


def test_the_keyboard_is_enough(show):
    page = show(4)
    press(page, "Tab", "ArrowUp", "x", "ArrowRight", "Enter", "ArrowDown", "Enter")
    assert "b4 and b3 attack each other" in text(page, "status")
    assert [words(page)[name] for name in ("a4", "b4", "d3", "a1")] == [
        "crossed out, attacked",
        "queen, in conflict",
        "attacked",
        "free",
    ]
    assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
    press(page, "u", "End", " ", "ArrowDown", "Home", "Enter")
    press(page, "ArrowDown", "End", "ArrowLeft", "Enter")
    assert text(page, "status").startswith("✓ Solved!")


@pytest.mark.parametrize(
    "problem",
    [
        qk.Problem(7, blocked=["c1"], excluded_diagonals=[2]),
        qk.Problem(7, excluded_antidiagonals=[0], toroidal=True),
    ],
)
def test_shading_completions_and_heat_agree_with_brute_force(show, problem):
    page, size, queen = show(problem, heatmap=True), problem.size, (3, 4)
    solutions = brute_force(problem)
    assert text(page, "completions") == str(len(solutions))
    click(page, square_name(queen, size))
    left = [board for board in solutions if board[3] == 4]
    uses = Counter(square for board in left for square in enumerate(board))
    assert text(page, "completions") == str(len(left)) != "0"
    said, written = words(page), []
    for square in ((row, column) for row in range(size) for column in range(size)):
        if not problem.allows(*square):
            assert said[square_name(square, size)] == "blocked"
        elif square != queen:
            is_attacked = attack(square, queen, size, problem.toroidal)
            assert ("attacked" in said[square_name(square, size)]) == is_attacked
            written += [] if is_attacked else [str(uses[square])]
    assert [n for n in of_each(page, "#board text", "each.textContent") if n] == written


def test_hints_are_the_steps_of_explain_and_name_a_wrong_queen(show):
    [puzzle] = qk.generate(8, seed=1)
    page = show(puzzle)
    answer = {square_name(queen, 8) for queen in enumerate(puzzle.answer)}
    wrong = next(n for n, state in words(page).items() if state == "free" and n not in answer)
    click(page, wrong)
    press(page, "h")
    assert text(page, "status") == f"The queen on {wrong} cannot stay: no solution has it."
    for step in explain_problem(puzzle.problem, Monitor()).steps:
        press(page, "h", "h")
        assert text(page, "status") == step.text
        assert marked(page, "reason") == sorted(step.reason) != []
    press(page, "h")
    assert text(page, "status").startswith("✓ Solved!")


@pytest.mark.parametrize(
    ("problem", "clicks", "ending"),
    [
        (8, ["d4", "a2", "b1", "c7", "e8"], "Solved!"),
        (13, ["i9"], "Solved!"),  # Its solutions are too many to embed.
        (qk.Problem(6, queens=["a1"]), ["b3"], "There is no solution"),
    ],
)
def test_hints_lead_to_the_end_from_anywhere(show, problem, clicks, ending):
    page = show(problem)
    for name in clicks:
        click(page, name)
    page.evaluate("for (let i = 0; i < 80; i++) document.getElementById('hint').click()")
    assert ending in text(page, "status")


def test_a_board_opens_as_it_was_handed_in(show):
    page = show([0, 1, 3, 2])
    assert qk.verify([0, 1, 3, 2]).message in text(page, "status")
    click(page, "a4")
    assert drawn_queens(page) == [(1, 1), (2, 3), (3, 2)]


def test_a_marked_sheet_ticks_every_right_answer_at_once(show):
    answers = [[0, 1, 2, 3], None, [1, 3, 0, 2]]
    page = show(answers, problem=[qk.Problem(4, queens=["b4"])] * 3)
    assert of_each(page, ".entry", "each.matches('.done')") == [False, False, True]


def test_a_booklet_keeps_each_game_and_prints_clean_pages(show):
    puzzles = list(qk.generate(8, count=7, seed=1))
    page = show(puzzles, title=HOSTILE)
    assert page.title() == page.text_content("h1") == page.text_content(".leaf h2") == HOSTILE
    assert page.locator("img").count() == 0
    click(page, free_square(page))
    played = drawn_queens(page)
    page.get_by_role("button", name="Puzzle 7").click()
    assert drawn_queens(page) == sorted(puzzles[6].problem.queens)
    push(page, "#next")
    assert drawn_queens(page) == played
    assert page.locator(".leaf .queen").count() == sum(len(p.problem.queens) for p in puzzles)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 2


@pytest.mark.parametrize("method", ["pattern", "sql", "backtracking", "local"])
def test_each_animation_is_stepped_through(show, method):
    steps = trace_of(qk.Problem(5), method, None, None, Monitor()).steps
    page = show(5, steps=method)
    for step in steps:
        assert (text(page, "status"), drawn_queens(page)) == (step.text, sorted(step.queens))
        assert of_each(page, "#counters dd", "each.textContent") == [
            f"{n:,}" for n in step.counters
        ]
        place = "[each.getAttribute('transform').split(' scale')[0], each.textContent]"
        assert of_each(page, "#board :not(.queen) > .number", place) == [
            [f"translate({column + 0.5} {row + 0.5})", str(score)]
            for (row, column), score in step.scores
        ]
        press(page, "ArrowRight")
    assert qk.verify(qk.Placement(5, tuple(drawn_queens(page))))


def test_playing_pausing_scrubbing_and_speed(show):
    page = show(4, steps="backtracking")
    # The test runs the page's timer by hand, so that it depends on no clock.
    page.evaluate("""() => {
        globalThis.setTimeout = (run, delay) => globalThis.pending = { run, delay };
        globalThis.clearTimeout = () => globalThis.pending = null;
    }""")
    push(page, "#play")
    page.evaluate("pending.run()")
    assert (text(page, "progress"), text(page, "play")) == ("2 of 13", "Pause")
    slow = page.evaluate("pending.delay")
    page.select_option("#speed", "4")
    assert page.evaluate("pending.delay") == slow / 4
    push(page, "#play")
    assert page.evaluate("pending") is None
    page.fill("#position", "12")
    push(page, "#back")
    push(page, "#forward")
    assert text(page, "progress") == "12 of 13"
    push(page, "#play")
    assert (text(page, "play"), page.evaluate("pending")) == ("Replay", None)


@pytest.mark.parametrize("options", [{}, {"steps": "sql"}])
def test_a_page_fits_a_phone_follows_the_theme_and_names_its_controls(show, options):
    page = show(6, title="W" * 80, **options)
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    controls = re.findall(
        r"- (?:button|checkbox|radio|slider|combobox|grid|gridcell)\b(.*)",
        page.locator("main").aria_snapshot(),
    )
    assert len(controls) >= 5
    assert [rest for rest in controls if not rest.startswith(' "')] == []
    grounds = []
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        colour = page.evaluate("getComputedStyle(document.body).backgroundColor")
        grounds.append(max(map(int, re.findall(r"\d+", colour))))
    assert grounds[0] < 64 < 192 < grounds[1]


def test_a_notebook_shows_pages_side_by_side(show):
    pictures = [qk.draw(4, format="html", title=HOSTILE), qk.draw(4, steps="pattern")]
    page = show(html='<meta charset="utf-8">' + "".join(p._repr_html_() for p in pictures))
    playing, watching = page.frames[1:]
    playing.get_by_role("gridcell", name="b4").click()
    watching.click("#forward")
    assert (playing.title(), text(playing, "completions")) == (HOSTILE, "1")
    assert drawn_queens(watching) == [(0, 1)]
    assert is_shown(playing, "#unstored")  # A notebook's frame cannot keep the moves.


def test_in_a_puzzle_completions_and_heat_are_hints_that_last_one_move(show):
    [puzzle] = qk.generate(8, seed=1)
    page = show(puzzle)
    answer = {square_name(queen, 8) for queen in enumerate(puzzle.answer)}
    wrong = next(n for n, state in words(page).items() if state == "free" and n not in answer)

    def seen():
        has_heat = is_shown(page, "#board .heat")
        assert has_heat or "completion" not in str(words(page))
        return text(page, "completions"), has_heat, text(page, "hints")

    click(page, wrong)
    assert seen() == ("", False, "0")
    assert "completion" not in text(page, "status")
    push(page, "#reveal")
    assert seen() == ("0", False, "1")
    click(page, wrong)
    assert seen() == ("", False, "1")
    for _ in range(3):  # Looking again at the same position is free.
        push(page, "#heat")
    assert seen() == ("1", True, "2")
    for name in answer:
        click(page, name)
    assert seen() == ("1", False, "2")
    assert text(page, "status").endswith("It took 2 hints.")


def test_progress_survives_a_reload_and_a_link_opens_one_puzzle(show):
    puzzles = list(qk.generate(8, count=3, seed=1))
    page = show(puzzles, link="#3")
    assert text(page, "name") == "Puzzle 3 of 3"
    push(page, "#previous")
    click(page, free_square(page))
    press(page, "ArrowDown", "x", "h")
    before = words(page)
    show.again()
    assert (text(page, "name"), words(page), text(page, "hints")) == ("Puzzle 2 of 3", before, "1")
    assert of_each(page, ".progress", "each.textContent") == ["", "1 hint", ""]
    assert not is_shown(page, "#unstored")
    assert len(of_each(page, ".leaf .queen", "1")) == sum(len(p.problem.queens) for p in puzzles)
    press(page, "u", "u")
    assert drawn_queens(page) == sorted(puzzles[1].problem.queens)
    page.evaluate("new Promise(done => { onhashchange = () => done(); location.hash = 99; })")
    assert text(page, "name") == "Puzzle 1 of 3"
    other = show(puzzles[::-1])
    assert of_each(other, ".progress", "each.textContent") == ["", "", ""]
    page = show(puzzles)
    assert of_each(page, ".progress", "each.textContent") == ["", "1 hint", ""]
    page.once("dialog", lambda dialog: dialog.accept())
    push(page, "#forget")
    show.again()
    assert of_each(page, ".progress", "each.textContent") == ["", "", ""]


def test_homework_gives_no_hint_and_its_sheet_is_graded(show, tmp_path):
    given = ["b4", "a4", "c4", "b4", "c4"]
    puzzles = [qk.Puzzle(qk.Problem(4, queens=[name])) for name in given]
    page = show(puzzles, homework=True)
    press(page, "h", "h")
    assert drawn_queens(page) == [(0, 1)]
    assert not is_shown(page, "#hint, #hints, #heat, #reveal, #completions-counter")
    for moves in (["d3", "a2", "c1"], None, ["a3"], None):
        for name in moves or []:
            click(page, name)
        if moves is None:
            push(page, "#claim")
        push(page, "#next")
    push(page, "#next")
    push(page, "#claim")  # The first puzzle is solved, and a stray click must not spoil that.
    page.type("#student", "Lu 2 4 1 3")  # U is also the key for Undo.
    show.again()
    [sheet] = of_each(page, "#sheet-text", "each.value")
    assert sheet == "# Lu 2 4 1 3\n1. a2 b4 c1 d3\n2. no solution\n3. a3 c4\n4. no solution\n5. ?\n"
    push(page, "#copy")
    assert text(page, "copy") == "Copied"
    with page.expect_download() as download:
        push(page, "#download")
    assert download.value.suggested_filename == "Lu 2 4 1 3.txt"
    assert download.value.path().read_text() == sheet
    assert list(qk.audit(download.value.path(), puzzles).failed_puzzles) == [2, 3, 4]


def test_a_students_number_is_not_taken_for_the_answer_to_one_puzzle(show):
    page = show(problem := qk.Problem(4, queens=["b4", "d3", "a2"]), homework=True)
    page.fill("#student", "Ada 2024")
    click(page, "c1")
    with page.expect_download() as download:
        push(page, "#download")
    audit = qk.audit(download.value.path(), problem)
    assert (audit.valid, audit.invalid) == (1, 0)


def test_a_worksheet_has_a_line_for_a_name_and_a_key_has_none(show):
    puzzles = [qk.Problem(4, queens=["b4"]), qk.Problem(4, queens=["a4"])]
    parts = "[...each.children].map(part => part.textContent)"
    assert "Name" in of_each(show(puzzles), ".leaf header", parts)[0]
    key = show([[1, 3, 0, 2], None], problem=puzzles)
    assert "Name" not in of_each(key, ".leaf header", parts)[0]
    assert of_each(key, ".facts", "each.textContent") == ["", "no solution"]


def test_a_marked_sheet_names_each_fault_on_screen_and_on_paper(show):
    answers = [[1, 3, 0, 2], [1, 3, 2, 0], qk.Placement(4, ((0, 1), (1, 3))), None]
    page = show(answers, problem=[qk.Problem(4, queens=["b4"])] * 4)
    for media in ("print", "screen"):
        page.emulate_media(media=media)
        marks = of_each(page, ".entry .mark", "each.checkVisibility() && each.textContent")
        assert marks == ["1 attack", "unfinished", "unanswered"]


def test_an_answer_without_its_given_queen_is_not_shown_as_solved(show):
    answers = [qk.Placement(4, ((1, 3), (2, 0), (3, 2))), [1, 3, 0, 2]]
    page = show(answers, problem=[qk.Problem(4, queens=["b4"])] * 2)
    assert of_each(page, ".entry .progress", "each.textContent") == ["", "✓ solved"]
    assert "leaves out the given queens" in text(page, "status")


def test_saving_a_sheet_asks_for_a_name(show):
    page = show(qk.Problem(4, queens=["b4"]), homework=True)
    with page.expect_download() as download:
        push(page, "#download")
        page.keyboard.type("Ada")
        push(page, "#download")
    assert download.value.suggested_filename == "Ada.txt"


@pytest.mark.parametrize("problem", [qk.Problem(4), qk.Problem(5, blocked=["c4"], toroidal=True)])
def test_backtracking_grows_its_tree_and_says_what_rules_a_square_out(show, problem):
    page, size = show(problem, steps="backtracking"), problem.size
    steps, placed = trace_of(problem, "backtracking", None, None, Monitor()).steps, set()
    for step in steps:
        states = Counter(of_each(page, "#tree .node", "each.dataset.state"))
        assert states["standing"] == len(step.queens) + 1
        assert states["dead"] == step.counters[1] - len(step.queens)
        [label] = of_each(page, "#board .board", "each.ariaLabel")
        pairs = re.findall(r"(\w+) attacks (\w+)", label)
        causes = {as_square(square, size): as_square(queen, size) for queen, square in pairs}
        above = set(step.queens) - {step.focus}
        assert marked(page, "crosses") == sorted(causes)
        for square, queen in causes.items():
            assert queen in above and attack(square, queen, size, problem.toroidal)
        tried = of_each(page, "#board .tried", "[each.y.baseVal.value, each.x.baseVal.value]")
        tried = set(map(tuple, tried))
        assert tried == set(step.rejected) - set(causes) - problem.blocked
        assert all(frozenset({*above, square}) in placed for square in tried)
        placed.add(frozenset(step.queens))
        press(page, "ArrowRight")
    push(page, "#tree .node:nth-of-type(3) circle")
    assert drawn_queens(page) == steps[2].queens
