"""Draw boards, problems, and where the solutions of a problem put their queens."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from queenkit.auditing.grading.sheets import Answers, SheetFile
from queenkit.drawing import stills
from queenkit.drawing.page.play import play_page, require_playable
from queenkit.drawing.panel import Panel
from queenkit.drawing.picture import Picture, choose_format
from queenkit.drawing.steps import last_panel, trace_of
from queenkit.errors import InputError, argument, quoted, true_or_false, whole_number
from queenkit.formats.arguments import Problems, each_problem, is_one_problem, is_puzzle
from queenkit.formats.files import Destination, check_destination, is_file
from queenkit.formats.sources import Source
from queenkit.formats.writing.pieces import Boards
from queenkit.machine import thread_count
from queenkit.problem import Problem
from queenkit.stream import BoardStream
from queenkit.work import Monitor, Progress


def draw(
    subject: Boards | Problems | Answers | Source | SheetFile,
    file: Destination = None,
    *,
    format: str | None = None,
    width: int | None = None,
    problem: Problems | None = None,
    toroidal: bool = False,
    unsolved: bool = False,
    heatmap: bool = False,
    estimate: bool = False,
    steps: str | None = None,
    variant: int | None = None,
    title: str | None = None,
    homework: bool = False,
    limit: int | None = None,
    seed: int | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Picture:
    """A picture. Given a `file`, it is also saved there, as by its `save`.

    | subject | picture | with `heatmap` |
    |---|---|---|
    | a board | the board and its faults, on `problem` if that is given | |
    | boards | a gallery of them, or of the first `limit` | how many of them use each square |
    | a problem or a size | a solution; with `unsolved`, the problem | how many solutions do |
    | problems or puzzles | a gallery of those | |

    If `problem` is several problems or puzzles, the subject is a sheet of answers, as for `audit`:
    a file, or boards with None to hold a place.
    With `estimate`, the heat map of a problem is sampled from `seed`, and nothing is listed.

    The "html" format is a page to play on, with a `title` if one is given. A problem starts
    unsolved there, and several make a booklet. With that format and no file, a notebook shows it.
    With `homework`, the page holds no answer and no hint, and writes a sheet to hand in.

    `steps` shows a method at work on one problem, as a page, a GIF or text: "pattern" (every
    variant, or one `variant`, from 0), "sql", "backtracking" or "local" (from `seed`).

    `toroidal` makes diagonals wrap around the edges. `seed`, `threads`, `timeout` and `progress`
    are those of solving or listing; the last two also cover the making of a page or a GIF.
    """
    if file is not None:
        check_destination(file, subject)
        format = choose_format(file, format, width, steps, title=title, homework=homework)
    elif format not in (None, "html") or width is not None:
        raise InputError("a format or a width needs a file; or give it to the picture's save")
    limit = None if limit is None else whole_number("the limit", limit, 1)
    seed = None if seed is None else whole_number("the seed", seed, 0)
    if not isinstance(title, str | None):
        raise InputError(f"the title must be text, not {quoted(title)}")
    switches = {"unsolved": unsolved, "heatmap": heatmap, "homework": homework}
    given = [name for name, value in switches.items() if true_or_false(name, value)]
    is_page = homework or format == "html"
    values = {"problem": problem, "limit": limit, "seed": seed, "threads": threads}
    given += [name for name, value in values.items() if value is not None]
    if timeout is not None and not is_page:  # Making any page takes time, so there it has a use.
        given.append("timeout")
    if true_or_false("estimate", estimate) and (is_page or not heatmap):
        raise InputError(
            f"{argument('estimate')} goes only with {argument('heatmap')}, and not on a page"
        )
    if variant is not None and steps != "pattern":
        raise InputError(
            f"{argument('variant')} goes only with {argument('steps', 'pattern')}; for a still "
            "picture, solve for that variant and draw the board"
        )
    problems, boards = _problems_or_boards(subject, true_or_false("toroidal", toroidal))
    against = [] if problem is None else list(each_problem(problem, toroidal))
    if problems and against:
        raise InputError("a problem is given twice; draw either a problem, or boards on a problem")
    if limit and is_one_problem(subject) and not heatmap:
        instead = "for a gallery of its solutions, list them and draw those"
        raise InputError(f"a limit is for many boards, and a problem gives one; {instead}")
    if problems and is_page and steps is None:
        problems = (require_playable(each, heatmap) for each in problems)

    def takes_only(what: str, *names: str) -> None:
        if idle := [name for name in given if name not in names]:
            raise InputError(f"{argument(idle[0])} has no meaning for {what}; leave it out")

    threads, monitor, trace = thread_count(threads), Monitor(timeout, progress), None
    if against and not heatmap:
        boards = stills.sheet_or_boards(boards, len(against), monitor)
    if steps is not None:
        takes_only("a picture of steps", "seed", "timeout")
        trace = trace_of(_one(problems, "steps"), steps, variant, seed, monitor)
        panels = [last_panel(trace)]
    elif estimate:
        takes_only("an estimate", "heatmap", "seed", "threads", "timeout")
        panels = [stills.estimated_heat(_one(problems, "an estimate"), seed or 0, threads, monitor)]
    elif heatmap and problems:
        takes_only("a heat map", "heatmap", "limit", "threads", "timeout")
        panels = [stills.heat_of_solutions(_one(problems, "a heat map"), limit, threads, monitor)]
    elif heatmap:
        takes_only("a heat map of boards", "heatmap", "problem", "limit")
        marks = _one(against, "a heat map") if against else None
        panels = [stills.heat_of_boards(boards, marks, limit)]
    elif len(against) > 1 or isinstance(boards, SheetFile):
        takes_only("a sheet of answers", "problem", "limit", "threads", "timeout")
        panels = list(stills.of_sheet(boards, against, limit, threads, monitor))
    elif not problems:
        takes_only("a picture of boards", "problem", "limit")
        panels = stills.of_boards(boards, against[0] if against else None, toroidal, limit)
    elif unsolved or homework:
        takes_only("an unsolved problem", "unsolved", "homework", "limit")
        panels = [Panel(each) for each in stills.gallery(problems, limit)]
    else:
        shown = stills.gallery(problems, limit)
        panels = [stills.solved(each, seed, threads, monitor) for each in shown]

    page = play_page(panels, title, monitor, homework) if is_page and not trace else None
    picture = Picture(panels, trace, title, page)
    if file is not None and format is not None:
        picture._write(file, format, width, monitor)
    return picture


def _problems_or_boards(subject: Any, toroidal: bool) -> tuple[Iterator[Problem] | None, Any]:
    """The subject's problems, or else its boards."""
    head = subject[:1] if isinstance(subject, list | tuple) else []
    if isinstance(subject, Iterator) and not (is_file(subject) or isinstance(subject, BoardStream)):
        head = list(islice(subject, 1))
        subject = chain(head, subject)
    if is_one_problem(subject) or any(map(is_puzzle, head)):
        return each_problem(subject, toroidal), None
    return None, subject


def _one(problems: Iterable[Problem] | None, what: str) -> Problem:
    if problems is None:
        raise InputError(f"a picture of {what} needs a size or a problem, and this is a board")
    first, *others = islice(problems, 2)
    if others:
        raise InputError(
            f"a picture of {what} takes one problem; choose it with {argument('pick')}"
        )
    return first
