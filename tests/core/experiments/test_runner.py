from pathlib import Path

import pandas as pd
import pytest
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import normalize

from ssplsa_core import PLSAClassifier
from ssplsa_core.experiments import __main__ as command
from ssplsa_core.experiments import grid, runner, search
from ssplsa_core.experiments.features import features_of
from ssplsa_core.experiments.protocol import cached_corpus, make_task
from ssplsa_core.experiments.results import load_results
from ssplsa_core.experiments.runs import Run, perform
from ssplsa_core.experiments.search import Search, mean_scores

RUNS = [Run("ratio", "snippets", "naive Bayes", 0.1, seed) for seed in range(4)]


@pytest.fixture
def performed(monkeypatch):
    """The runs that were really computed. Seed 2 is interrupted the first time."""
    log = []

    def record(run, webkb):
        log.append(run)
        if run.seed == 2 and log.count(run) == 1:
            raise KeyboardInterrupt
        return perform(run, webkb)

    monkeypatch.setattr(runner, "perform", record)
    return log


def test_an_interrupted_grid_resumes_where_it_stopped(tmp_path, performed):
    with pytest.raises(KeyboardInterrupt):
        runner.run_grid(RUNS, jobs_folder=tmp_path, n_jobs=1)
    results = runner.run_grid(RUNS, jobs_folder=tmp_path, n_jobs=1)
    assert [run.seed for run in performed] == [0, 1, 2, 2, 3]
    assert results["micro_f1"].tolist() == [perform(run)[0]["micro_f1"] for run in RUNS]


def test_other_settings_or_other_code_never_reuse_a_job(tmp_path, performed, monkeypatch):
    for run in (RUNS[0], RUNS[0], RUNS[0]._replace(ratio=0.2)):
        runner.run_grid([run], jobs_folder=tmp_path, n_jobs=1)
    monkeypatch.setattr(runner, "fingerprint", lambda: "edited")
    runner.run_grid(RUNS[:1], jobs_folder=tmp_path, n_jobs=1)
    assert [run.ratio for run in performed] == [0.1, 0.2, 0.1]


def test_the_command_writes_a_row_for_each_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(command, "whole_grid", lambda n_seeds, webkb, banking: RUNS[:n_seeds])
    command.main(["--seeds", "3", "--jobs", "2"])
    assert pd.read_csv("results.csv")["seed"].tolist() == [0, 1, 2]


def only(experiment, *arguments):
    command.main(["--only", experiment, "--jobs", "1", "--seeds", "2", *arguments])


@pytest.fixture
def small_grid(tmp_path, monkeypatch):
    """The command works in an empty folder, on the snippets alone."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("SSPLSA_WEBKB", raising=False)
    monkeypatch.setattr(grid, "RATIOS_OF", {"snippets": (0.05,), "webkb": (0.05,)})
    small = Search({"smoothing": [0.1, 1000]}, n_seeds=2, corpora=("snippets",), sizes=(5,))
    monkeypatch.setattr(search, "SEARCHES", {"naive Bayes": small})
    monkeypatch.setattr(search, "VECTOR_SEARCHES", {})


def test_one_experiment_replaces_its_own_rows_and_keeps_the_others_letter_for_letter(small_grid):
    header = ",".join(load_results().columns)
    others = [
        "ratio,snippets,naive Bayes,stratified,0.05,,0,,,0,9,0.1000,0.2",
        "tuned,snippets,naive Bayes,stratified,0.05,,7,,,0,9,0.1,0.2",
        "tuned,webkb,naive Bayes,stratified,0.05,,0,,,0,9,0.1,0.2",
    ]
    stale = "tuned,snippets,naive Bayes,stratified,0.05,,1,,,0,9,0.0,0.0"
    Path("results.csv").write_text("\n".join([header, stale, *others, ""]), encoding="utf-8")
    for _ in range(2):
        only("tuned", "--method", "naive Bayes")
        assert Path("results.csv").read_text(encoding="utf-8").splitlines()[:4] == [header, *others]
        fresh = pd.read_csv("results.csv")[3:]
        saved = load_results("tuned").query("corpus == 'snippets' and method == 'naive Bayes' and ratio == 0.05")
        assert fresh["micro_f1"].tolist() == pytest.approx(saved["micro_f1"].tolist()[:2], abs=0.02)


def test_the_whole_grid_without_webkb_keeps_its_rows(small_grid, monkeypatch):
    monkeypatch.setattr(grid, "PLANS", {"tuned": grid.PLANS["tuned"]})
    load_results("tuned").query("corpus == 'webkb' and seed == 0").to_csv("results.csv", index=False)
    before = pd.read_csv("results.csv")
    command.main(["--jobs", "1", "--seeds", "1"])
    after = pd.read_csv("results.csv")
    assert after[: len(before)].equals(before) and set(after[len(before) :]["corpus"]) == {"snippets"}


def test_the_search_saves_every_setting_on_the_tuning_seeds(small_grid):
    only("search")
    rows = pd.read_csv("search.csv")
    assert rows["seed"].tolist() == [100] * 4 + [101] * 4
    assert mean_scores(rows).index.tolist() == ['{"smoothing": 0.1}', '{"smoothing": 1000}']


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["search", "--out", "mine.csv"], "not a file of search scores"),
        (["tuned", "--out", "mine.csv"], "not a file of results"),
        (["tuned", "--method", "SVM"], "has no method 'SVM'.*linear SVM"),
    ],
)
def test_a_wrong_file_or_method_is_refused_before_any_run(small_grid, performed, arguments, message):
    Path("mine.csv").write_text("text,label\nhello,1\n", encoding="utf-8")
    with pytest.raises(SystemExit, match=message):
        only(*arguments)
    assert not performed and Path("mine.csv").read_text(encoding="utf-8") == "text,label\nhello,1\n"


def test_settings_reach_a_model_as_they_reach_a_peer():
    run = Run("search", "snippets", "supervised PLSA", 0.2, 100, settings='{"smoothing": 1000}')
    task = make_task("snippets", 0.2, 100)
    model = PLSAClassifier(smoothing=1000, random_state=100).fit(task.X_train, task.y_train)
    assert perform(run)[0]["micro_f1"] == pytest.approx(model.score(task.X_test, task.y_test), abs=1e-4)
    assert perform(run)[0]["micro_f1"] != perform(run._replace(settings=""))[0]["micro_f1"]


def test_a_setting_that_missed_a_split_cannot_win():
    rows = pd.DataFrame({"settings": ["a", "a", "b"], "corpus": ["hard", "easy", "easy"], "micro_f1": [0.5, 0.9, 0.8]})
    assert mean_scores(rows.assign(draw="random", per_class=5, seed=100)).to_dict() == {"a": 0.7}


def test_shared_features_never_leak_from_one_split_to_the_next():
    for seed in (0, 1, 0):
        task = make_task("snippets", 0.2, seed)
        lsa = make_pipeline(TfidfTransformer(sublinear_tf=True), TruncatedSVD(100, random_state=seed))
        expected = lsa.fit(task.X_train).transform(task.X_test)[:, :50]
        assert features_of(cached_corpus("snippets"), seed).named("LSA 50").test == pytest.approx(
            normalize(expected), abs=1e-5
        )
