"""A rule set: one policy for each question."""

from collections.abc import Callable, Iterable
from typing import TypeVar, cast, final

import attrs

from ._errors import InvalidRules, Problem, invalid
from ._ground.checks import require_int, wrong_type
from ._ground.words import listed
from ._values.actions import Call
from ._values.cards import Card, Cards, Rank, card_order, to_rank
from .policies import (
    QUESTIONS,
    CallerRule,
    CountRule,
    Deck,
    DiscardSets,
    EndRule,
    JokersWild,
    LeadRule,
    Passing,
    Players,
    Policy,
    RankRule,
    Sneaking,
)
from .policies._base import broken
from .policies._calls import Challenging, Judge
from .policies._dealing import DealRule, StartRule
from .policies._questions import question_of

P = TypeVar("P", bound=Policy)

_BASICS = (
    "In turn, lay cards face down on the pile and claim their rank. You may lie. "
    "A challenge turns the cards up: a liar takes the pile, and so does a wrong challenger."
)


@final
@attrs.frozen(init=False, repr=False)
class Rules:
    """The given policies, in any order, and the defaults for the other questions."""

    policies: tuple[Policy, ...] = attrs.field(hash=False)

    # Each answer again under its question's name, so that the engine need not search.
    _players: Players = attrs.field(init=False, eq=False)
    _deck: Deck = attrs.field(init=False, eq=False)
    _wild_cards: JokersWild | None = attrs.field(init=False, eq=False)
    _deal: DealRule = attrs.field(init=False, eq=False)
    _starter: StartRule = attrs.field(init=False, eq=False)
    _ranks: RankRule = attrs.field(init=False, eq=False)
    _count: CountRule = attrs.field(init=False, eq=False)
    _sneaking: Sneaking | None = attrs.field(init=False, eq=False)
    _passing: Passing | None = attrs.field(init=False, eq=False)
    _callers: CallerRule = attrs.field(init=False, eq=False)
    _believing: Judge | None = attrs.field(init=False, eq=False)
    _forcing: Judge | None = attrs.field(init=False, eq=False)
    _lead: LeadRule = attrs.field(init=False, eq=False)
    _sets: DiscardSets | None = attrs.field(init=False, eq=False)
    _end: EndRule = attrs.field(init=False, eq=False)

    _pack: Cards = attrs.field(init=False, eq=False)
    _sneak_limit: int = attrs.field(init=False, eq=False)
    _judges: dict[type, Judge] = attrs.field(init=False, eq=False)
    _calls: tuple[type[Call], ...] = attrs.field(init=False, eq=False)
    _final_calls: tuple[type[Call], ...] = attrs.field(init=False, eq=False)
    _matching: dict[Rank, frozenset[Card]] = attrs.field(init=False, eq=False)
    _hash: int = attrs.field(init=False, eq=False, hash=True)

    def __init__(self, *policies: Policy) -> None:
        def keep(**values: object) -> None:
            for name, value in values.items():
                object.__setattr__(self, name, value)

        answers = _answers(policies)
        keep(**{f"_{question}": answer for question, answer in answers.items()})
        keep(policies=tuple(answer for answer in answers.values() if answer is not None))
        judges = [judge for judge in (Challenging(), self._believing, self._forcing) if judge]
        keep(
            _pack=self._deck._pack() + (self._wild_cards._jokers() if self._wild_cards else ()),
            _sneak_limit=self._sneaking.extra if self._sneaking else 0,
            _judges={judge._call: judge for judge in judges},
            _calls=tuple(judge._call for judge in judges),
            _final_calls=tuple(judge._call for judge in judges if judge._hears_final),
            _hash=hash(tuple(map(_hash_of, self.policies))),
        )
        keep(_matching={r: frozenset(c for c in self._pack if c.matches(r)) for r in Rank})

    def __or__(self, policy: Policy) -> "Rules":
        """These rules with this answer to the policy's question."""
        question = question_of(policy)
        return Rules(*(p for p in self.policies if question_of(p) is not question), policy)

    def without(self, kind: type[P] | Callable[..., P]) -> "Rules":
        """These rules with the default in place of the present answer of this class."""
        present = self.get(kind)
        if present is None:
            message = f"These rules have no {kind.__name__} to leave out: they are {self!r}."
            raise invalid("not_in_rules", message, str(getattr(kind, "name", kind.__name__)))
        return Rules(*(policy for policy in self.policies if policy is not present))

    # Type checkers take an abstract class, such as RankRule, only as a Callable.
    def get(self, kind: type[P] | Callable[..., P]) -> P | None:
        """The policy of this class, if these rules have one."""
        if not (isinstance(kind, type) and issubclass(kind, Policy)):
            raise wrong_type("kind", "a class of policy, such as Passing", kind)
        found = next((policy for policy in self.policies if isinstance(policy, kind)), None)
        return cast("P | None", found)

    def cards(self, players: int) -> Cards:
        """The deck for this many players, sorted."""
        require_int("players", players)
        packs = self._deck._packs_for(players)
        return self._pack if packs == 1 else tuple(sorted(self._pack * packs, key=card_order))

    def matching(self, rank: Rank | str) -> frozenset[Card]:
        """The deck's faces that make this claim true."""
        return self._matching[to_rank(rank)]

    def describe(self) -> str:
        """The rule sheet in plain English, one rule a line."""
        return "\n".join([_BASICS, *map(line_of, self.policies)])

    def _deck_size(self, players: int) -> int:
        return len(self._pack) * self._deck._packs_for(players)

    def __reduce__(self) -> tuple[object, ...]:
        return Rules, self.policies

    def __repr__(self) -> str:
        chosen = [policy for policy in self.policies if policy != question_of(policy).default]
        return f"Rules({', '.join(map(repr, chosen))})"


def _answers(policies: Iterable[Policy]) -> dict[str, Policy | None]:
    given: dict[str, list[Policy]] = {question.name: [] for question in QUESTIONS}
    for policy in policies:
        given[question_of(policy).name].append(policy)
    conflicts = [
        Problem(
            "conflict",
            "error",
            f'"{question.title}" has more than one answer: {listed(map(repr, rivals))}. '
            "Keep one, or replace one by writing rules | policy.",
            [policy.name for policy in rivals],
        )
        for question in QUESTIONS
        if len(rivals := given[question.name]) > 1
    ]
    if conflicts:
        raise InvalidRules(conflicts)
    return {q.name: next(iter(given[q.name]), q.default) for q in QUESTIONS}


def line_of(policy: Policy) -> str:
    line = policy.describe()
    if not isinstance(line, str):
        raise broken(policy, "describe", line, "a str")
    return line


def _hash_of(policy: Policy) -> int:
    try:
        return hash(policy)
    except TypeError:
        raise TypeError(
            f"{type(policy).__name__} must be hashable: "
            "decorate it with @attrs.frozen, and give it tuples rather than lists"
        ) from None
