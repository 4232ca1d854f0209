"""The deck as claims see it: cards that make the same claims true are of one kind."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ..._position.view import View
from ..._rules import Rules
from ..._values.cards import Card, Rank, Suit, all_named
from ..._values.table import Claim
from ...policies import Deck, NoRank, SuitRule

Hand = tuple[int, ...]  # how many cards of each kind
Topic = int  # what a claim names, a rank or a suit or both, as an index of `Kinds.named`
Topics = tuple[Topic, ...]

# Every deck has these kinds, if only without a card. The plain kinds follow them.
WILD = 0  # matches every claim
ODD = 1  # matches none
UNSEEN = 2  # has yet to be drawn
PLAIN = 3


class Kinds:
    def __init__(self, rules: Rules, players: int) -> None:
        deck = rules.get(Deck)
        assert deck is not None
        self.cards = rules.cards(players)
        self.ranks = () if rules.get(NoRank) else deck.ranks
        self.suits = deck.suits if rules.get(SuitRule) else ()
        self.named = all_named(self.ranks, self.suits)
        self._topics = {named: topic for topic, named in enumerate(self.named)}
        self.faces = [rules.matching(*named) for named in self.named]
        found: dict[Topics, int] = {tuple(self._topics.values()): WILD, (): ODD}
        self.of: dict[Card, int] = {}
        for card in dict.fromkeys(self.cards):
            fits = tuple(topic for topic, faces in enumerate(self.faces) if card in faces)
            self.of[card] = found.setdefault(fits, len(found) + 1)
        self.count = len(found) + 1
        self.plain = range(PLAIN, self.count)
        # By topic, the plain kinds that match it: first those that have the fewest other uses.
        self.fitting = [
            tuple(found[fits] for fits in sorted(found, key=len) if topic in fits and found[fits])
            for topic in range(len(self.named))
        ]
        self._overlap = any(len(kinds) > 1 for kinds in self.fitting)
        self.whole = self.hand(self.cards)
        self.sets = [*self._sets()]

    def topic(self, claim: Claim) -> Topic:
        return self._topics[claim.rank, claim.suit]

    def topics(self, ranks: Sequence[Rank], suits: Sequence[Suit]) -> Topics:
        """Each of these ranks with each of these suits."""
        return tuple([self._topics[n] for n in all_named(ranks, suits) if n in self._topics])

    def owed(self, view: View) -> Topics:
        """What the seat on turn may claim."""
        return self.topics(view.claimable, view.claimable_suits)

    def hand(self, cards: Iterable[Card]) -> Hand:
        counts = [0] * self.count
        for card in cards:
            counts[self.of[card]] += 1
        return tuple(counts)

    def held(self, hand: Sequence[int], topic: Topic) -> int:
        """How many cards of the hand match, wild ones apart."""
        return sum([hand[kind] for kind in self.fitting[topic]])

    def gathered(self, hand: Hand) -> Hand:
        """The hand with the cards that one claim can take counted as one kind, longest first."""
        if not self._overlap:
            return hand
        left, groups = [*hand], [*hand[:PLAIN], *[0] * len(self.plain)]
        while any(left[PLAIN:]):
            kinds = max(self.fitting, key=lambda kinds: sum([left[kind] for kind in kinds]))
            home = max(kinds, key=left.__getitem__)
            for kind in kinds:
                groups[home] += left[kind]
                left[kind] = 0
        return tuple(groups)

    def _sets(self) -> Iterable[tuple[int, ...]]:
        """For each rank whose cards can be told from all others by their kinds, those kinds."""
        for rank, copies in Counter(card.rank for card in self.cards).items():
            kinds = tuple(sorted({kind for card, kind in self.of.items() if card.rank is rank}))
            if rank and sum(self.whole[kind] for kind in kinds) == copies:
                yield kinds
