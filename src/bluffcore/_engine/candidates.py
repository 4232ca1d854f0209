"""A few plays that differ in ways that matter, for a search that cannot try thousands."""

from collections.abc import Iterator

from .._rules import Rules
from .._values.cards import Card, Cards, Named
from .legality import true_cards

Choice = tuple[Named, Cards, int]  # what is claimed, the cards and the count

_CLAIMS = 6  # how many get their longest true play


def true_plays(rules: Rules, hand: Cards, claims: list[Named], counts: range) -> Iterator[Choice]:
    """The longest for each of the best claims. For the very best, also two that hold cards back."""
    wild = rules._wild()
    for index, (named, true) in enumerate(_best_first(rules, hand, claims)[:_CLAIMS]):
        plain = sum(card not in wild for card in true)
        for count in (len(true), plain, counts[0]) if index == 0 else (len(true),):
            if counts[0] <= count <= len(true):
                yield named, true[: min(count, counts[-1])], min(count, counts[-1])


def lies(
    rules: Rules, hand: Cards, claims: list[Named], counts: range, extra: int
) -> Iterator[Choice]:
    """For the best claim that can be a lie: the smallest, a true play padded, and the largest."""
    best = _best_first(rules, hand, claims)
    named, true = next((claim for claim in best if len(claim[1]) < len(hand)), best[0])
    spare = _least_useful_first(rules, hand, true)
    if spare:
        for count in counts[0], min(counts[0] + 1, counts[-1]), counts[-1]:
            yield named, (spare + true)[:count], count
        if len(true) >= counts[0] - 1:
            count = min(len(true) + 1, counts[-1])
            yield named, (*true[: count - 1], spare[0]), count
    if extra:  # which may even be true, and so is for the very best claim
        named, true = best[0]
        count = max(counts[0], min(len(true), counts[-1], len(hand) - 1))
        yield named, (true + _least_useful_first(rules, hand, true))[: count + extra], count


def _best_first(rules: Rules, hand: Cards, claims: list[Named]) -> list[tuple[Named, Cards]]:
    """Each claim with the cards that make it true, wild ones last. Those with most come first."""
    hand = tuple(sorted(hand, key=rules._wild().__contains__))
    true = [(named, true_cards(rules, hand, named)) for named in claims]
    return sorted(true, key=lambda claim: -len(claim[1]))


def _least_useful_first(rules: Rules, hand: Cards, true: Cards) -> Cards:
    """The other cards, by the longest true play that each could ever be part of."""
    company: dict[Card, int] = {}
    for _, cards in reversed(_best_first(rules, hand, rules._claims())):
        company |= dict.fromkeys(cards, len(cards))
    others = [card for card in hand if card not in true]
    return tuple(sorted(others, key=lambda card: company.get(card, 0)))
