"""The manual, which the wheel carries for `ssplsa site`."""
