"""Players that see only their own views, and a driver that seats them at a game."""

from ._counting import CountingBot
from ._expert import ExpertBot
from ._game import Bot, BotError, play_game
from ._knowledge import Knowledge
from ._simple import HonestBot, RandomBot

__all__ = [
    "Bot",
    "BotError",
    "CountingBot",
    "ExpertBot",
    "HonestBot",
    "Knowledge",
    "RandomBot",
    "play_game",
]
