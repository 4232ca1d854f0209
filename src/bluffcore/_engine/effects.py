"""What each effect does to a draft. The position is settled afterwards."""

from collections.abc import Sequence

import attrs

from .._values.cards import JOKER, Card, without
from .._values.events import Discarded, LaidFaceUp
from .._values.table import Seats, clockwise, tidy_notes
from ..effects import Burn, Discard, Draw, Effect, LayFaceUp, Note, Shed, Take, TurnUp
from .draft import Draft, TableDraft
from .steps.call import turn_up
from .steps.cards import discard, draw, lift_stock, set_hand, set_pile_aside, shed, take_pile
from .steps.round import start_round
from .steps.seats import end_game, let_stand, place_if_empty

_ON_A_SEAT = Draw, Discard, Shed, Take


def carry_out(game: Draft, effect: Effect) -> None:
    table = game.table
    if isinstance(effect, _ON_A_SEAT) and effect.seat not in table.seats_in:
        return
    match effect:
        case Draw(seat, count):
            draw(game, seat, count)
            _hand_changed(game, seat)
        case Discard(seat, cards):
            if cards and without(game.hands[seat], cards) is not None:
                game.events += (Discarded(seat, cards),)
                discard(game, seat, cards)
                _hand_changed(game, seat)
        case Shed(seat):
            shed(game, seat)
            _hand_changed(game, seat)
        case Take(seat, plays, leader=leader):
            _move_pile(game, seat, plays, leader)
        case Burn(leader=leader):
            _move_pile(game, None, None, leader)
        case TurnUp():
            if table.claim:
                turn_up(game, table.claim)
        case LayFaceUp(card):
            if table.leading and not table.claims:
                _lay_face_up(game, card)
        case Note(name, value, seat):
            table._notes = tidy_notes([*table._notes, (name, seat, value)])
        case _:
            _finish(game, effect.scores or [*map(len, game.hands)])


def _hand_changed(game: Draft, seat: int) -> None:
    """An empty hand is placed, unless it must first get its open claim past the others."""
    table = game.table
    if table.claim and table.claim.seat == seat:
        table.claim = attrs.evolve(table.claim, final=not game.hands[seat])
        table.claims = (*table.claims[:-1], table.claim)
    else:
        place_if_empty(game, seat)


def _move_pile(game: Draft, taker: int | None, plays: int | None, leader: int | None) -> None:
    table, claim = game.table, game.table.claim
    if not game.pile:
        return
    if claim:
        let_stand(game)  # its claimant may yet be the one to take cards
    if taker is None:
        set_pile_aside(game)
    else:
        take_pile(game, taker, plays)
    place_if_empty(game, *sorted(table.seats_in, key=lambda seat: not claim or seat != claim.seat))
    if table.turn is not None:
        start_round(game, table.turn if leader is None else leader)


def _lay_face_up(game: Draft, card: Card | None) -> None:
    rules, table = game.rules, game.table
    seat = None
    if card is None:
        if not game.stock:
            return
        (card,) = lift_stock(game, 1)
    else:
        for seat in _from_turn(table):
            if kept := without(game.hands[seat], (card,)):
                set_hand(game, seat, kept, len(kept))
                table.turn = clockwise(table.seats_in, seat)[0]
                break
        else:
            return
    game._unclaimed += (card,)
    table.pile_size += 1
    game.events += (LaidFaceUp(seat, card),)
    if card is not JOKER:
        table.leading = False
        table.previous_rank = card.rank if rules._ranked else None
        table.previous_suit = None if rules._suits is None else card.suit


def _finish(game: Draft, scores: Sequence[int]) -> None:
    if game.table.claim:
        let_stand(game)
    end_game(game, sorted(_from_turn(game.table), key=scores.__getitem__))


def _from_turn(table: TableDraft) -> Seats:
    assert table.turn is not None  # nothing is carried out once the game is over
    return table.turn, *clockwise(table.seats_in, table.turn)
