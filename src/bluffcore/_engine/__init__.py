"""The rules in motion: the deal, what is legal, and what an action does."""
