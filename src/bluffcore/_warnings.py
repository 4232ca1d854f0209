"""Built-in policies that can be played together, but not as their user would hope.

A warning is given only where it is sure to be true. So classes are compared exactly:
a subclass, like any policy of a user's, may answer otherwise.
"""

from collections.abc import Iterator
from math import ceil, gcd

from ._errors import Problem
from ._rules import Rules
from ._words import counted
from .policies import (
    Anyone,
    AnyRank,
    Ascending,
    CardLimit,
    ContinueToRank,
    DealEvenly,
    Descending,
    InSeatOrder,
    LoserLeads,
    NextPlayer,
    Policy,
    SameRank,
    UpOrDown,
)


def warnings(rules: Rules, players: int) -> Iterator[Problem]:
    for find in _known_hands, _thin_hands, _unequal_ranks, _stalling, _whole_hands, _tiny_deck:
        yield from find(rules, players)
    for policy, option, reason, others in _idle_options(rules):
        message = f"{option} has no effect, because {reason}. Leave it out."
        yield _warning("no_effect", message, policy, *others)


def _warning(code: str, message: str, *policies: Policy) -> Problem:
    return Problem(code, "warning", message, [policy.name for policy in policies])


def _dealt(rules: Rules, players: int, packs: int | None = None) -> int:
    """How many cards go into the hands."""
    deck = rules._pack * (packs or rules._deck._packs_for(players))
    return len(rules._deal._divide(deck, players)[0])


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
    elif players == 2 and _dealt(rules, players) == rules._deck_size(players):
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
    hand = _dealt(rules, players) // players
    # If a second pack would not help, it is the deal that asks for small hands.
    if 0 < hand < _dealt(rules, players, packs=2) // players:
        yield _warning(
            "thin_hands",
            f"One pack for {players} players leaves hands of only {counted(hand, 'card')}. "
            "Add a pack, with Deck(packs=2) or Deck(second_pack_from=6).",
            rules._deck,
        )


def _unequal_ranks(rules: Rules, players: int) -> Iterator[Problem]:
    order, ranks = rules._ranks, len(rules._deck.ranks)
    factor = gcd(players, ranks)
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
    if len(rules._deck.ranks) == 1 or _discards_all(rules, players):
        return  # a liar cannot be caught, or does not keep the cards
    dealt, pile, _ = rules._deal._divide(rules.cards(players), players)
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
    limit, hand = rules._count, ceil(_dealt(rules, players) / players)
    if type(limit) is CardLimit and 1 < hand <= limit.min:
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


def _tiny_deck(rules: Rules, players: int) -> Iterator[Problem]:
    if len(rules._deck.ranks) == 1 and not (rules._sneaking and rules._sneaking.strict):
        yield _warning(
            "no_lies",
            "The deck has one rank, so every claim is true. Give it more ranks.",
            rules._deck,
        )
    if rules._sets and _discards_all(rules, players):
        yield _warning(
            "single_card_sets",
            "The deck has one card of each rank, so whoever takes the pile discards all but "
            "jokers, and losing a call is the way to win. "
            "Add suits or packs, or leave DiscardSets out.",
            rules._sets,
            rules._deck,
        )


# The policy, the option as it is written, why it is idle, and the policies that make it so.
Idle = tuple[Policy, str, str, tuple[Policy, ...]]


def _idle_options(rules: Rules) -> Iterator[Idle]:
    """Options, defaults apart, that change nothing at any table that the rules allow."""
    yield from _idle_with_these_cards(rules)
    yield from _idle_passing(rules)
    if type(rules._end) is ContinueToRank and rules._players.max == 2:
        reason = "a game for two is over when the first player is out"
        yield rules._end, "ContinueToRank", reason, (rules._players,)


def _idle_with_these_cards(rules: Rules) -> Iterator[Idle]:
    deck, deal, limit, seats = rules._deck, rules._deal, rules._count, rules._players
    sizes = {players: rules._deck_size(players) for players in range(seats.min, seats.max + 1)}
    if deck.second_pack_from is not None:
        option = "Deck's second_pack_from"
        if deck.packs > 1:
            yield deck, option, f"the deck has {deck.packs} packs anyway", ()
        elif deck.second_pack_from > seats.max:
            yield deck, option, f"no more than {seats.max} can play", (seats,)
    if type(deal) is DealEvenly:
        if deal.size is not None and all(deal.size > sizes[n] // n for n in sizes):
            reason = f"the deck is too small to give everybody {counted(deal.size, 'card')}"
            yield deal, "DealEvenly's size", reason, (deck, seats)
        if deal.rest_to_pile and all(_dealt(rules, n) == sizes[n] for n in sizes):
            yield deal, "DealEvenly's rest_to_pile", "no card is ever left over", (deck, seats)
    if type(limit) is CardLimit and limit.max is not None and limit.max >= max(sizes.values()):
        yield limit, "CardLimit's max", "the whole deck is within it", (deck,)


def _idle_passing(rules: Rules) -> Iterator[Idle]:
    passing, callers, order = rules._passing, rules._callers, rules._ranks
    if passing is None:
        return
    duel = rules._players.max == 2
    ends_round = "between two players a pass ends the round"
    if passing.lockout and duel:
        yield passing, "Passing's lockout", ends_round, (rules._players,)
    if passing.closes_claim:
        option = "Passing's closes_claim"
        if type(callers) is InSeatOrder or (type(callers) is Anyone and callers.wait):
            yield passing, option, "nobody can pass until the claim has closed", (callers,)
        elif duel:
            yield passing, option, ends_round, (rules._players,)
    if not passing.advances_rank:
        option, ranks = "Passing's advances_rank=False", len(rules._deck.ranks)
        if type(order) is SameRank or ranks == 1:
            cause = order if ranks > 1 else rules._deck
            yield passing, option, "the rank stays the same through a round anyway", (cause,)
        elif type(order) is AnyRank or (type(order) is UpOrDown and (order.repeat or ranks > 2)):
            yield passing, option, "a passer always has a choice of ranks", (order,)
