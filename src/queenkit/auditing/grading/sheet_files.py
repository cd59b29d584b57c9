"""The answers in a sheet's file: records with one field of boards, or else text.

An answer key may stand beside the answers, and only the user can say which is which. So a sheet
with two fields that could hold answers is refused.
"""

import io
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from queenkit.auditing.grading import fields
from queenkit.auditing.grading.matching import Entry
from queenkit.auditing.grading.sheet_answers import AnswerReader, placeholder
from queenkit.auditing.grading.sheet_text import answers_in
from queenkit.errors import InputError, argument, quoted
from queenkit.formats.reading import NoBoardError, boards_in
from queenkit.formats.reading.context import Context
from queenkit.formats.reading.found import Damage
from queenkit.formats.reading.tables import tables_in
from queenkit.formats.reading.text import cleaned
from queenkit.formats.records import RecordFile

Records = list[tuple[int, Any]]

_SAMPLE = 1000  # So many records show which fields hold boards.
_OF_THE_PUZZLE = re.compile(r"queens|blocked|excluded_(?:anti)?diagonals|metadata|question|prompt")
# Such a name only adds a doubt: the field may be the answers, though none of them is a board.
_MAY_BE_MEANT = re.compile(
    r"(?i)answer|submi[st]|respons|repl[iy]|predict|attempt|guess|completion"
)
_TIME = re.compile(r"(?:[0-9]{1,4}[-/.]){2}[0-9]{1,4}(?:[ T][0-9]{1,2}:[^\n]{2,25})?")
_NUMBER_COLUMN = re.compile(
    r"(?i)#|no\.?|nr\.?|number|(?:puzzle|problem|question|exercise|task)(?:[ _]\w+| ?#)?"
)
_TITLE = re.compile(
    r"""\A\#\ .*(?=\n[0-9]+\.\ )          # A student's name above the answers, whatever it is,
    |\A[^\W\d][^,;\t\n]*+[,;\t]++(?=\n)   # or a spreadsheet's row with one cell above its header.
      (?=[\s,;]++[^0-9,;\t\n]++[,;\t][^0-9,;\t\n]{2})""",
    re.VERBOSE,
)


def entries_in(text: str, reader: AnswerReader, puzzles: int) -> list[Entry]:
    context = reader.context
    if not (records := _json_records(text, context)):
        lines = _TITLE.sub("", cleaned(text)).split("\n")
        if re.match(",0,1,2" if context.input_format != "table" else ",?0,1,2", lines[0]):
            lines[0] = ""  # pandas numbers the columns so.
        records = _take_tables(lines, context)
        if not (entries := _of_text(lines, reader, puzzles)) and not records:
            under = f" under {quoted(context.field)}" * (context.field is not None)
            raise NoBoardError(f"{context.name} holds no board{under}")
        if not records:
            return entries
        if entries:
            raise entries[0].error("holds an answer outside the table of answers")
    context.meet_field(".".join(field := _field(records, context)))
    entries = [*fields.entries_in(records, context.name, field, len(records) == 1, null="null")]
    for entry in entries:
        if isinstance(entry.content, str):
            entry.content = reader.only(entry.content, entry.line or 1)
    return entries


def _json_records(text: str, context: Context) -> Records:
    """Empty unless there are objects, or one array of answers. A board may itself be an array."""
    file = RecordFile(io.StringIO(text), context.name, fields.NUMBER_KEYS, context.check_time)
    try:
        records = list(file) if file.kind != "CSV" else []
    except InputError:
        if '":' in text:
            raise
        return []
    whole = (record for _, record in records if not fields.is_part_of_a_board(record))
    if file.kind != "JSON":
        return records if any(isinstance(record, dict) for record in whole) else []
    has_columns = any(type(record) is int and record < 1000 for _, record in records)
    return records if not has_columns and any(True for _ in whole) else []


def _take_tables(lines: list[str], context: Context) -> Records:
    """The rows of the tables that have boards in their cells. Their lines are left blank."""
    records = []
    # An empty row would end a table, so the reader gets it as a rule, which it passes over.
    ruled = [line if line.strip(" \t,;") else "---" for line in lines]
    for table in tables_in(ruled, 1, None, lambda cell: _has_board(cell, context), context):
        lines[table.line - 1 : table.last_line] = [""] * (table.last_line - table.line + 1)
        for line, _, values, *_ in table.rows:
            record: dict[str, str] = {}
            for value in values:
                name = "puzzle" if _NUMBER_COLUMN.fullmatch(value.field) else value.field
                name = name.lower() if name.lower() in fields.NUMBER_KEYS else name
                # Cells under one name stay together, so that neither hides the other.
                record[name] = f"{record[name]}\n{value.text}" if name in record else value.text
            if any(record.values()):
                records.append((line, record))
    return records


def _has_board(text: str, context: Context) -> bool:
    if len(text) < 3:  # A lone 1 is a board of size 1, but far more often a count or a mark.
        return False
    own = Context("", size=context.size, any_size=True)
    return any(not isinstance(each.piece, Damage) for each in boards_in(text, own.size, own))


def _field(records: Records, context: Context) -> fields.Field:
    # A field may first come late, so the sample also has a record for each set of keys.
    by_keys = {tuple(record): (line, record) for line, record in records if type(record) is dict}
    records = [*records[:_SAMPLE], *by_keys.values()]
    if context.field is not None:
        return fields.chosen_field(fields.texts_in(records), context.field, context.name)
    present = defaultdict(set)
    for value in fields.texts_in(records):
        present[value.field].add(fields.as_text(value.content))
    is_beside_puzzles = any(fields.holds_puzzle(record) for _, record in records)
    candidates = []
    for field, texts in present.items():
        is_of_the_puzzle = is_beside_puzzles and field and _OF_THE_PUZZLE.fullmatch(field[0])
        if is_of_the_puzzle or all(map(_TIME.fullmatch, texts)):
            continue
        are_held = any(texts) and all(map(placeholder, filter(None, texts)))
        is_named = _MAY_BE_MEANT.search(" ".join(field))
        if is_named or are_held or any(_has_board(text, context) for text in texts):
            candidates.append(field)
    if not candidates:
        raise NoBoardError(f"{context.name} holds no board")
    if len(candidates) == 1 and fields.LIKE_A_KEY.search(" ".join(candidates[0])):
        candidates += (field for field in present if field != candidates[0])
    _require_one(candidates, context)
    return candidates[0]


def _require_one(candidates: Sequence[fields.Field], context: Context) -> None:
    if len(candidates) > 1:
        raise InputError(
            f"{context.name} may have its answers under {fields.named(candidates)}\n"
            f"Name the one to grade with {argument('field')}."
        )


def _of_text(lines: list[str], reader: AnswerReader, puzzles: int) -> list[Entry]:
    context, written = reader.context, [*answers_in(lines, reader)]
    answers = [each for each in written if not each.is_doubtful]
    labels = Counter(each.label for each in answers if each.label)
    numbers = [each.number for each in answers if each.number is not None]
    are_too_many = len(answers) > puzzles or len(set(numbers)) < len(numbers)
    _require_one([(label,) for label in labels if are_too_many or labels[label] > 1], context)
    for one, other in pairwise(answers):
        if one.line == other.line and one.number is not None:
            raise context.error(one.line, "holds two answers; give each its own line")
    if len(numbers) < len(answers) and len(written) == puzzles:
        answers = sorted(written, key=lambda each: each.line)
    return [Entry(context.name, each.line, each.answer, each.number) for each in answers]
