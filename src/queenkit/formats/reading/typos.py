"""Finds what keeps a row of numbers from being a list: a letter, a placeholder, dots or a gap."""

import re
from collections.abc import Iterator

from queenkit.errors import quoted
from queenkit.formats.reading.context import Context
from queenkit.formats.reading.found import Cause, Damage, Find, mostly_fit
from queenkit.formats.reading.text import PLACEHOLDER

_NUMBER = re.compile(r"""["']?(-?[0-9]{1,9})(?:\.[0-9]*)?["']?""")
_HOLE = re.compile(rf"""["']?(?:{PLACEHOLDER}|\.\.+|[^\W\d]|)["']?""")
_BRACKETED = re.compile(r"[\[({]([^\[\](){}]{5,400}+)[\])}]")


def not_a_number(token: str, line: int = 0, wanted: str = "number") -> Damage:
    if token in ("?", "_") or token.startswith(".."):
        fault = f"leaves {wanted}s out with {quoted(token)}; print all of them"
        return Damage(line, fault, Cause.ELIDED)
    fault = f"holds something that is not a {wanted}: {quoted(token)}"
    return Damage(line, fault if token else "has an empty cell")


def broken_lists_in(text: str, context: Context) -> Iterator[Find]:
    """Lists in brackets in which something else stands for a column."""
    for match in _BRACKETED.finditer(text):
        tokens = re.split(r"\s*,\s*" if "," in match[1] else r"\s+", match[1].strip(", \n"))
        others = [token for token in tokens if not _NUMBER.fullmatch(token)]
        if 2 < len(tokens) > len(others) > 0 and all(map(_HOLE.fullmatch, others)):
            numbers = [int(number[1]) for number in map(_NUMBER.fullmatch, tokens) if number]
            is_cut = len(tokens) > 3 or others[0].startswith("..")
            if is_cut and (mostly_fit(numbers, 2 * len(tokens) + 4) or "..." in others):
                damage = not_a_number(others[0].strip("\"'"))
                yield Find(*match.span(), "list", numbers, is_plausible=True, damage=damage)


def typo_beside(find: Find, text: str, is_opened: bool) -> Damage | None:
    """What is no number, but is joined to a list as its numbers are to each other."""
    after = text[find.end : find.end + 60].partition("\n")[0]
    before = text[max(find.start - 60, 0) : find.start].rpartition("\n")[2]
    joint = r"[ \t]++" if find.style == " " else rf" *+{re.escape(find.style)} *+"
    following = rf"(?:{joint}|\|?(?=\.\.)|(?=[^\W\d]))([^\s,;|\[\](){{}}]*+)({joint}[0-9])?"
    if (match := re.match(following, after)) and any(match.groups()):
        token, goes_on, is_glued = match[1], match[2], after[0].isalpha()
        is_last = not after[match.end(1) :].strip(" .,;])}")
        is_hole = token and _HOLE.fullmatch(token) and (is_last or goes_on)
        is_inner = not find.is_whole and (goes_on or is_glued)  # A word may follow a whole list.
        if is_hole or is_inner or (is_opened and find.style != ":"):
            damage = not_a_number(str(find.columns[-1]) * is_glued + token)
            place = f" (number {find.size + (not is_glued):,} of the line)" * (find.size > 30)
            return damage._replace(fault=damage.fault + place)
    hole = rf"{PLACEHOLDER}|\.\.\."
    leading = rf"(?:^|[\[({{:] *)({hole}){joint}$|[0-9]{joint}({hole}|){joint}$"
    match = re.search(leading if find.is_whole else rf"{leading}|^([^\W\d]){joint}$", before)
    return not_a_number(match[match.lastindex or 0]) if match else None


def typo_in(text: str, line: int) -> Damage | None:
    """For a text that is known to be no board. It gives a better message than that."""
    tokens = re.split(r"\s*[,;|]\s*|\s+", text[:2000].strip("[](){} \"'"))
    others = [token for token in tokens if not re.fullmatch("-?[0-9]+", token)]
    return not_a_number(others[0], line) if 0 < 2 * len(others) <= len(tokens) > 2 else None
