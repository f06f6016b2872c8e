"""Each lesson's explorers: plain functions from settings to a figure."""
