import os
import re
import shutil
import subprocess
import sys
from zipfile import ZipFile

import pytest
from catalog import NOTEBOOKS, ROOT
from homework.sets import SETS, source

from ssplsa_course import repository
from ssplsa_course.cli import main

WHEEL_URL = "https://example.org/ssplsa_core-1-py3-none-any.whl"  # never contacted
needs_git = pytest.mark.skipif(not shutil.which("git"), reason="git is missing.")


@pytest.fixture(scope="module")
def handout(tmp_path_factory):
    main(["handout", str(folder := tmp_path_factory.mktemp("handout")), "--install-from", WHEEL_URL])
    return folder


def files_in(folder):
    return [file for file in folder.rglob("*") if file.is_file()]


def git(folder, *commands):
    for command in commands:
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
        subprocess.run(["git", *identity, *command.split()], cwd=folder, check=True, capture_output=True)


def test_it_holds_no_solution_hidden_test_or_scheme(handout):
    marked = r"(?s)BEGIN (?:SOLUTION|HIDDEN TESTS|MARK SCHEME).*?END (?:SOLUTION|HIDDEN|MARK)"
    parts = [part for name in SETS for cell in source(name).cells for part in re.findall(marked, cell.source)]
    everything = "\n".join(
        file.read_text(encoding="utf-8") for file in files_in(handout) if file.suffix not in (".npz", ".png")
    )
    # A notebook's JSON would spell a quote or a backslash otherwise.
    longest = [max(re.split(r'["\\\n]', part), key=len).strip() for part in parts]
    assert len(parts) > 100 and [line for line in longest if len(line) > 60 and line in everything] == []
    assert not [file for file in files_in(handout) if re.search(r"hw\d|nbgrader_config|^test_", file.name)]


def test_it_has_every_lesson_twice_and_its_links_lead_somewhere(handout):
    for folder in ("notebooks", "colab"):
        assert sorted(file.stem for file in (handout / folder).glob("*.ipynb")) == list(NOTEBOOKS)
    for page in handout.glob("**/*.md"):
        links = re.findall(r"\]\((?!https?:)([^)#\s]+)", page.read_text(encoding="utf-8"))
        assert "ssplsa_course" in page.parts or [link for link in links if not (page.parent / link).exists()] == []


def test_it_renews_an_earlier_handout_and_no_other_folder(handout, tmp_path):
    (handout / "old.py").touch(), (handout / "syllabus.txt").touch()
    with (handout / ".handout").open("a") as marker:
        marker.write("\nold.py")
    main(["handout", str(handout), "--install-from", WHEEL_URL])
    assert not (handout / "old.py").exists() and (handout / "syllabus.txt").exists()
    (tmp_path / "thesis.txt").touch()
    for folder in (tmp_path, ROOT):
        with pytest.raises(SystemExit, match="holds other files"):
            main(["handout", str(folder), "--install-from", WHEEL_URL])


@needs_git
@pytest.mark.parametrize("command", ["colab", "handout"])
def test_an_address_with_solutions_in_its_history_is_refused(command, tmp_path):
    (clone := tmp_path / "course").mkdir()
    (clone / "run.py").touch()
    git(clone, "init", "add .", "commit -m Start")
    repository.refuse_solutions(clone.as_uri())
    (clone / "notebooks/homework").mkdir(parents=True)
    (clone / "notebooks/homework/hw1.ipynb").touch()
    git(clone, "add .", "commit -m Add", "rm -r notebooks", "commit -m Hide", "tag spring")
    with pytest.raises(SystemExit, match="holds the homework's solutions"):
        main([command, str(tmp_path / "out"), "--install-from", f"git+{clone.as_uri()}@spring"])
    assert not (tmp_path / "out").exists()


@needs_git
def test_the_instructors_own_address_is_refused_without_asking_the_network(tmp_path, monkeypatch):
    git(tmp_path, "init", "remote add origin git@example.org:Ada/course.git")
    monkeypatch.setattr(repository, "find_repository", lambda: tmp_path)
    monkeypatch.setattr(repository, "_holds_solutions", lambda _: pytest.fail("It asked the network."))
    for address in ("https://example.org/ada/course", "https://example.org/ada/course.git@main"):
        with pytest.raises(ValueError, match="holds the homework's solutions"):
            repository.refuse_solutions(address)


@pytest.mark.slow
@pytest.mark.long  # a second whole install
def test_run_py_installs_it_and_opens_the_lessons_and_its_wheel_is_whole(tmp_path):
    main(["handout", str(tmp_path)])
    with ZipFile(next(tmp_path.glob("colab/*.whl"))) as wheel:
        assert {"ssplsa_course/static/lab.js", "ssplsa_core/data/reuters.npz"} <= set(wheel.namelist())
    environment = os.environ | {"PIP_NO_COMPILE": "0"}  # pip reads this as "do not compile"
    subprocess.run([sys.executable, "run.py", "--copy-only"], cwd=tmp_path, env=environment, check=True)
    assert sorted(file.stem for file in (tmp_path / "my_course").iterdir()) == list(NOTEBOOKS)
    refresh = [next(tmp_path.glob(".venv/*/python")), "-m", "ssplsa_course.editions.refresh", "00_start_here.ipynb"]
    subprocess.run(refresh, cwd=tmp_path / "my_course", check=True)
