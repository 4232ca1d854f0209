"""Players that see only their own views, and a driver that seats them at a game."""

from ._game import Bot, BotError, play_game
from ._simple import HonestBot, RandomBot

__all__ = ["Bot", "BotError", "HonestBot", "RandomBot", "play_game"]
