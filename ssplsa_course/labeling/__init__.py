"""The widgets in which people label texts, and review the labels."""
