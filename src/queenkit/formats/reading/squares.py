"""Finds what names its squares: FEN, chess squares, and a SAT solver's literals."""

import re
from array import array
from collections.abc import Iterator
from itertools import accumulate, pairwise

from queenkit.errors import argument
from queenkit.formats.reading.context import Context
from queenkit.formats.reading.found import SMALLEST_BOARD, Damage, Find, counts_up, mostly_fit
from queenkit.formats.reading.text import PLACEHOLDER
from queenkit.formats.reading.typos import not_a_number

_RANK = r"(?:[0-9]{1,7}+(?![0-9])|[QqKkRrBbNnPp])++"
_FEN = re.compile(rf"(?<![\w/])({_RANK}(?:/{_RANK})++)(?![\w/])(?: [wb] \S+ \S+(?: \d+ \d+)?)?")
_SQUARE = r"(?:[Q♛♕](?=[a-z]))?+([a-z]{1,6}+|[A-Z]{1,6}+)([0-9]{1,9}+)"
_JOINT = r"""(?:[ \t,;|'"]{0,12}+(?:and )?+|['"]?,\s{1,40}+['"]?)"""
_SEVERAL = r"[A-Za-z][0-9]+(?:,? *Q?[A-Za-z][0-9]|(?:\W+Q?[A-Za-z][0-9]+){2})"
_OWN_LINE = (
    rf"^(?!.{{0,30}}{_SEVERAL})(?:[^\n\0]{{0,30}}[ :|(])?Q?[a-zA-Z][0-9]{{1,2}}[ |,.;)]{{0,9}}$"
)
_SQUARES = re.compile(
    rf"(?m)(?P<lines>{_OWN_LINE}(?:\n{_OWN_LINE}){{3,}}+)"
    rf"|(?<!\w){_SQUARE}(?:{_JOINT}{_SQUARE})*+(?![\w=\[(]|\.[0-9])"
)
_ONE, _LAST_IN_LINE = re.compile(_SQUARE), re.compile(r"(?m)([a-zA-Z])([0-9]+)[ |,.;)]*$")
_NO_SQUARE = re.compile(rf"[ ,]++((?:[a-z]|\?)?{PLACEHOLDER}\d*|\.\.\.|([a-z])\2(?=[ ,]+[a-z]\d))")
_VALUES = r"^v(?: ++[-+]?[0-9]{1,18}+)++ *+$"
_MODEL = re.compile(rf"(?m){_VALUES}(?:\n{_VALUES})*+|^[-+]?1 [-+]?2 [-+]?3 [-+]?4 [-+0-9 ]*+$")


def fens_in(text: str, context: Context) -> Iterator[Find]:
    for match in _FEN.finditer(text) if "/" in text else ():
        ranks = match[1].split("/")
        size = len(ranks)
        if "Q" not in match[1].upper():
            continue
        rows: list[int] = []
        columns: list[int] = []
        has_others = re.search("[^Qq0-9/]", match[1])
        damage = Damage(0, "holds another piece than a queen") if has_others else None
        for row, rank in enumerate(ranks):
            context.check_time()
            gaps = (int(gap or 0) + 1 for gap in re.split("[^0-9]", rank))
            _, *queens, width = accumulate(gaps, initial=-1)
            rows += [row] * len(queens)
            columns += queens
            if width != size and not damage:
                fault = f"has {size:,} ranks, but rank {size - row:,} has {width:,} squares"
                damage = Damage(0, fault)
        if not damage or size >= SMALLEST_BOARD:
            yield Find(*match.span(), "fen", columns, rows, size, damage=damage, parts=ranks)


def squares_in(text: str, context: Context) -> Iterator[Find]:
    """Squares in a row, or one at the end of each line."""
    for match in _SQUARES.finditer(text):
        ranks, files, parts = array("i"), array("i"), []
        for each in (_LAST_IN_LINE if match["lines"] else _ONE).finditer(text, *match.span()):
            file = 0
            for letter in each[1].encode():
                file = 26 * file + letter % 32
            files.append(file)
            ranks.append(int(each[2]))
            if len(ranks) < 256:
                parts.append(each[1] + each[2])
            elif not len(ranks) % 65536:
                context.check_time()
        count = len(ranks)
        reach = max(count, context.size or 2 * count + 4)
        # Names such as q1, q2, q3 or R1 C2 R2 C4 have one letter or two.
        are_names = len(set(files[:1024])) < min(count, 3) and max(files) > (context.size or count)
        fits = mostly_fit(files, reach) and mostly_fit(ranks, reach)
        if count >= min(context.least, 2) and fits and not are_names:
            junk = _NO_SQUARE.match(text, match.end())
            damage = junk and not_a_number(junk[1], wanted="square")
            find = Find(*match.span(), "chess", files, ranks, damage=damage, parts=parts)
            find.is_plausible = count >= SMALLEST_BOARD or count == context.size
            yield find


def models_in(text: str, context: Context) -> Iterator[Find]:
    """The model of the DIMACS export, in which variable 1 is the first square of the top row."""
    size = context.size or 0
    for match in _MODEL.finditer(text):
        literals = [int(literal) for literal in re.findall("-?[0-9]{1,18}", match[0])]
        is_signed = min(literals) < 0 and counts_up([abs(each) for each in literals[:-1][:64]])
        if not (is_signed or "v" in match[0]):
            continue
        ends = {place for place, literal in enumerate(literals, 1) if not literal}
        for start, end in pairwise(sorted({0, *ends, len(literals)})):
            model, damage = literals[start:end], None
            if not size:
                fault = "starts a SAT solver's model, which does not show the board's size"
                advice = f"give {argument('size')} or {argument('problem')}"
                damage = Damage(0, f"{fault}; {advice}")
            elif min(model) < 0 and (last := max(map(abs, model))) < size * size:
                fault = f"starts a model of {last:,} variables, and size {size:,} needs {size**2:,}"
                damage = Damage(0, fault)
            queens = [literal - 1 for literal in model if 0 < literal <= size * size]
            rows, columns = [each // size for each in queens], [each % size for each in queens]
            yield Find(*match.span(), "sat", columns, rows, size, damage=damage)
