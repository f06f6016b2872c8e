import json

import pytest
from catalog import LESSONS, NOTEBOOKS
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from ssplsa_course.editions.exhibits import Exhibit
from ssplsa_course.editions.slides import slides_of
from ssplsa_course.editions.sources import explorer_in, notebooks
from ssplsa_course.editions.student import for_students

SOURCES = notebooks()
PROSE = "## Coins\n\nToss it. Count the heads.\nThen stop.\n\n$$\np = h / n\n$$\n\nThat is all."


def slide(**choice):
    tagged = new_markdown_cell(PROSE, metadata={"tags": ["slide"], "slides": [choice]})
    cells = [tagged, new_code_cell("n = 10\nh = 7"), new_markdown_cell("<details><summary>A</summary>Seven.</details>")]
    (made,) = slides_of("01_classification", new_notebook(cells=cells))
    return made


@pytest.mark.parametrize(
    ("quote", "part"),
    [
        ("Count…heads.", "Count the heads."),
        ("the…heads.", "The heads."),
        ("Count", "Count the heads.\nThen stop."),
        ("= h…n", "$$\np = h / n\n$$"),
        ("h = 7", "```\nh = 7\n```"),
        ("[code]", "```\nn = 10\nh = 7\n```"),
        ("+My own words", "My own words"),
    ],
)
def test_a_slide_quotes_its_lesson(quote, part):
    made = slide(show=[], answer=[quote], say="Ask. [fold]")
    assert (made.title, made.show, made.answer, made.say) == ("Coins", [], [part], "Ask. Seven.")


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"show": ["Roll it"]}, "'Roll it' is not in"),
        ({"kind": "joke"}, "one of question"),
        ({"note": ""}, "no 'note'"),
    ],
)
def test_a_slip_in_a_slide_is_named(choice, message):
    with pytest.raises(ValueError, match=f"01_classification, slide 1: .*{message}"):
        slide(**choice)


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_deck_has_its_parts_and_says_what_to_say(name):
    slides = slides_of(name, SOURCES[name])
    kinds = [slide.kind for slide in slides]
    assert kinds[-1] == "recap" and all(len(slide.say) > 15 for slide in slides)
    if name in LESSONS:
        assert kinds[0] == "question" and {"case", "formula", "quiz"} <= set(kinds)
    voted = [slide for slide in slides if len(slide.vote) > 1 and slide.answer]
    live = {
        part.name for slide in voted for part in slide.show if isinstance(part, Exhibit) and len(part.settings()) > 1
    }
    assert live == set(filter(None, map(explorer_in, SOURCES[name].cells)))
    assert '"say"' not in json.dumps(for_students(SOURCES[name]))


def test_an_answer_that_begins_with_an_option_gets_its_letter():
    made = slide(vote=["More", "Less"], answer=["+**Less.** It falls."])
    assert (made.right, made.answer) == (1, ["**B · Less.** It falls."])
    assert slide(vote=["More", "Less"], answer=["+**Neither.**"]).right is None


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_every_vote_names_its_right_option_and_no_slide_is_raw_output(name):
    for made in slides_of(name, SOURCES[name]):
        assert not made.vote or made.right is not None, made.title
        outputs = [part for part in made.show + made.answer if isinstance(part, dict)]
        assert all({"image/png", "text/html"} & output.get("data", {}).keys() for output in outputs), made.title
