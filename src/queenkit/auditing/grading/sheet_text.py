"""The answers on a sheet of text, each with the number and the label that it bears.

The sheet is cut at each number, each placeholder and each plain board, and the reader gets the
stretches between them.
"""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from queenkit.auditing.grading.sheet_answers import AnswerReader, Found, damaged, placeholder
from queenkit.errors import quoted

# As in "4.", "Case #4:", "## Puzzle 4" or "4,[2, 4, 1, 3]".
_NUMBERED = re.compile(
    r"""[\s>*\#|]*+(?P<words>(?:[^\W\d]++[ .\#]*+){1,4}+)?+(?P<number>[0-9]{1,9}+)
    (?:(?:\ \([^()]{1,20}\))?\**+(?:[):]|\.(?![0-9.]))\**+   # A mark ends the number,
      |\ (?:has|is|-)(?=\ )|\s*+\|(?=[^|]*+\|?\s*+$)
      |(?(words)|(?<![0-9]{4}))[\s*]*+$                      # or the line's end,
      |(?(words)(?!))(?:[,;\s]++(?=["\[]|\(+[0-9]|[a-z][0-9]|[0-9]{4})|[,;\t](?=[0-9]++\ [0-9]))
    )\s*+                                                    # or the start of a board.""",
    re.VERBOSE,
)
_LED_LIST = re.compile(r"\s*+([0-9]{1,9}+)[,;\s]++([0-9]++[,;\s]++[0-9][0-9,;\s]*+)")
_LED_TEXT = re.compile(r"\s*+([0-9]{1,9}+)[,;\s]++(\S.*+)")
_LABEL = re.compile(r"[\s>*#-]*+((?:[^\W\d]++[ -]?){1,4}+)\**+[:=]\**+\s*+")
_NAMES_A_PUZZLE = re.compile("puzzle|problem|question|exercise|task")
_ALONE = "0"  # The series of the numbers that have neither words nor a mark.
_MANY_NUMBERS = re.compile(r"(?=.*?[2-9])(?:\D*+[0-9]++){3}")
_DIGITS = re.compile("[0-9]+")
_CELL = re.compile(r"\s*+[0-9]++,?\s*+")
_SQUARE = re.compile(r"\b[a-z][0-9]")
_WORD = re.compile(r"(?i)(?![qxo]+\b)[^\W\d_]{2}")
_REMAINS = re.compile(r"\W*+[0-9]|[\W_]*+(?:[QX♛♕]|[a-z][0-9])(?![^\W\d_])|,,")


def answers_in(lines: list[str], reader: AnswerReader) -> Iterator[Found]:
    """A number goes to the first answer after it, and to the first under each other label."""
    numbers, labels = _take_numbers(lines, reader.sizes), [""]
    tops, before, may_be_an_id = [0, *sorted(numbers)], None, True
    taken: set[tuple[int, str]] = set()
    for found in _unnumbered(lines, numbers, labels, reader):
        top = tops[bisect(tops, found.line) - 1]
        found.label = label = labels[found.line]
        if not reader.context.wants(label):
            continue
        if may_be_an_id and found.kind == "digits" and label and not (top or before):
            found.is_doubtful, may_be_an_id = True, False  # As in "ID: 123456".
        if found.is_doubtful:
            yield found
        elif not ((top, "") in taken and before and _is_shown_again(found, before)):
            found.number = None if (top, label) in taken else numbers.get(top)
            taken |= {(top, ""), (top, label)}
            yield (before := found)


def _is_shown_again(found: Found, before: Found) -> bool:
    """A board that is shown twice running, in two forms, counts once."""
    is_the_same = found.answer.board is not None and found.answer == before.answer
    return is_the_same and found.kind != before.kind


def _unnumbered(
    lines: list[str], numbered: Collection[int], labels: list[str], reader: AnswerReader
) -> Iterator[Found]:
    """All that may be an answer. It adds the label or the heading of each line to `labels`."""
    heading, start = "", 1
    for line, text in enumerate(lines, 1):
        if not line % 256:
            reader.context.check_time()
        label = _LABEL.match(text) if ":" in text or "=" in text else None
        name, rest = (label[1].strip(), text[label.end() :]) if label else (heading, text)
        heading = heading if rest else name
        labels.append(name)
        found = reader.plain(rest, line)
        if not found and (held := placeholder(rest)):
            # In a list that has one number a line, it holds only a queen's place.
            beside = (at for at in (line - 1, line + 1) if at not in numbered)
            is_a_cell = any(_CELL.fullmatch("".join(lines[at - 1 : at])) for at in beside)
            found = Found(line, line, held) if line in numbered or not is_a_cell else None
        if start < line and (found or line in numbered):
            yield from _found_in(lines[start - 1 : line - 1], start, start in numbered, reader)
            start = line
        if found:
            yield found
            start = line + 1
    yield from _found_in(lines[start - 1 :], start, start in numbered, reader)


