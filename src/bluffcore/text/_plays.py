"""A play's words, read in the light of a hand and of what is owed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import groupby, islice, product
from typing import TypeVar

from .._engine.legal_actions import legal_actions
from .._errors import ParseError
from .._ground.words import listed, number_word, spaced
from .._position.view import View
from .._values.actions import Play
from .._values.card_text import COMMA, PLURALS
from .._values.cards import Card, Cards, Rank, Suit, claim_words, to_hand
from ._formatting import example_play, play_text, spelled
from ._grammar import LONGEST_LOT, Item, Lot, Reading, Words, listed_items, lots

T = TypeVar("T", Rank, Suit)

MAX_READINGS = 16  # of one list of cards

_UNSAID = Lot(None, None, None)
_AS = Card.parse("AS")


def plays(words: Words, view: View) -> list[Reading]:
    """The plays that these words can mean. Those that fit the hand and the rules hide the rest."""
    drafts = [(_misfit(*draft, view), draft) for draft in _drafts(words, view)]
    if not drafts:
        return []
    least = min(misfit for misfit, _ in drafts)
    first, *others = [draft for misfit, draft in drafts if misfit == least]
    reading, missing = _play(*first, view)
    # If the play is at fault in another way too, `apply` has the better reason to give.
    legal = legal_actions(view)
    if missing and legal.can_play and _held(first[0], view.hand):
        raise missing
    most = legal.counts[-1] + legal.extra if legal.can_play else len(view.hand)
    rivals = [draft for draft in others if not any(least) and _size(draft[0]) <= most]
    return [reading, *(_play(*draft, view)[0] for draft in rivals)]


def _drafts(words: Words, view: View) -> Iterator[tuple[list[Item], Lot]]:
    """The cards and the claim. `as` is also the ace of spades, so each near the end is tried."""
    length = 0  # of the claim, in words
    for at in range(max(1, len(words) - LONGEST_LOT - 1), len(words)):
        if words[at] == "as" and (claims := _claims(words[at + 1 :], view)):
            for draft in product(_cards(words[:at], view), claims):
                length = len(words) - at - 1
                yield draft
    for items in _cards(words, view) if length <= 1 else ():
        if not length:
            yield items, _own_claim(items, words, view)
        elif _AS in view.hand and all(isinstance(item, Card) for item in items):  # as in "AH AS 2S"
            yield items, _UNSAID


def _claims(words: Words, view: View) -> list[Lot]:
    claims = [lot for lot in lots(words) if not lot.jokers]
    # Here "7s" is the rank, unless the 7 of spades could be claimed too.
    only_rank = len(words) == 1 and words[0] in PLURALS and Suit.SPADES not in view.claimable_suits
    return claims[:1] if only_rank else claims


def _own_claim(items: list[Item], words: Words, view: View) -> Lot:
    """`two sevens` is what one says at the table, so it is never a lie about other cards."""
    match items:
        case [Lot(_, rank, suit)] if len(words) > 1:
            suited = view.rules._suits is not None
            return Lot(None, rank if view.rules._ranked else None, suit if suited else None)
    return _UNSAID


def _cards(words: Words, view: View) -> list[list[Item]]:
    """Each reading of a list. What stands between two commas may also be one lot, as `2 k` is."""
    read = cache(partial(_part, view=view))  # a long text repeats itself
    parts = [read(tuple(part)) for comma, part in groupby(words, COMMA.__eq__) if not comma]
    readings = [*islice(product(*parts), MAX_READINGS + 1)] if parts else []
    if len(readings) > MAX_READINGS:
        message = "That could mean many things. Name each card, like 7S or KD."
        raise ParseError(message, code="ambiguous", facts={"choices": ()})
    return [[item for part in reading for item in part] for reading in readings]


def _part(words: Words, view: View) -> list[list[Item]]:
    items = listed_items(words)
    readings = [] if items is None else [items]
    for lot in lots(words):
        by_suit = lot.suit and view.rules._suits is not None
        if lot.size and (lot.rank or lot.jokers or by_suit) and [lot] != items:
            readings.append([lot])
    if len(readings) < 2:
        return readings
    return [items for items in readings if _held(items, view.hand)] or readings[:1]


def _misfit(items: list[Item], claim: Lot, view: View) -> tuple[bool, bool]:
    """Whether no claim is like this under these rules, and whether the hand lacks the cards."""
    strange = (
        (claim.rank is not None and not view.rules._ranked)
        or (claim.suit is not None and view.rules._suits is None)
        or (claim.size or 0) > _size(items)
    )
    return strange, not _held(items, view.hand)


def _size(items: list[Item]) -> int:
    return sum(1 if isinstance(item, Card) else item.size or 1 for item in items)


def are_just(items: list[Item], cards: Cards) -> bool:
    return _size(items) == len(cards) and _held(items, cards)


def _held(items: list[Item], hand: Cards) -> bool:
    cards, lacking = _picked(items, hand)
    return lacking is None and Counter(cards) <= Counter(hand)


def _picked(items: list[Item], hand: Cards) -> tuple[list[Card], Lot | None]:
    """The cards named and the lowest others for each lot, and the first lot that has too few."""
    cards = [item for item in items if isinstance(item, Card)]
    left = Counter(hand) - Counter(cards)
    for lot in _added_up(items):
        found = [card for card in left.elements() if lot.takes(card)][: lot.size]
        if len(found) != lot.size:
            return cards, lot
        cards += found
        left -= Counter(found)
    return cards, None


def _added_up(items: list[Item]) -> list[Lot]:
    """Each kind of lot once. The narrowest pick first: a rank has fewer cards than a suit."""
    counts: Counter[Lot] = Counter()
    for lot in items:
        if isinstance(lot, Lot):
            counts[lot._replace(size=None)] += lot.size or 1
    added = [lot._replace(size=count) for lot, count in counts.items()]
    return sorted(added, key=lambda lot: (lot.rank is None, lot.suit is None))


def _play(items: list[Item], claim: Lot, view: View) -> tuple[Reading, ParseError | None]:
    """The play, and the error to raise if its claim is neither said nor understood."""
    assert view.seat is not None
    cards, lacking = _picked(items, view.hand)
    if lacking:
        raise _not_held(lacking, any(isinstance(item, Card) for item in items), view)
    wild = view.rules._wild()
    telling = [card for card in cards if card not in wild] or cards
    ranks, suits = view.claimable, view.claimable_suits
    rank = claim.rank or _understood(ranks, {card.rank for card in telling})
    suit = claim.suit or _understood(suits, {card.suit for card in telling})
    play = Play(view.seat, cards, rank, claim.size, suit=suit)
    named = to_hand(item for item in items if isinstance(item, Card))
    lots_named = [*map(_lot_text, _added_up(items))]
    missing = (() if rank else ranks), (() if suit else suits)
    if any(missing):  # between commas, "AS" is a card
        text = f"play {', '.join([*map(str, named), *lots_named])}"
        fitting = (rank if ranks else None), (suit if suits else None)
        return Reading(play, text), _claim_missing(*missing, *fitting)
    text = ", ".join(filter(None, [spaced(named), *lots_named]))
    return Reading(play, play_text(text, play)), None


def _understood(owed: Sequence[T], of_the_cards: set[T | None]) -> T | None:
    """The only rank or suit that is owed, or else the one that all the cards have."""
    fitting = owed if len(owed) == 1 else [one for one in owed if of_the_cards == {one}]
    return fitting[0] if fitting else None


def _lot_text(lot: Lot) -> str:
    count = lot.size or 1
    if lot.jokers:
        return f"{number_word(count)} joker{'s' * (count > 1)}"
    return spelled(count, lot.rank, lot.suit)


def _not_held(lot: Lot, besides: bool, view: View) -> ParseError:
    lacked = _lot_text(lot) + " besides the cards named" * besides
    message = (
        f"You do not hold {lacked}. To lie, name the cards, as in {example_play(view.rules)!r}."
    )
    facts = {"count": lot.size, "rank": lot.rank, "suit": lot.suit}
    return ParseError(message, code="cards_not_held", facts=facts)


def _claim_missing(
    ranks: tuple[Rank, ...], suits: tuple[Suit, ...], rank: Rank | None, suit: Suit | None
) -> ParseError:
    needed = listed(["a rank"] * bool(ranks) + ["a suit"] * bool(suits))
    example = claim_words(ranks[0] if ranks else rank, suits[0] if suits else suit)
    message = f"Say what you claim: end with 'as' and {needed}, such as 'as {example}'."
    return ParseError(message, code="claim_missing", facts={"ranks": ranks, "suits": suits})
