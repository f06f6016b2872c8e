"""`Project` evaluates a model on a file of texts, estimates the class proportions and exports predictions."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ssplsa_core.balanced import BalancedPLSA
from ssplsa_core.base import EMClassifier
from ssplsa_core.calibration import Calibrated, fit_temperature
from ssplsa_core.checks import check_number
from ssplsa_core.corpora import read_corpus
from ssplsa_core.corpora.answers import Answers
from ssplsa_core.corpora.export import export_predictions
from ssplsa_core.corpora.export.predictions import is_legible
from ssplsa_core.corpora.names import class_key, tidy
from ssplsa_core.corpora.vectors import encode_texts
from ssplsa_core.corpora.views import join_views
from ssplsa_core.corpora.wording import quoted, some
from ssplsa_core.project import baselines, grading
from ssplsa_core.project.labels import Examples, Labels, TooFewLabels
from ssplsa_core.project.shares import shares_of_rows
from ssplsa_core.two_view import TwoViewPLSA

TEST_SIZE = 100
FEWEST_TO_CALIBRATE = 20


class _Data(NamedTuple):
    """What was read from the file, while it had this `stamp`."""

    stamp: list[tuple[Path, int, int]]
    answers: Answers
    X: csr_array
    X_examples: csr_array


class Project:
    """Your texts, your labels for them, and the results of a model that is fitted to them.

    No result is stored. Every method reads the answers again, and the data too if it has changed.

    Parameters
    ----------
    path : path
        A file or folder, as for `read_corpus`. The answers are kept beside it.
    classes : list of str, optional
        Classes to offer before any text has them.
    examples : dict from class to a text or a list of texts, optional
        Examples that you write yourself. They are used only to train the model.
    encoder : str or path, optional
        A model for `encode_texts`. With it the project uses `TwoViewPLSA`, and without it `BalancedPLSA`.
    test_size : int, optional
        How many random texts to set aside, but at most a third. A larger number later adds to the same set.
        By default a test set that exists stays as it is, and a new one has 100.
    labeler, team, shared
        As in `Answers`.
    random_state : int
    **reading
        For `read_corpus`: `text`, `label`, `encoding`, `stop_words` and so on.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        *,
        classes: Sequence[str] = (),
        examples: Mapping[str, str | Sequence[str]] | None = None,
        encoder: str | os.PathLike[str] | None = None,
        test_size: int | None = None,
        labeler: str = "",
        team: Sequence[str] = (),
        shared: float = 0.2,
        random_state: int = 0,
        **reading: Any,
    ) -> None:
        self.path = Path(path).expanduser().resolve()
        self._examples = _pairs({} if examples is None else examples)
        known = classes if isinstance(classes, str) else [*classes, *(name for name, _ in self._examples)]
        self._labeling: dict[str, Any] = {"labeler": labeler, "team": team, "shared": shared, "classes": known}
        self._encoder = encoder
        self._reading = reading
        self._seed = random_state
        self._data = self._read()
        if test_size is not None or len(self.answers.split()[1]) == 0:
            self.answers.draw_test_set(TEST_SIZE if test_size is None else test_size)

    @property
    def answers(self) -> Answers:
        """The labels that people gave, with `merge` and `agreement` for a team."""
        if self._data.stamp != _stamp(self.path):
            self._data = self._read()
        return self._data.answers

    def __repr__(self) -> str:
        return self.answers.summary()

    def labels(self) -> Labels:
        """The labels as they are now."""
        answers = self.answers
        corpus = replace(answers.labeled(), counts=self._data.X)
        model: EMClassifier = BalancedPLSA(random_state=self._seed)
        if vector_size := corpus.counts.shape[1] - len(corpus.vocabulary):
            model = TwoViewPLSA(vector_size=vector_size, random_state=self._seed)
        return Labels(corpus, *answers.split(), answers.test_sample(), self.examples(), model)

    def examples(self) -> Examples:
        """The written examples, with their classes as they are now."""
        classes = self._example_classes(self.answers.labeled().class_names)
        return Examples(self._data.X_examples, classes)

    def grade(self) -> grading.Grade:
        """The model's accuracy on the test set, with its interval. The model sees no test text."""
        labels = self._with_test_sample()
        taught = labels.labeled(labels.train)
        predicted = labels.fit(labels.train, taught).predict(labels.corpus.counts[labels.sample])
        majority_class = np.bincount(np.concatenate([labels.corpus.labels[taught], labels.examples.y])).argmax()
        truth = labels.corpus.labels[labels.sample]
        return grading.grade(truth, predicted, int(majority_class), labels.corpus.class_names)

    def compare(self, n_refits: int = 10) -> pd.DataFrame:
        """The model and its baselines on the test set: a row for each score (accuracy, macro F1) and method.

        `score`, `low` and `high` give the method's score and its 95% interval. `lead`, `lead low` and `lead high`
        give the paired difference of the project's model from it. `refits mean` and `refits sd` come from
        `n_refits` fits, each to a random four fifths of the training labels.
        """
        check_number("n_refits", n_refits, 0, whole=True)
        labels = self._with_test_sample()
        taught = labels.labeled(labels.train)
        predictions = baselines.predictions(labels, taught, self._seed)
        rng = np.random.default_rng(self._seed)
        subsets = [rng.permutation(taught)[: round(0.8 * len(taught))] for _ in range(n_refits)]
        refits = [baselines.predictions(labels, rows, self._seed) for rows in subsets if labels.n_classes(rows) > 1]
        return grading.comparison(labels.corpus.labels[labels.sample], predictions, refits, self._seed)

    def mistakes(self, n: int = 20) -> pd.DataFrame:
        """Up to `n` test texts that the model gets wrong, most confident first: `text`, `label` and `predicted`.

        The index is each text's row in your file.
        """
        check_number("n", n, 0, whole=True)
        labels = self._with_test_sample()
        corpus = labels.corpus.take(labels.sample)
        probabilities = labels.probabilities(labels.fit(labels.train, labels.labeled(labels.train)), labels.sample)
        predicted = probabilities.argmax(axis=1)
        names = corpus.class_names
        columns = {"text": corpus.texts, "label": names[corpus.labels], "predicted": names[predicted]}
        table = pd.DataFrame(columns, index=pd.Index(corpus.row_numbers, name="row"))
        surest_first = np.argsort(-probabilities.max(axis=1), kind="stable")
        return table.iloc[surest_first[(predicted != corpus.labels)[surest_first]]].head(n)

    def shares(self) -> pd.DataFrame:
        """Each class's proportion of the texts as `share`, with its 95% interval from `low` to `high`.

        The test labels correct the predicted proportions, as in `class_shares`. Each copy of a text counts.
        """
        return shares_of_rows(self._with_test_sample())

    def export(self, path: str | os.PathLike[str] | None = None) -> Path:
        """Write your table with a predicted class and its confidence on each row. Returns the path.

        This model learns from all the labels, the test set's too. By default the path is NAME_predictions.xlsx,
        beside your data.
        """
        labels = self.labels()
        taught = labels.labeled(labels.everything)
        model = labels.fit(labels.everything, taught)
        path = self.path.with_name(f"{self.path.stem}_predictions.xlsx") if path is None else Path(path)
        export_predictions(path, labels.corpus, _calibrated(model, labels, taught), source_columns=True)
        return path

    def _with_test_sample(self) -> Labels:
        labels = self.labels()
        if len(labels.sample) == 0:
            raise TooFewLabels("No result yet: it needs labeled test texts. Label the test set.")
        if len(labels.sample) < len(labels.test):
            print(
                f"Provisional: this uses {len(labels.sample):,} of the {len(labels.test):,} test texts. "
                "Label the others, the skipped ones too, and settle any disagreements."
            )
        return labels

    def _read(self) -> _Data:
        stamp = _stamp(self.path)
        corpus = read_corpus(self.path, **self._reading)
        answers = Answers(self.path, corpus, **self._labeling)
        texts = [text for _, text in self._examples]
        X = corpus.counts
        X_examples = corpus.count(texts) if texts else X[:0]
        if self._encoder:
            vectors = encode_texts([*np.asarray(corpus.texts), *texts], self._encoder)
            X, X_examples = join_views(X, vectors[: len(corpus)]), join_views(X_examples, vectors[len(corpus) :])
        elif unknown := [quoted(text) for text, size in zip(texts, X_examples.sum(axis=1), strict=True) if not size]:
            raise ValueError(f"These examples have no word of your texts' vocabulary: {some(unknown)}. Reword them.")
        return _Data(stamp, answers, X, X_examples)

    def _example_classes(self, class_names: NDArray) -> NDArray[np.intp]:
        """The examples follow a class through its renaming, until the user gives them all by their current names."""
        code_of = {class_key(name): code for code, name in enumerate(class_names)}
        names = [name for name, _ in self._examples]
        if not all(class_key(name) in code_of for name in names):
            names = list(map(self._data.answers.renamed, names))
        return np.array([code_of[class_key(name)] for name in names], dtype=np.intp)


