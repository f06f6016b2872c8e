import csv
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from catalog import cells

from ssplsa_core import Corpus, load_corpus
from ssplsa_core.corpora.answers import text_key
from ssplsa_core.corpora.vectors import encode_texts, load_descriptions
from ssplsa_course.kit import plotting
from ssplsa_course.kit.figure_data import series
from ssplsa_course.lessons.your_own_texts.explorers import grades, grading_explorer, interval
from ssplsa_course.lessons.your_own_texts.figures import labels_figure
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
    corpus = Corpus.from_texts(["red wine"], [r"$\nonsense$"])
    figure = labels_figure(corpus, np.array([0]), np.array([], dtype=int))
    assert plotting.to_png(figure) and figure.axes[0].get_yticklabels()[0].get_text() == r"\$\nonsense\$"


@pytest.fixture
def run_lesson(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(plotting, "display", lambda *_, **__: None)

    def run(path, settings=""):
        namespace = {}
        for cell in cells("12_your_own_texts", "code"):
            if "random_grade" not in cell.source:  # the slow experiment on Reuters, which never meets the file
                source = cell.source.replace("PATH = practice_file()", f"PATH = {path}")
                exec(source.replace("SEED = 0", f"SEED = 0\n{settings}"), namespace)
        return SimpleNamespace(**namespace)

    return run


def test_what_the_lesson_says_of_the_practice_file(run_lesson):
    """Asserted here, since those cells must also run on any other file."""
    lesson = run_lesson("practice_file()")
    assert len(lesson.test) - len(lesson.graded) == 4
    assert 0.5 < np.mean(lesson.truth == lesson.guess) < 1
    assert len(lesson.final.model.aspect_given_doc_) == 240 and np.sum(lesson.y_hidden != -1) == 24
    assert np.allclose(lesson.interval(32, 40), interval(32, 40))


@pytest.mark.parametrize(("n_strays", "heading"), [(0, "confidence (calibrated)"), (1, "confidence (not calibrated)")])
def test_the_export_is_calibrated_only_if_the_model_learned_every_test_class(n_strays, heading, run_lesson):
    table = pd.read_csv(practice_file())
    table.loc[table["text"].map(text_key).sort_values().index[:n_strays], "label"] = "other"
    table.to_csv("mine.csv", index=False)
    run_lesson('"mine.csv"')
    assert pd.read_excel("mine_predictions.xlsx", engine="openpyxl").columns[-1] == heading


def test_a_file_in_another_encoding_gets_advice_and_then_reads(run_lesson):
    Path("mine.csv").write_bytes("text\nőszi idő jön\nárvíz és eső\n".encode("cp1250"))
    with pytest.raises(Advice) as caught:
        run_lesson('"mine.csv"')
    assert "cp1250" in caught.value._render_traceback_()[0]
    assert run_lesson('"mine.csv"', 'ENCODING = "cp1250"').corpus.texts[0] == "őszi idő jön"


@pytest.mark.slow
@pytest.mark.parametrize("encoder", ["all-MiniLM-L6-v2", "paraphrase-multilingual-MiniLM-L12-v2"])
def test_with_an_encoder_descriptions_give_an_export_before_any_label(encoder, run_lesson, tmp_path, monkeypatch):
    pytest.importorskip("sentence_transformers", reason="It is in the vectors extra.")
    monkeypatch.setitem(encode_texts.__kwdefaults__, "cache", tmp_path / "cache")
    snippets = load_corpus("snippets")
    pd.DataFrame({"text": snippets.texts}).to_csv("mine.csv", index=False)
    run_lesson('"mine.csv"', f"ENCODER, CLASSES = {encoder!r}, {load_descriptions('snippets')!r}")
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
    "no labels": (lambda: rows(20, HUNGARIAN, lambda row: ""), "No export yet"),
    "one class": (lambda: rows(20, GREEK, lambda row: "ναι" if row % 2 else ""), "No grade yet"),
    "one row": (lambda: rows(1, GREEK, lambda row: "ναι"), "No grade yet"),
    "lone examples": (lambda: rows(20, GREEK, lambda row: {0: "a", 1: "b"}.get(row, "")), "No cross-validation yet"),
    "all labeled": (lambda: rows(20, HUNGARIAN, lambda row: ["-1", r"$\x$", "<b>"][row % 3]), "Wrote 20"),
    "copies and blanks": (lambda: [("red wine", "a"), ("", "b"), ("red wine", "b")] * 5, "No export yet"),
    "a class a row": (lambda: rows(800, GREEK, lambda row: f"id{row}" if row % 50 else ""), "Check the label column"),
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
