import re

import pytest
from catalog import ROOT

PAGES = [ROOT / "README.md", ROOT / "data/README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#\s]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_api_pages_examples_run_and_score_as_it_says():
    names = {}
    for example in re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(encoding="utf-8"), re.DOTALL):
        exec(example, names)
    assert names["scores"].mean() > 0.8 and names["committee"].score(names["X_test"], names["y_test"]) > 0.85
    assert -1 not in names["learner"].model.classes_
