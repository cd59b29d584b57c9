"""Grading answers to puzzles, by the rules of docs/scoring.md.

Sheets and replies take the same steps:

    fields     finds the answers in a file of records
    matching   says which puzzle each answer is for
    marks      checks an answer, and gives it credit

`sheets` takes them for a file or for boards from Python, and adds:

    sheet_files     tells records from text, and requires one field of answers
    sheet_text      cuts a text at its puzzles' numbers
    sheet_answers   reads one answer

`score` takes them for replies in free text, and adds:

    choosing   decides which one attempt in a reply is its answer, without checking any
    attempts   tells a reply's attempts from its restated puzzle and its checks
    passages   cuts a reply into stretches that are short enough to read and split no board
    markup     takes LaTeX and Markdown off a reply
    phrases    knows the words for "this is my answer", "there is no solution" and "I give up"
"""
