"""A game at one moment: the state, the views of it, and what the policies say about it."""
