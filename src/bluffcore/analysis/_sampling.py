"""Seeded full-size games, played to corner the rules rather than to win."""

from collections import Counter
from random import Random

import attrs

from .._engine.deal import new_game
from .._engine.legal_actions import LegalActions, legal_actions
from .._engine.record import Record
from .._engine.transition import apply
from .._position.state import State
from .._rules import Rules
from .._values.actions import Action, Expire, Play, Resign
from .._values.cards import Cards
from ..bots._tactics import matching
from ._faults import (
    UNSTEADY,
    Culprit,
    Fault,
    blame,
    broken_invariant,
    culprit,
    why_stuck,
    why_unsound,
)

Line = list[tuple[Action | Expire, State]]  # each action of a game, and the state after it

PLAIN_LIMIT = 2_000
_GAME_LIMIT = 250
_ENDGAMES, _ENDGAME_LIMIT = 6, 12
_CHECK_EVERY = 16  # the invariants cost several times as much as an action


@attrs.frozen
class Style:
    """How a whole table plays. Each figure is a probability."""

    truth: float  # of playing the cards that match, if there are any
    least: float  # of the least count, in other plays
    most: float  # of the greatest, failing that
    call: float
    contest: float  # of calling a final claim
    passing: float
    stray: float = 0  # of an `Expire`, or of an answer out of turn
    resign: float = 0


_PLAIN = Style(truth=1, least=1, most=0, call=0.05, contest=1, passing=0.1)
_ENDLESS = Style(truth=0.1, least=0.8, most=0, call=0.5, contest=1, passing=0.2, stray=0.1)


class Sampler:
    """Plays games, and keeps for each culprit the shortest that went wrong."""

    def __init__(self, rules: Rules, players: int) -> None:
        self.rules, self.players = rules, players
        self.rng = Random(0)
        self.games = self.actions = 0
        self.lengths: Counter[int] = Counter()  # of the plain games that ended
        self.stopped = 0  # plain games that had not at their limit
        self.faults: dict[Culprit, Fault] = {}

    def plain_games(self, actions: int) -> None:
        """Games much as people play them, to learn how long they run."""
        goal = self.actions + actions
        while self.actions < goal:
            line = self.play(self.deal(), [], _PLAIN, PLAIN_LIMIT)
            if line and line[-1][1].outcome:
                self.lengths[len(line)] += 1
            self.stopped += len(line) == PLAIN_LIMIT and not line[-1][1].outcome

    def long_game(self, actions: int) -> None:
        """One game that is kept from ending, for what shows only after many claims."""
        goal = self.actions + actions
        start, line = self.deal(), Line()
        while self.actions < goal:
            line = self.play(start, line[:-_ENDGAME_LIMIT], _ENDLESS, goal - self.actions)

    def wild_games(self, actions: int) -> None:
        """Games in extreme styles, and other ways that they could have gone near their ends."""
        goal = self.actions + actions
        while self.actions < goal:
            start, style = self.deal(), self.any_style()
            # Without calls a game ends when the hands are shed, so it is given time for that.
            shedding = 0 if style.call else self.players * sum(start.table.hand_sizes)
            line = self.play(start, [], style, max(_GAME_LIMIT, min(shedding, PLAIN_LIMIT)))
            late = [n for n, (_, state) in enumerate(line) if min(state.table.hand_sizes) <= 2]
            for fork in self.rng.sample(late, min(len(late), _ENDGAMES)):
                self.play(start, line[:fork], self.any_style(), _ENDGAME_LIMIT)

    def any_style(self) -> Style:
        pick = self.rng.choice
        return Style(
            truth=pick((0, 0.5, 1)),
            least=pick((0, 0, 0.5, 1)),
            most=pick((0, 0.5, 1)),
            call=pick((0, 0, 0.1, 0.7)),
            contest=pick((0, 0.5, 1)),
            passing=pick((0, 0.3, 0.8)),
            stray=pick((0, 0.3)),
            resign=pick((0, 0, 0.02, 0.15)),
        )

    def deal(self) -> State:
        self.games += 1
        return new_game(self.rules, self.players, seed=self.games, dealer=self.games % self.players)

    def play(self, start: State, line: Line, style: Style, limit: int) -> Line:
        """Add to `line` up to `limit` actions, stopping at the end of the game or at a fault."""
        state = line[-1][1] if line else start
        failed: list[Action | Expire] = []
        stop = len(line) + limit
        problem = why_stuck(state)
        while not (problem or state.outcome or len(line) == stop):
            self.actions += 1
            try:
                failed = [action := self.choose(state, style)]
                after = apply(state, action)
                # Calls are where a policy that rolls dice or keeps notes can go unnoticed.
                if after.table.leading and after.table != apply(state, action).table:
                    problem = broken_invariant(f"one action had two results. {UNSTEADY}")
            except Exception as error:
                problem = blame(self.rules, error)
                break
            failed, state = [], after
            line.append((action, state))
            if state.outcome or self.actions % _CHECK_EVERY == 0:
                problem = problem or why_unsound(state)
            problem = problem or why_stuck(state)
        if problem:
            self.actions += _ENDGAME_LIMIT  # even a game that cannot start uses up the budget
            self.note(Fault(problem, Record(start, [*(action for action, _ in line), *failed])))
        return line

    def note(self, fault: Fault) -> None:
        known = self.faults.get(culprit(fault.problem))
        if known is None or len(fault.record.actions) < len(known.record.actions):
            self.faults[culprit(fault.problem)] = fault

    def choose(self, state: State, style: Style) -> Action | Expire:
        rng, table = self.rng, state.table
        seat = table.to_act
        assert seat is not None
        if rng.random() < style.resign:
            return Resign(rng.choice(table.seats_in))
        if table.claim and rng.random() < style.stray:
            if rng.random() < 0.3:
                return Expire(table.claim.number)
            seat = rng.choice(table.entitled)
        legal = legal_actions(state, None if seat == table.to_act else seat)
        daring = style.contest if table.claim and table.claim.final else style.call
        if seat in table.entitled and rng.random() < daring:
            return rng.choice(legal.calls)
        if not legal.can_play or (legal.can_pass and rng.random() < style.passing):
            return legal.default()
        return self.choose_play(seat, state.hands[seat], legal, style)

    def choose_play(self, seat: int, hand: Cards, legal: LegalActions, style: Style) -> Play:
        rng, counts = self.rng, legal.counts
        rank = rng.choice(legal.ranks)
        if rng.random() < style.truth:
            rank = rng.choice([card.rank for card in hand if card.rank in legal.ranks] or [rank])
            true = matching(self.rules, hand, rank)
            if len(true) >= counts[0]:
                return Play(seat, true[: counts[-1]], rank)
        if rng.random() < style.least:
            return Play(seat, rng.sample(hand, counts[0]), rank)
        count = counts[-1] if rng.random() < style.most else rng.choice(counts)
        laid = min(count + rng.randint(0, legal.extra), len(hand))
        return Play(seat, rng.sample(hand, laid), rank, count)
