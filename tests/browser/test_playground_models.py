"""Each of the playground's algorithms, step by step beside scikit-learn's or the library's on the same data."""

import json

import numpy as np
import pytest
from browser.playground import open_playground
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import multivariate_normal
from sklearn.linear_model import LogisticRegression
from sklearn.mixture import GaussianMixture
from sklearn.neighbors import KNeighborsClassifier, kneighbors_graph
from sklearn.semi_supervised import LabelSpreading, SelfTrainingClassifier

from ssplsa_core import PLSA, FakeLabelPLSA, MislabelingPLSA, PLSAClassifier
from ssplsa_course.kit.scenes import SCENES

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")]
every_data_set = pytest.mark.parametrize("data", SCENES["plane"]["data"])

FITS = """(shown, [model, start]) => {
    const { PLANE_MODELS, PLSA_MODELS } = shown.constructor.parts, { points } = shown.scene;
    const fits = [...{ ...PLANE_MODELS, ...PLSA_MODELS }[model](points, start)];
    return JSON.stringify(fits.map(({ score, ...fit }) => ({ ...fit, scores: points.map(score) })));
}"""
OUTCOMES = """(shown, [scene, settings]) => [...Array(20).keys()].map((seed) => {
    const made = shown.constructor.parts.SCENES[scene].make({ ...shown.start, ...settings, seed }, false);
    while (!made.isDone()) made.step();
    return made.bars().map((bar) => bar.fraction);
})"""


@pytest.fixture(scope="module")
def tab(chromium):
    with chromium.new_context(offline=True) as context:
        yield context.new_page()


def points_of(playground):
    points = playground.evaluate("shown => shown.scene.points")
    places = np.array([[point["x"], point["y"]] for point in points])
    return places, np.array([point["truth"] if point["known"] else -1 for point in points])


def fits_of(playground, model, start=None):
    return json.loads(playground.evaluate(FITS, [model, start]))


def with_more_labels(tab, tmp_path, data):
    playground = open_playground(tab, tmp_path, data=data, query="?plane.tapped=50_51_53")
    return playground, *points_of(playground)


def as_arrays(gaussians):
    weights, means = [g["weight"] for g in gaussians], [[g["x"], g["y"]] for g in gaussians]
    return np.array(weights), np.array(means), np.array([[[g["xx"], g["xy"]], [g["xy"], g["yy"]]] for g in gaussians])


@every_data_set
def test_labels_alone_is_the_nearest_neighbor(tab, tmp_path, data):
    playground, X, y = with_more_labels(tab, tmp_path, data)
    expected = KNeighborsClassifier(1).fit(X[y >= 0], y[y >= 0]).predict(X)
    for model in "alone", "spreading":
        assert_array_equal(np.array(fits_of(playground, model)[0]["scores"]) > 0, expected)


class MixtureWithLabels(GaussianMixture):
    """scikit-learn's EM, in which a labeled point is wholly its own class's responsibility."""

    def _e_step(self, X, **options):
        likelihood, log_responsibilities = super()._e_step(X, **options)
        log_responsibilities[self.y >= 0] = np.where(np.eye(2)[self.y[self.y >= 0]], 0, -np.inf)
        return likelihood, log_responsibilities


@every_data_set
def test_the_mixture_takes_scikit_learns_steps(tab, tmp_path, data):
    playground, X, y = with_more_labels(tab, tmp_path, data)
    fits = fits_of(playground, "mixture")
    weights, means, covariances = as_arrays(fits[0]["gaussians"])
    assert_allclose(means, [X[y == 0].mean(axis=0), X[y == 1].mean(axis=0)])
    start = {"weights_init": weights, "means_init": means, "precisions_init": np.linalg.inv(covariances)}
    mixture = MixtureWithLabels(2, reg_covar=1e-4, max_iter=1, warm_start=True, **start)
    mixture.y = y
    assert len(fits) > 3
    for fit in fits[1:]:
        mixture.fit(X)
        expected = mixture.weights_, mixture.means_, mixture.covariances_
        for ours, theirs in zip(as_arrays(fit["gaussians"]), expected, strict=True):
            assert_allclose(ours, theirs, atol=1e-9)
        log_joint = [np.log(w) + multivariate_normal(m, c).logpdf(X) for w, m, c in zip(*expected, strict=True)]
        assert_allclose(fit["scores"], log_joint[1] - log_joint[0], atol=1e-6)


@every_data_set
def test_self_training_takes_scikit_learns_steps(tab, tmp_path, data):
    playground, X, y = with_more_labels(tab, tmp_path, data)
    fits, features = fits_of(playground, "self-training"), 10 * X - [5, 4]
    logistic = LogisticRegression(class_weight="balanced", solver="newton-cholesky", tol=1e-10)
    model = SelfTrainingClassifier(logistic, criterion="k_best", k_best=10, max_iter=None).fit(features, y)
    assert len(fits) == model.n_iter_ + 1
    for step, fit in enumerate(fits):
        assert_array_equal(fit["beliefs"], np.where(model.labeled_iter_ <= step, 2 * model.transduction_ - 1, 0))
    assert_allclose(fits[-1]["scores"], model.decision_function(features), atol=1e-5)


