"""Reads a user's file. `read.py` has `read_corpus`, and the other files are its steps."""
