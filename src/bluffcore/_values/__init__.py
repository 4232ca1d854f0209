"""The public values: cards, the table, actions and events."""
