"""The exceptions that queenkit raises, and the checks of arguments that raise them."""

import re
from collections.abc import Collection
from operator import index
from typing import Any

from queenkit.pickles import public

# In a URL, whose slashes a path may have merged, or as an option. PASSWORD is our own placeholder.
_PASSWORD = r"(\w:/+[^\s:/]*:)(?!PASSWORD@).{0,500}(?=@)|((?i:password) ?= ?)(?:'[^']*'|[^&\s]*)"


def redacted(text: str) -> str:
    """The text without the password of a database URL, which may have been typed in any place."""
    return re.sub(_PASSWORD, r"\1\2***", text)


@public
class QueensError(Exception):
    """The base of every exception that queenkit raises."""

    def __init__(self, *args: object) -> None:
        super().__init__(*(redacted(each) if isinstance(each, str) else each for each in args))


@public
class InputError(QueensError, ValueError):
    """An argument or a file is wrong."""


@public
class LimitError(InputError):
    """The request is well formed, but past a documented limit."""


@public
class UnfinishedError(QueensError):
    """The work stopped before it had an answer. This never means "no solution"."""


@public
class ResourceError(QueensError):
    """The environment failed: a disk, a database or a cluster."""


@public
class MismatchError(QueensError):
    """Two results that must agree do not: a fault in the hardware or in queenkit."""


def printable(text: str) -> str:
    """The text with control characters escaped, so that it cannot steer a terminal."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def quoted(value: object, width: int = 40) -> str:
    """A user's value as it may stand in a one-line message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number that large"
    text = redacted(repr(value)[: width + 1000])  # Once cut short, a URL is not recognised.
    return printable(text if len(text) <= width else text[: width - 3] + "...")


def argument(name: str, value: object = None) -> str:
    """An argument as a message names it. The command turns this form into a flag as it prints."""
    return f"`{name}`" if value is None else f"`{name}={value!r}`"


def whole_number(name: str, value: Any, least: int | None = None) -> int:
    """The value as an int. Floats and booleans are refused rather than rounded."""
    try:
        number = None if isinstance(value, bool) else index(value)
    except TypeError:
        number = None
    if number is None:
        raise InputError(f"{name} must be a whole number, not {quoted(value)}")
    if least is not None and number < least:
        raise InputError(f"{name} must be at least {least}, not {quoted(number)}")
    return number


def zero_or_one(name: str, value: object) -> int:
    """A base, which is the number of the first column."""
    if (base := whole_number(name, value)) not in (0, 1):
        raise InputError(f"{name} must be 0 or 1")
    return base


def checked_shard(shard: object, most: int) -> tuple[int, int]:
    """(i, k), for the i-th of k shares, from 0."""
    if not isinstance(shard, tuple | list) or len(shard) != 2:
        raise InputError(f"a shard is a pair (i, k), not {quoted(shard)}")
    place, shards = whole_number("the shard", shard[0], 0), whole_number("shards", shard[1], 1)
    if shards > most:
        raise LimitError(f"there can be at most {most:,} shards")
    if place >= shards:
        raise InputError(f"the shard must be less than {shards}, since it counts from 0")
    return place, shards


def is_list(value: object) -> bool:
    """Whether it has items. Text, and NumPy's array of no dimensions, only seem to."""
    is_iterable = hasattr(value, "__iter__") and getattr(value, "ndim", 1) > 0
    return is_iterable and not isinstance(value, (str, bytes))


def true_or_false(name: str, value: object) -> bool:
    """A switch, which None leaves off. Text is refused, since even "no" would count as true."""
    if getattr(value, "ndim", 0) or value not in (True, False, None):
        raise InputError(f"{argument(name)} must be True or False, not {quoted(value)}")
    return bool(value)


def one_of(name: str, value: str, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {quoted(value)}")
    return value
