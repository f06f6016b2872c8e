"""The lessons, installed as `ssplsa_core.notebooks`."""
