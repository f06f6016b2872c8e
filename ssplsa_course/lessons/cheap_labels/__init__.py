"""All that lesson 15 imports."""

from ssplsa_course.kit.plotting import show
from ssplsa_course.kit.science_posts import science_posts
from ssplsa_course.lessons.cheap_labels import figures
from ssplsa_course.lessons.cheap_labels.exercises import majority_exercise, shares_exercise, suspects_exercise
from ssplsa_course.lessons.cheap_labels.explorers import noise_explorer
from ssplsa_course.lessons.cheap_labels.noise import beta_error, counted_beta, draw_ratings, move_labels

__all__ = [
    "beta_error",
    "counted_beta",
    "draw_ratings",
    "figures",
    "majority_exercise",
    "move_labels",
    "noise_explorer",
    "science_posts",
    "shares_exercise",
    "show",
    "suspects_exercise",
]
