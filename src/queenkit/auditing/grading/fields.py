"""The answers among the fields of a file of records, where the answer key may stand too.

The field is chosen once for a file, by its name and its shape, and never by what is right. A field
is named by the keys that lead to it. Lists add nothing to the name, and neither do objects that
only collect like things under numbers or names.
"""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from queenkit.auditing.grading.marks import Answer
from queenkit.auditing.grading.matching import BAD_LINE, Entry
from queenkit.errors import InputError, argument, quoted
from queenkit.formats.instances import holds_problem, problem_of_record
from queenkit.formats.records import BROKEN
from queenkit.words import listed

Field = tuple[str, ...]

# The keys and columns that may number a record, the surest first.
NUMBER_KEYS = ("puzzle", "custom_id", "doc_id", "id")
# No answer key goes by these names.
REPLY_KEYS = (
    *("reply", "replies", "response", "responses", "resps", "completion", "completions"),
    *("generation", "generations", "generated_text", "full_model_response", "model_output"),
    *("model_response", "model_answer", "prediction"),
)
LIKE_A_KEY = re.compile(
    r"(?i)(?<![a-z])(?:expect|refer|ref\b|gold|target|truth|label|ideal|correct|key|example|"
    r"docs?\b|meta|prompt|question|input)"
)
_SOURCE_KEYS = ("metadata", "doc", "puzzle")  # A harness copies the data set's row there.
_MISSING = object()
_MOST_NAMED = 8
_SERIAL = re.compile(r"[A-Za-z_\s#-]*([0-9]{1,18})(?:\.0)?\s*")  # 3, 3.0 or "request-3"
_WORD = re.compile(r"(?<![a-z])(?!null|true|false)[a-pr-wyz][a-z]{2}|\\n", re.IGNORECASE)
_GYM_ROW = re.compile(r"(?m)^[Q_](?: [Q_])++$")


class Value(NamedTuple):
    content: Any
    field: Field = ()
    path: str = ""
    holders: tuple[dict[str, Any], ...] = ()
    """The objects that it stands in, from the outermost."""
    member: tuple[int | str, int] | None = None
    """Its place or key in the outermost list, and how many of the holders stand around that."""


def _values_in(record: Any, wanted: Field | None = None) -> Iterator[Value]:
    """All the values of a record, or one for each place where the wanted field is or should be."""
    waiting = [Value(record)]
    while waiting:
        content, field, path, holders, member = value = waiting.pop()
        if is_chat(content) and wanted in (None, field):
            yield value
        elif members := _members(content):
            waiting += (
                Value(item, field, f"{path}[{key}]", holders, member or (key, len(holders)))
                for key, item in reversed(members)
            )
        elif not isinstance(content, dict) or field == wanted or (field and _is_numbers(content)):
            yield value
        else:
            keys, holders = [wanted[len(field)]] if wanted else [*content], (*holders, content)
            waiting += (
                Value(content.get(key, _MISSING), (*field, key), f"{path}.{key}", holders, member)
                for key in reversed(keys)
            )


def texts_in(records: Iterable[tuple[int, Any]]) -> Iterator[Value]:
    """The values that may be a text or a board."""
    for _, record in records:
        for value in () if record is BROKEN else _values_in(record):
            content, name = value.content, "".join(value.field[-1:]).lower()
            if isinstance(content, int | float):
                # Four queens may be written 2413. Our version counts too, so that a puzzle's own
                # answer is never the only field.
                is_digits = isinstance(content, int) and 1000 <= content < 10**9
                if not is_digits and name != "queenkit":
                    continue
            if name not in NUMBER_KEYS:
                yield value


def chosen_field(values: Iterable[Value], wanted: str | None, file: str) -> Field:
    """The one that the user names, else one named as a reply, else the only one."""
    fields: dict[Field, bool] = {}
    for value in values:
        fields[value.field] = fields.get(value.field) or is_chat(value.content)
    ranks = {field: rank for field in fields if (rank := _rank(field, fields[field]))}
    if wanted is None:
        harmless = [field for field in fields if not LIKE_A_KEY.search(" ".join(field))]
        matches = [field for field in harmless if field in ranks or len(fields) == 1]
    else:
        matches = [field for field in fields if ".".join(field) == wanted] or [
            field for field in fields if f".{wanted.lower()}." in f".{'.'.join(field).lower()}."
        ]
    lowest = min((ranks[field] for field in matches if field in ranks), default=None)
    best = [field for field in matches if ranks.get(field) == lowest]
    if len(best) == 1:
        return best[0]
    if wanted is not None and not best:
        raise InputError(f"{file} has no field {quoted(wanted)}; it has {named(fields) or 'none'}")
    raise InputError(
        f"{file} does not show which field holds the replies: it has "
        f"{named(best or fields) or 'no text'}\n"
        f"Name it with {argument('field')}. The answer key is never taken by default."
    )


