"""Two bots that remember nothing."""

from .._engine.legal_actions import LegalActions
from .._position.view import View
from .._values.actions import Action, Challenge, Pass, Play
from .._values.cards import JOKER
from .._values.table import Claim
from ._base import SeededBot
from ._chance import pick, shuffled
from ._tactics import allow, matching


class RandomBot(SeededBot):
    """Picks a kind of action at random, and then its details."""

    def _choose(self, view: View, seat: int, legal: LegalActions) -> Action:
        return legal.sample(self._rng)


class HonestBot(SeededBot):
    """Lies only when it must. Challenges last plays, and claims that its own cards disprove."""

    def _choose(self, view: View, seat: int, legal: LegalActions) -> Action:
        claim = view.table.claim
        if claim and legal.calls and claim.final:
            return Challenge(seat, claim.number)
        if claim and legal.calls and _is_disproved(view, claim) and not self._is_weary(view):
            return Challenge(seat, claim.number)
        if not legal.can_play:
            return allow(view, seat) if legal.can_allow else Pass(seat)
        fewest, most = legal.counts[0], legal.counts[-1]
        true = {rank: matching(view.rules, view.hand, rank)[:most] for rank in legal.ranks}
        longest = max(map(len, true.values()))
        if longest >= fewest:
            rank = pick(self._rng, [rank for rank in true if len(true[rank]) == longest])
            return Play(seat, true[rank], rank)
        if legal.can_pass:
            return Pass(seat)
        if claim and legal.calls and len(view.hand) == fewest:  # a last play never gets by
            return Challenge(seat, claim.number)
        cards = sorted(shuffled(self._rng, view.hand), key=lambda card: card is JOKER)
        return Play(seat, cards[:fewest], pick(self._rng, legal.ranks))


def _is_disproved(view: View, claim: Claim) -> bool:
    own = sum(len(matching(view.rules, cards, claim.rank)) for cards in (view.hand, *view.laid))
    deck = view.rules.cards(len(view.table.places))
    return claim.count + own > len(matching(view.rules, deck, claim.rank))
