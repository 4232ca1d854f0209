"""A whole state that fits an account."""

from collections import Counter
from random import Random

from ..._engine.luck import new_luck
from ..._ground.building import builder
from ..._position.state import State
from ..._position.view import View
from ..._values.cards import Card, Cards, card_order
from ..._values.table import Claim
from .._chance import pick, shuffled
from .account import Account
from .honesty import Chosen, choose_cards
from .placing import Placer
from .sightings import UNDER

_SNEAKS = 0.25  # how often a sample has a card sneaked where one may have been

_new_state = builder(State)


def sample(account: Account, placer: Placer, rng: Random, honesty: float | None) -> State:
    claims = account.view.table.claims
    honest = {claim.number for claim in claims if honesty and rng.random() < honesty}
    sneaks = _sneaks(account, rng, honest)
    if honesty is None or not claims:
        chosen, places = Chosen(), placer.place(rng)
    else:
        chosen, sent = choose_cards(account, placer, rng, honest, sneaks)
        places = placer.place(rng, sent)
    for (_, place), cards in chosen.items():
        for card in cards:
            places[place].remove(card)
    for seat, held in account.held.items():
        for card in held:
            places[seat].remove(card)
        places[seat][:0] = held  # plays are taken from the other end
    return _state(account, places, rng, sneaks, chosen)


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
    return _state(account, places, rng, _sneaks(account, rng, set()), {})


def _state(
    account: Account, places: list[list[Card]], rng: Random, sneaks: Counter[int], chosen: Chosen
) -> State:
    """Split the cards of each row, which are in a random order, into hands and plays."""
    view, layout = account.view, account.ledger.layout
    table, laid = view.table, []
    for claim in table.claims:
        cards = [*account.seen.get(claim.number, ())]
        for place, count in account.shares(claim, sneaks[claim.number]).items():
            given = chosen.get((claim.number, place), [])
            cards += [*given, *(places[place].pop() for _ in range(len(given), count))]
        laid.append(cards)
    for seat in table.resigned:
        places[layout.aside] += places[seat]
        places[seat] = []
    return _new_state(
        view.rules,
        table,
        tuple(map(_sorted, places[: len(table.places)])),
        _sorted(places[layout.pile]) + account.seen.get(UNDER, ()),
        tuple(map(_sorted, laid)),
        _sorted(places[layout.aside]),
        view.events,
        stock=tuple(places[layout.stock]),
        luck=new_luck(int(rng.random() * 2**53)) if view.rules._flip else None,
    )


def _sorted(cards: list[Card]) -> Cards:
    return tuple(sorted(cards, key=card_order))


def _sneaks(account: Account, rng: Random, honest: set[int]) -> Counter[int]:
    """How many cards were sneaked with each claim: those that a count proves, and some more."""
    view, ledger, sneaks = account.view, account.ledger, Counter[int]()
    table, extra = view.table, view.rules._sneak_limit
    if not extra:
        return sneaks
    left = [ledger.size(place) for place in range(ledger.layout.aside)]
    for claim in table.claims:
        left[account.source(claim)] -= account.shares(claim, 0).total()

    def has_room(claim: Claim) -> bool:
        known = claim.number in account.whole
        return not known and left[claim.seat] > 0 and sneaks[claim.number] < extra

    def add_to(claim: Claim) -> None:
        sneaks[claim.number] += 1
        left[claim.seat] -= 1

    def add_one(seats: tuple[int, ...]) -> None:
        plays = [c for c in table.claims if c.seat in seats and c.number > account.unwatched]
        plays = [claim for claim in plays if has_room(claim)]
        plays = [claim for claim in plays if claim.number <= account.counted] or plays
        add_to(pick(rng, [claim for claim in plays if claim.number not in honest] or plays))

    playing = tuple(s for s in range(len(table.places)) if s not in (view.seat, *table.resigned))
    for seat in playing:
        while left[seat] > table.hand_sizes[seat]:
            add_one((seat,))
    piled = left[ledger.layout.pile] + left[ledger.layout.face_up] + sneaks.total()
    piled += sum(account.shares(claim, 0).total() for claim in table.claims)
    for _ in range(table.pile_size - piled):
        add_one(table.resigned)
    for claim in table.claims:
        if claim.seat in playing and claim.number > account.counted and claim.number not in honest:
            kept = max(1, len(account.held.get(claim.seat, ())))
            while has_room(claim) and left[claim.seat] > kept and rng.random() <= _SNEAKS:
                add_to(claim)
    return sneaks
