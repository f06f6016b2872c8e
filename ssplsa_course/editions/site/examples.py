"""What the site shows in place of a widget that needs a kernel: a few of its questions, asked by the real models."""

from collections.abc import Callable, Iterable
from contextlib import chdir, redirect_stdout
from html import escape
from tempfile import TemporaryDirectory

from ssplsa_core import BalancedPLSA, Project, load_corpus
from ssplsa_core.corpora.answers import Answers
from ssplsa_course.editions.site import elements
from ssplsa_course.editions.site.gallery import Gallery
from ssplsa_course.labeling.questions import ActiveQuestions
from ssplsa_course.labeling.review import most_doubted
from ssplsa_course.lessons.active_learning import oracle
from ssplsa_course.lessons.your_own_texts import practice

N_EXAMPLES = 4


def oracle_game(gallery: Gallery) -> str:
    game, folds = oracle.OracleGame(), []
    assert game.train.texts is not None
    for _ in range(N_EXAMPLES):
        text, label = game.train.texts[game.row], game.train.class_names[game.train.labels[game.row]]
        folds.append(_fold(text, f"Its label is “{label}”. The model predicted “{game.answer(label)}”."))
    curve = elements.image(gallery.drawn(game.figure(), oracle.ALT), "../")
    return _examples(
        "The model asks for the labels of these texts first. Is each about food, music, sport or travel?", folds, curve
    )


def test_questions(gallery: Gallery) -> str:
    survey = load_corpus("survey")
    folds = _folds_with_labels(practice.rows_left_to_label(survey))
    return _examples(f"These test texts have no label yet. The classes are {', '.join(survey.class_names)}.", folds)


def training_questions(gallery: Gallery) -> str:
    def asked(answers: Answers) -> list[int]:
        questions = ActiveQuestions(answers, BalancedPLSA(random_state=0), "top_two_margin", N_EXAMPLES)
        for _ in range(N_EXAMPLES):
            if (row := questions.next(answers.labeled())) is not None:
                questions.passed.add(row)
        return sorted(questions.passed)

    folds = _folds_with_labels(_in_the_practice_file(asked))
    return _examples("After training on the practice file, the model asks for the labels of these texts.", folds)


def doubted_labels(gallery: Gallery) -> str:
    rows = _in_the_practice_file(lambda answers: most_doubted(answers.labeled(), answers.split()[0]))
    folds = _folds_with_labels(rows[:N_EXAMPLES])
    return _examples("A model finds the labels of these training texts least probable. Are they mistakes?", folds)


# By the call that shows the widget.
EXAMPLES = {
    "OracleGame(": oracle_game,
    "label_test_set(": test_questions,
    "label_training_set(": training_questions,
    "review_labels(": doubted_labels,
}


def _in_the_practice_file(find: Callable[[Answers], list[int]]) -> list[int]:
    with TemporaryDirectory() as folder, chdir(folder), redirect_stdout(None):
        return find(Project(practice.practice_file(), test_size=practice.TEST_SIZE).answers)


def _folds_with_labels(rows: Iterable[int]) -> list[str]:
    survey = load_corpus("survey")
    assert survey.texts is not None
    names = survey.class_names[survey.labels]
    return [_fold(survey.texts[row], f"Its label in the corpus is “{names[row]}”.") for row in rows]


def _fold(text: str, answer: str) -> str:
    return f"<details><summary>{escape(text)}</summary><p>{escape(answer)}</p></details>"


def _examples(lead: str, folds: list[str], after: str = "") -> str:
    task = "Choose a class for each text, and then open it to see its label."
    return f'<div class="examples"><p>{lead} {task}</p>{"".join(folds)}{after}</div>'
