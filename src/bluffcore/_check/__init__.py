"""What can be found wrong with a rule set without playing it."""
