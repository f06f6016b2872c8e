"""The labels that people give, kept in a file beside their data. `docs/answers-file.md` describes it.

json_lines.py   appends to the file, and reads what is new in it
records.py      turns its lines into the records that still count
storage.py      adds to the file, and merges other copies of it
texts.py        finds the rows of the text that a record is about
renaming.py     finds a class's name after renaming
consensus.py    decides each text's label from its records
team.py         decides who labels which text
held_out.py     draws the test set
messages.py     reports the progress of the labeling
answers.py      puts these together as `Answers`
"""

from ssplsa_core.corpora.answers.answers import Answers
from ssplsa_core.corpora.answers.texts import text_key

__all__ = ["Answers", "text_key"]
