"""Exit statuses and standard error, and the one place where an exception becomes both."""

import re
import signal
import sys
import warnings
from collections.abc import Sequence
from contextlib import suppress

import click

from queenkit.errors import InputError, QueensError, UnfinishedError, printable, quoted, redacted

DONE = 0
NO = 1  # No solution, or an invalid board.
BAD_INPUT = 2
UNFINISHED = 3
ENVIRONMENT_FAILED = 4
INTERRUPTED = 130
CLOSED_PIPE = 141  # The reader left before there was a verdict.

_ENDINGS = ("SIGTERM", "SIGHUP", "SIGBREAK")
# What `errors.argument` writes. Text in quotes is the user's own, and is matched only to be kept.
_ARGUMENT = r"""(?<![\w`])(?:'[^'\n]*'(?!\w)|"[^"\n]*"|`([a-z_]+)(?:=(?:True|'?([\w-]+)'?))?`)"""


def as_flags(message: str) -> str:
    """A message of the library, with `input_base=0` as --input-base 0, and so on."""

    def flag(found: re.Match[str]) -> str:
        name, value = found.groups()
        return f"--{name.replace('_', '-')} {value or ''}".rstrip() if name else found[0]

    return re.sub(_ARGUMENT, flag, message) if "`" in message else message


def say(message: str) -> None:
    """One line on standard error, even with --quiet."""
    # Not by click, which would go round the progress line's stand-in for the stream.
    if sys.stderr is not None:
        print(printable(redacted(as_flags(message))), file=sys.stderr, flush=True)


def is_quiet() -> bool:
    return bool(click.get_current_context().meta["quiet"])


def note(message: str) -> None:
    if not is_quiet():
        say(message)


def no_solution(reason: str | None) -> int:
    say(f"No solution: {reason or 'the search ruled out every board'}.")
    return NO


def run(group: click.Group, arguments: Sequence[str] | None = None) -> int:
    # So that `kill` unwinds like Ctrl-C: checkpoints are saved and partial files removed.
    for ending in signal.Signals:
        # Only Windows has SIGBREAK, and it lacks SIGHUP. Under nohup, that one stays ignored.
        if ending.name in _ENDINGS and signal.getsignal(ending) == signal.SIG_DFL:
            signal.signal(ending, signal.default_int_handler)
    warnings.showwarning = lambda message, *_: say(f"Warning: {message}")
    try:
        status = group.main(arguments, "queens", standalone_mode=False)
        with suppress(BrokenPipeError, AttributeError):  # Either way, there is no reader.
            sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message(), err=True)
        return BAD_INPUT
    except (Exception, KeyboardInterrupt) as error:
        status, message = failure(error)
        for line in f"queens: {message}".split("\n", 1):
            say(line)
    return status or DONE


def failure(error: BaseException) -> tuple[int, str]:
    """The exit status and the message. A second line of that is advice."""
    match error:
        case click.UsageError():
            advice = f"\nSee '{error.ctx.command_path} --help'." if error.ctx else ""
            return BAD_INPUT, " ".join(error.format_message().split()) + advice
        case InputError():
            return BAD_INPUT, str(error)
        case UnfinishedError():
            return UNFINISHED, str(error)
        case QueensError():
            return ENVIRONMENT_FAILED, str(error)
        case MemoryError():
            return ENVIRONMENT_FAILED, "out of memory"
        case OSError():
            place = f"{error.filename}: " if error.filename else ""
            return ENVIRONMENT_FAILED, f"{place}{error.strerror or error}"
    # Python and some libraries wrap a Ctrl-C that comes during an import in another error.
    causes = (error, error.__cause__ or error.__context__)
    if any(isinstance(each, KeyboardInterrupt | click.Abort) for each in causes):
        return INTERRUPTED, "interrupted"
    return ENVIRONMENT_FAILED, f"unexpected {quoted(error, 300)}\nThis is a fault to report."
