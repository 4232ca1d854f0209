"""What one seat can deduce about the cards that it does not see."""

from .knowledge import Knowledge

__all__ = ["Knowledge"]
