"""Problems in modelling languages: Essence parameters, MiniZinc data and ASP facts.

The first two share the syntax `name = value`, and are read as one. Their names are those of
CSPLib's problems 79 and 80. The facts are those of the ASP competitions.
"""

import re
from collections import defaultdict

from queenkit.errors import InputError, argument, quoted
from queenkit.formats.instances.document import PERCENT_COMMENT, SLASH_COMMENT, Document
from queenkit.problem import Problem, board_size
from queenkit.squares import Square

ASSIGNMENT_OPENING = r"(?i:language\s+essence|letting\s)|(?:int\s*:\s*)?[A-Za-z_]\w*\s*="
FACT_OPENING = r"[A-Za-z_]\w*\s*\(\s*[-+]?[0-9]"

_INTEGER = r"\s*([-+]?[0-9]{1,30})"
_NUMBER = re.compile(rf"{_INTEGER}(?![\w.])")
_HEADER = re.compile(r"(?i)[\s;]*+(?:language\s+essence\S*[ \t]*[0-9a-z.]*)?")
_NAME = re.compile(r"(?i)(?:letting\s+|int\s*:\s*)?([a-z_]\w*)(?:\s*=|\s+be\b)")
_GAP = re.compile(r"[\s;]*+")
_LIST_START = re.compile(r"(?i)\s*(array1d\s*\([^,\[]*,\s*)?\[")
_LIST_END = re.compile(r"\s*(?:;\s*int\s*\([^()]*\)\s*)?\]")  # Essence may add an index domain.
_CALL_END = re.compile(r"\s*\)")
_PAIR = rf"\s*[\[(]{_INTEGER}\s*,{_INTEGER}\s*(?:;[^\[\]]*)?[\])]"
_NUMBERS = ("n", "m", "numdiags", "numdiff", "numsum")
# What each list holds, and the name of its length.
_LISTS = {
    "blocks": (_PAIR, None),
    "init": (_PAIR, None),
    "diags": (_PAIR, "numdiags"),
    "diffdiags": (_NUMBER.pattern, "numdiff"),
    "sumdiags": (_NUMBER.pattern, "numsum"),
    "row": (_NUMBER.pattern, "m"),
    "col": (_NUMBER.pattern, "m"),
}

_FACT = re.compile(rf"([A-Za-z_]\w*)\s*\({_INTEGER}\s*(?:(,|\.\.){_INTEGER}\s*)?\)\s*\.", re.ASCII)
_SPACE = re.compile(r"\s*")
# How each fact is written, and what may stand between its numbers.
_FACT_FORMS = {
    "board": ("board(8)", [""]),
    "num": ("num(1) or num(1..8)", ["", ".."]),
    "block": ("block(ROW,COLUMN)", [","]),
    "queen": ("queen(ROW,COLUMN)", [","]),
}

Entries = list[tuple[int, ...]]
"""Each is an offset in the document, and then one or two numbers. There may be millions."""


def read_assignments(document: Document, diagonals: int | None) -> Problem:
    """`diagonals` is how many entries of `diags` to keep; None keeps all."""
    document = document.without(rf"(?:[$%#]|//)[^\n]*|{SLASH_COMMENT}")
    places, numbers, lists = _assignments(document)
    if "n" not in places:
        raise document.unexpected(len(document.text), "the board size, like n = 8,")
    size = document.at(places["n"], board_size, numbers["n"])
    for name, (_, length) in _LISTS.items():
        if length in numbers and numbers[length] != len(lists[name]):
            found = f"{name} lists {len(lists[name])}" if name in places else f"there is no {name}"
            raise document.error(places[length], f"{length} is {numbers[length]}, but {found}")

    last = size - 1
    for name, least in (("diags", 0), ("diffdiags", -last), ("sumdiags", 0)):
        for offset, line, *kind in lists[name]:
            if kind not in ([], [0], [1]):
                fault = f"[{line},{kind[0]}] must end in 1 (a sum) or 0 (a difference)"
                raise document.error(offset, fault)
            if not least <= line <= least + 2 * last:
                fault = f"is off the board; they run from {least} to {least + 2 * last}"
                raise document.error(offset, f"diagonal {line} {fault}")
    if diagonals is not None and "diags" not in places:
        raise no_diagonals(document)
    if diagonals is not None and diagonals > len(lists["diags"]):
        fault = f"{quoted(diagonals)} diagonals were asked for, of {len(lists['diags'])} listed"
        raise document.error(places["diags"], fault)
    diags = lists["diags"][:diagonals]
    differences = [line - last for _, line, is_sum in diags if not is_sum]
    # The model that takes `diffdiags` subtracts the row from the column, unlike `diags`.
    differences += [-line for _, line in lists["diffdiags"]]
    sums = [line for _, line, is_sum in diags if is_sum] + [line for _, line in lists["sumdiags"]]

    rows, columns = lists["row"], lists["col"]
    if len(rows) != len(columns):
        fault = f"row lists {len(rows)} numbers, but col lists {len(columns)}"
        raise document.error(places["col" if "col" in places else "row"], fault)
    blocks = lists["blocks"] + [
        # A square off the board is reported where its wrong number stands.
        (column_offset if 1 <= row <= size else row_offset, row, column)
        for (row_offset, row), (column_offset, column) in zip(rows, columns, strict=True)
    ]
    return Problem(
        size,
        queens=_squares(document, lists["init"], size, base=0),
        blocked=_squares(document, blocks, size, base=1),
        excluded_diagonals=differences,
        excluded_antidiagonals=sums,
    )


