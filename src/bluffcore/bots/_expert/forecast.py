"""What each option at one decision is worth: the chance of winning that it leaves."""

from collections.abc import Sequence
from functools import cached_property
from math import prod
from operator import add, sub
from random import Random
from typing import NamedTuple

from ..._values.actions import Believe, Call, Challenge
from ..._values.table import Claim
from .calls import Scene
from .course import Course
from .kinds import WILD, Hand, Topic, Topics
from .moves import Move, moves
from .race import Paces, ahead
from .reading import Reading
from .rivals import Rivals
from .whereabouts import UNDER

_TEMPO = 0.6  # the turns that go by while the rivals follow a claim
_GUESS = 0.55  # how often a call is right when nothing better is left
_LEADS_TRIED = 3  # of the leads that would each start a different sequence
_SOON = 6  # with so few rounds left, the cards will be counted before anybody is out


class Pile(NamedTuple):
    """What the next play is laid on."""

    guesses: list[Hand]  # a few of the ways in which its share of a penalty may be made up
    claims: tuple[Claim, ...]
    face_up: bool  # whether that play will be turned up at once


class Forecast:
    def __init__(self, reading: Reading, rng: Random) -> None:
        self._reading, self._seat, self._table = reading, reading.seat, reading.view.table
        self._customs = reading.customs
        self.course = Course(reading.view, reading.seat, reading.customs)
        self._rivals = Rivals(reading, self.course)
        self._luck = rng.random()
        self.hand = self.course.kinds.hand(reading.view.hand)
        self._rounds = self._customs.rounds_left(self._table)
        self._soon_counted = 0 < self._rounds <= _SOON
        self._nothing = (0,) * len(self.hand)

    # The options.

    def play(self, move: Move) -> float:
        return self._play(self.hand, move, self._pile, self._rivals.paces)

    def pass_(self) -> float:
        table, course, customs = self._table, self.course, self._customs
        hand, owed = course.drawing(self.hand, customs.pass_draws), course.owed
        assert customs.passing is not None
        if customs.passing.advances_rank and len(self._reading.view.claimable) == 1:
            owed = course.order.after(owed[0], leading=table.leading)
        owed = owed or tuple(range(len(course.kinds.named)))
        if table.leading:
            return self._fresh(hand, owed, course.rivals[0], self._rivals.paces)
        last = table.claims[-1] if table.claims else None
        return self._carrying_on(hand, owed, customs.at_stake(table), last, self._rivals.paces)

    def allow(self, claim: Claim, lie: float) -> float:
        table, course, rivals = self._table, self.course, self._rivals
        assert table.turn is not None
        topic = course.kinds.topic(claim)
        leads = course.order.after(topic, leading=True)
        if self._customs.burns[topic]:
            value = self._fresh(self.hand, leads, claim.seat, rivals.paces)
        else:
            value = self._standing(self.hand, course.owed or leads, table.turn, rivals.paces)
        # Another seat may catch the liar, at no risk to this one.
        if others := [seat for seat in table.undecided if seat != self._seat]:
            challenged = 1 - prod(1 - rivals.call_rates[seat] for seat in others)
            leader = course.leader(claim.seat, others[0], table.turn, won=True)
            paces = rivals.taking(rivals.paces, claim.seat, self._penalties[0])
            gain = self._fresh(self.hand, leads, leader, paces) - value
            value += lie * challenged * max(0.0, gain)
        return value

    def call(self, kind: type[Call], claim: Claim, right: float) -> float:
        """The worth of a call that has this chance of being `right`."""
        me, turn, course, paces = self._seat, self._table.turn, self.course, self._rivals.paces
        assert turn is not None
        topic, guesses = course.kinds.topic(claim), self._penalties
        leads = course.order.after(topic, leading=True)
        if kind is Challenge and self._customs.plays_lost != 0:  # wrong only if the claim is true
            cards = self._reading.cards
            expected = self._expected(self._reading.before_play[cards.pile], 0)
            fitting = course.kinds.fitting[topic] or (WILD,)
            expected[fitting[0]] += claim.count
            guesses = self._guesses(expected)
        cleared = Pile(self._guesses(self._nothing)[:1], (), self._customs.open_leads)

        def worth(hand: Hand, leader: int, paces: Paces) -> float:
            if leader != me or not any(hand) or self._soon_counted:
                return self._fresh(hand, leads, leader, paces)
            # The call and the lead together take the place of one play.
            options = moves(course, hand, leads, course.lead_limits(), few=True)
            return max(self._play(hand, move, cleared, paces) for move in options)

        leader = course.leader(claim.seat, me, turn, won=False)
        lost = sum(worth(course.taking(self.hand, guess), leader, paces) for guess in guesses)
        if kind is not Believe:
            paces = self._rivals.taking(paces, claim.seat, self._penalties[0])
        won = worth(self.hand, course.leader(claim.seat, me, turn, won=True), paces)
        return right * won + (1 - right) * lost / len(guesses)

    # What the loser of a call gets.

    @cached_property
    def _penalties(self) -> list[Hand]:
        """For a call on the open claim."""
        cards = self._reading.cards
        return self._guesses(self._expected(cards.rows[cards.pile], 0))

    @cached_property
    def _pile(self) -> Pile:
        cards, table = self._reading.cards, self._table
        guesses = self._guesses(self._expected(cards.rows[cards.pile], 1))
        return Pile(guesses, table.claims, table.leading and self._customs.open_leads)

    def _expected(self, pile: Sequence[float], more_plays: int) -> list[float]:
        """How many cards of each kind a loser takes from this pile, once more plays lie on it."""
        cards, plays = self._reading.cards, self._customs.plays_lost
        if plays is not None:
            from_top = [*(claim.number for claim in reversed(self._table.claims)), UNDER]
            pile = cards.part(from_top[: max(0, plays - more_plays)], pile)
        return cards.expected(pile)

    def _guesses(self, expected: Sequence[float]) -> list[Hand]:
        """Two penalties, spread evenly over those that take these average numbers of each kind."""
        guesses = []
        for total in self._luck / 2, self._luck / 2 + 0.5:
            guess = []
            for share in expected:
                guess.append(int(total + share) - int(total))
                total += share
            guesses.append(self.course.drawing(tuple(guess), self._customs.call_draws))
        return guesses

    # The positions.

    def _play(self, hand: Hand, move: Move, pile: Pile, paces: Paces) -> float:
        me, course, customs = self._seat, self.course, self._customs
        kept = tuple(map(sub, hand, move.laid))
        kept = course.drawing(kept, customs.refill - sum(kept))
        if not (move.false or any(kept)):
            return 1.0
        # A loser takes the last play too, unless it takes no play and still has a card.
        returned = self._nothing
        if customs.plays_lost != 0 or not (any(kept) or any(pile.guesses[0])):
            returned = move.laid
        penalties = [tuple(map(add, guess, returned)) for guess in pile.guesses]
        leads, turn = course.order.after(move.topic, leading=True), course.rivals[0]

        def caught(leader: int) -> float:
            hands = [course.taking(kept, penalty) for penalty in penalties]
            return sum([self._fresh(hand, leads, leader, paces) for hand in hands]) / len(hands)

        if pile.face_up and move.false:
            return caught(turn)
        scene = Scene(sum(penalties[0]), pile.claims, sum(kept))
        can_show = kept[WILD] or course.kinds.held(kept, move.topic)
        false = move.false / sum(move.laid) if customs.flips_one else min(1, move.false)
        value, quiet = 0.0, 1.0
        answers = () if pile.face_up else self._rivals.answers(move, scene, bare=not can_show)
        for seat, challenge, believe, force in answers:
            quiet -= challenge + believe + force
            leader = course.leader(me, seat, turn, won=True)
            if lose := challenge * false + (0 if can_show else force):
                value += lose * caught(leader)
            if believed := believe * (1 - false):
                value += believed * self._fresh(kept, leads, leader, paces)
            if win := challenge * (1 - false) + believe * false + (force if can_show else 0):
                leader = course.leader(me, seat, turn, won=False)
                slowed = self._rivals.taking(paces, seat, penalties[0])
                value += win * self._fresh(kept, leads, leader, slowed)
        if customs.burns[move.topic]:
            return value + quiet * self._fresh(kept, leads, me, paces)
        claim, owed = course.claim(me, move.topic, move.claimed), course.order.after(move.topic)
        return value + quiet * self._carrying_on(kept, owed, scene.stake, claim, paces)

    def _standing(self, hand: Hand, owed: Topics, mover: int, paces: Paces) -> float:
        """The worth of a hand while `mover` is about to play."""
        if not any(hand):
            return 1.0
        if self._soon_counted:
            return self._rivals.fewest(hand, paces, self._rounds)
        if self.course.in_sequence:
            return self._rivals.cycle.chance(hand, self.course.to_come(owed, mover), paces)
        return ahead(self._rivals.groups.turns(hand) + self._rivals.wait, paces)

    def _fresh(self, hand: Hand, leads: Topics, leader: int, paces: Paces) -> float:
        """The worth of a hand as a round starts with one of these claims."""
        course = self.course
        if self._soon_counted and any(hand):
            return self._rivals.fewest(hand, paces, self._rounds - 1)
        if course.in_sequence and len(leads) > 1:
            return self._fresh_sequence(hand, leads, leader, paces)
        if course.in_sequence or 2 * len(leads) <= len(course.kinds.named) or not any(hand):
            return self._standing(hand, leads, leader, paces)
        if leader == self._seat:
            turns = self._rivals.groups.turns(hand)
            return ahead(turns, paces) if turns > 1e-9 else 1.0
        paces, runs_out = self._rivals.leading(paces, leader)
        return (1 - runs_out) * self._standing(hand, leads, leader, paces)

    def _fresh_sequence(self, hand: Hand, leads: Topics, leader: int, paces: Paces) -> float:
        tried: Sequence[Topic] = leads[:: -(-len(leads) // _LEADS_TRIED)]
        if leader == self._seat:
            tried = sorted(leads, key=lambda t: -self.course.kinds.held(hand, t))[:_LEADS_TRIED]
        values = [self._standing(hand, (topic,), leader, paces) for topic in tried]
        return max(values) if leader == self._seat else sum(values) / len(values)

    def _carrying_on(
        self, hand: Hand, owed: Topics, stake: int, last: Claim | None, paces: Paces
    ) -> float:
        """The worth of a hand when the turn moves on to a seat that owes this."""
        course, rivals, passing = self.course, self._rivals, self._customs.passing
        value = self._standing(hand, owed, course.rivals[0], paces)
        if course.in_sequence or self._soon_counted or not any(hand):
            return value
        all_pass, comes_back, silent = 1.0, 1.0, 1.0
        for seat in course.rivals:
            if last and seat == last.seat:
                all_pass = silent
            comes_back *= 1 - (1 - silent) * rivals.call_rates[seat]
            passes = rivals.pass_chance(seat, owed, stake)
            silent *= passes
            stake += passes < 0.6 and self._customs.plays_lost is None
        value += comes_back * (self._following(hand, owed, stake, paces) - value)
        if not (last and passing and passing.ends_round):
            return value
        if last.seat == self._seat:
            all_pass = silent
        leader = last.seat if last.seat in self._table.seats_in else course.next_seat(last.seat)
        leads = course.order.after(course.kinds.topic(last), leading=True)
        return value + all_pass * (self._fresh(hand, leads, leader, paces) - value)

    def _following(self, hand: Hand, owed: Topics, stake: int, paces: Paces) -> float:
        """The worth of a hand whose turn comes when every rival has played, from this claim on."""
        course, groups, risk = self.course, self._rivals.groups, self._rivals.hunches[0]
        wait = self._rivals.wait
        now = groups.turns(hand) + wait + _TEMPO
        caught = ahead(now + groups.unit * (0.5 + self._rivals.burden * stake), paces)
        cornered = max(
            risk * caught + (1 - risk) * ahead(now - groups.unit * min(0.8, groups.lie), paces),
            (1 - _GUESS) * caught + _GUESS * ahead(now - wait, paces),
        )
        if course.may_pass:
            drawn = groups.turns(course.drawing(hand, self._customs.pass_draws))
            cornered = max(cornered, ahead(drawn + wait + _TEMPO, paces))
        true: dict[int, float] = {}  # the chance of following with each kind
        for kinds, chance in course.order.awaiting(owed, len(course.rivals)):
            kind = max(kinds, key=hand.__getitem__, default=WILD)
            if hand[kind] or hand[kind := WILD]:
                true[kind] = true.get(kind, 0.0) + chance
        if not true:
            return cornered
        kind = max(true, key=true.__getitem__)
        kept = (*hand[:kind], max(0, hand[kind] - course.room), *hand[kind + 1 :])
        follows = ahead(_TEMPO + (groups.turns(kept) + wait if any(kept) else 0), paces)
        return cornered + sum(true.values()) * max(0.0, follows - cornered)
