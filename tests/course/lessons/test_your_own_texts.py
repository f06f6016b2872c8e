import csv
import re
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from catalog import cells

from ssplsa_core import load_corpus
from ssplsa_core.corpora.vectors import encode_texts, load_descriptions
from ssplsa_core.project.grading import accuracy_interval as interval
from ssplsa_course.kit import plotting
from ssplsa_course.kit.figure_data import series
from ssplsa_course.lessons.your_own_texts.explorers import grades, grading_explorer
from ssplsa_course.lessons.your_own_texts.figures import shares_figure
from ssplsa_course.lessons.your_own_texts.practice import Advice, practice_file


def n_holding(chosen, size, seed):
    truth, n_right = grades(chosen, size, seed)
    low, high = interval(n_right, size)
    return np.count_nonzero((low <= truth) & (truth <= high))


@pytest.mark.parametrize("seed", range(3))
def test_the_explorer_shows_what_the_lesson_says(seed):
    assert min(n_holding("at random", size, seed) for size in (10, 40, 400)) >= 33
    assert max(n_holding("the least certain", size, seed) for size in (40, 400)) <= 8
    truth, n_right = grades("the most certain", 100, seed)
    assert n_right.mean() / 100 > truth + 0.03


def test_the_practice_file_is_never_overwritten(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(practice_file()).write_text("my edits")
    assert Path(practice_file()).read_text() == "my edits"


def test_a_class_is_drawn_as_typed():
    figure = shares_figure(pd.DataFrame({"share": 1, "low": 0.9, "high": 1}, index=[r"$\nonsense$"]))
    assert plotting.to_png(figure) and figure.axes[0].get_yticklabels()[0].get_text() == r"\$\nonsense\$"


@pytest.fixture
def run_lesson(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(plotting, "display", lambda *_, **__: None)

    def run(path, **settings):
        namespace = {}
        for cell in cells("15_your_own_texts", "code"):
            if not re.search(r"\b(random_grade|errors|mean_errors)\b", cell.source):  # these never meet the file
                source = cell.source.replace("PATH = practice_file()", f"PATH = {path}")
                for name, value in settings.items():
                    source = re.sub(rf"^( +{name}=).*", rf"\g<1>{value!r},", source, flags=re.MULTILINE)
                exec(source, namespace)
        return SimpleNamespace(**namespace)

    return run


def test_what_the_lesson_says_of_the_practice_file(run_lesson):
    """Asserted here, since those cells must also run on any other file."""
    lesson = run_lesson("practice_file()")
    labels = lesson.project.labels()
    assert (len(labels.test), lesson.grade.n_tested, len(labels.labeled(labels.train))) == (100, 96, 50)
    assert lesson.grade.majority < lesson.grade.accuracy < 1
    assert np.allclose(lesson.interval(32, 40), interval(32, 40))


def test_a_file_in_another_encoding_gets_advice_and_then_reads(run_lesson):
    Path("mine.csv").write_bytes("text\nőszi idő jön\nárvíz és eső\n".encode("cp1250"))
    with pytest.raises(Advice) as caught:
        run_lesson('"mine.csv"')
    assert "cp1250" in caught.value._render_traceback_()[0]
    assert run_lesson('"mine.csv"', encoding="cp1250").corpus.texts[0] == "őszi idő jön"


@pytest.mark.slow
@pytest.mark.parametrize("encoder", ["all-MiniLM-L6-v2", "paraphrase-multilingual-MiniLM-L12-v2"])
def test_with_an_encoder_descriptions_give_an_export_before_any_label(encoder, run_lesson, tmp_path, monkeypatch):
    pytest.importorskip("sentence_transformers", reason="It is in the vectors extra.")
    monkeypatch.setitem(encode_texts.__kwdefaults__, "cache", tmp_path / "cache")
    snippets = load_corpus("snippets")
    pd.DataFrame({"text": snippets.texts}).to_csv("mine.csv", index=False)
    run_lesson('"mine.csv"', encoder=encoder, examples=load_descriptions("snippets"))
    export = pd.read_excel("mine_predictions.xlsx", engine="openpyxl")
    assert np.mean(export["predicted class"] == snippets.class_names[snippets.labels]) > 0.8
    assert export.columns[-1] == "confidence (not calibrated)"


def test_the_explorer_draws_each_students_grade_as_holding_or_missing():
    truth, n_right = grades("the least certain", 400, 0)
    drawn, (_, high) = series(grading_explorer.draw("the least certain", 400, 0)), interval(n_right, 400)
    assert np.allclose(drawn[0, "misses it"][:, 1], n_right[high < truth] / 400)
    assert np.allclose(drawn[0, "true accuracy"][:, 1], truth)


def rows(n, words, label):
    rng = np.random.default_rng(0)
    return [(f"{' '.join(rng.choice(words.split(), 6))} {row}", label(row)) for row in range(n)]


HUNGARIAN, GREEK = "árvíz tűrő tükör fúró gép őszi idő", "καλός καιρός σήμερα θάλασσα ήλιος βροχή"
FILES = {
    "no labels": (lambda: rows(20, HUNGARIAN, lambda row: ""), "No model yet"),
    "one class": (lambda: rows(20, GREEK, lambda row: "ναι" if row % 2 else ""), "No model yet"),
    "one row": (lambda: rows(1, GREEK, lambda row: "ναι"), "No result yet"),
    "lone examples": (lambda: rows(20, GREEK, lambda row: {0: "a", 1: "b"}.get(row, "")), "Wrote 20"),
    "all labeled": (lambda: rows(20, HUNGARIAN, lambda row: ["-1", r"$\x$", "<b>"][row % 3]), "Wrote 20"),
    "copies and blanks": (lambda: [("red wine", "a"), ("", "b"), ("red wine", "b")] * 5, "No model yet"),
}
LARGE = pytest.param(
    lambda: rows(100_000, GREEK, lambda row: "ab"[row % 2] * (row % 99 < 2)),
    "Wrote 100,000",
    marks=pytest.mark.slow,
    id="large",
)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("make_rows", "message"), [*(pytest.param(*case, id=name) for name, case in FILES.items()), LARGE]
)
def test_every_cell_runs_on_a_students_own_file(make_rows, message, tmp_path, run_lesson, capsys):
    with open("mine.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("text", "label"), *make_rows()])
    run_lesson('"mine.csv"')
    assert message in capsys.readouterr().out
    assert all(path.name.startswith(("mine", ".mine")) for path in tmp_path.iterdir())


def test_a_column_of_ids_for_labels_gets_advice(run_lesson):
    table = rows(800, GREEK, lambda row: f"id{row}" if row % 50 else "")
    pd.DataFrame(table, columns=["text", "label"]).to_csv("mine.csv", index=False)
    with pytest.raises((Advice, ValueError), match="Check the label column"):
        run_lesson('"mine.csv"')
