"""What goes back to Moodle and Canvas, read by the rules of their importers.

Those are in Moodle's mod/assign/feedback/offline/importgradeslib.php and file/importziplib.php, and in Canvas's
lib/gradebook_importer.rb and its assignment model.
"""

import csv
import io
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest
from homework.copies import add_small_set, hand_in, homework, mark_by_hand, sheet, small_copy

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("small")]

ENGLISH = ["Identifier", "Full name", "Email address", "Status", "Grade", "Maximum grade", "Grade can be changed"]
ENGLISH += ["Last modified (submission)", "Last modified (grade)", "Feedback comments"]
HUNGARIAN = ["Azonosító", "Teljes név", "E-mail cím", "Állapot", "Pont", "Maximális pont", "Módosítható"]
HUNGARIAN += ["Utolsó módosítás (leadás)", "Utolsó módosítás (pont)", "Megjegyzések"]


def worksheet(path, people, header=ENGLISH, prefix="Participant ", maximum="10.00", separator=","):
    rows = [[f"{prefix}{n}", name, email, "Submitted", "", maximum, "Yes", "-", "-", "Hi"] for n, name, email in people]
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=separator).writerows([header, *rows])
    return path


def rows_of(file):
    return list(csv.reader(io.StringIO(Path("marks", file).read_bytes().decode())))


def as_moodle_imports(file, columns=("Identifier", "Grade", "Last modified (grade)"), prefix="Participant "):
    """The three columns must bear their exact names. The number is what follows the prefix."""
    header, *rows = rows_of(file)
    identifier, grade, _ = map(header.index, columns)
    return {int(row[identifier][len(prefix) :]): float(row[grade]) for row in rows}


def as_moodle_unpacks(file):
    """The first part of a path that reads NAME_NUMBER_assignsubmission_PLUGIN names the participant."""
    found = {}
    with ZipFile(Path("marks", file)) as archive:
        for name in archive.namelist():
            _, number, kind, plugin, *_ = name.split("/")[0].split("_", 4)
            assert (kind, plugin) == ("assignsubmission", "file")
            found[int(number)] = archive.read(name).decode()
    return found


def moodles_download(folder, people, name="small"):
    return hand_in(folder, {f"{who}_{n}_assignsubmission_file/{name}.ipynb": small_copy(name) for n, who, _ in people})


def test_moodle_over_two_sets_with_namesakes_and_an_absent_student(tmp_path, capsys):
    people = [(11, "Li Na", "li1@example.org"), (12, "Li Na", "li2@example.org"), (13, "José Ruiz", "j@example.org")]
    homework("mark", "small", moodles_download(tmp_path / "first", people[:2]))
    mark_by_hand("small", "Li_Na_11", {"why": 4.5})
    homework("mark", "small")
    assert as_moodle_imports("small_moodle.csv") == {11: 9.5}
    assert datetime.now(UTC) - datetime.fromisoformat(rows_of("small_moodle.csv")[1][2]) < timedelta(minutes=5)
    pages = as_moodle_unpacks("small_feedback.zip")
    assert "feedback for Li Na" in pages[11] and "9.5 of 10" in pages[11] and "not marked yet" in pages[12]

    mark_by_hand("small", "Li_Na_12", {"why": 1})
    homework("mark", "small", "--roster", worksheet(tmp_path / "sheet.csv", people))
    assert as_moodle_imports("small_moodle.csv") == {11: 9.5, 12: 6} and rows_of("small_moodle.csv")[1][-1] == "Hi"
    assert "José Ruiz: handed in nothing" in capsys.readouterr().out and sheet("small")["José Ruiz"]["total"] == ""

    # The next assignment numbers the same people anew. This teacher's Moodle is in Hungarian, and grades out of 100.
    add_small_set("next")
    homework("release", "next", "--seed", 1)
    people = [(12, *people[0][1:]), (13, *people[1][1:]), (11, *people[2][1:])]
    roster = worksheet(tmp_path / "lap.csv", people, HUNGARIAN, "Résztvevő", "100,00", ";")
    homework("mark", "next", moodles_download(tmp_path / "second", people[::2], "next"), "--roster", roster)
    mark_by_hand("next", "Li_Na_12", {"why": 2})
    homework("mark", "next")
    assert as_moodle_imports("next_moodle.csv", HUNGARIAN[::4], "Résztvevő") == {12: 70}
    assert {student: [row["small"], row["next"], row["total"]] for student, row in sheet("term").items()} == {
        "José Ruiz": ["", "not final", ""],
        "Li Na (li1@example.org)": [9.5, 7, 16.5],
        "Li Na (li2@example.org)": [6, "", 6],
    }


