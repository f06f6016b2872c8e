"""nbgrader's settings for this course folder. docs/homework.md in the repository describes the round."""

from ssplsa_course.homework.steps import configure

c = get_config()  # noqa: F821
configure(c)

c.CourseDirectory.course_id = "few-labels"
c.Execute.timeout = 30  # seconds a cell
