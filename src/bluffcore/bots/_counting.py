"""A bot that counts cards and follows the advice that players give."""

from collections import Counter
from math import comb
from random import Random

from .._engine.legal_actions import LegalActions
from .._position.view import View
from .._values.actions import Action, Believe, Call, Challenge, Force, Pass, Play
from .._values.cards import Card, Rank
from .._values.table import Claim
from ..policies import SameRank
from ._base import SeededBot, require_view
from ._chance import pick, shuffled
from ._knowledge import Knowledge
from ._tactics import allow, going_out, matching, ranks_to_come

_SMALL_PILE = 4
_BLUFFS = 0.2  # how often a player that could tell the truth is taken to lie


class CountingBot(SeededBot):
    """Counts cards, weighs a call against the pile, lies while it is small, and ends honestly."""

    def __init__(self, rng: Random) -> None:
        super().__init__(rng)
        self._known: dict[int | None, Knowledge] = {}

    def see(self, view: View) -> None:
        known = self._known.get(require_view(view).seat)
        self._known[view.seat] = known.after(view) if known else Knowledge(view)

    def _choose(self, view: View, seat: int, legal: LegalActions) -> Action:
        self.see(view)
        claim = view.table.claim
        if claim and claim.final and legal.calls:
            return Challenge(seat, claim.number)
        if play := going_out(view, seat, legal):
            return play
        play = self._play(view, seat, legal) if legal.can_play else None
        honest = play is not None and view.rules.matching(play.rank).issuperset(play.cards)
        if claim and legal.calls and not self._is_weary(view):
            call = self._call(view, seat, claim, legal, must_lie=bool(play) and not honest)
            if call:
                return call(seat, claim.number)
        return play or (allow(view, seat) if legal.can_allow else Pass(seat))

    def _call(
        self, view: View, seat: int, claim: Claim, legal: LegalActions, *, must_lie: bool
    ) -> type[Call] | None:
        known, pile = self._known[seat], view.table.pile_size
        fewest, most = known._matches(claim)
        if most < claim.count:
            return Challenge
        kinds = [type(call) for call in legal.calls]
        if Force in kinds and not any(known._bounds(claim.seat, r)[1] for r in (claim.rank, None)):
            return Force
        true = _chance_of_holding(view, known, claim, claim.count) * (1 - _BLUFFS)
        # Whoever chose the rank, or could have passed, probably had a reason to play.
        if len(view.table.claims) == 1 and view.rules.get(SameRank):
            true **= 0.25
        elif view.rules._passing:
            true **= 0.5
        chances: dict[type[Call], float] = {Challenge: 1 - true, Believe: true}
        if Force in kinds and not known.at_least(claim.seat, claim.rank):
            # The claimant is bare if it had none, or laid all that it had.
            more = _chance_of_holding(view, known, claim, claim.count + 1)
            chances[Force] = (1 - more) * (1 - _BLUFFS) if fewest <= claim.count else 0.5
        call = max(kinds, key=lambda kind: chances.get(kind, 0))
        # The bigger the pile, the surer a caller must be, unless its own move is a risk too.
        needed = 0.5 if must_lie else 0.6 + 0.35 * pile / (pile + 2 * _SMALL_PILE)
        if view.table.hand_sizes[claim.seat] <= 2:
            needed -= 0.1
        # A little doubt keeps a table of these bots from going round in circles.
        return call if chances[call] > needed + 0.3 * self._rng.random() ** 3 else None

    def _play(self, view: View, seat: int, legal: LegalActions) -> Play | None:
        """The best play, or None where a pass is better."""
        hand, rng = view.hand, self._rng
        fewest, most = legal.counts[0], legal.counts[-1]
        held = Counter(card.rank for card in hand)
        # With a choice of true plays, the longest is kept for the end.
        true_ranks = [rank for rank in shuffled(rng, legal.ranks) if held[rank] >= fewest]
        if len(true_ranks) == 2:
            rank = min(true_ranks, key=held.__getitem__)
        else:
            rank = max(true_ranks, key=held.__getitem__, default=pick(rng, legal.ranks))
        cards = matching(view.rules, hand, rank)[: min(most, max(fewest, held[rank]))]
        spare = self._spare_cards(view, rank, held)
        small = view.table.pile_size <= _SMALL_PILE
        if len(cards) >= fewest:
            if view.rules._forcing and len(cards) == held[rank] > fewest and rng.random() < 0.5:
                return Play(seat, cards[:-1], rank)  # with one left to show
            believable = len(cards) < min(
                most, view.rules._deck._copies(len(view.table.places)) / 2
            )
            if small and believable and len(spare) > 1 and rng.random() < 0.3:
                cards.append(spare[0])
            return Play(seat, cards, rank)
        if legal.can_pass and not (small and len(hand) > fewest and rng.random() < 0.6):
            return None
        count = fewest + (small and fewest < most and len(spare) > 2 and rng.random() < 0.3)
        laid = max(count, min(count + legal.extra, len(spare) - 1))
        return Play(seat, (spare + matching(view.rules, hand, rank))[:laid], rank, count)

    def _spare_cards(self, view: View, rank: Rank, held: Counter[Rank | None]) -> list[Card]:
        """The cards to lie with, best first: those owed last, or else the shortest ranks."""
        to_come = ranks_to_come(view.rules, view.table, rank, 0)
        cards = [
            card for card in shuffled(self._rng, view.hand) if card not in view.rules.matching(rank)
        ]
        if to_come:
            wait = {rank: -to_come.index(rank) for rank in to_come}
            return sorted(cards, key=lambda card: wait.get(card.rank or rank, -len(to_come)))
        return sorted(cards, key=lambda card: held[card.rank])


def _chance_of_holding(view: View, known: Knowledge, claim: Claim, count: int) -> float:
    """The chance that the claimant had this many matching cards, if unknown ones lie anywhere."""
    fewest, most = known._matches(claim)
    sizes = view.table.hand_sizes
    share = (sizes[claim.seat] + claim.count) / (sum(sizes) - len(view.hand) + view.table.pile_size)
    unknown = most - fewest
    return sum(
        comb(unknown, found) * share**found * (1 - share) ** (unknown - found)
        for found in range(max(0, count - fewest), unknown + 1)
    )
