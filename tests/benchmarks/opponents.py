"""Scripted opponents for the strength benchmark, written against the public API alone.

They are for one pack without jokers. Every one of them contests last plays, and claims
that its own hand disproves.
"""

from collections import Counter
from functools import partial

from bluffcore import Allow, Believe, Called, Challenge, Pass, Play, SameRank, legal_actions
from bluffcore.bots import Bot, Knowledge


class Scripted(Bot):
    """Lies and calls at fixed rates.

    `lies` is how often it lies although it need not, `dares` how often it lies rather than
    pass, `longest` the most cards in a lie, and `pads` how often a needless lie is the true
    play with one card more. Of its `calls`, the share `believes` are made by believing.
    """

    def __init__(self, rng, *, lies=0.0, dares=0.0, longest=1, pads=0.0, calls=0.0, believes=0.0):
        self.rng, self.calls, self.believes = rng, calls, believes
        self.lies, self.dares, self.longest, self.pads = lies, dares, longest, pads

    def act(self, view):
        legal, claim = legal_actions(view), view.table.claim
        if legal.calls:
            if claim.final or self.disproves(view, claim):
                return Challenge(view.seat)
            if self.rng.random() < self.call_rate(view, claim):
                believing = Believe(view.seat) in legal and self.rng.random() < self.believes
                return Believe(view.seat) if believing else Challenge(view.seat)
        if not legal.ranks:
            return Allow(view.seat) if legal.can_allow else Pass(view.seat)
        return self.move(view, legal)

    def disproves(self, view, claim):
        return sum(card.rank is claim.rank for card in view.hand) + claim.count > 4

    def call_rate(self, view, claim):
        return self.calls

    def lie_rate(self, view):
        return self.lies

    def choose_rank(self, ranks, held):
        return max(ranks, key=held.__getitem__)

    def junk(self, view, rank):
        cards = [card for card in view.hand if not card.matches(rank)]
        return self.rng.sample(cards, len(cards))

    def move(self, view, legal):
        rng, most = self.rng, legal.counts[-1]
        held = Counter(card.rank for card in view.hand)
        rank = self.choose_rank(rng.sample(legal.ranks, len(legal.ranks)), held)
        true, junk = [card for card in view.hand if card.matches(rank)], self.junk(view, rank)
        if true and (not junk or rng.random() >= self.lie_rate(view)):
            return Play(view.seat, true[:most], rank)
        if not true and legal.can_pass and (len(junk) == 1 or rng.random() >= self.dares):
            return Pass(view.seat)
        if 0 < len(true) < min(most, 4) and len(junk) > 1 and rng.random() < self.pads:
            return Play(view.seat, [*true, junk[0]], rank)
        count = min(rng.randint(1, self.longest), most, max(1, len(view.hand) - 1))
        return Play(view.seat, junk[:count], rank)


class Adaptive(Scripted):
    """Calls those whom it has seen lie, and lies as long as few claims are called."""

    def __init__(self, rng):
        super().__init__(rng, longest=2, pads=0.5)
        self.shown, self.caught = Counter(), Counter()

    def see(self, view):
        for event in view.events:
            if isinstance(event, Called):
                self.shown[event.claim.seat] += 1
                self.caught[event.claim.seat] += not event.truthful
        self.dares = max(0.0, 1 - 2 * self.shown.total() / (view.table.claims_made + 3))
        self.lies = self.dares / 2

    def call_rate(self, view, claim):
        return 0.8 if (self.caught[claim.seat] + 1) / (self.shown[claim.seat] + 3) > 0.5 else 0.05


class Wary(Scripted):
    """Takes risks only on a small pile, hunts short hands, and sheds its odd cards first."""

    def __init__(self, rng):
        super().__init__(rng, dares=0.5, longest=2, pads=1.0, believes=0.3)

    def call_rate(self, view, claim):
        if view.table.hand_sizes[claim.seat] <= 3:
            return 0.7
        return 0.2 * claim.count if view.table.pile_size <= 5 else 0.03

    def lie_rate(self, view):
        return 0.5 if view.table.pile_size <= 3 else 0.0

    def choose_rank(self, ranks, held):
        return min(ranks, key=lambda rank: held[rank] or len(held) + 4)

    def junk(self, view, rank):
        cards, held = super().junk(view, rank), Counter(card.rank for card in view.hand)
        if view.rules.get(SameRank):
            return sorted(cards, key=lambda card: held[card.rank])
        owed = [(rank - 1 + turn * len(view.table.seats_in)) % 13 + 1 for turn in range(13)]
        return sorted(cards, key=lambda card: -owed.index(card.rank))


class Prover(Scripted):
    """Remembers every card, and calls just the claims that it knows to be false."""

    def __init__(self, rng):
        super().__init__(rng, lies=0.15, dares=0.7, pads=1.0)
        self.known = self.before = None

    def see(self, view):
        if not view.table.claim or not self.known or view.table.claims_made != self.made:
            self.before = self.known
        self.known = self.known.after(view) if self.known else Knowledge(view)
        self.made = view.table.claims_made

    def disproves(self, view, claim):
        return self.before.at_most(claim.seat, claim.rank) < claim.count


class Cornered(Scripted):
    """Honest, and calls whenever it is on turn without a true play."""

    def __init__(self, rng):
        super().__init__(rng, believes=0.5)

    def call_rate(self, view, claim):
        can_follow = any(card.rank in view.claimable for card in view.hand)
        return view.table.turn == view.seat and not can_follow


# ExpertBot's constants were chosen against random styles of this kind, and CountingBot.
STYLES = {
    "honest": Scripted,
    "sometimes": partial(
        Scripted, lies=0.25, dares=0.5, longest=2, pads=0.3, calls=0.2, believes=0.3
    ),
    "liar": partial(Scripted, lies=0.8, dares=0.9, longest=3, calls=0.1, believes=0.3),
    "caller": partial(Scripted, calls=1.0),
}

# Other styles, to show how it does against those that it was not made for.
UNSEEN = {"adaptive": Adaptive, "wary": Wary, "prover": Prover, "cornered": Cornered}
