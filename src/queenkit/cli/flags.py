"""The kinds of option, and the options that mean the same in every command that has them."""

import re
from collections.abc import Callable, Sequence
from functools import reduce, wraps
from typing import Any

import click
from click.core import ParameterSource

from queenkit.errors import InputError, quoted

Callback = Callable[..., int | None]
Decorator = Callable[[Callback], Callback]

PATH = click.Path(readable=False)  # The shell completes it, and the library says what is wrong.
_GROUPED = r"[0-9]{1,3}(?:,[0-9]{3}){1,20}|[0-9]{1,60}(?:_[0-9]{1,60}){0,20}"


def looks_numeric(text: str) -> bool:
    """Whether the text was meant as a number, be it a good one or not."""
    return re.fullmatch(r"[-+]?[0-9.][0-9.,_^*eE+-]*", text) is not None


def parse_whole(text: str) -> int:
    """1000000, 1e6, 1_000_000, 1,000,000 or 10^6. It is exact, since no float is made."""
    if plain := re.fullmatch(rf"[-+]?(?:{_GROUPED})", text):
        return int(plain[0].replace(",", ""))
    if power := re.fullmatch(r"([0-9]{1,20})(?:\^|\*\*)([0-9]{1,2})", text):
        return int(int(power[1]) ** int(power[2]))
    if scientific := re.fullmatch(r"([0-9]{1,20})(?:\.([0-9]{0,20}))?[eE]\+?([0-9]{1,2})", text):
        whole, fraction, exponent = scientific.groups("")
        number, rest = divmod(int(whole + fraction) * 10 ** int(exponent), 10 ** len(fraction))
        if not rest:
            return int(number)
    raise InputError(f"{quoted(text)} is not a whole number")


def switch(name: str, help: str) -> Decorator:
    return click.option(name, is_flag=True, help=help)


def value(name: str, metavar: str, help: str, **more: Any) -> Decorator:
    return click.option(name, metavar=metavar, help=help, **more)


def choice(name: str, choices: Sequence[object], help: str, **more: Any) -> Decorator:
    return click.option(name, type=click.Choice(choices, case_sensitive=False), help=help, **more)


def number(name: str, metavar: str, help: str, least: int = 1, **more: Any) -> Decorator:
    def integer(text: object) -> int:
        try:
            given = parse_whole(str(text))
        except InputError as error:
            raise click.BadParameter(str(error)) from None
        if given < least:
            raise click.BadParameter(f"it must be at least {least}, not {given}")
        return given

    return value(name, metavar, help, type=integer, **more)


def ordinal(name: str, help: str) -> Decorator:
    """The user counts from 1, and the command gets the number as the library counts, from 0."""
    return number(name, "K", help, callback=lambda _context, _option, given: given and given - 1)


def shard(help: str) -> Decorator:
    """The command gets (i, k), with i from 0."""

    def pair(_context: object, _option: object, text: str | None) -> tuple[int, int] | None:
        if text is None:
            return None
        match = re.fullmatch(r"([0-9]{1,18})/([0-9]{1,18})", text)
        if match and 1 <= int(match[1]) <= int(match[2]):
            return int(match[1]) - 1, int(match[2])
        raise InputError(f"--shard takes I/K with I from 1 to K, such as 3/8, not {quoted(text)}")

    return value("--shard", "I/K", help, callback=pair)


def squares(name: str, help: str) -> Decorator:
    def split(_context: object, _option: object, lists: tuple[str, ...]) -> list[str]:
        return re.findall(r"[^,;\s]+", " ".join(lists))

    return value(name, "SQUARES", help, multiple=True, callback=split)


def together(*options: Decorator) -> Decorator:
    """One decorator for several options, which the help shows in this order."""
    return lambda callback: reduce(lambda done, option: option(done), options[::-1], callback)


def gathered(name: str, kind: Any) -> Decorator:
    """The command gets the options that are the fields of the named tuple `kind` as one."""

    def decorate(callback: Callback) -> Callback:
        @wraps(callback)
        def with_gathered(**options: Any) -> int | None:
            options[name] = kind(*map(options.pop, kind._fields))
            return callback(**options)

        return with_gathered

    return decorate


def refuse(reason: str, *names: str) -> None:
    """Refuse the first of these options that the user gave."""
    for name in names:
        if click.get_current_context().get_parameter_source(name) == ParameterSource.COMMANDLINE:
            raise InputError(f"--{name} {reason}")


def output_as(help: str) -> Decorator:
    return click.option("-o", "--output", type=PATH, metavar="FILE", help=help)


output = output_as("Write to FILE, whole or not at all.")
unique = switch("--unique", "One for each class under the problem's symmetries.")
seed = number("--seed", "S", "The same seed gives the same result.", least=0)
threads = number("--threads", "T", "Threads to use.  [default: every core]")
timeout = value("--timeout", "SECONDS", "Give up after this long, with exit status 3.", type=float)
long_work = together(threads, timeout)
