"""The protocol, the grid and the explorers on an instructor's own texts."""

from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from catalog import EXPLORERS

from ssplsa_core import Corpus, load_corpus, read_corpus
from ssplsa_core.experiments import runner
from ssplsa_core.experiments.baselines import BASELINES
from ssplsa_core.experiments.protocol import make_task
from ssplsa_core.experiments.runner import run_grid
from ssplsa_core.experiments.runs import MODELS, WITH_VECTORS, Run
from ssplsa_course.kit.controls import corpus_choice
from ssplsa_course.kit.explorer import Explorer, Panel
from ssplsa_course.kit.figure_data import series
from ssplsa_course.kit.plotting import new_figure, to_png
from ssplsa_course.lessons.start_here import few_labels_explorer

SNIPPETS = load_corpus("snippets")
TOPICS = SNIPPETS.class_names[SNIPPETS.labels]
PARTLY = np.where(np.arange(240) == 7, "a lone one", np.where(np.arange(240) % 3, TOPICS, ""))
ON_ANY_CORPUS = (
    "start_here.few_labels_explorer",
    "fake_labels.fake_label_explorer",
    "how_sure.temperature_explorer",
)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(labels=TOPICS, path="texts.csv"):
    pd.DataFrame({"text": SNIPPETS.texts, "label": labels}).to_csv(path, index=False)
    return path


def grid(*corpora, method="naive Bayes", **options):
    return run_grid([Run("mine", corpus, method, 0.2, 0) for corpus in corpora], **{"n_jobs": 1} | options)


def test_a_name_a_corpus_and_a_path_give_one_task(tmp_path):
    for one, same in (("snippets", SNIPPETS), (write(), tmp_path / "texts.csv"), (write(), read_corpus(write()))):
        expected, task = make_task(one, 0.1, 1), make_task(same, 0.1, 1)
        assert (task.X_test != expected.X_test).nnz == 0 and np.array_equal(task.y_train, expected.y_train)


def test_unlabeled_rows_are_never_tested_on_and_every_class_keeps_a_label():
    task = make_task(write(PARTLY), 0.003, 0)
    assert task.y_test.min() > 0 and np.sum(task.y_oracle == -1) == 80
    assert sorted(task.y_train[task.y_train >= 0]) == list(range(len(SNIPPETS.class_names) + 1))


def test_a_classs_only_text_is_for_training_even_where_most_classes_have_one():
    corpus = read_corpus(write(["a"] * 5 + ["b"] * 5 + [f"lone {n}" for n in range(30)] + [""] * 200))
    assert set(corpus.class_names[make_task(corpus, 1, 0).y_test]) == {"a", "b"}


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ([""] * 240, "No labels in texts.csv"),
        (["a"] * 240, r"Only one class in texts.csv \('a' 240\)"),
        (["a"] * 9 + ["b"] * 2 + [""] * 229, r"Too few labels in texts.csv \('a' 9, 'b' 2\).*at least 3"),
    ],
)
def test_too_few_classes_or_labels_are_named(labels, message):
    for use in (lambda path: make_task(path, 0.1, 0), grid, few_labels_explorer.with_corpus):
        with pytest.raises(ValueError, match=message):
            use(write(labels))


def test_a_misspelt_name_or_path_is_told_apart():
    with pytest.raises(ValueError, match="No corpus is called 'reutres'.*reuters"):
        few_labels_explorer.with_corpus("reutres")
    with pytest.raises(FileNotFoundError, match="no file or folder .*text.csv"):
        grid("text.csv")
    with pytest.raises(TypeError, match="not a DataFrame"):
        few_labels_explorer.with_corpus(pd.DataFrame())


def test_a_folder_is_read_again_when_it_gains_a_text(tmp_path):
    for number, name in enumerate("aaabbbb"):
        (folder := tmp_path / "letters" / name).mkdir(parents=True, exist_ok=True)
        (folder / f"{number}.txt").write_text(f"some bread{number}", encoding="utf-8")
        if number >= 5:
            assert len(make_task("letters", 1, 0).y_train) == number


def test_workers_give_the_same_rows_under_readable_names(tmp_path):
    (tmp_path / "other").mkdir()
    corpora = "snippets", write(), tmp_path / "texts.csv", SNIPPETS, write(PARTLY, "other/texts.csv")
    rows = grid(*corpora, n_jobs=2, jobs_folder="jobs")
    names = ["snippets", "texts.csv", "texts.csv", "corpus of 240 documents", "texts.csv (2)"]
    assert rows["corpus"].tolist() == names and rows["micro_f1"][[0, 1]].tolist() == rows["micro_f1"][[3, 2]].tolist()
    assert rows.equals(grid(*corpora))


