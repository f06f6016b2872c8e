"""A folder for each notebook, with its exercises, explorers and figures."""
