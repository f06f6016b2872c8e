"""The question bank, as read by gift-pegjs, a parser that shares no code with the course."""

import html
import json
import re
import shutil
import subprocess

import nbformat
import pytest
from catalog import NOTEBOOKS
from nbformat.v4 import new_markdown_cell, new_notebook

from ssplsa_course.cli import main
from ssplsa_course.editions import gift

PARSE = "console.log(JSON.stringify(require('gift-pegjs').parse(require('fs').readFileSync(0, 'utf8'))))"
AWKWARD = r"""**1. Is $\frac{a}{b} \neq 1$ when a < b: yes, or {no}?**

<details><summary>(a) %50% of ~all, #1 -> 2</summary>

**No.** See $x_{1} = \nu$,
on two lines. // Or `a\b`.

</details>
<details><summary>(b) $P(w \mid y) = 0$ &amp; more</summary>

**Right.** It is *so* #### much.

</details>"""


@pytest.fixture(scope="module")
def parse(tmp_path_factory):
    if not (npm := shutil.which("npm")):
        pytest.skip("The parser needs Node.js and npm.")
    folder = tmp_path_factory.mktemp("parser")
    subprocess.run(
        [npm, "install", "--prefix", folder, "--ignore-scripts", "--no-audit", "gift-pegjs@1.0.2"], check=True
    )
    return lambda bank: json.loads(subprocess.check_output(["node", "-e", PARSE], input=bank.encode(), cwd=folder))


def shown(field):
    """What a browser shows of a parsed text."""
    assert field["format"] == "html"
    return html.unescape(re.sub(r"<[^>]*>", "", field["text"]))


def as_read(question):
    assert question["type"] == "MC"
    options = [(shown(each["text"]), each["isCorrect"], shown(each["feedback"])) for each in question["choices"]]
    return shown(question["stem"]), options


def as_written(source):
    """A quiz cell, taken apart without the course's own reader."""
    text = re.sub(r"\$(.+?)\$", r"\\(\1\\)", " ".join(re.sub("[*`]", "", source).split()))
    options = re.findall(r"<summary>\S+ (.*?)</summary> ?(Right|No)\. (.*?) ?</details>", text)
    assert len(options) == source.count("<details>")
    stem = re.match(r"\d+\. (.*?) ?<details>", text)[1]
    return stem, [(html.unescape(option), verdict == "Right", why) for option, verdict, why in options]


@pytest.mark.slow
def test_every_quiz_is_read_back_under_its_lesson(parse, tmp_path):
    main(["quizzes", str(tmp_path / "quizzes.gift")])
    found, titles = [], set()
    for entry in parse((tmp_path / "quizzes.gift").read_text(encoding="utf-8")):
        if entry["type"] == "Category":
            lesson = entry["title"].split("/")[1][:2]
        else:
            found.append((lesson, as_read(entry)))
            titles.add(entry["title"])
    quizzes = [
        (name[:2], as_written(cell.source))
        for name, path in NOTEBOOKS.items()
        for cell in nbformat.read(path, as_version=4).cells
        if "quiz" in cell.metadata.get("tags", [])
    ]
    assert found == quizzes and len(titles) == len(quizzes) >= 54
    assert {lesson for lesson, _ in found} == {f"{number:02}" for number in range(1, 16)}


@pytest.mark.slow
def test_formulas_and_the_formats_own_signs_survive(parse, monkeypatch):
    cells = [new_markdown_cell("# 1 · Signs"), new_markdown_cell(AWKWARD, metadata={"tags": ["quiz"]})]
    monkeypatch.setattr(gift, "notebooks", lambda: {"01_signs": new_notebook(cells=cells)})
    _, question = parse(gift.question_bank())
    assert as_read(question) == (
        r"Is \(\frac{a}{b} \neq 1\) when a < b: yes, or {no}?",
        [
            ("%50% of ~all, #1 -> 2", False, r"See \(x_{1} = \nu\), on two lines. // Or a\b."),
            (r"\(P(w \mid y) = 0\) & more", True, "It is so #### much."),
        ],
    )


def test_an_existing_file_is_kept(tmp_path):
    (file := tmp_path / "quizzes.gift").write_text("mine")
    with pytest.raises(SystemExit, match="exists"):
        main(["quizzes", str(file)])
    assert file.read_text() == "mine"
