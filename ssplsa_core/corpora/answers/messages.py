"""Messages for a labeler: the progress, and anything unusual about the answers or their file."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from ssplsa_core.corpora.answers import held_out
from ssplsa_core.corpora.answers.consensus import Consensus
from ssplsa_core.corpora.answers.records import UNNAMED, Records
from ssplsa_core.corpora.answers.storage import AnswersFile, read_copy
from ssplsa_core.corpora.answers.team import Team
from ssplsa_core.corpora.answers.texts import TextIndex
from ssplsa_core.corpora.names import shown_names
from ssplsa_core.corpora.odd_classes import odd_classes
from ssplsa_core.labels import UNLABELED


def summary(consensus: Consensus, team: Team, file: AnswersFile) -> Iterator[str]:
    labels = consensus.corpus().labels
    train, test = held_out.split(consensus.texts, file)
    for name, rows in (("Test set", test), ("Training set", train)):
        yield f"{name}: {np.count_nonzero(labels[rows] != UNLABELED):,} of {len(rows):,} labeled."
    yield from warnings(consensus, team)
    yield from _overruled(consensus)
    yield from _resettled(consensus, team)
    yield from _about_the_file(file, consensus.texts)
    yield from _about_its_neighbors(file, consensus.texts)


def warnings(consensus: Consensus, team: Team) -> Iterator[str]:
    if disputed := consensus.disputed():
        yield f"Disagreements to settle: {len(disputed):,}."
    corpus = consensus.corpus()
    labels = corpus.labels[consensus.texts.first_rows]
    sizes = np.bincount(labels[labels != UNLABELED], minlength=len(corpus.class_names))
    yield from odd_classes(dict(zip(corpus.class_names, sizes.tolist(), strict=True)))
    if consensus.names.in_conflict:
        yield f"Renamed in two ways, so left as it was: {consensus.names.in_conflict[0]!r}. Rename it once more."
    people = shown_names({record.get("by", UNNAMED) for record in consensus.records.by_id.values()})
    if not_in_team := [name for key, name in people.items() if key not in team.members]:
        yield f"Not in your team, so you may be shown the same texts: {', '.join(not_in_team)}."


def damage(records: Records) -> Iterator[str]:
    if lines := records.damaged_lines:
        yield f"Damaged lines in {records.path.name}, ignored: {len(lines):,}, from line {lines[0]}."


def _overruled(consensus: Consensus) -> Iterator[str]:
    overruled = [
        f"{consensus.texts.excerpt(key)!r} is {label!r}, not {record['label']!r}"
        for key, (label, is_disputed) in consensus.labels.items()
        for record in consensus.records.standing(key, "label")
        if label and is_disputed and consensus.name(record["label"]) != label
    ]
    if overruled:
        yield f"Answers overruled by your data: {len(overruled):,}. For example, {overruled[0]}."


def _resettled(consensus: Consensus, team: Team) -> Iterator[str]:
    records = consensus.records
    changed = [
        f"{new['by']} made {consensus.texts.excerpt(key)!r} {consensus.name(new['settled'])!r}"
        for key in sorted(consensus.texts.present(records.keys("settled")))
        for new in records.standing(key, "settled")
        for old in (records.by_id.get(name, {}) for name in new["replaces"])
        if "settled" in old and team.is_me(old["by"]) and not team.is_me(new["by"])
        if consensus.name(old["settled"]) != consensus.name(new["settled"])
    ]
    if changed:
        yield f"Your settlements that a teammate overruled: {len(changed):,}. For example, {changed[0]}."


def growth(n_before: int, n_after: int, n_labels_taken: int) -> Iterator[str]:
    if n_before and n_after > n_before:
        yield f"The test set grew from {n_before:,} to {n_after:,} texts."
    if n_labels_taken:
        yield f"Answers that the random draw moved from the training set to the test set: {n_labels_taken:,}."


def _about_the_file(file: AnswersFile, texts: TextIndex) -> Iterator[str]:
    records = file.read()
    answered = records.keys("label", "settled")
    if lost := answered - texts.present(answered):
        yield f"Answers to texts that were since edited or removed: {len(lost):,}. The review lists them."
    yield from damage(records)
    if file.unsaved:
        yield f"{file.path.name} cannot be written. Copy your data to a folder of your own."


def _about_its_neighbors(file: AnswersFile, texts: TextIndex) -> Iterator[str]:
    for path in sorted(set(file.path.parent.glob("*.jsonl")) - {file.path}):
        with suppress(OSError, ValueError):  # ignore another answers file that cannot be read
            further = file.missing_from([read_copy(path, file, texts)])
            if keys := texts.present(record.get("key", "") for record in further):
                yield (
                    f"{path.name}, beside your data, has further answers about {len(keys):,} of these texts. "
                    f"To add them: answers.merge(answers.path.with_name({path.name!r}))"
                )
