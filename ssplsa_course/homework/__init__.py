"""The homework round on nbgrader, which does the grading. Needs the `homework` extra."""
