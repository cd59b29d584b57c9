"""The `queens` command. It only parses, calls the library and prints.

Each subcommand is a file with its name. The docstring is its help, and the function `command`
returns its exit status, or None when it is simply done. This file holds what is true of them all.
The options that several share are in `flags`, `problems`, `reading` and `writing`.
"""

import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib import import_module

import click

from queenkit import InputError, Problem
from queenkit.cli import exits, flags, pipes
from queenkit.errors import quoted, redacted
from queenkit.formats.files import check_destination
from queenkit.work import Monitor

COMMANDS = (
    *("solve", "list", "count", "verify", "score", "sql"),
    *("draw", "convert", "generate", "explain", "export", "merge"),
)
# These write only what they have found, and maybe without end. Once the reader has had enough,
# they are done.
_STREAMING = ("solve", "list", "sql", "convert", "generate", "export")
_MAY_BE_A_SIZE = ("problem", "source")


class _Subcommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args and re.match(r"-[0-9]", args[0]) and self.params[0].name in _MAY_BE_A_SIZE:
            Problem(flags.parse_whole(args[0]))  # -3 is a bad size, and not an unknown option.
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        """-q and --timeout stay in the context, where `exits.note` and `clock` find them."""
        _check_files([*self._inputs(ctx)], ctx.params.get("output"))
        ctx.meta["quiet"] = ctx.params.pop("quiet")
        ctx.meta["clock"] = Monitor(ctx.params.pop("timeout", None))
        if self.name in _STREAMING:
            pipes.stop_when_unread()
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # Click would exit 1, which reads as "no solution".
            return exits.DONE if self.name in _STREAMING else exits.CLOSED_PIPE
        except KeyboardInterrupt:  # Click would print a blank line.
            raise click.Abort from None

    def _inputs(self, ctx: click.Context) -> Iterator[str]:
        for each in self.params:
            given = ctx.params[str(each.name)]
            is_size = given and each.name in _MAY_BE_A_SIZE and flags.looks_numeric(given)
            if isinstance(each.type, click.Path) and each.name != "output" and not is_size:
                yield from filter(None, given if each.nargs == -1 else [given])


def _check_files(inputs: list[str], output: str | None) -> None:
    for name in [*inputs, output or ""]:
        if "://" in name and redacted(name) != name:  # A report would show it as a file's name.
            raise InputError(f"{quoted(name, 200)} is a URL, not a file")
    if inputs.count("-") > 1:
        raise InputError("standard input can be read only once")
    if output is not None:
        check_destination(output, "-", *inputs)


@cache
def _load(name: str) -> click.Command:
    module = import_module(f"queenkit.cli.{name}")
    quiet = click.option("-q", "--quiet", is_flag=True, help="Show no progress and no notes.")
    return quiet(click.command(name, _Subcommand, help=module.__doc__)(module.command))


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*COMMANDS]  # In this file, `list` may be the module of that command.

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _load(cmd_name) if cmd_name in COMMANDS else None


@click.group(
    cls=_LazyGroup,
    commands=[click.Command(name) for name in COMMANDS],  # Stand-ins, for "did you mean".
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="queenkit", message="queenkit %(version)s")
def queens() -> None:
    """Place n queens so that none attacks another: find, list, count, check and draw solutions.

    \b
    Examples:
      queens solve 8
      queens count 8 --place b4,d5
      queens verify answers.txt --complete
    """


def main() -> None:
    pipes.take_over()
    status = exits.run(queens)
    with suppress(OSError, AttributeError):
        sys.stdout.close()  # Otherwise a write that has failed would fail again as Python exits.
    sys.exit(status)
