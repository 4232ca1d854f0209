"""Options that change nothing among these rules. Classes are compared exactly, as for warnings."""

from collections.abc import Iterator

from .._ground.words import counted
from .._rules import Rules
from .._values.cards import rank_word
from ..policies import (
    Anyone,
    AnyRank,
    Burning,
    CardLimit,
    ContinueToRank,
    DealEvenly,
    DrawOnPass,
    InSeatOrder,
    MayDiscardSets,
    NoRank,
    OpenWith,
    Passing,
    Policy,
    Refill,
    SameRank,
    UpOrDown,
    WildRanks,
)

# The policy, the option as it is written, why it is idle, and the policies that make it so.
Idle = tuple[Policy, str, str, tuple[Policy, ...]]


_RANK_OPTIONS: dict[type, str] = {WildRanks: "ranks", Burning: "ranks", MayDiscardSets: "keep"}


def idle_options(rules: Rules) -> Iterator[Idle]:
    """Options, defaults apart, that change nothing at any table that the rules allow."""
    yield from _idle_with_these_cards(rules)
    yield from _idle_passing(rules)
    if rules._extended:
        yield from _idle_extensions(rules)
    if type(rules._end) is ContinueToRank and rules._players.max == 2:
        reason = "a game for two is over when the first player is out"
        yield rules._end, "ContinueToRank", reason, (rules._players,)


def _idle_with_these_cards(rules: Rules) -> Iterator[Idle]:
    deck, deal, limit, seats = rules._deck, rules._deal, rules._count, rules._players
    sizes = {players: len(rules.cards(players)) for players in range(seats.min, seats.max + 1)}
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
        if deal.rest_to_pile and all(cards_dealt(rules, n) == sizes[n] for n in sizes):
            yield deal, "DealEvenly's rest_to_pile", "no card is ever left over", (deck, seats)
    if type(limit) is CardLimit and limit.max is not None and limit.max >= max(sizes.values()):
        yield limit, "CardLimit's max", "the whole deck is within it", (deck,)


def _idle_passing(rules: Rules) -> Iterator[Idle]:
    passing, callers = rules._passing, rules._callers
    if passing is None:
        return
    duel = rules._players.max == 2 and not rules._extended
    ends_round = "between two players a pass ends the round"
    if passing.lockout and duel:
        yield passing, "Passing's lockout", ends_round, (rules._players,)
    if passing.closes_claim:
        option = "Passing's closes_claim"
        if type(callers) is InSeatOrder or (type(callers) is Anyone and callers.wait):
            yield passing, option, "nobody can pass until the claim has closed", (callers,)
        elif duel:
            yield passing, option, ends_round, (rules._players,)
    if not passing.ends_round:
        for option, chosen in ("keep_pile", passing.keep_pile), ("last_word", passing.last_word):
            if chosen:
                yield passing, f"Passing's {option}", "passes never end a round", ()
    if not passing.advances_rank:
        yield from _idle_rank_keeping(rules, passing)


def _idle_rank_keeping(rules: Rules, passing: Passing) -> Iterator[Idle]:
    option, order, ranks = "Passing's advances_rank=False", rules._ranks, len(rules._deck.ranks)
    if type(order) is NoRank:
        yield passing, option, "claims name no rank", (order,)
    elif passing.on_lead and (ranks == 1 or (type(order) is UpOrDown and order.first)):
        return  # a leader who passes may owe just one rank
    elif type(order) is SameRank or ranks == 1:
        cause = order if ranks > 1 else rules._deck
        yield passing, option, "the rank stays the same through a round anyway", (cause,)
    elif type(order) is AnyRank or (type(order) is UpOrDown and (order.repeat or ranks > 2)):
        yield passing, option, "a passer always has a choice of ranks", (order,)


def idle_without_stock(rules: Rules) -> Iterator[tuple[Policy, str]]:
    """The policies that need a stock, if no table has one, and what then comes of each."""
    deal, allowed = rules._deal, range(rules._players.min, rules._players.max + 1)
    if not rules._extended or any(deal._divide(rules.cards(n), n).stock for n in allowed):
        return
    if (penalty := rules._penalty) and penalty.draw:
        yield penalty, "Penalty's draw has no effect"
    if (opening := rules.get(OpenWith)) and opening.card is None:
        yield opening, "OpenWith has no card to turn up"
    if refill := rules.get(Refill):
        yield refill, "Refill has no effect"
    if (drawing := rules.get(DrawOnPass)) and rules._passing:
        yield drawing, "DrawOnPass draws nothing, and refuses every pass"


def _idle_extensions(rules: Rules) -> Iterator[Idle]:
    deck, limit = rules._deck, rules._count
    for policy in rules.policies:
        if type(policy) in _RANK_OPTIONS:
            for rank in getattr(policy, _RANK_OPTIONS[type(policy)]):
                if rank not in deck.ranks:
                    option = f"The {rank} in {type(policy).__name__}"
                    yield policy, option, f"the deck has no {rank_word(rank)}", (deck,)
    if (burning := rules.get(Burning)) and not rules._ranked:
        yield burning, "Burning", "claims name no rank", (rules._ranks,)
    if (drawing := rules.get(DrawOnPass)) and rules._passing is None:
        yield drawing, "DrawOnPass", "these rules have no Passing", ()
    if rules._flip and type(limit) is CardLimit and limit.max == 1 and not rules._sneaking:
        yield rules._flip, "FlipOne", "every play is one card anyway", (limit,)
    if rules._flip and rules._sneaking and rules._sneaking.strict and not rules._house_rules:
        reason = "the one card that is turned up decides a call"
        yield rules._sneaking, "Sneaking's strict", reason, (rules._flip,)


def cards_dealt(rules: Rules, players: int, packs: int | None = None) -> int:
    """How many cards go into the hands."""
    deck = rules._cards_of(packs) if packs else rules.cards(players)
    return len(rules._deal._divide(deck, players).dealt)
