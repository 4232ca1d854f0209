"""Cards move between the hands, the pile, the stock and the side."""

from collections.abc import Iterable
from functools import lru_cache

from ..._ground.building import builder
from ..._values.cards import Card, Cards, card_order, without
from ..._values.events import Drew, PileSetAside, PileTaken, SetDiscarded
from ..draft import Draft

# These events have few values, so games can share them.
_pile_taken, _pile_set_aside = lru_cache(1024)(PileTaken), lru_cache(256)(PileSetAside)
_drew, _set_discarded = builder(Drew), builder(SetDiscarded)


def set_hand(game: Draft, seat: int, hand: Cards, public_size: int) -> None:
    table = game.table
    hands, sizes = [*game.hands], [*table.hand_sizes]
    hands[seat] = hand
    sizes[seat] = public_size if hand else 0
    game.hands, table.hand_sizes = tuple(hands), tuple(sizes)


def count_anew(game: Draft) -> None:
    """Make the public sizes the true ones, sneaked cards included."""
    game.table.hand_sizes = tuple(map(len, game.hands))
    game.table.pile_size = len(game.pile)


def take_pile(game: Draft, seat: int, plays: int | None = None) -> None:
    cards = _lift(game, plays)
    game.events += (_pile_taken(seat, len(cards)),)
    cards += game.hands[seat]
    cards.sort(key=card_order)
    set_hand(game, seat, tuple(cards), len(cards))
    if game.rules._sheds_on_taking:
        shed(game, seat)


def set_pile_aside(game: Draft, plays: int | None = None) -> None:
    cards = _lift(game, plays)
    game.events += (_pile_set_aside(len(cards)),)
    _put_aside(game, cards)


def draw(game: Draft, seat: int, count: int) -> None:
    if cards := lift_stock(game, count):
        hand = tuple(sorted(game.hands[seat] + cards, key=card_order))
        set_hand(game, seat, hand, game.table.hand_sizes[seat] + len(cards))
        game.events += (_drew(seat, len(cards)),)


def lift_stock(game: Draft, count: int) -> Cards:
    """Take cards off the top of the stock, as far as it lasts."""
    cards, game.stock = game.stock[:count], game.stock[count:]
    game.table.stock_size = len(game.stock)
    return cards


def shed(game: Draft, seat: int) -> None:
    """Discard each rank of which the seat holds every copy."""
    hand, copies = game.hands[seat], game.rules._deck._copies(len(game.hands))
    # The hand is sorted, so a complete rank is a run with that rank at both ends.
    for start, last in enumerate(hand[copies - 1 :]):
        if last.rank is hand[start].rank and last.rank is not None:
            cards = hand[start : start + copies]
            game.events += (_set_discarded(seat, last.rank, cards),)
            discard(game, seat, cards)


def discard(game: Draft, seat: int, cards: Cards) -> None:
    kept = without(game.hands[seat], cards)
    assert kept is not None
    set_hand(game, seat, kept, game.table.hand_sizes[seat] - len(cards))
    _put_aside(game, cards)


def _lift(game: Draft, plays: int | None) -> list[Card]:
    """Take the last plays off the pile, or all of it. The cards under the first are one more."""
    table = game.table
    if plays is None or plays > len(game._laid):
        cards, lifted = [*game._unclaimed], game._laid
        game._unclaimed = game._laid = table.claims = ()
        table.pile_size = 0
    else:
        cards, lifted = [], game._laid[-plays:]
        game._laid, table.claims = game._laid[:-plays], table.claims[:-plays]
        table.pile_size = len(game.pile)  # the round is ending, so all is counted
    for laid in lifted:
        cards += laid
    return cards


def _put_aside(game: Draft, cards: Iterable[Card]) -> None:
    game.aside = tuple(sorted([*game.aside, *cards], key=card_order))
