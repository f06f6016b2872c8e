"""Names the packages, which pyproject.toml's search cannot do without taking notebooks/homework into the wheel."""

from setuptools import find_packages, setup

found = find_packages(include=["ssplsa_core*", "ssplsa_course*"])
setup(packages=[*found, "ssplsa_core.data", "ssplsa_core.notebooks", "ssplsa_course.manual"])
