import base64

import matplotlib as mpl
import numpy as np
from numpy.testing import assert_array_equal
from pictures import differences

from ssplsa_course.kit.figure_data import series
from ssplsa_course.kit.plotting import matrix_figure, new_figure, to_png


def outputs(figure):
    return [{"data": {"image/png": base64.b64encode(to_png(figure)).decode()}}]


def table(values, title="Two classes"):
    return outputs(matrix_figure(title, values, "ab", "ab"))


def test_another_font_and_other_last_digits_are_no_difference():
    with mpl.rc_context({"font.family": "serif"}):
        elsewhere = table([[90.1, 10], [30, 70]])
    here = table([[90, 10], [30, 70]])
    assert here != elsewhere and differences(here, elsewhere) == []


def test_another_title_or_other_numbers_are_noticed():
    stored = table([[90, 10], [30, 70]])
    assert "titles" in differences(stored, table([[90, 10], [30, 70]], "Another finding"))[0]
    assert "numbers" in differences(stored, table([[90, 30], [10, 70]]))[0]


def test_series_are_found_by_panel_and_label():
    figure, (left, right) = new_figure("Two panels", columns=2)
    left.plot([1, 2], [3, 4], label="line")
    right.bar([0, 1], [5, 7], label="bars")
    drawn = series(figure)
    assert_array_equal(drawn[0, "line"], [[1, 3], [2, 4]])
    assert set(np.unique(drawn[1, "bars"][:, 1])) == {0, 5, 7}
