"""What holds under every combination of rules, found by playing them as a state machine."""

import pickle
from collections import Counter
from itertools import chain, combinations, islice, product
from random import Random

import attrs
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import bluffcore
from bluffcore import (
    Allow,
    Believe,
    Challenge,
    DealEvenly,
    DealWithStock,
    Declare,
    Discarded,
    Drew,
    Expire,
    FlipOne,
    Force,
    IllegalAction,
    LaidFaceUp,
    Pass,
    PileSetAside,
    PileTaken,
    Play,
    Played,
    Rank,
    Resign,
    Resigned,
    Rules,
    SetDiscarded,
    Sneaking,
    Suit,
    apply,
    legal_actions,
    observe,
    spectate,
)
from bluffcore.testing import actions, check_invariants, rule_sets, states

from .chaos import any_rules

RESPONSES = (Allow, Challenge, Believe, Force)


def verdict(state, action):
    """None if `apply` takes the action, and otherwise its code and message."""
    try:
        apply(state, action)
    except IllegalAction as error:
        return error.args
    return None


def attempts(state, seat, rng):
    """Everything but plays that a seat might send, and plays that are legal or nearly so."""
    made, hand = state.table.claims_made, state.hands[seat]
    yield Pass(seat)
    yield from (kind(seat, n) for kind in RESPONSES for n in (None, made - 1, made, made + 1))
    view = spectate(state)
    ranks = [*(view.claimable or [None]) * 3, rng.choice([None, *Rank])]
    suits = [*(view.claimable_suits or [None]) * 5, rng.choice([None, *Suit])]
    yield from legal_actions(state, seat).declarations[:2]
    yield Declare(seat, rng.choice(["show", "discard"]), hand[:1])
    for _ in range(8):
        cards = rng.sample(hand, rng.randint(0, min(len(hand), rng.choice([3, 6, 99]))))
        if rng.random() < 0.2:
            cards.append(rng.choice(state.rules.cards(len(state.hands))))
        count = len(cards) + rng.choice([0, 0, 0, -1, -2, 1])
        yield Play(seat, cards, rng.choice(ranks), count, suit=rng.choice(suits))


def redealt(state, seat, rng):
    """The state with all the cards that this seat cannot see shuffled, and with other luck."""
    own = [other == seat for other in range(len(state.hands))]
    own += [claim.seat == seat for claim in state.table.claims] + [False] * 3
    places = [*state.hands, *state._laid, state._unclaimed, state.aside, state.stock]
    unseen = [card for cards, seen in zip(places, own, strict=True) if not seen for card in cards]
    rng.shuffle(unseen)
    *dealt, unclaimed, aside, stock = [
        cards if seen else tuple(sorted(unseen.pop() for _ in cards))
        for cards, seen in zip(places, own, strict=True)
    ]
    hands, laid = tuple(dealt[: len(state.hands)]), tuple(dealt[len(state.hands) :])
    luck = state._luck and rng.randbytes(16).hex()
    return attrs.evolve(
        state, hands=hands, laid=laid, unclaimed=unclaimed, aside=aside, stock=stock, luck=luck
    )


