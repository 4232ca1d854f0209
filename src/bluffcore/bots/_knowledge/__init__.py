"""What one seat can deduce about the cards that it does not see: a fold over events.

`movements` says what each event did, and `following` enters that in an `account`, which gives
meaning to the rows of a `ledger` of bounds. `sampling` and `placing` turn one into a state,
in which `honesty` can decide the claims.
"""

from .knowledge import Knowledge

__all__ = ["Knowledge"]
