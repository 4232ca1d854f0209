"""Hypothesis strategies and the invariant check, to test policies, bots and servers."""

from itertools import islice

try:
    from hypothesis import strategies as st
except ImportError as error:
    raise ImportError(
        "bluffcore.testing needs Hypothesis: install bluffcore with its `testing` extra, "
        "or run `pip install hypothesis`"
    ) from error

from random import Random

from . import policies
from ._actions import Action, Expire, Play, Resign
from ._cards import Rank, Suit
from ._check import check
from ._engine.deal import new_game
from ._engine.invariants import state_fault
from ._engine.legal_actions import legal_actions
from ._engine.transition import apply
from ._errors import InvalidRules
from ._record import Record
from ._rules import Rules
from ._state import State
from ._values import wrong_type
from ._view import View
from .policies import Policy

__all__ = ["actions", "check_invariants", "records", "rule_sets", "states"]

_SEEDS = st.integers(0, 2**32)


def check_invariants(state: State) -> None:
    """Raise `AssertionError` if this state is not sound, or its seat to act is stuck."""
    if type(state) is not State:
        raise wrong_type("state", "a State", state)
    if fault := state_fault(state):
        raise AssertionError("{}: {}".format(*fault))
    if state.outcome is None and not legal_actions(state):
        raise AssertionError(f"seat {state.to_act} is to act, but has no legal action")


@st.composite
def rule_sets(draw: st.DrawFn, *fixed: Policy) -> Rules:
    """Playable rules over every built-in policy and option, that include the `fixed` ones.

    They shrink towards the defaults.
    """
    rules = Rules(*fixed)
    taken = {q.name for q in policies.QUESTIONS if any(isinstance(p, q._base) for p in fixed)}
    for question in policies.QUESTIONS:
        if question.name not in taken and (policy := draw(_answers(question.name, rules))):
            rules |= policy
    return draw(st.just(rules).filter(_player_counts))


def _answers(question: str, rules: Rules) -> st.SearchStrategy[Policy | None]:
    """The built-in answers to a question that fit the answers to the earlier ones."""
    p, flag, build = policies, st.booleans(), st.builds
    fewest = rules._players.min
    deck = rules.cards(fewest)
    first = st.sampled_from([*rules._deck.ranks, None])
    low_and_span = st.tuples(st.integers(1, 4), st.none() | st.integers(0, 3))
    answers: dict[str, list[st.SearchStrategy[Policy | None]]] = {
        "players": [
            st.just(p.Players()),
            build(
                lambda low, span: p.Players(low, low + span), st.integers(2, 5), st.integers(0, 3)
            ),
        ],
        "deck": [
            st.just(p.Deck()),
            build(
                p.Deck,
                st.integers(1, 3),
                st.sets(st.sampled_from(Rank), min_size=1),
                st.sets(st.sampled_from(Suit), min_size=1),
                st.none() | st.integers(2, 6),
            ).filter(lambda deck: len((rules | deck).cards(fewest)) >= fewest),
        ],
        "wild_cards": [st.none(), build(p.JokersWild, st.integers(1, 4))],
        "deal": [
            build(p.DealAll, st.integers(0, max(0, len(deck) - fewest))),
            st.just(p.DealAll()),
            build(p.DealEvenly, st.none() | st.integers(1, 8), rest_to_pile=flag),
        ],
        "starter": [st.just(p.DealersLeft()), build(p.HolderOf, st.sampled_from(deck))],
        "ranks": [
            build(p.Ascending, first, restart=flag),
            build(p.Descending, first, restart=flag),
            build(p.UpOrDown, first, restart=flag, repeat=flag),
            st.sampled_from([p.SameRank(), p.AnyRank()]),
        ],
        "count": [
            st.just(p.CardLimit()),
            low_and_span.map(lambda n: p.CardLimit(n[0], None if n[1] is None else n[0] + n[1])),
        ],
        "sneaking": [st.none(), build(p.Sneaking, st.integers(1, 3), strict=flag)],
        "passing": [
            st.none(),
            build(p.Passing, lockout=flag, closes_claim=flag, advances_rank=flag, keep_pile=flag),
        ],
        "callers": [build(p.Anyone, wait=flag), st.just(p.InSeatOrder()), st.just(p.NextPlayer())],
        "believing": [st.none(), build(p.Believing, whole_pile=flag)],
        "forcing": [st.none(), st.just(p.Forcing())],
        "lead": [
            st.sampled_from(
                [p.PlayContinues(), p.WinnerLeads(), p.LoserLeads(), p.AfterLoserLeads()]
            )
        ],
        "sets": [st.none(), st.just(p.DiscardSets())],
        "end": [st.sampled_from([p.FirstOut(), p.ContinueToRank()])],
    }
    return st.one_of(answers[question])


def _player_counts(rules: Rules) -> list[int]:
    """The six smallest tables that these rules can be played at."""
    allowed = range(rules._players.min, rules._players.max + 1)
    playable = (n for n in allowed if all(p.severity != "error" for p in check(rules, n)))
    return list(islice(playable, 6))


@st.composite
def records(
    draw: st.DrawFn,
    rules: Rules | st.SearchStrategy[Rules] | None = None,
    players: int | None = None,
    *,
    max_actions: int = 60,
) -> Record:
    """Games from the deal on, finished or not, with calls out of turn, `Resign` and `Expire`.

    By default they are played under `rule_sets()`, at any table that the rules allow.
    """
    if not isinstance(rules, Rules):
        fitting = rule_sets() if rules is None else rules
        rules = draw(fitting.filter(lambda r: players is None or players in _player_counts(r)))
    if players is None:
        if not (counts := _player_counts(rules)):
            raise InvalidRules(p for p in check(rules, rules._players.min) if p.severity == "error")
        players = draw(st.sampled_from(counts))
    dealer = draw(st.none() | st.integers(0, max(0, players - 1)))
    state = start = new_game(rules, players, seed=draw(_SEEDS), dealer=dealer)
    # One seed for the whole game keeps long games cheap; they shrink by getting shorter.
    rng = Random(draw(_SEEDS))
    taken: list[Action | Expire] = []
    for _ in range(draw(st.integers(0, max_actions))):
        if state.outcome:
            break
        taken.append(_anything(state, rng))
        state = apply(state, taken[-1])
    return Record(start, taken)


def _anything(state: State, rng: Random) -> Action | Expire:
    table, chance = state.table, rng.random()
    if chance < 0.015:
        return Resign(rng.choice(table.seats_in))
    if chance < 0.06 and table.claim:
        return Expire(table.claim.number)
    able = [legal for seat in table.seats_in if (legal := legal_actions(state, seat))]
    legal = rng.choice(able)
    # Random plays are nearly all lies, and default ones are true where they can be.
    return legal.default() if rng.random() < 0.25 else legal.sample(rng)


def states(
    rules: Rules | st.SearchStrategy[Rules] | None = None,
    players: int | None = None,
    *,
    max_actions: int = 60,
) -> st.SearchStrategy[State]:
    """Reachable states, some of them over: where the games of `records` have got to."""
    return records(rules, players, max_actions=max_actions).map(lambda r: [*r.states()][-1])


def actions(source: State | View, seat: int | None = None) -> st.SearchStrategy[Action]:
    """The members of `legal_actions(source, seat)`. They shrink towards doing the least."""
    legal = legal_actions(source, seat)
    if not legal:
        return st.nothing()
    simple = [action for action in islice(legal, 4 + len(legal.calls)) if type(action) is not Play]
    sampled = _SEEDS.map(lambda seed: legal.sample(Random(seed)))
    return st.sampled_from([legal.default(), *simple]) | sampled
