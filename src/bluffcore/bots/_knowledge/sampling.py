"""A whole state that fits an account."""

from collections import Counter
from random import Random

from ..._engine.luck import new_luck
from ..._position.state import State
from ..._position.view import View
from ..._values.cards import Card, to_hand
from ..._values.table import Claim
from ...policies import FlipOne
from .._chance import pick, shuffled
from .account import Account
from .placing import place_cards
from .sightings import UNDER

_SNEAKS = 0.25  # how often a sample has a card sneaked where one may have been


def sample(account: Account, rng: Random) -> State:
    places = place_cards(account.ledger, rng)
    for seat, cards in account.held.items():
        for card in cards:
            places[seat].remove(card)
        places[seat][:0] = cards  # plays are taken from the other end
    return _state(account, places, rng)


def any_state(view: View, rng: Random) -> State:
    """A state that looks the same from the view's seat. It deduces nothing, and so is quick."""
    account = Account(view)
    ledger, layout = account.ledger, account.ledger.layout
    places: list[list[Card]] = [[] for _ in range(layout.places)]
    places[layout.face_up] = [card for cards in account.seen.values() for card in cards]
    if view.seat is not None:
        places[view.seat] = [*view.hand]
    deck = Counter(view.rules.cards(len(view.table.places)))
    loose = shuffled(rng, [*(deck - Counter([*view.hand, *places[layout.face_up]])).elements()])
    for place in range(layout.aside):
        places[place] += [loose.pop() for _ in range(len(places[place]), ledger.size(place))]
    places[layout.aside] = loose
    return _state(account, places, rng)


def _state(account: Account, places: list[list[Card]], rng: Random) -> State:
    """Split the cards of each row, which are in a random order, into hands and plays."""
    view, layout = account.view, account.ledger.layout
    table = view.table
    laid = [[*account.seen.get(claim.number, ())] for claim in table.claims]
    for claim, cards in zip(table.claims, laid, strict=True):
        cards += [places[account.source(claim)].pop() for _ in range(len(cards), claim.count)]
    if view.rules._sneak_limit:
        _sneak(account, places, laid, rng)
    for seat in table.resigned:
        places[layout.aside] += places[seat]
        places[seat] = []
    return State(
        view.rules,
        table,
        tuple(map(to_hand, places[: len(table.places)])),
        to_hand(places[layout.pile]) + account.seen.get(UNDER, ()),
        tuple(map(to_hand, laid)),
        to_hand(places[layout.aside]),
        view.events,
        stock=tuple(places[layout.stock]),
        luck=new_luck(int(rng.random() * 2**53)) if view.rules.get(FlipOne) else None,
    )


def _sneak(account: Account, places: list[list[Card]], laid: list[list[Card]], rng: Random) -> None:
    """Move cards from the holdings to the claims: those that a count proves, and some more."""
    view = account.view
    table, extra = view.table, view.rules._sneak_limit

    def with_room(seats: tuple[int, ...]) -> list[tuple[Claim, list[Card]]]:
        return [
            (claim, cards)
            for claim, cards in zip(table.claims, laid, strict=True)
            if claim.seat in seats and claim.number not in account.whole
            if places[claim.seat] and len(cards) < claim.count + extra
        ]

    def add_one(seats: tuple[int, ...]) -> None:
        plays = [play for play in with_room(seats) if play[0].number > account.unwatched]
        counted = [play for play in plays if play[0].number <= account.counted]
        claim, cards = pick(rng, counted or plays)
        cards.append(places[claim.seat].pop())

    playing = tuple(s for s in range(len(table.places)) if s not in (view.seat, *table.resigned))
    for seat in playing:
        while len(places[seat]) > table.hand_sizes[seat]:
            add_one((seat,))
    under = len(places[account.ledger.layout.pile]) + len(account.seen.get(UNDER, ()))
    for _ in range(table.pile_size - under - sum(map(len, laid))):
        add_one(table.resigned)
    for claim, cards in with_room(playing):
        hand, kept = places[claim.seat], max(1, len(account.held.get(claim.seat, ())))
        while claim.number > account.counted and len(cards) < claim.count + extra:
            if len(hand) <= kept or rng.random() > _SNEAKS:
                break
            cards.append(hand.pop())
