"""The experiments: their protocol, the baselines, the grid and its saved results."""