def test_a_moodle_groups_grade_goes_to_its_members_and_not_to_the_participant_with_its_number(tmp_path):
    people = [(5, "Ann Lee", "a@example.org"), (6, "Bo Kim", "b@example.org"), (7, "Cy Day", "c@example.org")]
    roster = worksheet(tmp_path / "sheet.csv", people, [*ENGLISH[:3], "Group", *ENGLISH[4:]])
    text = roster.read_text(encoding="utf-8").replace("Submitted", "Team A", 1).replace("Submitted", "Team B")
    roster.write_text(text, encoding="utf-8")
    homework("mark", "small", moodles_download(tmp_path / "in", [(5, "Team B", "")]), "--roster", roster)
    mark_by_hand("small", "Team_B_5", {"why": 5})
    homework("mark", "small")
    assert as_moodle_imports("small_moodle.csv") == {6: 10, 7: 10}


def test_canvas(tmp_path, capsys):
    files = {"leeann_LATE_11_501_small-1.ipynb": small_copy(), "kimbo_12_502_small.ipynb": small_copy()}
    export = "Student,ID,SIS User ID,SIS Login ID,Section,Small (77)\n    Points Possible,,,,,10\n"
    export += '"Lee, Ann",11,a,a,S,\n"Kim, Bo",12,b,b,S,\n"Day, Cy",13,c,c,S,\n"Student, Test",14,,t,S,\n'
    (roster := tmp_path / "grades.csv").write_text(export)
    homework("mark", "small", hand_in(tmp_path / "in", files), "--roster", roster)
    mark_by_hand("small", "leeann_11", {"why": 3})
    homework("mark", "small")
    assert [line for line in capsys.readouterr().out.splitlines() if "nothing" in line] == [
        "Day, Cy: handed in nothing"
    ] * 2

    # The header needs over three cells: Student, ID and Section. An empty grade would erase the one in Canvas.
    header, possible, *rows = rows_of("small_canvas.csv")
    assert header == ["Student", "ID", "Section", "Small (77)"] and possible[0] == "Points Possible"
    assert [(row[1], row[3]) for row in rows] == [("11", "8")]

    # The first two numbers of a name are the user and their file. The student gets it under their file's name.
    with ZipFile("marks/small_feedback.zip") as archive:
        assert set(archive.namelist()) == set(files)
        returned = nbformat.reads(archive.read("leeann_LATE_11_501_small-1.ipynb").decode(), as_version=4)
    nbformat.validate(returned)
    assert "feedback for Lee, Ann" in returned.cells[0].outputs[0].data["text/html"]


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\nBo Kim\n",
        "The class of spring\n\nNAME;Email\nLee, Ann;x@example.org\n\nBo Kim;y@example.org\n",
        "first name\tname\nAnn\tLee\nBo\tKim\n",
    ],
)
def test_a_plain_list_names_the_absent_and_the_strangers(tmp_path, text):
    (roster := tmp_path / "class.csv").write_text(text)
    files = {"ann_lee/small.pdf": "%PDF", "eve/small.pdf": "%PDF"}
    homework("mark", "small", hand_in(tmp_path / "in", files), "--roster", roster)
    last_notes = {student[:6]: row["notes"].split("; ")[-1] for student, row in sheet("small").items()}
    assert last_notes.pop("ann_le").startswith("not marked")
    assert last_notes == {"eve": "is not on the roster", "Bo Kim": "handed in nothing"}