def no_diagonals(document: Document) -> InputError:
    return InputError(
        f"{document.name} has no diags list, so {argument('diagonals')} does not apply"
    )


def _assignments(document: Document) -> tuple[dict[str, int], dict[str, int], dict[str, Entries]]:
    """The offset of each name, the numbers, and the lists. A list that is not set is empty."""
    places, numbers, lists = {}, {}, defaultdict(list)
    document.take(_HEADER)
    while document.take(_GAP) and (offset := document.offset) < len(document.text):
        name = document.expect(_NAME, "a name and a value, like n = 8")[1].lower()
        if name in places:
            raise document.error(offset, f"{name} is set a second time")
        places[name] = offset
        if name in _NUMBERS:
            numbers[name] = int(document.expect(_NUMBER, f"a whole number for {name}")[1])
        elif name in _LISTS:
            lists[name] = _list(document, name)
        else:
            known = ", ".join([*_NUMBERS, *_LISTS])
            raise document.error(offset, f"unknown key {quoted(name)}; the keys are {known}")
    return places, numbers, lists


def _list(document: Document, name: str) -> Entries:
    is_call = document.expect(_LIST_START, f"a list for {name}")[1]
    form, _ = _LISTS[name]
    entries, pattern = [], re.compile(rf"{form}(\s*,)?")
    expected = "a pair like [1,2]" if form == _PAIR else "a whole number"
    while entry := document.take(pattern):
        *numbers, comma = entry.groups()
        entries.append((entry.start(1), *map(int, numbers)))
        if not comma:
            expected = "','"
            break
    if document.text.find("]", document.offset) < 0:
        raise document.unexpected(len(document.text), "the list's closing ']'")
    document.expect(_LIST_END, f"{expected} or ']'")
    if is_call:
        document.expect(_CALL_END, "')'")
    return entries


def read_facts(document: Document) -> Problem:
    document = document.without(rf"{PERCENT_COMMENT}|%[^\n]*|#(?![a-z])[^\n]*")
    facts: dict[str, Entries] = {name: [] for name in _FACT_FORMS}
    while document.take(_SPACE) and (offset := document.offset) < len(document.text):
        fact = document.expect(_FACT, "a fact with its full stop, like block(1,2).")
        name, first, separator, second = fact.groups("")
        if name.lower() not in facts:
            raise document.error(
                offset, f"unknown fact {quoted(name)}; the facts are {', '.join(facts)}"
            )
        form, separators = _FACT_FORMS[name.lower()]
        if separator not in separators:
            raise document.unexpected(offset, form)
        facts[name.lower()].append((offset, int(first), int(second or first)))

    sizes, covered = [(offset, size) for offset, size, _ in facts["board"]], 0
    for offset, least, most in sorted(facts["num"], key=lambda span: span[1]):
        if not 1 <= least <= covered + 1:
            raise document.error(offset, f"expected num({covered + 1}) before or at num({least})")
        covered = max(covered, most)
    if facts["num"]:
        sizes.append((facts["num"][-1][0], covered))
    if not sizes:
        raise document.unexpected(len(document.text), "the board size, like board(8).,")
    size = document.at(sizes[0][0], board_size, sizes[0][1])
    for offset, other in sizes:
        if other != size:
            raise document.error(offset, f"the board size is both {size} and {other}")
    queens, blocked = (_squares(document, facts[name], size, base=1) for name in ("queen", "block"))
    return Problem(size, queens=queens, blocked=blocked)


def _squares(document: Document, entries: Entries, size: int, base: int) -> list[Square]:
    for offset, row, column in entries:
        if not (base <= row < size + base and base <= column < size + base):
            raise document.error(
                offset,
                f"row {row}, column {column} is off the {size} x {size} board; "
                f"here they run from {base} to {size + base - 1}",
            )
    return [(row - base, column - base) for _, row, column in entries]
