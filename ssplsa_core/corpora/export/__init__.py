"""Writes a model's predictions as a .csv or .xlsx file."""

from ssplsa_core.corpora.export.predictions import export_predictions

__all__ = ["export_predictions"]