def test_jobs_are_reused_until_the_file_is_edited(monkeypatch):
    first = grid(write(), jobs_folder="jobs")
    with monkeypatch.context() as patched:
        patched.setattr(runner, "perform", None)
        assert grid(read_corpus("texts.csv"), jobs_folder="jobs").equals(first)
    assert grid(write(PARTLY), jobs_folder="jobs")["n_labeled"][0] < first["n_labeled"][0]


@pytest.mark.parametrize("method", [*MODELS, *BASELINES])
def test_every_method_without_vectors_beats_chance_on_partly_labeled_texts(method):
    rows = run_grid([Run("mine", write(PARTLY), method, 1, 0)], n_jobs=1)
    assert rows["micro_f1"][0] > 1 / len(SNIPPETS.class_names)


@pytest.mark.parametrize("method", WITH_VECTORS)
def test_a_method_that_needs_shipped_vectors_says_so(method):
    with pytest.raises(ValueError, match="needs sentence vectors.*not with texts.csv"):
        grid(write(), method=method)


def test_active_learning_asks_only_for_labels_that_the_file_has():
    rows = run_grid([Run("mine", write(PARTLY), "supervised PLSA", 0.1, 0, None, "random", 100, 2)], n_jobs=1)
    assert rows["n_queries"][1] == 100 and rows["n_labeled"][2] == 128


@pytest.mark.parametrize("name", ON_ANY_CORPUS)
def test_an_explorer_draws_both_corners_of_awkward_texts(name):
    corpus = read_corpus(write(PARTLY))
    explorer = EXPLORERS[name].with_corpus(corpus.take(corpus.labels != 2))
    pictures = {explorer.png(**explorer.settings(**dict.fromkeys(explorer.controls, end))) for end in (0, -1)}
    assert len(pictures) == 2 and isinstance(EXPLORERS[name].settings()["corpus"], str)


@pytest.mark.parametrize("name", sorted(EXPLORERS.keys() - ON_ANY_CORPUS))
def test_the_other_explorers_say_that_they_take_no_corpus(name):
    with pytest.raises(ValueError, match="fixed example or saved results"):
        EXPLORERS[name].with_corpus(SNIPPETS)


def test_the_sliders_suit_a_small_corpus():
    panel = Panel(few_labels_explorer.with_corpus(write(PARTLY)))
    offered = {name: dict(widget.options) for name, widget in panel.inputs.items()}
    n_classes = len(SNIPPETS.class_names) + 1
    n_labels = [np.sum(make_task("texts.csv", ratio, 0).y_train >= 0) for ratio in offered["ratio"].values()]
    assert n_labels[0] == n_classes and n_labels[-1] == 128 and all(a < b for a, b in pairwise(n_labels))
    assert list(offered["n_aspects"].values()) == [n * n_classes for n in (1, 2, 3, 4)]
    assert list(offered["corpus"]) == ["texts.csv"] and list(offered["halved"]) == ["all of it"]
    before, panel.inputs["ratio"].value = bytes(panel.image.value), 1
    assert bytes(panel.image.value) != before and panel.status.value == ""


@pytest.mark.parametrize("name", ON_ANY_CORPUS)
def test_a_draw_function_takes_a_path_and_follows_an_edit(name):
    explorer = EXPLORERS[name]
    settings = explorer.settings() | {"corpus": "texts.csv", "ratio": 0.2}
    drawn = []
    for labels in (TOPICS, PARTLY):
        write(labels)
        drawn.append([values.tobytes() for values in series(explorer.draw(**settings)).values()])
    assert drawn[0] != drawn[1]


def test_a_teachers_explorer_does_not_remember_a_files_old_picture():
    def draw(corpus):
        return new_figure(f"{len(make_task(corpus, 1, 0).y_test)} to test on")[0]

    explorer = Explorer(draw, "A title.", corpus=corpus_choice([write(), "tiny"]))
    assert b"48 to test on" in explorer.png(**explorer.settings())
    assert b"32 to test on" in explorer.png(corpus=write(PARTLY))


@pytest.mark.parametrize("n_classes", [2, 8, 9, 30])
def test_long_names_with_dollars_stay_text_inside_the_picture(n_classes):
    names = [f"from $5^^ to $10, said the customers who wrote to us about it, part {n}" for n in range(n_classes)]
    explorer = few_labels_explorer.with_corpus(Corpus.from_texts(SNIPPETS.texts, (names * 120)[:240]))
    to_png(figure := explorer.draw(**explorer.settings()))
    figure.set_dpi(110)  # as it was drawn
    labels = figure.axes[0].get_xticklabels()
    boxes = [text.get_window_extent() for text in (*labels, figure.axes[0].xaxis.label) if text.get_text()]
    assert len({label.get_text() for label in labels}) == n_classes
    assert all(figure.bbox.contains(*corner) for box in boxes for corner in box.corners())
    assert n_classes > 8 or not any(left.overlaps(right) for left, right in pairwise(boxes))
