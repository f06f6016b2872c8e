"""The stored scores of a small language model that was asked to classify the shipped corpora."""

import json
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class PromptScores(NamedTuple):
    rows: NDArray[np.intp]  # the documents of the corpus that were scored
    answers: list[str]  # the words that stand for the classes, in the order of `class_names`
    prompts: dict[str, str]  # by name; a document's first 50 words took the place of {text}
    scores: dict[str, NDArray[np.float64]]  # by prompt: log P(the answer's first token), of shape (rows, classes)


def load_prompt_scores(name: str) -> PromptScores:
    """The scores that flan-t5-base gave each class under three prompts, offline. They are model-labelled.

    Parameters
    ----------
    name : {"snippets", "sentiment", "reuters"}
        Of `reuters`, a random 500 articles were scored.

    Examples
    --------
    >>> asked = load_prompt_scores("snippets")
    >>> list(asked.prompts), asked.scores["question"].shape
    (['question', 'options', 'open'], (240, 4))
    """
    data, key = files("ssplsa_core.data"), str(name).strip().lower()
    wordings = json.loads((data / "prompts.json").read_text(encoding="utf-8"))
    if key not in wordings:
        raise ValueError(f"There are no language model's scores for {name!r}. Choose from {', '.join(wordings)}.")
    answers, prompts = wordings[key]["answers"], wordings[key]["prompts"]
    with (data / "prompt_scores.npz").open("rb") as file, np.load(file) as stored:
        scores = dict(zip(prompts, stored[key].astype(float), strict=True))
        return PromptScores(stored[f"{key}_rows"].astype(np.intp), list(answers.values()), prompts, scores)