class AnyGame(RuleBasedStateMachine):
    @initialize(start=states(any_rules(), max_actions=0), seed=st.integers(0, 2**32))
    def deal(self, start, seed):
        self.state, self.rng = start, Random(seed)
        self.hand_sizes, self.pile_size = [*start.table.hand_sizes], start.table.pile_size
        self.stock_size = start.table.stock_size

    def step(self, action):
        before = self.state
        snapshot = pickle.dumps(before)
        self.state = apply(before, action)
        assert pickle.dumps(before) == snapshot
        assert apply(before, action) == self.state
        for event in self.state.events:
            self.follow(event)

    def follow(self, event):
        match event:
            case Played(claim):
                self.hand_sizes[claim.seat] -= claim.count
                self.pile_size += claim.count
            case PileTaken(seat, count):
                self.hand_sizes[seat] += count
                self.pile_size -= count
            case PileSetAside(count):
                self.pile_size -= count
            case Drew(seat, count):
                self.hand_sizes[seat] += count
                self.stock_size -= count
            case LaidFaceUp(None):
                self.stock_size -= 1
                self.pile_size += 1
            case LaidFaceUp(seat):
                self.hand_sizes[seat] -= 1
                self.pile_size += 1
            case SetDiscarded(seat, _, cards) | Discarded(seat, cards):
                self.hand_sizes[seat] -= len(cards)
            case Resigned(seat):
                self.hand_sizes[seat] = 0

    @rule(data=st.data())
    def the_seat_to_act_acts(self, data):
        if self.state.outcome is None:
            self.step(data.draw(actions(self.state)))

    @rule(data=st.data())
    def any_seat_acts(self, data):
        able = [seat for seat in self.state.table.seats_in if legal_actions(self.state, seat)]
        if able:
            self.step(data.draw(actions(self.state, data.draw(st.sampled_from(able)))))

    @rule()
    def somebody_declares(self):
        seats = self.state.table.seats_in
        offers = [offer for s in seats for offer in legal_actions(self.state, s).declarations]
        if offers:
            self.step(self.rng.choice(offers))

    @rule(roll=st.integers(0, 9))
    def something_else_happens(self, roll):
        table = self.state.table
        if table.outcome is None and roll == 7:
            self.step(Resign(self.rng.choice(table.seats_in)))
        elif table.claim and roll > 3:
            self.step(Expire(table.claim.number))

    @invariant()
    def no_card_is_lost_or_made(self):
        state = self.state
        cards = chain(*state.hands, state.pile, state.aside, state.stock)
        assert Counter(cards) == Counter(state.rules.cards(len(state.hands)))

    @invariant()
    def the_state_is_sound_and_the_seat_to_act_can_act(self):
        check_invariants(self.state)
        assert bool(legal_actions(self.state)) == (self.state.outcome is None)

    @invariant()
    def places_are_unique(self):
        places = [place for place in self.state.table.places if place is not None]
        assert len(set(places)) == len(places)

    @invariant()
    def without_sneaking_the_events_give_the_sizes(self):
        state = self.state
        assert self.stock_size == state.table.stock_size == len(state.stock)
        if not state.rules.get(Sneaking):
            assert self.hand_sizes == [*state.table.hand_sizes] == [*map(len, state.hands)]
            assert self.pile_size == state.table.pile_size == len(state.pile)

    @invariant()
    def apply_and_legal_actions_agree_whatever_the_unseen_cards_are(self):
        state, rng = self.state, self.rng
        seat = rng.choice([*range(len(state.hands)), state.table.turn or 0])
        other = redealt(state, seat, rng)
        assert observe(other, seat) == observe(state, seat)
        assert repr(other) == repr(state)
        legal, other_legal = legal_actions(observe(state, seat)), legal_actions(other, seat)
        listed = [*islice(legal, 8)]
        assert (listed, legal.size()) == ([*islice(other_legal, 8)], other_legal.size())
        assert legal.declarations == other_legal.declarations
        chosen = [legal.default(), legal.sample(rng)] if legal else []
        assert all(verdict(state, action) is None for action in listed + chosen)
        for action in attempts(state, seat, rng):
            refusal = legal.why_not(action)
            assert verdict(state, action) == verdict(other, action) == (refusal and refusal.args)
            assert (action in legal or action in legal.declarations) == (refusal is None)


TestAnyGame = AnyGame.TestCase
TestAnyGame.settings = settings(stateful_step_count=40)


@given(states(any_rules(DealEvenly(3)) | any_rules(DealWithStock(3)), max_actions=12))
def test_the_list_is_exactly_what_apply_accepts(state):
    for seat, hand in enumerate(state.hands):
        if len(hand) > 5:
            continue
        choices = {cards for size in range(len(hand) + 1) for cards in combinations(hand, size)}
        counts = range(len(hand) + 2) if seat == state.table.turn else [1]
        view = spectate(state)
        ranks, suits = {*view.claimable, None, Rank.FIVE}, {*view.claimable_suits, None}
        tried = [
            Play(seat, *details, suit=suit)
            for *details, suit in product(choices, ranks, counts, suits)
        ]
        tried += [Pass(seat), *(kind(seat, state.table.claims_made) for kind in RESPONSES)]
        legal = legal_actions(state, seat)
        accepted = [action for action in tried if verdict(state, action) is None]
        assert Counter(legal) == Counter(accepted)
        assert legal.size() == len(accepted)


@given(rule_sets(extended=True))
def test_the_repr_of_any_rules_builds_them(rules):
    assert eval(repr(rules), vars(bluffcore)) == rules == Rules(*reversed(rules.policies))


@given(states(any_rules(DealWithStock(4), FlipOne()), max_actions=20))
def test_no_view_event_or_repr_holds_the_stock_or_the_luck(state):
    public = [repr(state), repr(state.table), *map(repr, state.events)]
    for view in spectate(state), *(observe(state, seat) for seat in range(len(state.hands))):
        public += [str(view), repr(legal_actions(view)), pickle.dumps(view).decode("latin-1")]
        assert not hasattr(view, "stock")
    assert not any(state._luck in text for text in public)
    turned = attrs.evolve(state, stock=state.stock[::-1])
    assert pickle.dumps(spectate(turned)) == pickle.dumps(spectate(state))
