import nbformat
import pytest
from catalog import NOTEBOOKS, cells

from ssplsa_course.cli import main


def test_the_copies_have_every_cell_and_no_output(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    main(["lab", "--copy-only"])
    assert sorted(path.stem for path in (tmp_path / "my_course").iterdir()) == list(NOTEBOOKS)
    for name in NOTEBOOKS:
        copy = nbformat.read(tmp_path / "my_course" / f"{name}.ipynb", as_version=4).cells
        assert [cell.source for cell in copy] == [cell.source for cell in cells(name)]
        assert not any(cell.get("outputs") for cell in copy)


def test_a_students_notebook_is_never_overwritten(tmp_path, capsys):
    mine = tmp_path / "00_start_here.ipynb"
    mine.write_text("my work")
    main(["lab", str(tmp_path), "--copy-only"])
    assert mine.read_text() == "my work" and "left 1 of yours" in capsys.readouterr().out


def test_a_folder_that_cannot_be_made_gets_a_message(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="Name another folder"):
        main(["lab", str(tmp_path / "file"), "--copy-only"])


def test_an_unquoted_space_is_caught(capsys):
    with pytest.raises(SystemExit):
        main(["lab", "my", "course"])
    assert "in quotes" in capsys.readouterr().err
