"""What the lessons show and check. The algorithms never import this."""
