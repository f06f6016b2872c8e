"""What every lesson is built from: exercises, explorers, the playground, and the look of the figures."""

from ssplsa_course.kit.controls import Choice, Slider, TextBox
from ssplsa_course.kit.exercise import Exercise
from ssplsa_course.kit.explorer import Explorer
from ssplsa_course.kit.scenes import playground

__all__ = ["Choice", "Exercise", "Explorer", "Slider", "TextBox", "playground"]
