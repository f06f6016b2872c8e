"""A user's file in. `read.py` has `read_corpus`, and the other files are its steps."""
