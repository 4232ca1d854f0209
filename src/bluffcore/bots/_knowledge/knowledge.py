"""The public face of an account: bounds on hands, and samples."""

from numbers import Real
from random import Random
from typing import final

from ..._errors import BluffError
from ..._ground.checks import require_int, wrong_type
from ..._ground.immutable import Immutable
from ..._position.state import State
from ..._position.view import View, no_such_seat
from ..._values.cards import Card, Rank, to_rank
from ..._values.table import Claim
from .._chance import require_rng
from .._game import require_view
from .account import Account
from .following import follow
from .movements import is_repeat
from .placing import Placer
from .sampling import sample


@final
class Knowledge(Immutable):
    """What a view's seat, or a spectator, knows for certain. It never changes: use `after`."""

    __slots__ = ("_account", "_placer")

    def __init__(self, view: View) -> None:
        self._account = Account(require_view(view))
        self._account.ledger.tighten()
        self._placer: Placer | None = None  # made for the first sample

    def after(self, view: View) -> "Knowledge":
        """What is known once this later view has been seen too.

        If cards have changed hands in between, or the view is no later one, it starts afresh.
        """
        if is_repeat(self._account.view, require_view(view)):
            return self
        account = follow(self._account, view)
        if account is None:
            return Knowledge(view)
        new = object.__new__(Knowledge)
        new._account = account
        new._placer = self._placer if account.ledger is self._account.ledger else None
        return new

    def at_least(self, seat: int, rank: Rank | str) -> int:
        """The seat's hand has no fewer cards of this rank. Jokers are no rank."""
        return self._of_rank(seat, rank)[0]

    def at_most(self, seat: int, rank: Rank | str) -> int:
        """The seat's hand has no more cards of this rank. Jokers are no rank."""
        return self._of_rank(seat, rank)[1]

    def sample(self, rng: Random, *, honesty: float | None = None) -> State:
        """A random state that looks the same from this seat, and fits all that is known.

        `honesty` is the chance that an unseen claim in the pile is true, where it can be.
        Without it the cards lie at random, so that nearly every such claim is a lie.
        """
        require_rng(rng)
        if honesty is not None:
            _require_chance(honesty)
        self._placer = self._placer or Placer(self._account.ledger)
        return sample(self._account, self._placer, rng, honesty)

    def __repr__(self) -> str:
        seat = self._account.view.seat
        return f"<Knowledge of {'a spectator' if seat is None else f'seat {seat}'}>"

    def _of_rank(self, seat: int, rank: Rank | str) -> tuple[int, int]:
        account = self._account
        seat = require_int("seat", seat)
        if not 0 <= seat < len(account.view.table.places):
            raise no_such_seat(account.view.table, seat)
        return self._in_hand(seat, account.ledger.layout.faces_of.get(to_rank(rank), frozenset()))

    def _in_hand(self, seat: int, faces: frozenset[Card]) -> tuple[int, int]:
        """How few and how many cards with these faces are in a hand."""
        account = self._account
        low, high = account.ledger.count(seat, faces)
        if seat == account.view.seat:
            return low, high
        seen = sum(card in faces for card in account.held.get(seat, ()))
        size = account.view.table.hand_sizes[seat]
        return max(seen, low - account.most_laid(seat)), min(high, size)

    def _matches(self, claim: Claim) -> tuple[int, int]:
        """How few and how many matching cards there were where a claim's cards came from."""
        account = self._account
        faces = account.view.rules.matching(claim.rank, claim.suit)
        return account.ledger.count(account.source(claim), faces)


def _require_chance(honesty: float) -> None:
    if isinstance(honesty, bool) or not isinstance(honesty, Real):
        raise wrong_type("honesty", "a number from 0 to 1, or None", honesty)
    if not 0 <= honesty <= 1:
        raise BluffError("honesty is a chance, so it must be from 0 to 1.")
