"""Releasing and marking homework with nbgrader. Needs the `homework` extra.

course.py       the course folder, and nbgrader's settings for it
releasing.py    writes the students' copy of a set
downloads.py    finds the owner of each file in a platform's download
collecting.py   files each student's notebook, and keeps the earlier ones
restoring.py    puts a student's work into the released notebook, with the help of definitions.py
steps.py        our steps among nbgrader's own
sandbox.py      runs a notebook's code apart from the marker's files, through runner.py
as_text.py      makes a student's Markdown and outputs safe to show
marking.py      the `mark` command
problems.py     a set's problems, and which of them are optional
feedback.py     a student's page
rosters.py      who should have handed in
sheets.py       the marks of a set and of the term
uploads.py      the grades and the feedback, as Moodle and Canvas take them
"""
