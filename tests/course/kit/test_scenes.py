import html
import json
import re
from itertools import product
from unittest.mock import Mock

import numpy as np
import pytest

from ssplsa_course.kit import playground
from ssplsa_course.kit.scenes import SCENES


def displayed(monkeypatch, *arguments, **options):
    monkeypatch.setattr("ssplsa_course.kit.scenes.display", display := Mock())
    playground(*arguments, **options)
    return display.call_args.args[0], display.call_args.kwargs["metadata"]


def test_one_output_has_the_script_its_settings_and_a_still_picture(monkeypatch):
    data, metadata = displayed(monkeypatch, "triangle", controls=["ratio"], aspects=np.int64(4))
    settings = json.loads(html.unescape(re.search('settings="(.*?)"', data["text/html"])[1]))
    assert settings == metadata["playground"] == {"scene": "triangle", "controls": ["ratio"], "start": {"aspects": 4}}
    assert data["text/html"].count("</script>") == 1 and data["image/png"].startswith(b"\x89PNG")


def test_each_scene_data_set_and_model_has_a_still_picture_of_its_own(monkeypatch):
    calls = [{"scene": "line"}, {"scene": "triangle"}, {"scene": "triangle", "model": "plsa"}]
    calls += [{"data": data, "model": model} for data, model in product(*SCENES["plane"].values())]
    assert len({displayed(monkeypatch, **call)[0]["image/png"] for call in calls}) == len(calls)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ({"scene": "circle"}, "Choose from plane"),
        ({"ratio": 0.1}, "no setting 'ratio'"),
        ({"data": "Moons"}, "'moons'"),
        ({"seed": -1}, "seed must be"),
        ({"controls": "model"}, "must be a list"),
        ({"controls": ["speed"]}, "must be a list"),
    ],
)
def test_a_slip_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        playground(**call)
