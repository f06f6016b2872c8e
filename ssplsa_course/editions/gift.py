"""The quizzes as a question bank in Moodle's GIFT format, with a category for each lesson."""

import re

from ssplsa_course.editions.markup import inline_html
from ssplsa_course.editions.sources import Question, has_tag, notebooks, question_in, title_of


def question_bank() -> str:
    entries = []
    for name, notebook in notebooks().items():
        if questions := [question_in(cell) for cell in notebook.cells if has_tag(cell, "quiz")]:
            lesson = name[:2]  # with its leading zero, so that Moodle sorts the lessons in order
            entries.append(f"$CATEGORY: Learning from few labels/{lesson} {title_of(notebook).partition(' · ')[2]}")
            entries += [_entry(f"Lesson {lesson}, question {question.number}", question) for question in questions]
    return "\n\n".join(entries) + "\n"


def _entry(title: str, question: Question) -> str:
    options = [
        f"{'=' if option.is_right else '~'}{_escaped(inline_html(option.text))}#{_escaped(inline_html(option.why))}"
        for option in question.options
    ]
    return "\n".join([f"::{title}::[html]{_escaped(inline_html(question.text))}{{", *options, "}"])


def _escaped(text: str) -> str:
    # A leading % would be read as the option's weight.
    return re.sub(r"[\\~=#{}:]", r"\\\g<0>", re.sub("^%", "&#37;", " ".join(text.split())))
