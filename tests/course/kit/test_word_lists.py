import pytest

from ssplsa_course.kit.plotting import new_figure
from ssplsa_course.kit.word_lists import plot_word_lists


def drawn(line, columns=2):
    figure, panels = new_figure("Words", columns=columns)
    plot_word_lists(panels[0], [line], n_rows=6)
    figure.draw_without_rendering()
    return panels[0].texts[0], panels[0]


@pytest.mark.parametrize("columns", [2, 3])
def test_a_long_list_loses_whole_words_from_its_end_until_it_fits(columns):
    words = [f"telecommunications{n}" for n in range(6)]
    text, panel = drawn(" ".join(words), columns)
    kept = text.get_text().split()
    assert 0 < len(kept) < 6 and kept == words[: len(kept)]
    assert text.get_window_extent().x1 <= panel.bbox.x1


def test_a_short_list_is_left_whole_and_is_no_formula():
    assert drawn("1:  oil $x^$ opec")[0].get_text() == r"1:  oil \$x^\$ opec"
