import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score

from ssplsa_core import Project, load_corpus
from ssplsa_core.project import TooFewLabels
from ssplsa_core.project.grading import lead_interval

SURVEY = load_corpus("survey")
TRUTH = SURVEY.class_names[SURVEY.labels]
EXAMPLES = {
    "canteen": "The soup at lunch was cold, and the food costs too much",
    "housing": "My room is noisy and the rent is high",
    "library": "The library has too few books and desks",
    "teaching": ["The professor reads the slides in every lecture", "The exam for this course was hard"],
    "transport": "The bus is late and there is no parking for a bike",
}


@pytest.fixture
def path(tmp_path):
    pd.DataFrame({"text": SURVEY.texts}).to_csv(tmp_path / "survey.csv", index=False)
    return tmp_path / "survey.csv"


def label(project, rows):
    for row in rows:
        project.answers.save(row, TRUTH[row])


@pytest.fixture
def project(path):
    project = Project(path)
    train, test = project.answers.split()
    label(project, [*test, *train[:100]])
    return project


def exported(project):
    return pd.read_excel(project.export(), engine="openpyxl")


def test_the_grade_the_comparison_and_the_mistakes_agree(project):
    grade, table, mistakes = project.grade(), project.compare(n_refits=2), project.mistakes(100)
    assert grade.n_tested == 100 and grade.majority < grade.low < grade.accuracy < grade.high
    assert table.loc[("accuracy", "BalancedPLSA"), "score"] == grade.accuracy == 1 - len(mistakes) / 100
    assert table.loc[("accuracy", "majority class"), "lead"] == pytest.approx(grade.accuracy - grade.majority)
    assert table.loc[("macro F1", "majority class"), "lead low"] > 0 and table["refits sd"].max() > 0
    assert mistakes["text"].tolist() == SURVEY.texts[mistakes.index - 2].tolist()
    test = project.answers.split()[1]
    predicted = [dict(zip(mistakes.index - 2, mistakes["predicted"], strict=True)).get(row, TRUTH[row]) for row in test]
    assert grade.macro_f1 == pytest.approx(f1_score(TRUTH[test], predicted, average="macro"))


def test_no_test_label_reaches_the_graded_model(project):
    before = project.grade().confusion.sum()
    for row in project.answers.split()[1]:
        project.answers.save(row, "library")
    assert project.grade().confusion.sum().equals(before)


def test_the_paired_interval_holds_the_true_lead():
    outcomes = np.random.default_rng(0).choice(4, (2000, 100), p=[0.75, 0.08, 0.02, 0.15])  # both, first, second, none
    low, high = np.transpose([lead_interval(row < 2, row % 2 == 0) for row in outcomes])
    assert np.mean((low <= 0.06) & (high >= 0.06)) > 0.94


def test_the_shares_hold_the_truth_and_are_narrower_than_the_labels_alone(project):
    shares = project.shares()
    true_shares = pd.Series(TRUTH).value_counts(normalize=True)[shares.index]
    assert true_shares.between(shares["low"], shares["high"]).all() and shares["share"].sum() == pytest.approx(1)
    assert (shares["high"] - shares["low"])["teaching"] < 2 * 1.96 * np.sqrt(0.38 * 0.62 / 100)


def test_a_text_that_fills_half_the_file_counts_for_every_copy(project, path):
    row = project.answers.split()[0][0]
    pd.DataFrame({"text": [*SURVEY.texts, *[SURVEY.texts[row]] * 500, ""]}).to_csv(path, index=False)
    share, low, high = project.shares().loc[TRUTH[row]]
    assert low < (500 + np.sum(TRUTH[row] == TRUTH)) / 1000 < high < share + 0.06


def test_the_export_learns_from_the_test_labels_and_is_calibrated(project):
    project.answers.save(row := project.answers.split()[1][0], "seen only in the test set")
    table = exported(project)
    assert table["predicted class"][row] == "seen only in the test set"
    rest = table["given label"].isna()
    accuracy = np.mean((table["predicted class"] == TRUTH)[rest])
    assert accuracy > 0.8 and table["confidence (calibrated)"][rest].mean() == pytest.approx(accuracy, abs=0.08)


def test_every_result_follows_a_review_a_renaming_and_a_merge(project, path):
    exported(project), project.shares()
    Project(path).answers.rename("canteen", "food")
    Project(path).answers.save(row := project.answers.split()[0][0], "transport")
    assert exported(project)["given label"][row] == "transport"
    assert "food" in project.shares().index and "food" in project.grade().confusion

    teammate = Project(path.rename(path.with_name("copy.csv")), test_size=150)
    path.write_bytes(teammate.path.read_bytes())
    label(teammate, teammate.answers.split()[1])
    project.answers.merge(teammate.answers.path)
    assert project.grade().n_tested == 150 and len(project.labels().train) == 350


def test_written_examples_start_a_model_and_are_counted_nowhere(path):
    project = Project(path, examples=EXAMPLES)
    table = exported(project)
    assert len(table) == 500 and np.mean(table["predicted class"] == TRUTH) > 0.6
    assert table.columns[-1] == "confidence (not calibrated)"
    label(project, project.answers.split()[1])
    assert project.grade().n_tested == 100
    project.answers.rename("canteen", "food")
    assert "food" in set(exported(project)["predicted class"]) and "canteen" not in project.shares().index


def test_opening_a_project_leaves_an_earlier_test_set_alone(path):
    Project(path, test_size=40)
    assert len(Project(path).answers.split()[1]) == 40


def test_too_few_labels_say_what_to_label(path):
    project = Project(path)
    for result in (project.grade, project.compare, project.mistakes, project.shares):
        with pytest.raises(TooFewLabels, match="Label the test set"):
            result()
    label(project, test := project.answers.split()[1])
    with pytest.raises(TooFewLabels, match="Label more training texts"):
        project.grade()
    assert project.shares()["share"]["teaching"] == pytest.approx(np.mean(TRUTH[test] == "teaching"))


@pytest.mark.parametrize(("examples", "message"), [(["soup"], "gives each class"), ({"a": "qqq"}, "no word")])
def test_bad_examples_name_the_fix(path, examples, message):
    with pytest.raises(ValueError, match=message):
        Project(path, examples=examples)