def _rank(field: Field, holds_chat: bool) -> tuple[int, ...] | None:
    """Lower for a surer reply, and None for a field that is not named as one.

    Logs repeat a reply further down, in their traces, so the outermost comes first.
    """
    keys = [key.lower() for key in field]
    if keys and keys[-1] in REPLY_KEYS:
        # reasoning-gym keeps the part of each reply that it took for the answer beside the whole.
        return 0, len(keys), keys[-1] == "model_answer"
    if holds_chat and any(key in (*REPLY_KEYS, "choices") for key in keys):
        return 1, len(keys)
    return (2,) if any(key in REPLY_KEYS for key in keys) else None


def named(fields: Collection[Field]) -> str:
    names = [quoted(".".join(field), 80) for field in fields]
    others = [f"{len(names) - _MOST_NAMED:,} more"] if len(names) > _MOST_NAMED else []
    return listed(names[:_MOST_NAMED] + others)


def entries_in(
    records: Iterable[tuple[int, Any]], file: str, field: Field, is_one_record: bool, null: str = ""
) -> Iterator[Entry]:
    """The text that each record has in the field, with what the record says of its puzzle.

    `null` is the text for JSON's null.
    """
    lacking = Answer(lack=f"the record has no {quoted('.'.join(field), 80)}")
    for line, record in records:
        if record is BROKEN:
            yield Entry(file, line, BAD_LINE)
            continue
        last = None
        for content, reached, path, holders, member in _values_in(record, field):
            # A log that is one object has its records in its outermost list.
            turn, wrappers = member if member and is_one_record else (0, 0)
            entry = Entry(file, line, lacking, *_number(holders[wrappers:], turn))
            if reached == field and content is not _MISSING:
                entry.content = null if content is None else as_text(content)
            entry.path = path.removeprefix(".") if member else ""
            entry.is_another, last = turn == last, turn
            own = next(filter(holds_puzzle, _with_sources(holders)), None)
            try:
                entry.problem = problem_of_record(own) if own and field != ("queens",) else None
            except InputError as error:
                raise type(error)(f"{entry.place()}: {error}") from None
            yield entry


def _number(holders: tuple[dict[str, Any], ...], name: int | str) -> tuple[int | None, str]:
    """The number of a record's puzzle, and what holds that. `name` is its key, if it has one."""
    stated = [(each[key], f'"{key}"') for key in NUMBER_KEYS for each in holders if key in each]
    for value, key in [*stated, (name, "the key")] if isinstance(name, str) else stated:
        if not isinstance(value, dict | list) and (found := _SERIAL.fullmatch(str(value))):
            return int(found[1]), key
    return None, ""


def _with_sources(holders: tuple[dict[str, Any], ...]) -> Iterator[Any]:
    for holder in reversed(holders):
        yield from (holder, *map(holder.get, _SOURCE_KEYS))


def holds_puzzle(record: Any) -> bool:
    """Any log may have a question and metadata. Only reasoning-gym's are known to be the puzzle."""
    if not (isinstance(record, dict) and holds_problem(record)):
        return False
    metadata = record.get("metadata")
    if isinstance(metadata, dict) and metadata.get("source_dataset") and "puzzle" in metadata:
        return True
    return record.get("size") is not None or bool(_GYM_ROW.search(str(record.get("question"))))


def is_chat(value: Any) -> bool:
    """Whether it is a message as chat interfaces write it, or a list of them."""
    message = value[-1] if isinstance(value, list) and value else value
    return isinstance(message, dict) and "role" in message and "content" in message


def as_text(value: Any) -> str:
    """Of a chat it is the last message, unless the model never replied: a prompt is no answer."""
    if not is_chat(value):
        return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    message = value[-1] if isinstance(value, list) else value
    content = message["content"] if message["role"] in ("assistant", "model") else None
    blocks = content if isinstance(content, list) else [content]
    texts = (block.get("text") if isinstance(block, dict) else block for block in blocks)
    return "\n".join(text for text in texts if isinstance(text, str))


def is_part_of_a_board(value: Any) -> bool:
    """Whether a member of a list is a column, a queen or a row of marks, and no whole reply."""
    if isinstance(value, dict):
        return len(value) <= 3 and _is_numbers(value)
    if not isinstance(value, list | str):
        return not isinstance(value, int) or value < 1000
    for cell in value if isinstance(value, list) else ():
        if isinstance(cell, dict | list) or len(str(cell)) > (1 if isinstance(cell, str) else 5):
            return False
    text = json.dumps(value, ensure_ascii=False)
    is_pair = len(re.findall("[0-9]+", text)) <= 2 and not re.search("[0-9]{4}", text)
    return not _WORD.search(text) and (is_pair or not re.search("[2-9]", text))


def _members(value: Any) -> list[tuple[int | str, Any]]:
    """Those of a list of records, or of an object that serves as one, with their places."""
    if isinstance(value, list):
        return [] if all(map(is_part_of_a_board, value)) else [*enumerate(value)]
    if not isinstance(value, dict) or _is_numbers(value):
        return []
    first = next(iter(value.values()))
    are_alike = len(value) > 2 and all(
        isinstance(item, dict) and item.keys() == first.keys() for item in value.values()
    )
    return [*value.items()] if are_alike or all(map(str.isdecimal, value)) else []


def _is_numbers(value: dict[str, Any]) -> bool:
    """Such an object is one value, since it may be a queen or a board."""
    return all(type(item) in (int, float) and item < 1000 for item in value.values())
