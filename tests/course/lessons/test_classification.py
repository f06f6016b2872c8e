import numpy as np
import pytest
from scipy.special import softmax

from ssplsa_core.experiments.protocol import cached_corpus
from ssplsa_course.lessons.classification.explorers import MOST_WORDS, evidence_explorer, read_text, sentiment_model

TEXTS = {
    "empty": "",
    "unknown": "zzyzx qwfp",
    "repeats": "Good, GOOD, not bad",
    "formula": r"$x$ and $\frac{$ good_^",
    "markup": "<script>alert('good')</script>",
    "other alphabets": "你好 नमस्ते 😀 good",
    "one long word": "w" * 10_000,
    "long": " ".join(cached_corpus("sentiment").vocabulary) * 10,
}
every_text = pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)


@every_text
def test_the_bars_add_up_to_the_models_verdict(text):
    names, evidence, _ = read_text(text, 1)
    expected = sentiment_model(1).predict_proba(cached_corpus("sentiment").count([text]))[0]
    assert np.allclose(softmax(evidence.sum(axis=0)), expected, atol=1e-5)
    assert np.allclose(evidence.sum(axis=1), 0, atol=1e-6)
    assert len(names) == len(evidence) <= MOST_WORDS + 1


@every_text
@pytest.mark.filterwarnings("error")  # a missing glyph or a collapsed layout is only a warning
def test_any_text_draws(text):
    assert evidence_explorer.png(text=text, smoothing=0.001).startswith(b"\x89PNG")


def test_words_keep_their_order_and_unknown_ones_are_set_aside():
    names, _, unknown = read_text("Not zzyzx good, GOOD", 1)
    assert names == ["(prior)", "not", "good ×2"] and unknown == ["zzyzx"]


def test_a_long_text_shows_its_strongest_words():
    names = read_text("the and it is of in to on at for was hate", 1).names
    assert names[-2:] == ["hate", "(3 others)"]


def test_heavy_smoothing_silences_a_rare_word_and_gives_a_common_one_to_the_largest_class():
    (_, the, awful), (_, heavy_the, heavy_awful) = (read_text("the awful", s).evidence for s in (1, 100))
    assert np.ptp(heavy_awful) < np.ptp(awful) / 10
    assert heavy_the[2] > 5 * abs(the[2])
