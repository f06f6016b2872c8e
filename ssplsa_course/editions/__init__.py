"""Notebooks in, something out: stored outputs, or the copy that a student gets."""
