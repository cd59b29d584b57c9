"""The text of an instance file, and errors that name a line of it."""

import re
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from queenkit.errors import InputError, quoted

# A comment cannot hold the start of another. Otherwise a file of comments that are never closed
# would be searched to its end from each of them.
PERCENT_COMMENT = r"%\*(?:[^*%]|\*(?!%)|%(?!\*))*+\*%"
SLASH_COMMENT = r"/\*(?:[^*/]|\*(?!/)|/(?!\*))*+\*/"

Made = TypeVar("Made")


class Document:
    """`offset` is how far the text has been taken. Lines are counted only for an error."""

    def __init__(self, name: str, text: str) -> None:
        self.name, self.text, self.offset = name, text, 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.offset):
            self.offset = match.end()
        return match

    def expect(self, pattern: re.Pattern[str], expected: str) -> re.Match[str]:
        if match := self.take(pattern):
            return match
        raise self.unexpected(self.offset, expected)

    def error(self, offset: int, message: str, kind: type[InputError] = InputError) -> InputError:
        line = self.text.count("\n", 0, offset) + 1
        return kind(f"{self.name}, line {line}: {message}")

    def unexpected(self, offset: int, expected: str) -> InputError:
        rest = self.text[offset:].lstrip()
        if not rest:
            end = len(self.text.rstrip())
            return self.error(end, f"the file ends where {expected} should be; is it cut short?")
        found = quoted(rest.partition("\n")[0].rstrip(), 24)
        return self.error(len(self.text) - len(rest), f"expected {expected}, not {found}")

    def at(self, offset: int, read: Callable[[Any], Made], value: object) -> Made:
        """`read(value)`, whose error is blamed on this place."""
        try:
            return read(value)
        except InputError as error:
            raise self.error(offset, str(error), type(error)) from None

    def without(self, pattern: str) -> "Document":
        """The document with every match removed, and every line still at its number."""
        text = re.sub(pattern, lambda match: "\n" * match[0].count("\n") or " ", self.text)
        return Document(self.name, text)

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line, after its offset."""
        return ((match.start(), match[0]) for match in re.finditer("(?m)^.*", self.text))
