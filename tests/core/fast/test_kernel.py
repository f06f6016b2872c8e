"""The fast step against its definition, and what keeps it fast."""

import threading

import numpy as np
import pytest
import reference
from models import MODELS, each, small_problem
from numpy.testing import assert_allclose
from scipy.sparse import csr_array
from sklearn.base import clone, is_classifier
from threadpoolctl import threadpool_limits

from ssplsa_core import PLSA, em
from ssplsa_core.experiments.protocol import make_task
from ssplsa_core.fast import blocks, kernel


def tables(counts, n_aspects):
    rng, (n_docs, n_words) = np.random.default_rng(0), counts.shape
    weights = rng.random((n_docs, n_aspects)) * (np.arange(n_aspects) != rng.integers(n_aspects, size=(n_docs, 1)))
    return rng.dirichlet(np.ones(n_words), n_aspects), rng.dirichlet(np.ones(n_aspects), n_docs), weights


def test_the_definition_follows_the_formulas():
    n = small_problem(12, 10)[0] * (np.arange(12) > 0)[:, None].astype(float)
    words, mixtures, g = tables(n, 3)
    expected = reference.em_step(n, words, mixtures, lambda x, a: g[x, a], 0.1)
    for ours, theirs in zip(em.em_step(csr_array(n), words, mixtures, g, 0.1), expected, strict=True):
        assert_allclose(ours, theirs, atol=1e-12)
    assert_allclose(em.fold_in(csr_array(n), words, 4), reference.fold_in(n, words, 4))


@pytest.mark.parametrize(("dtype", "rtol"), [(np.int32, 1e-4), (np.float64, 1e-10)])
@pytest.mark.parametrize("smoothing", [0, 0.03])
def test_the_kernel_equals_the_definition(dtype, rtol, smoothing):
    counts = make_task("reuters", 0.01, 0).X_train.astype(dtype)
    documents, start = blocks.Documents(counts, 16), tables(counts, 16)
    assert len(documents.shards) == 2
    steps = kernel.em_step(documents, *start, smoothing), em.em_step(counts, *start, smoothing)
    for fast, plain in zip(*steps, strict=True):
        assert_allclose(fast, plain, rtol=rtol, atol=1e-11)
    assert_allclose(kernel.fold_in(documents, start[0], 5), em.fold_in(counts, start[0], 5), rtol=rtol, atol=1e-11)


@pytest.mark.slow
@each([*MODELS, PLSA(16, smoothing=0, random_state=0)])
def test_no_model_computes_with_subnormal_floats(model):
    task = make_task("reuters", 0.01, 0)
    with threadpool_limits(1), np.errstate(under="raise"):  # errstate reaches this thread only
        fitted = clone(model).set_params(tol=0, max_iter=20).fit(task.X_train, task.y_train)
        result = fitted.predict_proba(task.X_test) if is_classifier(model) else fitted.transform(task.X_test)
    assert result[result > 0].min() >= np.finfo(np.float32).tiny


@pytest.mark.parametrize("limit", ["variable", "threadpoolctl"])
def test_with_one_thread_allowed_none_is_started(limit, monkeypatch):
    started = []
    monkeypatch.setattr(threading.Thread, "start", lambda thread: started.append(thread) or 1 / 0)
    if limit == "variable":
        monkeypatch.setenv("OMP_NUM_THREADS", "1")
    with threadpool_limits(1 if limit == "threadpoolctl" else None):
        PLSA(max_iter=1).fit_transform(make_task("reuters", 0.01, 0).X_train)
    assert started == []
