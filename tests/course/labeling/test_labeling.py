import html
import itertools
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import ssplsa_core
from ssplsa_core import ActiveLearner, Corpus, MislabelingPLSA, Project, join_views, load_corpus
from ssplsa_core.base import EMClassifier
from ssplsa_core.corpora.answers import Answers
from ssplsa_core.corpora.vectors import load_vectors
from ssplsa_course.labeling import questions
from ssplsa_course.labeling.widget import label_test_set, label_training_set

SNIPPETS = load_corpus("snippets")
BLANK = replace(SNIPPETS, labels=np.full(len(SNIPPETS), -1), class_names=np.array([], dtype=object))
CLASSIFIERS = [kind for kind in vars(ssplsa_core).values() if isinstance(kind, type) and issubclass(kind, EMClassifier)]


@pytest.fixture(autouse=True)
def a_second_between_clicks(monkeypatch):
    monkeypatch.setattr("ssplsa_course.labeling.widget.monotonic", itertools.count().__next__)


@pytest.fixture
def answers(tmp_path):
    answers = Answers(tmp_path / "texts.csv", BLANK)
    answers.draw_test_set(3)
    return answers


def answer(labeler, name=None):
    row = labeler.row
    name = name or SNIPPETS.class_names[SNIPPETS.labels[row]]
    if name in labeler.class_buttons:
        labeler.class_buttons[name].click()
    else:
        labeler.new_class.value = name
        labeler.add_class.click()
    return row


def saved(answers):
    corpus = answers.labeled()
    return {row: corpus.class_names[y] for row, y in enumerate(corpus.labels) if y != -1}


@pytest.mark.parametrize("model", [kind for kind in CLASSIFIERS if "vector_size" not in kind().get_params()])
def test_any_classifier_starts_from_no_labels_and_never_meets_a_test_document(answers, model):
    labeler = label_training_set(answers, model(), batch_size=4)
    asked = [answer(labeler) for _ in range(13)]
    assert saved(answers) == {row: SNIPPETS.class_names[SNIPPETS.labels[row]] for row in asked}
    assert len(set(asked) - set(answers.split()[1])) == 13 and "13 of 237" in labeler.progress.value


def test_it_asks_what_the_learner_asks_and_refits_once_a_batch(answers, monkeypatch):
    learners = []

    def record(*arguments, **options):
        learners.append(ActiveLearner(*arguments, **options))
        return learners[-1]

    monkeypatch.setattr(questions, "ActiveLearner", record)
    monkeypatch.setattr(questions, "POOL_SIZE", 100)
    labeler = label_training_set(answers, MislabelingPLSA(), batch_size=5)
    asked = [answer(labeler) for _ in range(14)]
    assert [len(learner.y) for learner in learners] == [100, 105, 110]
    assert (learners[1].X[learners[1].query(5)] != SNIPPETS.counts[asked[5:10]]).nnz == 0


def test_the_test_set_is_labeled_to_its_end_and_resumes(answers):
    first = answer(label_test_set(answers))
    labeler = label_test_set(Answers(answers.path.with_name("texts.csv"), BLANK))
    assert [first, answer(labeler), answer(labeler)] == answers.split()[1].tolist()
    assert "Every document" in labeler.page.value and labeler.skip.disabled and not labeler.undo.disabled


def test_undo_takes_back_answers_skips_and_a_misspelled_class(answers):
    labeler = label_test_set(answers)
    first, second = answer(labeler, "fodo"), labeler.row
    labeler.skip.click()
    labeler.undo.click()
    assert labeler.row == second and answers.skipped() == []
    labeler.undo.click()
    assert labeler.row == first and saved(answers) == {} and not labeler.class_buttons and labeler.undo.disabled


def test_a_skipped_document_comes_last_after_reopening(answers):
    labeler = label_test_set(answers)
    skipped = labeler.row
    labeler.skip.click()
    reopened = label_test_set(answers)
    assert skipped not in [answer(reopened), answer(reopened)] and reopened.row == skipped
    reopened.skip.click()
    assert "Only skipped" in reopened.page.value


def test_a_double_click_labels_one_document(answers, monkeypatch):
    labeler = label_test_set(answers)
    monkeypatch.setattr("ssplsa_course.labeling.widget.monotonic", itertools.count(100, 0.2).__next__)
    row = answer(labeler, "food")
    labeler.class_buttons["food"].click()
    assert saved(answers) == {row: "food"}


def test_two_notebooks_on_one_text_lose_no_click_and_undo_only_their_own(answers):
    one, other = label_test_set(answers), label_test_set(answers)
    row = answer(one, "food")
    assert answer(other, "music") == row
    assert saved(answers) == {} and "Disagreements to settle: 1" in other.notes.value
    other.undo.click()
    assert saved(answers) == {row: "food"}
    answer(other, "sport")
    one.undo.click()
    assert saved(answers) == {row: "sport"} and list(one.class_buttons) == ["sport"]


