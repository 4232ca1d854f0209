"""The events of a loaded state or view must fit its rules, its table and its cards.

The position before them is gone, so they cannot be replayed. But whoever follows a game takes
them for true, and so what they say of the present is checked. No message names a card.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

import attrs

from .._engine.invariants.table import Flaw
from .._engine.steps.call import is_true
from .._position.state import State
from .._position.view import View
from .._rules import Rules
from .._values.cards import Card, Cards
from .._values.events import (
    Allowed,
    Called,
    Dealt,
    Declared,
    Discarded,
    Drew,
    Event,
    GameEnded,
    LaidFaceUp,
    Passed,
    Resigned,
    SetDiscarded,
    TurnedUp,
    WentOut,
)
from .._values.table import Claim, Table
from ._whereabouts import shown_cards_fit, sizes_fit

_FIRST = Allowed | Called | Dealt | Declared | Resigned


def event_flaws(position: State | View) -> Iterator[Flaw]:
    """What is wrong with the events of a sound position. Take only the first."""
    rules, table = position.rules, position.table
    deck = Counter(rules.cards(len(table.places)))
    for index, event in enumerate(position.events):
        for field, message in chain(
            _parts(rules, table, deck, event), _sense(rules, table, deck, event)
        ):
            yield f"events[{index}].{field}", message
        if index and isinstance(event, _FIRST):
            yield f"events[{index}].type", "such an event can only come first"
    if not sizes_fit(table, position.events, deck.total()):
        yield "events", "they move more cards to a hand, or aside, than are there"
    if not shown_cards_fit(position, deck):
        yield "events", "the cards that they show are not where they leave them"


def _parts(rules: Rules, table: Table, deck: Counter[Card], event: Event) -> Iterator[Flaw]:
    """The fields that mean the same in every event."""
    if not _can_happen(rules, event):
        yield "type", "these rules cause no such event"
    for field, value in attrs.asdict(event, recurse=False).items():
        if field in ("seat", "winner", "loser", "leader") and value is not None:
            yield from _seat(table, field, value)
        elif field == "claim":
            yield from _claim(rules, table, deck, value)
        elif field == "count" and not 1 <= value <= deck.total():
            yield field, f"must be from 1 to the {deck.total()} cards of the deck"
        elif field in ("shown", "cards", "card") and not deck >= Counter(_cards(value)):
            yield field, "must come from the deck"


def _can_happen(rules: Rules, event: Event) -> bool:
    match event:
        case Passed():
            return rules._passing is not None
        case SetDiscarded():
            return bool(rules._sets or rules._house_rules)
        case Drew():
            return bool(rules._penalty or rules._house_rules)
        case Dealt() | Declared() | Discarded() | LaidFaceUp() | TurnedUp():
            return bool(rules._house_rules)
    return True


def _cards(value: Card | Cards) -> Cards:
    return (value,) if isinstance(value, Card) else value


def _seat(table: Table, field: str, seat: int) -> Iterator[Flaw]:
    if not 0 <= seat < len(table.places):
        yield field, f"the seats are 0 to {len(table.places) - 1}"


def _claim(rules: Rules, table: Table, deck: Counter[Card], claim: Claim) -> Iterator[Flaw]:
    yield from _seat(table, "claim.seat", claim.seat)
    if not max(1, table.claims_made - 1) <= claim.number <= table.claims_made:
        yield "claim.number", "must be that of the latest claim, or of the one before"
    if (claim.rank, claim.suit) not in rules._claims():
        yield "claim", "must name a rank and a suit of the deck, as far as the rules claim them"
    if not 1 <= claim.count <= deck.total():
        yield "claim.count", f"must be from 1 to the {deck.total()} cards of the deck"
    for piled in table.claims[-2:]:
        # A draw or a discard may since have changed whether it is final.
        if piled.number == claim.number and attrs.evolve(piled, final=claim.final) != claim:
            yield "claim", "must be the claim that has this number in the pile"


def _sense(rules: Rules, table: Table, deck: Counter[Card], event: Event) -> Iterator[Flaw]:
    """What is particular to each kind of event."""
    match event:
        case Allowed(seat, claim) | Called(seat, claim=claim) if seat == claim.seat:
            yield "seat", "a seat cannot answer its own claim"
        case Called():
            yield from _call(rules, event)
        case TurnedUp(claim, shown, truthful):
            yield from _whole_play(rules, claim, shown)
            if truthful != is_true(rules, claim, shown):
                yield "truthful", "does not follow from the cards shown"
        case SetDiscarded(_, rank, cards):
            if not cards or cards != tuple(card for card in deck.elements() if card.rank is rank):
                yield "cards", "must be all that the deck has of the rank"
        case Discarded(cards=()):
            yield "cards", "cannot be empty"
        case WentOut(seat, place) | Resigned(seat, place):
            if place != table.places[seat]:
                yield "place", "must be the seat's place on the table"
            if (seat in table.resigned) != (type(event) is Resigned):
                yield "type", "must agree with the table on whether the seat resigned"
        case GameEnded(outcome) if outcome != table.outcome:
            yield "outcome", "must be the table's outcome"


def _whole_play(rules: Rules, claim: Claim, shown: Cards) -> Iterator[Flaw]:
    if not 0 <= len(shown) - claim.count <= rules._sneak_limit:
        yield "shown", "does not fit the count claimed"


def _call(rules: Rules, call: Called) -> Iterator[Flaw]:
    """The call is judged again, from the cards that it showed."""
    claim, shown = call.claim, call.shown
    judge = next((judge for judge in rules._judges.values() if judge._kind == call.kind), None)
    if judge is None:
        yield "kind", "these rules have no such call"
        return
    true = is_true(rules, claim, shown)
    if call.kind != "force" and rules._flip is None:
        yield from _whole_play(rules, claim, shown)
    elif call.kind != "force":
        if len(shown) != 1:
            yield "shown", "under these rules a call turns up one card"
        true = shown[0] in rules._matching[claim.rank, claim.suit]
    showing, verdict = judge._judge(claim, shown, true, shown, rules._matching)
    if showing != shown:
        yield "shown", "a force shows one card that matches, or none"
    if call.truthful != verdict.truthful:
        yield "truthful", "does not follow from the cards shown"
    seats = call.seat, claim.seat
    if (call.winner, call.loser) != (seats if verdict.caller_wins else seats[::-1]):
        yield "winner", "the winner and the loser do not follow from the cards shown"
