from dataclasses import replace

import numpy as np
import pytest

from ssplsa_core import Corpus, load_corpus
from ssplsa_core.corpora.answers import Answers
from ssplsa_course.labeling import review
from ssplsa_course.lessons.your_own_texts import label_test_set, review_labels

SNIPPETS = load_corpus("snippets")
BLANK = replace(SNIPPETS, labels=np.full(len(SNIPPETS), -1), class_names=np.array([], dtype=object))


@pytest.fixture
def team(tmp_path):
    return [Answers(tmp_path / "texts.csv", BLANK, labeler=name, team=["A", "B"]) for name in "AB"]


def label_of(answers, row):
    corpus = answers.labeled()
    return corpus.class_names[corpus.labels[row]]


def change(widget, row, label):
    choice, button = widget.choices[row]
    choice.value = label
    button.click()


def test_a_wrong_training_label_comes_first_and_is_changed_even_in_the_data(tmp_path):
    (answers := Answers(tmp_path / "texts.csv", SNIPPETS)).draw_test_set(40)
    train, test = answers.split()
    labels, wrong = SNIPPETS.labels.copy(), [*train[:2], test[0]]
    labels[wrong] = (labels[wrong] + 1) % 4
    widget = review_labels(answers := Answers(tmp_path / "texts.csv", replace(SNIPPETS, labels=labels)))
    assert set(train[:2]) <= set(widget.choices) and test[0] not in widget._found
    change(widget, train[0], right := SNIPPETS.class_names[SNIPPETS.labels[train[0]]])
    assert label_of(answers, train[0]) == right and answers.disagreements() == []


def test_it_opens_on_the_disagreements_and_settles_them(team):
    a, b = team
    a.save(5, "food"), b.save(5, "music")
    widget = review_labels(a)
    assert list(widget.choices) == [5] and "A: food · B: music" in widget.page.children[0].children[1].children[2].value
    widget.choices[5][1].click()
    assert "Choose a class" in widget.status.value
    change(widget, 5, "music")
    assert label_of(b, 5) == "music" and b.disagreements() == [] and b.agreement()["agreed"].tolist() == [0]


def test_choices_made_down_the_page_outlast_saving_the_first(team):
    a, b = team
    for row in range(3):
        a.save(row, "food"), b.save(row, "music")
    widget, wanted = review_labels(a), ["music", "food", "music"]
    for row, label in enumerate(wanted):
        widget.choices[row][0].value = label
    for row in range(3):
        widget.choices[row][1].click()
    assert a.disagreements() == [] and [label_of(a, row) for row in range(3)] == wanted


def test_a_change_is_saved_though_the_answer_was_withdrawn_meanwhile(team):
    a, _ = team
    a.save(0, "food"), a.save(1, "music")
    widget = review_labels(a)
    a.save(0, None)
    change(widget, 0, "music")
    assert a.labeled().labels[:2].tolist() == [0, 0]


def test_my_answers_are_paged_searched_and_changed(team):
    a, b = team
    for row in range(6):
        a.save(row, "food" if row else "Music")
    b.save(7, "music")
    widget = review_labels(a)
    widget.view.value = review.MINE
    widget.on.click()
    assert list(widget.choices) == [4, 5] and widget.on.disabled
    widget.search.value = SNIPPETS.texts[3][5:40].upper()
    assert list(widget.choices) == [3]
    change(widget, 3, "music")
    assert a.table().query("row == 3")["label"].tolist() == ["music"]


def test_a_merged_class_loses_its_button_in_the_labeling_widget(team):
    a, _ = team
    a.save(0, "travel"), a.save(1, "travle")
    labeler, widget = label_test_set(a), review_labels(a)
    assert "look alike" in widget.heading.value
    widget.old_name.value, widget.new_name.value = "travle", "travel"
    widget.rename.click()
    assert label_of(a, 1) == "travel" and list(labeler.class_buttons) == ["travel"]


def test_markup_stays_text_and_nothing_labeled_is_no_error(tmp_path):
    answers = Answers(tmp_path / "texts.csv", Corpus.from_texts(["<b>red</b> wine"], [None]), labeler="<i>")
    widget = review_labels(answers)
    widget.search.value = "red"
    assert "No texts." in widget.heading.value and widget.status.value == ""
    answers.save(0, "<u>")
    widget.refresh.click()
    text, line = widget.page.children[0].children
    assert "&lt;b&gt;red" in text.value and line.children[2].value == "&lt;i&gt;: &lt;u&gt;"


def test_the_search_finds_test_answers_and_those_given_since_it_opened(team):
    a, _ = team
    a.draw_test_set(10)
    widget, (train, test) = review_labels(a), a.split()
    a.save(train[0], "gardening"), a.save(test[0], "gardening")
    widget.search.value = "garden"
    assert set(widget.choices) == {train[0], test[0]}


def test_answers_to_edited_texts_are_listed(team, tmp_path):
    team[0].save(0, "food")
    widget = review_labels(Answers(tmp_path / "texts.csv", BLANK.take(np.arange(1, 9))))
    widget.view.value = review.ORPHANS
    ((text, note),) = [entry.children for entry in widget.page.children]
    assert SNIPPETS.texts[0][:20] in text.value and note.value.startswith("A: food")


def test_a_teammates_settlement_is_shown_before_it_can_be_overruled(team):
    a, b = team
    a.save(5, "food"), b.save(5, "music")
    widget = review_labels(a)
    b.settle(5, "music")
    change(widget, 5, "food")
    assert "B has just settled this as “music”" in widget.status.value and label_of(a, 5) == "music"
    assert widget.choices[5][1].description == "Overrule"
    change(widget, 5, "food")
    assert label_of(a, 5) == "food"


def test_undo_after_a_change_in_the_review_does_not_claim_to_have_worked(team, monkeypatch):
    monkeypatch.setattr("ssplsa_course.labeling.widget.GLANCE", 0)
    a, _ = team
    a.draw_test_set(10), a.save(0, "food"), a.save(1, "music")
    labeler = label_test_set(a)
    row = labeler.row
    labeler.class_buttons["food"].click()
    (widget := review_labels(a)).search.value = SNIPPETS.texts[row]
    change(widget, row, "music")
    labeler.undo.click()
    assert "Not undone" in labeler.status.value and label_of(a, row) == "music"
