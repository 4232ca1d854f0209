"""The base of the built-in bots."""

from random import Random

from .._engine.legal_actions import LegalActions, legal_actions
from .._ground.checks import wrong_type
from .._position.view import View
from .._values.actions import Action
from ._chance import require_rng
from ._game import Bot


class SeededBot(Bot):
    """A bot whose every choice comes from its views and its generator."""

    def __init__(self, rng: Random) -> None:
        self._rng = require_rng(rng)

    def see(self, view: View) -> None:
        """Take note of the seat's view, after the deal and after every action."""

    def act(self, view: View) -> Action:
        """Choose a legal action for the view's seat, or raise `IllegalAction` if it has none."""
        legal = legal_actions(require_view(view))
        if not legal:
            return legal.default()  # raises, with the reason
        assert view.seat is not None
        return self._choose(view, view.seat, legal)

    def _choose(self, view: View, seat: int, legal: LegalActions) -> Action:
        raise NotImplementedError

    def _is_weary(self, view: View) -> bool:
        """Whether to overlook a claim, which grows likely once a game has gone on very long.

        Seats that know each other's cards can block each other for ever.
        """
        deck = len(view.rules.cards(len(view.table.places)))
        overtime = view.table.claims_made / max(deck, 52) - 3
        return overtime > 0 and self._rng.random() < min(0.95, overtime / 3)


def require_view(view: View) -> View:
    if type(view) is not View:
        raise wrong_type("view", "a View, from observe(state, seat)", view)
    return view
