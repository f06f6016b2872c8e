"""The playground in a notebook. All that it does is in `static/playground.js`, which needs no kernel."""

import base64
import html
import json
from collections.abc import Mapping, Sequence
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

from IPython.display import display

from ssplsa_course.kit.plotting import picture

STATIC = files("ssplsa_course") / "static"
METADATA_KEY = "playground"  # of the output, from which the site and the slides learn its settings
# For each scene, the values of each setting. Each but the seed can also be a control.
SCENES: dict[str, dict[str, Sequence[Any]]] = {
    "plane": {
        "data": ("blobs", "moons", "uneven", "misleading"),
        "model": ("alone", "mixture", "self-training", "spreading"),
    },
    "triangle": {
        "model": ("plsa", "supervised", "fake", "mislabeling"),
        "aspects": (2, 3, 4, 6),
        "ratio": (0.02, 0.04, 0.1, 0.2, 0.5, 1),
    },
    "line": {},
}
# The settings that have still pictures of their own, with the script's defaults.
STILL_SETTINGS = {"plane": {"data": "blobs", "model": "mixture"}, "triangle": {"model": "mislabeling"}, "line": {}}
DESCRIPTIONS = {
    "plane": "Points in a plane, of which a few have a label, and the boundaries with and without the gray points.",
    "triangle": "Documents as points in a triangle of three words, with PLSA's aspects as stars.",
    "line": "Points on a line. Each chosen query halves the part in which the class may change; random ones do not.",
}


def playground(scene: str = "plane", *, controls: Sequence[str] | None = None, **start: Any) -> None:
    """Show the playground. Where scripts do not run, a still picture of the scene takes its place.

    Parameters
    ----------
    scene : {"plane", "triangle", "line"}
    controls : list of str, optional
        The settings that the reader may change, and "ask" for the button "Ask the model". By default, all.
    **start
        The settings that it opens with: `seed`, and those that `SCENES` lists for the scene.
    """
    settings = checked(scene, controls, start)
    png = still_file(settings).read_bytes()
    data, metadata = picture(png, DESCRIPTIONS[scene])
    script = (STATIC / "playground.js").read_text(encoding="utf-8")
    # JupyterLab drops the script and the unknown element from a notebook that it does not trust, and keeps the image.
    still = f'<img src="data:image/png;base64,{base64.b64encode(png).decode()}" alt="{DESCRIPTIONS[scene]}">'
    data["text/html"] = f"{element(settings, still)}<script>{script}</script>"
    display(data, metadata={**metadata, METADATA_KEY: settings}, raw=True)


def checked(scene: str, controls: Sequence[str] | None, start: Mapping[str, Any]) -> dict[str, Any]:
    """The settings as the script takes them."""
    if scene not in SCENES:
        raise ValueError(f"There is no scene {scene!r}. Choose from {', '.join(SCENES)}.")
    options = {**SCENES[scene], "seed": range(10**6)}
    for name, value in start.items():
        if name not in options:
            raise ValueError(f"The scene {scene} has no setting {name!r}, only {', '.join(options)}.")
        if value not in options[name]:
            raise ValueError(f"{name} must be in {options[name]}, not {value!r}.")
    offered = [*SCENES[scene], "ask"]
    if controls is not None and (isinstance(controls, str) or set(controls) - set(offered)):
        raise ValueError(f"controls must be a list of some of {offered}, not {controls!r}.")
    plain = {name: options[name][options[name].index(value)] for name, value in start.items()}  # no NumPy numbers
    return {"scene": scene, "controls": offered if controls is None else list(controls), "start": plain}


def still_file(settings: Mapping[str, Any]) -> Traversable:
    """A picture of the scene when its model has finished learning."""
    values = [settings["start"].get(name, default) for name, default in STILL_SETTINGS[settings["scene"]].items()]
    return files("ssplsa_course") / "stills" / f"{'-'.join([settings['scene'], *values])}.png"


def element(settings: Mapping[str, Any], still: str, *, in_address: bool = False) -> str:
    """`still` is the HTML that shows until the script has run."""
    attributes = f'settings="{html.escape(json.dumps(settings))}"' + " address" * in_address
    return f"<few-labels-playground {attributes}>{still}</few-labels-playground>"
