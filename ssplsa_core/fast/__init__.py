"""The functions of `em.py` made fast. They change no result, and the tests hold them equal."""