@every_data_set
def test_label_spreading_takes_scikit_learns_steps(tab, tmp_path, data):
    def neighbors(X, _):
        graph = kneighbors_graph(X, 10)
        return graph.maximum(graph.T).toarray()

    playground, X, y = with_more_labels(tab, tmp_path, data)
    fits = fits_of(playground, "spreading")
    for step in 1, 2, 10, 60:
        model = LabelSpreading(neighbors, alpha=0.99, max_iter=step, tol=0).fit(X, y)
        assert_array_equal(fits[step]["beliefs"], np.sign(np.diff(model.label_distributions_)[:, 0]))


@pytest.mark.parametrize(("n_aspects", "ratio"), [(2, 0.02), (3, 0.2), (6, 0.1), (4, 1)])
@pytest.mark.parametrize(
    ("name", "kind"),
    [("plsa", PLSA), ("supervised", PLSAClassifier), ("fake", FakeLabelPLSA), ("mislabeling", MislabelingPLSA)],
)
def test_plsa_takes_the_librarys_steps(tab, tmp_path, name, kind, n_aspects, ratio):
    playground = open_playground(tab, tmp_path, "triangle", ratio=ratio)
    X, y = np.array(playground.evaluate("shown => shown.scene.points.map(doc => doc.counts)")), points_of(playground)[1]
    X, settings = X.astype(float), {"smoothing": 0.03, "tol": 0, "random_state": 0}
    first = next((PLSA if name == "plsa" else PLSAClassifier)(n_aspects, **settings).iterate(X, y))
    mixtures = np.zeros((len(X), n_aspects))
    mixtures[slice(None) if name == "plsa" else y >= 0] = first.aspect_given_doc_
    fits = fits_of(playground, name, {"words": first.word_given_aspect_.tolist(), "mixtures": mixtures.tolist()})

    assert len(fits) > 15 and np.mean(y >= 0) == ratio
    for fit, expected in zip(fits, kind(n_aspects, max_iter=len(fits) - 1, **settings).iterate(X, y), strict=True):
        assert_allclose(fit["aspects"], expected.word_given_aspect_, atol=1e-6)
        if name != "plsa":
            assert_allclose(fit["scores"], np.diff(expected.fold_in(X) @ expected.class_given_aspect_)[:, 0], atol=1e-4)


def test_the_script_and_the_python_call_know_the_same_settings(tab, tmp_path):
    scenes = open_playground(tab, tmp_path).evaluate("shown => JSON.stringify(shown.constructor.parts.SCENES)")
    in_script = {name: scene["options"] for name, scene in json.loads(scenes).items()}
    assert in_script == json.loads(json.dumps(SCENES))


# What the lessons say of the scenes, over twenty draws of the points.
@pytest.mark.parametrize(
    ("scene", "settings", "fewest_wins", "most_wins"),
    [
        ("plane", {"data": "blobs", "model": "mixture"}, 17, 19),
        ("plane", {"data": "blobs", "model": "self-training"}, 7, 13),
        ("plane", {"data": "moons", "model": "mixture"}, 7, 13),
        ("plane", {"data": "moons", "model": "spreading"}, 17, 20),
        ("plane", {"data": "uneven", "model": "mixture"}, 17, 20),
        ("plane", {"data": "misleading", "model": "mixture"}, 0, 6),
        ("plane", {"data": "misleading", "model": "spreading"}, 0, 7),
        ("triangle", {"model": "mislabeling", "aspects": 2}, 17, 20),
        ("triangle", {"model": "mislabeling", "aspects": 4}, 17, 20),
        ("triangle", {"model": "fake", "aspects": 2}, 17, 20),
        ("triangle", {"model": "fake", "aspects": 4}, 0, 6),
    ],
)
def test_how_often_the_unlabeled_points_help(tab, tmp_path, scene, settings, fewest_wins, most_wins):
    alone, learned = np.transpose(open_playground(tab, tmp_path).evaluate(OUTCOMES, [scene, settings]))
    assert fewest_wins <= np.sum(learned > alone) <= most_wins


def test_on_the_moons_eight_queries_of_the_model_nearly_always_get_every_point_right(tab, tmp_path):
    rivals = """shown => [...Array(20).keys()].map((seed) => {
        shown.show({ ...shown.start, seed, tapped: [2, 3, 4, 5, 6, 7, 8, 9] });
        return shown.scene.bars().map((bar) => bar.fraction);
    })"""
    at_random, chosen = np.transpose(open_playground(tab, tmp_path, data="moons", model="alone").evaluate(rivals))
    assert np.sum(chosen == 1) >= 18 and chosen.mean() > at_random.mean()


def test_on_the_line_eight_chosen_queries_do_what_takes_about_a_hundred_random_ones(tab, tmp_path):
    playground = open_playground(tab, tmp_path, "line")
    assert 80 < 150 * np.array(playground.evaluate(OUTCOMES, ["line", {}]))[:, 1].mean() < 120
    search = """(shown, seed) => {
        shown.show({ ...shown.start, seed });
        while (shown.scene.query()) shown.tap(shown.scene.query());
        const threshold = shown.scene.points.findIndex((point) => point.truth);
        const known = [0, 149, ...shown.state.tapped];
        return [shown.state.tapped.length, known.includes(threshold - 1) && known.includes(threshold)];
    }"""
    assert {tuple(playground.evaluate(search, seed)) for seed in range(30)} == {(7, True), (8, True)}
