import numpy as np
import pytest
from catalog import NOTEBOOKS
from narrow import faults_when_narrow
from sweeps import sweep

from ssplsa_course.editions.exhibits import exhibit_of
from ssplsa_course.editions.site.figures import code_of, watch_figures
from ssplsa_course.editions.sources import explorer_in, notebooks
from ssplsa_course.kit.figure_data import series
from ssplsa_course.kit.narrow import narrowed
from ssplsa_course.kit.plotting import new_figure, plot_curves


def two_panels():
    figure, panels = new_figure("A finding", columns=2, sharey=True)
    for axes in panels:
        plot_curves(axes, [1, 2], {"a model with a long name": [0.2, 0.4], "its baseline": [0.1, 0.3]})
        axes.set_xlabel("a label that is far too long for the width of a phone, unless it is wrapped")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right center")
    return figure


def test_the_panels_are_stacked_with_the_same_numbers_and_without_the_title():
    figure = two_panels()
    before = series(figure)
    assert faults_when_narrow(figure) == [] and figure.get_suptitle() == ""
    upper, lower = (axes.get_position() for axes in figure.axes)
    assert upper.y0 > lower.y1 and upper.width > 0.7 and figure.axes[1].get_yticklabels()
    assert all(np.array_equal(values, before[key]) for key, values in series(narrowed(figure)).items())


def test_texts_that_collide_or_leave_the_picture_are_noticed():
    figure = two_panels()
    for x in 0.5, 0.52, 0.98:
        figure.text(x, 0.5, "by hand")
    assert {"cut off: by hand", "overlap: by hand and by hand"} <= set(faults_when_narrow(figure))


@pytest.mark.slow
@sweep(NOTEBOOKS, in_ci=["03_confusion_matrix_metrics", "05_plsa_em"])
def test_every_figure_of_a_lesson_can_be_read_on_a_phone(name):
    notebook, faults = notebooks()[name], {}
    watch_figures(code_of(notebook), lambda figure, alt: faults.update({alt: faults_when_narrow(figure)}))
    for exhibit in (exhibit_of(name, found) for cell in notebook.cells if (found := explorer_in(cell))):
        for settings in (*exhibit.sample(), exhibit.settings()[-1]):
            faults[f"{exhibit.name} {settings}"] = faults_when_narrow(exhibit.explorer.figure(**settings))
    assert faults and {figure: found for figure, found in faults.items() if found} == {}
