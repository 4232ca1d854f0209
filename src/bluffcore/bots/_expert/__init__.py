"""The strongest built-in bot.

It thinks in the `kinds` of cards that claims tell apart, and keeps the table's `customs` and the
`order` of its claims in mind. It reads the game (`reading`): where each card probably is
(`whereabouts`), and how each opponent plays (`plays`) and calls (`calls`). At a decision it lists a
few `moves`, and `forecast` weighs each by the `course` that the rules give it, the opponents'
likely answers (`rivals`) and the `race` that each answer leaves.
"""

from .bot import ExpertBot

__all__ = ["ExpertBot"]