def _found_in(
    lines: list[str], first: int, is_numbered: bool, reader: AnswerReader
) -> Iterator[Found]:
    """The boards of a stretch, and its remains. Only those under a number are surely an answer."""
    boards = reader.found_in("\n".join(lines), first) if any(map(str.strip, lines)) else []
    covered = {line for found in boards for line in range(found.line, found.last_line + 1)}
    is_owed = is_first = is_numbered and not boards
    last = -1
    for line, text in enumerate(lines, first):
        if line in covered or not text.strip():
            continue
        are_remains = _REMAINS.match(text)
        if not (are_remains and is_owed):
            reader.context.pass_over(line)
        if line == last + 1 and not _WORD.search(text):
            last = line
        elif are_remains:
            answer = damaged(line, f"is no whole board: {quoted(text.strip())}")
            yield Found(line, line, answer, is_doubtful=not is_first)
            last, is_first = line, False
    yield from boards


class _Number(NamedTuple):
    series: str
    """The words before it. Numbers with the same words belong together."""
    value: int
    rest: str


def _take_numbers(lines: list[str], sizes: Collection[int]) -> dict[int, int]:
    """Takes the puzzles' numbers off their lines. Those of a title or a board's rows are none."""
    numbers = _first_of_lists(lines, sizes)
    for line, text in enumerate(lines, 1):
        if line not in numbers and (match := _NUMBERED.match(text)):
            series = (match["words"] or _ALONE * text.strip().isdigit()).strip().lower()
            numbers[line] = _Number(series, int(match["number"]), text[match.end() :])
    rows = {line for line, number in numbers.items() if _may_be_a_row(number.rest, lines[line - 1])}
    for line in rows:
        is_lone = not numbers[line].rest and len("".join(lines[line : line + 1]).strip()) < 4
        if is_lone or rows & {line - 1, line + 1} or _SQUARE.fullmatch(lines[line - 1].strip()):
            del numbers[line]
    # "3,no solution" is numbered only beside boards that are. Else it may be a row and its column.
    if any(_LED_TEXT.match(lines[line - 1]) for line in numbers):
        for line, text in enumerate(lines, 1):
            if (led := _LED_TEXT.match(text)) and placeholder(led[2]):
                numbers[line] = _Number("", int(led[1]), led[2])
    values = defaultdict(list)
    for number in numbers.values():
        values[number.series].append(number.value)
    numberings = {
        series
        for series, each in values.items()
        if len(set(each)) > 1 or _NAMES_A_PUZZLE.search(series) or (not series and len(each) == 1)
    }
    for line, (series, _, rest) in numbers.items():
        if rest or not series or series in numberings:
            lines[line - 1] = rest
    return {line: number.value for line, number in numbers.items() if number.series in numberings}


def _may_be_a_row(rest: str, text: str) -> bool:
    """As "3: 5", "Row 3: column 5", "3 | . . Q ." or a column on a line of its own."""
    if _MANY_NUMBERS.match(rest) or placeholder(rest):
        return False
    if not rest:
        return text.strip().isdigit() or bool(_SQUARE.fullmatch(text.strip()))
    if not re.search("[2-9]", rest) and not _WORD.search(rest):
        return True
    return 0 < len(_DIGITS.findall(rest)) < 3 and not _SQUARE.search(rest)


def _first_of_lists(lines: list[str], sizes: Collection[int]) -> dict[int, _Number]:
    """If most bare lists have one number more than a board, the first is no column."""
    lists = {line: led for line, text in enumerate(lines, 1) if (led := _LED_LIST.fullmatch(text))}
    lengths = [(len(_DIGITS.findall(led[2])), re.search("[2-9]", led[2])) for led in lists.values()]
    longer = sum(n in sizes and n + 1 not in sizes for n, has_columns in lengths if has_columns)
    if longer < 2 or 2 * longer <= sum(n > 2 for n, _ in lengths):
        return {}
    return {line: _Number("", int(led[1]), led[2]) for line, led in lists.items()}
