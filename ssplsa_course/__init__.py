"""What the lessons show and check. `ssplsa_core` never imports this."""
