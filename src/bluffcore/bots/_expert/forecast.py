"""What each option at one decision is worth: the chance of winning that it leaves."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from math import prod
from operator import add, sub
from random import Random
from typing import NamedTuple

from ..._values.actions import Believe, Call, Challenge
from ..._values.cards import Rank
from ..._values.table import Claim
from .calls import Scene
from .course import Course
from .moves import Move, moves
from .race import Hand, Paces, ahead
from .reading import Reading
from .rivals import Rivals
from .whereabouts import KINDS, WILD

_WAIT = 1.5  # the turns that it takes to get the lead
_TEMPO = 0.6  # the turns that go by while the rivals follow a rank
_BURDEN = 0.42  # the turns that each card of a pile costs its taker
_GUESS = 0.55  # how often a call is right when nothing better is left


class Pile(NamedTuple):
    guesses: list[Hand]  # a few of the ways in which it may be made up
    claims: tuple[Claim, ...]


_NO_PILE = Pile([(0,) * KINDS], ())


class Forecast:
    def __init__(self, reading: Reading, rng: Random) -> None:
        self._reading, self._seat, self._table = reading, reading.seat, reading.view.table
        self.course = Course(reading.view, reading.seat)
        self._rivals = Rivals(reading, self.course)
        self._luck = rng.random()
        held = Counter(card.rank or WILD for card in reading.view.hand)
        self.hand = tuple(held[kind] for kind in range(KINDS))

    # The options.

    def play(self, move: Move) -> float:
        return self._play(self.hand, move, self._pile, self._rivals.paces)

    def pass_(self) -> float:
        table, passing = self._table, self.course.rules._passing
        assert table.previous_rank is not None
        assert passing is not None
        rank = table.previous_rank
        if passing.advances_rank:
            rank = self.course.after(rank)
        last = table.claims[-1].seat
        return self._carrying_on(self.hand, rank, table.pile_size, last, self._rivals.paces)

    def allow(self, claim: Claim, lie: float) -> float:
        table, course, rivals = self._table, self.course, self._rivals
        assert table.turn is not None
        owed = course.after(table.previous_rank or claim.rank)
        value = self._standing(self.hand, owed, table.turn, rivals.paces)
        # Another seat may catch the liar, at no risk to this one.
        if others := [seat for seat in table.undecided if seat != self._seat]:
            challenged = 1 - prod(1 - rivals.call_rates[seat] for seat in others)
            leader = course.leader(others[0], claim.seat, table.turn)
            paces = rivals.taking(rivals.paces, claim.seat, self._pile.guesses[0])
            gain = self._fresh(self.hand, claim.rank, leader, paces) - value
            value += lie * challenged * max(0.0, gain)
        return value

    def call(self, kind: type[Call], claim: Claim, right: float) -> float:
        """The worth of a call that has this chance of being `right`."""
        me, turn, course, paces = self._seat, self._table.turn, self.course, self._rivals.paces
        assert turn is not None
        guesses = self._pile.guesses
        if kind is Challenge:  # which is wrong only if the claim is true
            cards = self._reading.cards
            expected = cards.expected(self._reading.before_play[cards.pile])
            expected[claim.rank] += claim.count
            guesses = self._guesses(expected)

        def worth(hand: Hand, leader: int, paces: Paces) -> float:
            if leader != me or not any(hand):
                return self._fresh(hand, claim.rank, leader, paces)
            # The call and the lead together take the place of one play.
            leads = moves(course, hand, course.lead_ranks(claim.rank), few=True)
            return max(self._play(hand, move, _NO_PILE, paces) for move in leads)

        leader = course.leader(claim.seat, me, turn)
        lost = sum(worth(course.taking(self.hand, guess), leader, paces) for guess in guesses)
        if kind is not Believe:
            paces = self._rivals.taking(paces, claim.seat, self._pile.guesses[0])
        won = worth(self.hand, course.leader(me, claim.seat, turn), paces)
        return right * won + (1 - right) * lost / len(guesses)

    # The pile.

    @cached_property
    def _pile(self) -> Pile:
        cards = self._reading.cards
        return Pile(self._guesses(cards.expected(cards.rows[cards.pile])), self._table.claims)

    def _guesses(self, expected: Sequence[float]) -> list[Hand]:
        """Two piles, spread evenly over those with these average numbers of each rank."""
        guesses = []
        for total in self._luck / 2, self._luck / 2 + 0.5:
            guess = []
            for share in expected:
                guess.append(int(total + share) - int(total))
                total += share
            guesses.append(tuple(guess))
        return guesses

    # The positions.

    def _play(self, hand: Hand, move: Move, pile: Pile, paces: Paces) -> float:
        kept = tuple(map(sub, hand, move.laid))
        if move.true and not any(kept):
            return 1.0
        me, course, rank = self._seat, self.course, move.rank
        grown = tuple(map(add, pile.guesses[0], move.laid))
        scene = Scene(sum(grown), pile.claims, sum(kept))
        can_show = kept[rank] or kept[WILD]
        value, quiet = 0.0, 1.0
        for seat, challenge, believe, force in self._rivals.answers(move, scene, bare=not can_show):
            quiet -= challenge + believe + force
            leader = course.leader(seat, me, course.rivals[0])
            if lose := (0 if move.true else challenge) + (0 if can_show else force):
                for guess in pile.guesses:
                    caught = self._fresh(course.taking(hand, guess), rank, leader, paces)
                    value += lose * caught / len(pile.guesses)
            if believe and move.true:
                value += believe * self._fresh(kept, rank, leader, paces)
            if win := (challenge if move.true else believe) + (force if can_show else 0):
                leader = course.leader(me, seat, course.rivals[0])
                slowed = self._rivals.taking(paces, seat, grown)
                value += win * self._fresh(kept, rank, leader, slowed)
        return value + quiet * self._carrying_on(kept, rank, scene.pile, me, paces)

    def _standing(self, hand: Hand, owed: Rank, mover: int, paces: Paces) -> float:
        """The worth of a hand while `mover` is about to play."""
        if not any(hand):
            return 1.0
        if self.course.in_sequence:
            return self._rivals.cycle.chance(hand, self.course.to_come(owed, mover), paces)
        return ahead(self._rivals.groups.turns(hand) + _WAIT, paces)

    def _fresh(self, hand: Hand, previous: Rank, leader: int, paces: Paces) -> float:
        """The worth of a hand as a round starts."""
        course = self.course
        ranks = course.lead_ranks(previous)
        if course.in_sequence or len(ranks) < len(course.ranks) or not any(hand):
            return self._standing(hand, ranks[0], leader, paces)
        if leader == self._seat:
            turns = self._rivals.groups.turns(hand)
            return ahead(turns, paces) if turns > 1e-9 else 1.0
        paces, runs_out = self._rivals.leading(paces, leader)
        return (1 - runs_out) * self._standing(hand, ranks[0], leader, paces)

    def _carrying_on(self, hand: Hand, rank: Rank, pile: int, last: int, paces: Paces) -> float:
        """The worth of a hand when the turn moves on, and `last` was the last to play."""
        course, rivals = self.course, self._rivals
        value = self._standing(hand, course.after(rank), course.rivals[0], paces)
        if not course.same_rank or not any(hand):
            return value
        all_pass, comes_back, silent = 1.0, 1.0, 1.0
        for seat in course.rivals:
            if seat == last:
                all_pass = silent
            comes_back *= 1 - (1 - silent) * rivals.call_rates[seat]
            passes = rivals.pass_chance(seat, rank, pile)
            silent *= passes
            pile += passes < 0.6
        if last == self._seat:
            all_pass = silent
        value += comes_back * (self._following(hand, rank, pile, paces) - value)
        leader = last if last in self._table.seats_in else course.next_seat(last)
        return value + all_pass * (self._fresh(hand, rank, leader, paces) - value)

    def _following(self, hand: Hand, rank: Rank, pile: int, paces: Paces) -> float:
        """The worth of a hand that will have to follow this rank, on a pile of this size."""
        groups, risk = self._rivals.groups, self._rivals.hunches[0]
        now = groups.turns(hand) + _WAIT + _TEMPO
        caught = ahead(now + groups.unit * (0.5 + _BURDEN * pile), paces)
        options = [
            risk * caught + (1 - risk) * ahead(now - groups.unit * min(0.8, groups.lie), paces),
            (1 - _GUESS) * caught + _GUESS * ahead(now - _WAIT, paces),
        ]
        if self.course.rules._passing:
            options.append(ahead(now, paces))
        if hand[rank] or hand[WILD]:
            kind = rank if hand[rank] else WILD
            kept = (*hand[:kind], max(0, hand[kind] - self.course.most), *hand[kind + 1 :])
            options.append(ahead(_TEMPO + (groups.turns(kept) + _WAIT if any(kept) else 0), paces))
        return max(options)
