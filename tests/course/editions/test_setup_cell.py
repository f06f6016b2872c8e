import pytest

from ssplsa_course.editions.setup_cell import setup_cell, wheel_to_hand_out


def test_a_folder_stands_for_its_only_wheel_of_the_course(tmp_path):
    (tmp_path / "numpy-2.0-py3-none-any.whl").touch()
    (wheel := tmp_path / "ssplsa_core-2.0.0-py3-none-any.whl").touch()
    assert wheel_to_hand_out(str(tmp_path)) == wheel
    assert setup_cell(str(tmp_path)).source == setup_cell(str(wheel)).source
    (tmp_path / "ssplsa_core-2.1.0-py3-none-any.whl").touch()
    with pytest.raises(ValueError, match="2.0.0.*2.1.0.*Name one"):
        setup_cell(str(tmp_path))
