"""All that lesson 9 imports."""

from ssplsa_course.kit.plotting import show, spread_figure
from ssplsa_course.kit.scenes import playground
from ssplsa_course.lessons.active_learning import figures
from ssplsa_course.lessons.active_learning.exercises import (
    late_entropy_exercise,
    race,
    strategy_exercise,
    varied_batch_exercise,
)
from ssplsa_course.lessons.active_learning.explorers import queries_explorer, small_task
from ssplsa_course.lessons.active_learning.figures import STRATEGY_NAMES
from ssplsa_course.lessons.active_learning.oracle import OracleGame

__all__ = [
    "STRATEGY_NAMES",
    "OracleGame",
    "figures",
    "late_entropy_exercise",
    "playground",
    "queries_explorer",
    "race",
    "show",
    "small_task",
    "spread_figure",
    "strategy_exercise",
    "varied_batch_exercise",
]
