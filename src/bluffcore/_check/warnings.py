"""Built-in policies that can be played together, but not as their user would hope.

A warning is given only where it is sure to be true. So classes are compared exactly:
a subclass, like any policy of a user's, may answer otherwise.
"""

from collections.abc import Iterator
from math import ceil, gcd

from .._errors import Problem
from .._ground.words import counted
from .._rules import Rules
from ..policies import (
    Anyone,
    Ascending,
    CardLimit,
    Descending,
    InSeatOrder,
    LoserLeads,
    NextPlayer,
    Policy,
    UpOrDown,
)
from .idle import cards_dealt, idle_options


def warnings(rules: Rules, players: int) -> Iterator[Problem]:
    for find in _known_hands, _thin_hands, _unequal_ranks, _stalling, _whole_hands, _tiny_deck:
        yield from find(rules, players)
    for policy, option, reason, others in idle_options(rules):
        message = f"{option} has no effect, because {reason}. Leave it out."
        yield _warning("no_effect", message, policy, *others)


def _warning(code: str, message: str, *policies: Policy) -> Problem:
    return Problem(code, "warning", message, [policy.name for policy in policies])


def _known_hands(rules: Rules, players: int) -> Iterator[Problem]:
    if isinstance(rules._forcing, Policy):
        if players > 2:
            yield _warning(
                "force_with_many",
                "Forcing is made for two players, who can work out each other's hands. With more, "
                "a force is a guess that can make an honest player take the pile. "
                "Leave Forcing out, or seat two players.",
                rules._forcing,
            )
    elif players == 2 and cards_dealt(rules, players) == len(rules.cards(players)):
        yield _warning(
            "two_players",
            "Two players share the whole deck, so each can work out the other's hand. "
            "Hide some cards with DealAll(hidden=...), add Forcing, or seat more players.",
            rules._players,
            rules._deal,
        )


def _thin_hands(rules: Rules, players: int) -> Iterator[Problem]:
    if players < 6 or rules._deck._packs_for(players) > 1:
        return
    hand = cards_dealt(rules, players) // players
    # If a second pack would not help, it is the deal that asks for small hands.
    if 0 < hand < cards_dealt(rules, players, packs=2) // players:
        yield _warning(
            "thin_hands",
            f"One pack for {players} players leaves hands of only {counted(hand, 'card')}. "
            "Add a pack, with Deck(packs=2) or Deck(second_pack_from=6).",
            rules._deck,
        )


def _unequal_ranks(rules: Rules, players: int) -> Iterator[Problem]:
    order, ranks = rules._ranks, len(rules._deck.ranks)
    factor = gcd(players, ranks)
    if rules._match:
        return  # a card may match other ranks than its own
    if type(order) in (Ascending, Descending) and factor > 1:
        yield _warning(
            "rank_cycle",
            f"{players} players and {ranks} ranks share the factor {factor}, so while all play in "
            f"turn each is owed only {ranks // factor} of the ranks, and must lie to shed the "
            "others. Change the number of ranks or of players, or use another order of ranks.",
            order,
            rules._deck,
        )
    if type(order) is UpOrDown and not order.repeat and factor % 2 == 0:
        yield _warning(
            "rank_parity",
            f"{players} players and {ranks} ranks are both even, so while all play in turn each "
            "is owed only every second rank, and must lie to shed the others. "
            "Set repeat=True, or make one of the numbers odd.",
            order,
            rules._deck,
        )


def _stalling(rules: Rules, players: int) -> Iterator[Problem]:
    limit = rules._count
    if type(rules._lead) is not LoserLeads or type(limit) is not CardLimit:
        return
    if type(rules._callers) not in (Anyone, InSeatOrder, NextPlayer):
        return  # a last play may be safe from calls
    if _all_is_true(rules) or rules._match or rules._flip:
        return  # a liar may not be caught
    if rules._penalty or rules._house_rules or _discards_all(rules, players):
        return  # or may not get the same cards back
    dealt, pile, *_ = rules._deal._divide(rules.cards(players), players)
    if limit.max is None or limit.max >= ceil(len(dealt) / players) + len(pile):
        yield _warning(
            "can_stall",
            "A leader can lay a whole hand as a lie, which the others must call, take it back "
            "and lead again, for ever. Set a maximum below the size of a hand with CardLimit, "
            "or let somebody other than the loser lead.",
            rules._lead,
            limit,
        )


def _whole_hands(rules: Rules, players: int) -> Iterator[Problem]:
    limit, hand = rules._count, ceil(cards_dealt(rules, players) / players)
    if type(limit) is CardLimit and 1 < hand <= limit.min and not rules._house_rules:
        yield _warning(
            "whole_hands",
            f"A play is at least {limit.min} cards and nobody is dealt more than {hand}, so every "
            "first play is a whole hand, which wins unless it is called. "
            "Lower the minimum, or deal more cards.",
            limit,
            rules._deal,
        )


def _discards_all(rules: Rules, players: int) -> bool:
    return rules._sets is not None and rules._deck._copies(players) == 1


def _all_is_true(rules: Rules) -> bool:
    return rules._wild().issuperset(rules._cards_of(1))


def _tiny_deck(rules: Rules, players: int) -> Iterator[Problem]:
    strict = rules._sneaking and rules._sneaking.strict and not rules._flip
    if _all_is_true(rules) and not strict:
        message = "The deck has one rank, so every claim is true. Give it more ranks."
        if len(rules._deck.ranks) > 1:
            message = "Every card matches every claim, so nobody can lie. Add other cards."
        yield _warning("no_lies", message, rules._deck)
    if rules._sets and _discards_all(rules, players) and not rules._penalty:
        yield _warning(
            "single_card_sets",
            "The deck has one card of each rank, so whoever takes the pile discards all but "
            "jokers, and losing a call is the way to win. "
            "Add suits or packs, or leave DiscardSets out.",
            rules._sets,
            rules._deck,
        )
