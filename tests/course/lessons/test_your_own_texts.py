import csv
import re
from itertools import combinations
from math import ceil, log, sqrt
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from catalog import cells

from ssplsa_core import load_corpus
from ssplsa_core.corpora.vectors import encode_texts, load_descriptions
from ssplsa_course.kit import plotting
from ssplsa_course.kit.figure_data import series
from ssplsa_course.kit.png import DPI
from ssplsa_course.lessons.your_own_texts import (
    budget_explorer,
    guide_figure,
    rare_class_exercise,
    split_exercise,
    stratified_exercise,
)
from ssplsa_course.lessons.your_own_texts.explorers import (
    EMBEDDINGS,
    REUSE,
    SCORES,
    TEST_FRACTIONS,
    divide,
    half_width,
    outcomes,
    tweets,
)
from ssplsa_course.lessons.your_own_texts.figures import proportions_figure
from ssplsa_course.lessons.your_own_texts.practice import Advice, practice_file

N_TRAIN = budget_explorer.controls["n_train"].values


@pytest.fixture(scope="module")
def every_setting():
    return {tuple(settings.values()): outcomes(**settings) for settings in budget_explorer.site_settings()}


@pytest.mark.slow
@pytest.mark.parametrize("others", TEST_FRACTIONS)
def test_doubling_the_training_labels_gains_little_and_widens_the_intervals(others, every_setting):
    fewer, more = (every_setting[n_train, others, EMBEDDINGS] for n_train in (80, 160))
    assert round((more - fewer)["accuracy", "true"].mean(), 2) == 0.03
    assert 1.4 < half_width(more["accuracy"]) / half_width(fewer["accuracy"]) < 1.7
    assert half_width(more["proportion"]) / half_width(fewer["proportion"]) == pytest.approx(
        1 if others == REUSE else 2, abs=0.1
    )


@pytest.mark.slow
def test_the_language_model_beats_the_embeddings_and_gains_little_from_training(every_setting):
    alone = np.mean(tweets().probabilities.argmax(axis=1) == tweets().labels)
    gains = {setting: table["accuracy", "true"] - alone for setting, table in every_setting.items()}
    assert round(alone, 2) == 0.77
    assert all(gain.max() < 0 for (*_, features), gain in gains.items() if features == EMBEDDINGS)
    assert [round(gains[n_train, REUSE, SCORES].mean(), 2) for n_train in (20, 160)] == [0, 0.02]


@pytest.mark.slow
@pytest.mark.parametrize(("panel", "name"), [(0, "accuracy"), (1, "proportion")])
def test_reuse_gives_the_narrowest_intervals_and_all_settings_cover_the_truth(panel, name, every_setting):
    bottom, top = budget_explorer.draw(**budget_explorer.settings()).axes[panel].get_ylim()
    assert len(every_setting) == len(N_TRAIN) * len(TEST_FRACTIONS) * 2
    for (n_train, _, features), table in every_setting.items():
        true, _, low, high = table[name].to_numpy().T
        assert sum((low <= true) & (true <= high)) >= 8 and bottom <= low.min() and high.max() <= top
        assert half_width(every_setting[n_train, REUSE, features][name]) <= half_width(table[name])


