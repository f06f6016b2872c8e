import importlib
import inspect
import re
from operator import attrgetter

import pandas as pd
import pytest
from catalog import ROOT

from ssplsa_core import load_corpus, read_corpus
from ssplsa_core.corpora.answers import Answers

MANUAL = [ROOT / "README.md", ROOT / "data/README.md", *sorted((ROOT / "docs").glob("*.md"))]
API = (ROOT / "docs/api.md").read_text(encoding="utf-8")


def run_examples(page):
    names = {"__name__": "manual"}
    for example in re.findall(r"```python\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL):
        exec(example, names)
    return names


@pytest.fixture
def own_texts(tmp_path, monkeypatch):
    """The files that the examples read: the snippets, of which every fourth is labeled."""
    monkeypatch.chdir(tmp_path)
    snippets = load_corpus("snippets")
    table = pd.DataFrame({"text": snippets.texts, "label": snippets.class_names[snippets.labels]})
    table["label"] = table["label"].where(table.groupby("label").cumcount() % 4 == 0)
    table.to_csv("texts.csv", index=False)
    table.to_excel("reviews.xlsx", index=False)
    return table.assign(truth=snippets.class_names[snippets.labels])


@pytest.mark.parametrize("page", [*MANUAL, ROOT / "CHANGELOG.md"], ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#\s]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("page", MANUAL, ids=lambda page: str(page.relative_to(ROOT)))
def test_a_page_reads_on_github_and_spells_out_no_version_of_the_course(page):
    assert not re.findall(r"eval-rst|ssplsa_core-\d", page.read_text(encoding="utf-8"))


def listed_calls():
    for module, section in re.findall(r"^From `(\S+)`\.(.*?)(?=^From |^## |\Z)", API, re.DOTALL | re.MULTILINE):
        first_column = " ".join(re.findall(r"^\| (.*?) \|", section, re.MULTILINE))
        for name, arguments in re.findall(r"`([\w.]+)\((.*?)\)`", first_column):
            yield pytest.param(module, name, re.findall(r"\w+", arguments), id=name)


@pytest.mark.parametrize(("module", "name", "arguments"), list(listed_calls()))
def test_a_listed_name_exists_and_takes_these_arguments_in_this_order(module, name, arguments):
    taken = inspect.signature(attrgetter(name)(importlib.import_module(module))).parameters
    assert [argument for argument in taken if argument in arguments] == arguments


def test_the_api_pages_examples_run_and_score_as_it_says():
    names = run_examples("api.md")
    assert names["scores"].mean() > 0.8 and names["committee"].score(names["X_test"], names["y_test"]) > 0.85
    assert -1 not in names["learner"].model.classes_


def test_the_example_of_your_own_texts_exports_good_predictions(own_texts):
    run_examples("your-texts.md")
    predicted = pd.read_excel("predictions.xlsx", engine="openpyxl")["predicted class"]
    assert (predicted == own_texts["truth"]).mean() > 0.85


def test_the_example_of_a_project_exports_good_predictions(own_texts):
    own_texts["truth"].rename("label").to_frame().assign(text=own_texts["text"]).to_csv("texts.csv", index=False)
    assert run_examples("project.md")["project"].grade().accuracy > 0.8
    predicted = pd.read_excel("with_predictions.xlsx", engine="openpyxl")["predicted class"]
    assert (predicted == own_texts["truth"]).mean() > 0.95


def test_the_example_of_labeling_merges_a_teammates_answer(own_texts):
    ben = Answers("from_ben", read_corpus("texts.csv"), labeler="Ben")
    row = own_texts["label"].isna().argmax()
    ben.save(row, "food")
    names = run_examples("answers-file.md")
    assert names["corpus"].class_names[names["corpus"].labels[row]] == "food" and len(names["test"]) == 40