def _calibrated(model: EMClassifier, labels: Labels, taught: NDArray[np.intp]) -> EMClassifier | Calibrated:
    """The temperature comes from the test texts, each predicted by a model that had the other folds' labels.

    The training labels are left out of that, since a model may have asked for them because they are hard.
    """
    rows = labels.sample[is_legible(labels.corpus.take(labels.sample))]
    truth = labels.corpus.labels[rows]
    probabilities = labels.cross_fitted(taught, rows)
    was_learned = probabilities[np.arange(len(rows)), truth] > 0  # not so for a class with a single label
    if np.count_nonzero(was_learned) < FEWEST_TO_CALIBRATE:
        print(f"The confidence is not calibrated: that takes {FEWEST_TO_CALIBRATE} labeled test texts.")
        return model
    return Calibrated(model, fit_temperature(truth[was_learned], probabilities[was_learned]))


def _pairs(examples: Mapping[str, str | Sequence[str]]) -> list[tuple[str, str]]:
    """Each example's class and text."""
    if isinstance(examples, Mapping):
        lists = {name: texts if isinstance(texts, list | tuple) else [texts] for name, texts in examples.items()}
        pairs: list[tuple[str, Any]] = [(name, text) for name, texts in lists.items() for text in texts]
        if all(isinstance(part, str) for pair in pairs for part in pair):
            return [(tidy(name), text) for name, text in pairs]
    raise ValueError('examples gives each class a text or a list of texts, as in {"food": ["The soup was cold"]}.')


def _stamp(path: Path) -> list[tuple[Path, int, int]]:
    """Changes when the file is saved, or a text in the folder."""
    files = sorted(path.rglob("*.[tT][xX][tT]")) if path.is_dir() else [path]
    return [(file, file.stat().st_mtime_ns, file.stat().st_size) for file in files if file.exists()]