def test_a_team_splits_the_texts_but_for_the_share_that_all_label(tmp_path):
    team, asked = ["Anna", "Ben", "Cleo"], {}
    members = [Answers(tmp_path / "texts.csv", BLANK, labeler=name, team=team, shared=0.25) for name in team]
    members[0].draw_test_set(60)
    for name, labeler in zip(team, map(label_test_set, members), strict=True):
        asked[name] = {answer(labeler) for _ in iter(lambda labeler=labeler: labeler.row, None)}
        assert ("Your part is done" in labeler.page.value) == (name != "Cleo")
    shared = set.intersection(*asked.values())
    assert 8 <= len(shared) <= 22 and sum(map(len, asked.values())) == 60 + 2 * len(shared)
    assert set(saved(members[0])) == set(members[0].split()[1])


def test_a_shared_training_text_that_a_teammate_labeled_is_asked_first(tmp_path):
    anna, ben = (Answers(tmp_path / "t.csv", BLANK, labeler=name, team=["A", "B"], shared=1) for name in "AB")
    anna.save(77, "food")
    assert label_training_set(ben, MislabelingPLSA()).row == 77


def test_the_first_questions_are_drawn_at_random_and_the_model_may_read_vectors(answers):
    X = join_views(SNIPPETS.counts, load_vectors("snippets"))
    labeler = label_training_set(answers, ssplsa_core.TwoViewPLSA(), batch_size=2, random_first=8, X=X)
    asked, train = [answer(labeler) for _ in range(11)], answers.split()[0].tolist()
    assert asked[:8] == train[:8] and asked[8:] != train[8:11] and len(saved(answers)) == 11


def test_a_class_typed_in_one_widget_gets_a_button_in_the_other(answers):
    testing, training = label_test_set(answers), label_training_set(answers, MislabelingPLSA())
    answer(testing, "travel")
    assert not training.class_buttons["travel"].disabled
    answer(training, "travle")
    assert "look alike" in training.notes.value and "one example" in testing.notes.value


def test_enter_labels_with_the_name_that_follows_it_and_leaving_the_box_does_not(answers):
    labeler = label_test_set(answers)
    row, labeler.new_class.value = labeler.row, "trav"
    labeler.new_class._handle_custom_msg({"event": "submit"}, [])
    assert saved(answers) == {}
    labeler.new_class.value = "travel"
    assert saved(answers) == {row: "travel"} and labeler.new_class.value == ""


def test_an_unwritable_file_is_said_so_and_the_document_stays(tmp_path):
    # A missing folder stops root too, which a permission would not.
    answers = Answers(tmp_path / "unplugged" / "texts.csv", BLANK)
    labeler = label_training_set(answers, MislabelingPLSA())
    row = answer(labeler, "food")
    assert "Not saved" in labeler.status.value and "texts.csv.answers.jsonl" in labeler.status.value
    assert labeler.row == row and "0 of" in labeler.progress.value and labeler.undo.disabled
    answers.path.parent.mkdir()
    labeler.add_class.click()
    assert saved(answers) == {row: "food"} and labeler.status.value.startswith("Saved")


def test_a_failed_refit_is_shown_and_the_answer_is_still_called_saved(answers):
    labeler = label_training_set(answers, MislabelingPLSA(clustering="firm"), batch_size=2)
    answer(labeler, "food"), answer(labeler, "music")
    assert labeler.status.value.startswith("Saved") and "clustering must be" in labeler.status.value
    assert len(saved(answers)) == 2 and labeler.row is None


def test_markup_is_escaped_and_a_blank_class_is_refused(tmp_path):
    markup = "<script>alert(1)</script> $x$ **bold** &amp;"
    corpus = Corpus.from_texts([markup, f"{markup} again"], [None, None])
    labeler = label_training_set(answers := Answers(tmp_path / "texts.csv", corpus), MislabelingPLSA())
    answer(labeler, "  ")
    assert saved(answers) == {}
    answer(labeler, markup)
    assert html.escape(markup) in labeler.page.value and html.escape(markup) in labeler.status.value
    assert labeler.class_buttons[markup].description == markup


def test_a_document_with_no_known_word_is_asked_last(tmp_path):
    corpus = Corpus.from_texts(["red wine", "late goal", "?!", "red red wine"], ["food", "sport", None, None])
    labeler = label_training_set(Answers(tmp_path / "texts.csv", corpus), MislabelingPLSA())
    assert [answer(labeler, "food"), answer(labeler, "food")] == [3, 2]


def test_a_projects_examples_steer_its_first_questions_and_a_changed_file_stops_them(tmp_path):
    pd.DataFrame({"text": SNIPPETS.texts}).to_csv(path := tmp_path / "texts.csv", index=False)
    examples = {"food": "soup for dinner", "music": "the band played a song"}
    project = Project(path, examples=examples)
    labeler = label_training_set(project, batch_size=1)
    assert list(labeler.class_buttons) == ["food", "music"] and labeler.row != label_training_set(Project(path)).row
    path.write_text(path.read_text(encoding="utf-8") + "One more text\n", encoding="utf-8")
    row = answer(labeler)
    assert "data file has changed" in labeler.status.value and project.answers.answered() == [row]