def test_the_practice_file_is_never_overwritten(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(practice_file()).write_text("my edits")
    assert Path(practice_file()).read_text() == "my edits"


def test_a_class_is_drawn_as_typed():
    figure = proportions_figure(pd.DataFrame({"share": 1, "low": 0.9, "high": 1}, index=[r"$\nonsense$"]))
    assert plotting.to_png(figure) and figure.axes[0].get_yticklabels()[0].get_text() == r"\$\nonsense\$"


@pytest.fixture
def run_lesson(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(plotting, "display", lambda *_, **__: None)

    def run(path, **settings):
        imports, *code = (cell.source for cell in cells("15_your_own_texts", "code"))
        first = next(number for number, source in enumerate(code) if "Project(" in source)  # the others need no file
        namespace = {"SEED": 0}
        for source in [imports, *code[first:]]:
            source = source.replace("PATH = practice_file()", f"PATH = {path}")
            for name, value in settings.items():
                source = re.sub(rf"^( +{name}=).*", rf"\g<1>{value!r},", source, flags=re.MULTILINE)
            exec(source, namespace)
        return SimpleNamespace(**namespace)

    return run


def test_what_the_lesson_says_of_the_practice_file(run_lesson):
    """Asserted here, since those cells must also run on any other file."""
    lesson = run_lesson("practice_file()")
    labels = lesson.project.labels()
    assert (len(labels.test), lesson.result.n_tested, len(labels.labeled(labels.train))) == (100, 96, 50)
    assert lesson.result.majority < lesson.result.accuracy < 1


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


def test_the_explorer_draws_each_seeds_estimate_and_names_the_labels_that_it_used():
    figure, table = budget_explorer.draw(40, "¾ test, ¼ audit", SCORES), outcomes(40, "¾ test, ¼ audit", SCORES)
    for panel, name in enumerate(["accuracy", "proportion"]):
        assert np.allclose(series(figure)[panel, "estimate, 95% interval"][:, 1], table[name, "estimate"])
        assert np.allclose(series(figure)[panel, "true value"][:, 1], table[name, "true"])
    assert [axes.get_title().split(":")[0] for axes in figure.axes] == ["120 test labels", "40 audit labels"]


@pytest.mark.parametrize("others", TEST_FRACTIONS)
@pytest.mark.parametrize("n_train", N_TRAIN)
def test_a_plan_reads_200_texts_and_never_tests_on_a_training_label(n_train, others):
    train, test, audit = (set(range(1000)[part]) for part in divide(n_train, others))
    assert len(train | test | audit) == 200 and test and audit and not train & test
    assert len(audit) == 200 if others == REUSE else not audit & (train | test)


@pytest.mark.parametrize("inches", [5, 10])
def test_the_guides_texts_fit_and_do_not_touch(inches):
    figure = guide_figure()
    figure.set(figwidth=inches, dpi=DPI)
    plotting.to_png(figure)
    boxes = [text.get_window_extent() for text in figure.axes[0].texts if text.get_text()]
    assert len(boxes) > 30 and all(figure.bbox.count_contains(box.corners()) == 4 for box in boxes)
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


def split_by_loops(n_train, accuracy, budget, tie=1):
    options = [(n, a) for n, a in zip(n_train, accuracy, strict=True) if n < budget][::tie]
    return max(options, key=lambda option: option[1] - 2 * sqrt(option[1] * (1 - option[1]) / (budget - option[0])))[0]


def accuracy_by_weights(group, y, predicted):
    labeled = y >= 0
    weights = np.bincount(group)[group[labeled]] / np.bincount(group[labeled])[group[labeled]]
    return np.average((predicted == y)[labeled], weights=weights)


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        (rare_class_exercise, lambda p, wanted: ceil(log(1 - wanted) / log(1 - p))),
        (split_exercise, split_by_loops),
        (stratified_exercise, accuracy_by_weights),
    ],
)
def test_a_right_answer_in_another_style_passes(exercise, answer):
    assert exercise.judge(answer).outcome == "correct"


@pytest.mark.parametrize(
    ("exercise", "answer", "advice"),
    [
        (rare_class_exercise, lambda p, wanted: int(log(1 - wanted) / log(1 - p)) + 1, "exactly"),
        (rare_class_exercise, lambda p, wanted: round(log(1 - wanted) / log(1 - p)), "expected"),
        (split_exercise, lambda n, a, budget: split_by_loops(n, a, budget, tie=-1), "tie"),
        (split_exercise, lambda n, a, budget: n[n < budget][a[n < budget].argmax()], ""),
        (split_exercise, lambda n, a, budget: split_by_loops(n, a, budget + 1), "expected"),
        (stratified_exercise, lambda group, y, predicted: np.mean(predicted[y >= 0] == y[y >= 0]), "count too much"),
        (
            stratified_exercise,
            lambda g, y, p: sum(np.mean(g == k) * np.mean((p == y)[(g == k) & (y >= 0)]) for k in range(len(set(g)))),
            "",
        ),
    ],
)
def test_a_wrong_answer_fails_with_advice_that_fits(exercise, answer, advice):
    outcome, message = exercise.judge(answer)
    assert outcome == "not yet" and advice in message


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
