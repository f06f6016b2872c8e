"""The import paths that students' older notebooks use, sent on to their places in `ssplsa_course`."""

import sys
from importlib.abc import InspectLoader, MetaPathFinder
from importlib.machinery import ModuleSpec

LESSONS = (
    "classification",
    "holdout_and_kfold",
    "confusion_matrix_metrics",
    "mixtures_and_em",
    "plsa_em",
    "plsa_classifier",
    "fake_labels",
    "mislabeling_model",
    "active_learning",
    "experiments",
    "beyond_the_talk",
    "your_own_texts",
)
FOLDERS = ("exercises", "explorers", "figures")
MOVED = {
    "controls": "kit.controls",
    "exercise": "kit.exercise",
    "explorer": "kit.explorer",
    "plotting": "kit.plotting",
    "launcher": "cli",
    "refresh": "editions.refresh",
    "oracle": "lessons.active_learning.oracle",
    "labeling": "lessons.your_own_texts.labeling",
    "own_texts": "lessons.your_own_texts.practice",
    "questions": "lessons.your_own_texts.questions",
    "explorers.start_here": "lessons.start_here.explorers",
    **{f"{folder}.{lesson}": f"lessons.{lesson}.{folder}" for folder in FOLDERS for lesson in LESSONS},
}

# An import gets the new module itself, and `python -m` runs it.
FORWARD = """
import importlib, runpy, sys
if __name__ == "__main__":
    runpy.run_module({new!r}, run_name="__main__")
else:
    sys.modules[__name__] = importlib.import_module({new!r})
"""


class _Forwarder(MetaPathFinder, InspectLoader):
    def find_spec(self, fullname: str, path: object = None, target: object = None) -> ModuleSpec | None:
        old = fullname.removeprefix(f"{__name__}.")
        if old == fullname or old not in (*MOVED, *FOLDERS):
            return None
        return ModuleSpec(fullname, self, origin=__file__, is_package=old in FOLDERS)

    def get_source(self, fullname: str) -> str:
        new = MOVED.get(fullname.removeprefix(f"{__name__}."))
        return FORWARD.format(new=f"ssplsa_course.{new}") if new else ""


sys.meta_path.append(_Forwarder())
