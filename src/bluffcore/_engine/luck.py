"""Chance during play, from a secret that the deal fixes, so that `apply` stays pure.

Records replay these formulas: nothing here may change.
"""

import hashlib
import os
from itertools import count

from .._values.cards import Card, Cards

LUCK_BYTES = 16


def new_luck(seed: int | None) -> str:
    """A secret, as hex. It is hashed apart from the shuffle, and tells nothing of the seed."""
    if seed is None:
        return os.urandom(LUCK_BYTES).hex()
    return hashlib.shake_256(f"bluffcore luck {seed:x}".encode()).hexdigest(LUCK_BYTES)


def flipped(luck: str, claim: int, laid: Cards) -> Card:
    """The one card that a call on this claim turns up, from its sorted cards."""
    digest = hashlib.sha256(f"{luck} {claim}".encode()).digest()
    return laid[int.from_bytes(digest) % len(laid)]


def luck_to_flip(card: Card, claim: int, laid: Cards) -> str:
    """A secret by which a call on this claim turns up this card, which must be one of its own."""
    return next(luck for luck in map(new_luck, count()) if flipped(luck, claim, laid) is card)
