"""The experiments: their protocol, the peers, the grid and its saved results."""
