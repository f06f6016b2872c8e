"""All that lesson 9 imports."""

from ssplsa_course.kit.plotting import show
from ssplsa_course.lessons.active_learning import figures
from ssplsa_course.lessons.active_learning.exercises import (
    batch_exercise,
    late_entropy_exercise,
    race,
    strategy_exercise,
)
from ssplsa_course.lessons.active_learning.explorers import queries_explorer, small_task
from ssplsa_course.lessons.active_learning.oracle import OracleGame

__all__ = [
    "OracleGame",
    "batch_exercise",
    "figures",
    "late_entropy_exercise",
    "queries_explorer",
    "race",
    "show",
    "small_task",
    "strategy_exercise",
]
