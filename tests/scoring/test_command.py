import json
from pathlib import Path

import pytest

from queenkit.cli import queens
from queenkit.cli.exits import run

PUZZLES = "".join(f'{{"size": 4, "queens": ["{square}"]}}\n' for square in ("b4", "c4", "a4"))
REPLIES = ["Try 2 1 4 3.\nFinal answer: 2 4 1 3", "\\boxed{3, 1, 2, 4}", "There is no solution."]


@pytest.fixture
def score(tmp_path, monkeypatch, capsys):
    """Run the command in this process, on a file with the given text."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    Path("puzzles.jsonl").write_text(PUZZLES)

    def command(text, *options, problem="puzzles.jsonl", encoding="utf-8"):
        Path("replies").write_text(text, encoding)
        status = run(queens, ["score", "replies", "--problem", problem, *options])
        printed = capsys.readouterr()
        return status, printed.out + printed.err

    return command


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def chat(reply):
    return [{"role": "user", "content": "3 1 4 2"}, {"role": "assistant", "content": reply}]


def outcomes(result):
    return sorted((each["puzzle"], each["right"]) for each in json.loads(result[1])["scores"])


def test_a_text_file_is_one_reply(score):
    right = "Right: 4 queens, none attacking another.\nAnswer: 2 4 1 3\nCredit: 1\n"
    assert score(REPLIES[0], problem="4", encoding="utf-16") == (0, right)
    named = right + 'Read the replies in "queens".\n'
    assert score('# Result\n{"size": 4, "queens": [2, 4, 1, 3]}', problem="4") == (0, named)
    assert score("[[1, 2], [2, 4], [3, 1], [4, 3]] is it", problem="4") == (0, right)
    assert score("[[1, 2], [2, 4], [3, 1], [4, 3]]\nThat is it.", problem="4") == (0, right)
    assert score("Row,Column\n1,2\n2,4\n3,1\n4,3", problem="4") == (0, right)
    assert score("Trying\n[1, 2, 3, 4]\n[2, 1, 4, 3]\n[2, 4, 1, 3]", problem="4") == (0, right)
    assert score('[".Q..", "...Q", "Q...", "..Q."]', problem="4") == (0, right)
    assert score('".Q.."\n"...Q"\n"Q..."\n"..Q."', problem="4") == (0, right)
    status, printed = score(REPLIES[0], "--pick", "2")
    assert status == 1 and printed.startswith("Wrong: the given queen on c4")
    assert score("", problem="4") == (1, "Unanswered: the reply holds no whole board.\nCredit: 0\n")


def test_several_text_files_are_a_reply_each(score):
    Path("other").write_text("Sorry.")
    status, printed = score(REPLIES[0], "other", problem="4")
    assert status == 1
    assert printed.splitlines() == [
        "2 replies: 1 right, 0 wrong, 1 unanswered; mean credit 0.5.",
        "  other: unanswered: the reply holds no whole board",
    ]


@pytest.mark.parametrize(
    "text",
    [
        lines(REPLIES),
        f"```json\n// From the first run.\n{lines(REPLIES)}\n```",
        json.dumps(REPLIES, indent=1),
        json.dumps([{"reply": reply} for reply in REPLIES], indent=1),
        lines({"answer": reply} for reply in REPLIES),
        lines({"text": "2 4 1 3", "answer": "2 4 1 3", "completion": r} for r in REPLIES),
        lines({"id": 700 + i, "response": r} for i, r in enumerate(REPLIES)),
        lines({"custom_id": f"request-{i}", "response": REPLIES[i]} for i in (2, 0, 1)),
        json.dumps({"id": 7, "runs": [{"id": i, "reply": REPLIES[i]} for i in (2, 0, 1)]}),
        json.dumps({i + 1: {"response": REPLIES[i], "answer": "2 4 1 3"} for i in (2, 0, 1)}),
        json.dumps({"model": "small", "responses": REPLIES}),
        "Run 3\n" + json.dumps([{"reply": r, "answer": "2 4 1 3"} for r in REPLIES], indent=1),
        lines({"doc_id": i, "resps": [[r]], "target": "2 4 1 3"} for i, r in enumerate(REPLIES)),
        "answer,response\n" + "".join(f'2 4 1 3,"{reply}"\n' for reply in REPLIES),
        "Run 3\n\nid;reply\r\n" + "".join(f'{i};"{REPLIES[i]}"\r\n' for i in (2, 0, 1)),
        lines({"id": i, "response": REPLIES[i]} for i in (2, 0, 1)),
        lines({"puzzle": str(i + 1), "id": 1, "output": REPLIES[i]} for i in (2, 0, 1)),
        lines({"puzzle": "_ Q _ _", "output": reply} for reply in REPLIES),
        lines({"response": {"choices": [{"message": {"content": r}}]}} for r in REPLIES),
        lines({"messages": chat([{"text": reply}])} for reply in REPLIES),
        lines([[2, 4, 1, 3], [3, 1, 2, 4], "none"]),
    ],
)
def test_replies_are_matched_to_their_puzzles(score, text):
    assert outcomes(score(text, "--format", "json")) == [(1, True), (2, False), (3, True)]


def test_the_json_report(score):
    status, printed = score(lines({"reply": reply} for reply in REPLIES), "--format", "json")
    report = json.loads(printed)
    assert "share" in report["scores"][1].pop("message")
    assert report.pop("scores")[1] == {
        **{"file": "replies", "line": 2, "puzzle": 2, "right": False, "credit": 0, "path": None},
        **{"board": [3, 1, 2, 4], "fault": "diagonal"},
    }
    totals = {"passed": False, "right": 2, "wrong": 1, "unanswered": 0, "credit": 2 / 3}
    assert report.pop("fields") == ["reply"]
    assert (status, report) == (1, pytest.approx(totals))


def test_a_damaged_or_missing_reply_fails_and_the_rest_are_scored(score):
    text = '{"puzzle": 2, "reply": "3 1\n' + lines([{"puzzle": 1, "reply": REPLIES[0]}] * 2)
    status, printed = score(text + lines([{"puzzle": 3, "error": "overloaded"}]))
    assert status == 1
    assert printed.splitlines() == [
        "4 replies to 3 puzzles: 2 right, 0 wrong, 3 unanswered; mean credit 0.4.",
        "  line 1: unanswered: the line is not a whole record",
        "  puzzle 3, line 4: unanswered: the record has no 'reply'",
        "  puzzle 2: unanswered: there is no reply to it",
        'Read the replies in "reply".',
        'Matched to the puzzles by "puzzle", counted from 1.',
    ]


def test_a_prompt_is_never_scored_as_the_reply(score):
    prompt = {"messages": [{"role": "user", "content": "For example, 2 4 1 3."}]}
    assert score(lines([prompt]), problem="4")[0] == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (lines(REPLIES[:2]), "3 problems and 2 answers"),
        (REPLIES[0], "3 problems and 1 answer"),
        (lines([{"puzzle": 4, "reply": ""}]), "they run from 1 to 3"),
        (lines([{"puzzle": 2, "reply": ""}, {"reply": ""}]), "numbered 2 in the place of number 1"),
        (lines({"id": i, "reply": ""} for i in (1, 2)), "may count from 0 or from 1"),
        (lines({"id": 700 - i, "reply": ""} for i in range(3)), "answers puzzle 700"),
        (lines([{"response": "2 4 1 3", "prediction": ""}] * 3), "'response' and 'prediction'"),
        (lines([{"expected": "2 4 1 3"}] * 3), "which field"),
        (PUZZLES.replace("}", ', "queenkit": 1, "answer": [2, 4, 1, 3]}'), "which field"),
        (json.dumps([{"reply": r} for r in REPLIES], indent=1)[:-9], "bad JSON"),
        ('id,reply\n1,"2 4 1 3\n', "bad CSV"),
        (lines([{"question": "?", "answer": "2 4 1 3", "said": ""}] * 3), "which field"),
        (lines([{"answer": "2 4 1 3", "said": "I give up"}] * 3), "which field"),
    ],
)
def test_a_file_that_cannot_be_matched_is_an_error(score, text, cause):
    status, printed = score(text)
    assert status == 2 and cause in printed


def gym_item(square, **more):
    rows = [["Q" if f"{file}{rank}" == square else "_" for file in "abcd"] for rank in "4321"]
    return {"question": "Place the rest:\n" + "\n".join(map(" ".join, rows)), **more}


@pytest.mark.parametrize("problem", ["replies", "puzzles.jsonl", "4"])
def test_a_record_is_scored_against_its_own_puzzle(score, problem):
    answers = {"c4": "3 1 4 2", "a4": "no solution", "b4": "2 4 1 3"}
    ours = lines({"size": 4, "queens": [q], "id": 1, "reply": r} for q, r in answers.items())
    assert score(ours, problem=problem)[0] == 0
    samples = [
        {"metadata": {"size": 4, "queens": [q]}, "output": {"completion": r}}
        for q, r in answers.items()
    ]
    assert "that the records hold" in score(json.dumps({"samples": samples}), problem=problem)[1]
    results = [
        gym_item(
            square,
            expected_answer=right,
            best_full_model_response=right,
            completions=[{"model_answer": r, "full_model_response": r} for r in (right, "?")],
        )
        for square, right in answers.items()
    ]
    status, printed = score(json.dumps({"name": "n_queens", "results": results}), problem=problem)
    assert status == 1 and "3 right, 0 wrong, 3 unanswered" in printed
    assert "line 1" not in printed
    assert "results[2].completions[1].full_model_response: unanswered" in printed


def test_a_record_cannot_make_its_puzzle_easier(score):
    record = {"size": 4, "queens": [], "reply": "2 4 1 3"}
    status, printed = score(lines([record]), "--place", "c4", problem="4")
    assert status == 1 and "given queen on c4" in printed
    assert score(lines([record]), "--pick", "2")[0] == 2


def test_a_field_can_be_named(score):
    log = lines([{"key": {"text": "2 4 1 3"}, "said": {"text": "1 2 3 4"}}])
    statuses = [
        score(log, "--field", name, problem="4")[0] for name in ("key", "said.text", "text", "x")
    ]
    assert statuses == [0, 1, 2, 2]


def test_an_array_of_boards_is_never_one_long_reply(score):
    for log in ([[1, 2, 3, 4], [2, 4, 1, 3]], ["1234", "2413"], {"reply": ["1 2 3 4", "2 4 1 3"]}):
        assert "1 right, 1 wrong" in score(json.dumps(log), problem="4")[1]


def test_the_time_limit_holds_for_a_long_log(score):
    assert score(lines([{"reply": "2 4 1 3"}]) * 200_000, "--timeout", "0.05", problem="4")[0] == 3


def test_a_table_is_never_one_long_reply(score):
    assert "1 right, 1 wrong" in score("id,answer\n1,1234\n2,2413\n", problem="4")[1]
    assert score("id, said, key\n1, 1 2 3 4, 2 4 1 3\n2, 2 4 1 3, 2 4 1 3", problem="4")[0] == 2
    Path("bare.csv").write_text("1,2,3,4\n2,4,1,3\n")
    assert score("2 4 1 3", "bare.csv", problem="4")[0] == 2
