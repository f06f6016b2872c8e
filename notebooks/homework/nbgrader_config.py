"""The settings of nbgrader for this course folder. See docs/homework.md in the repository."""

from ssplsa_course.homework.steps import configure

c = get_config()  # noqa: F821
configure(c)

c.CourseDirectory.course_id = "few-labels"
c.Execute.timeout = 30  # seconds a cell
