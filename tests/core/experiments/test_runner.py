import pandas as pd
import pytest

from ssplsa_core.experiments import __main__ as command
from ssplsa_core.experiments import runner
from ssplsa_core.experiments.protocol import make_task
from ssplsa_core.experiments.runs import Run, perform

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
    monkeypatch.setattr(runner, "_code_fingerprint", lambda: "edited")
    runner.run_grid(RUNS[:1], jobs_folder=tmp_path, n_jobs=1)
    assert [run.ratio for run in performed] == [0.1, 0.2, 0.1]


def test_the_command_writes_a_row_for_each_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(command, "whole_grid", lambda n_seeds, webkb: RUNS[:n_seeds])
    command.main(["--seeds", "3", "--jobs", "2"])
    assert pd.read_csv("results.csv")["seed"].tolist() == [0, 1, 2]


def test_a_larger_ratio_keeps_the_test_set_and_the_labels():
    few, more = make_task("reuters", 0.003, 1), make_task("reuters", 0.05, 1)
    assert (few.X_test != more.X_test).nnz == 0
    assert (more.y_train == few.y_train)[few.y_train != -1].all()
