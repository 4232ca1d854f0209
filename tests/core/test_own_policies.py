"""Users' answers to the five open questions, sound and broken."""

import dataclasses

import attrs
import pytest

from bluffcore import (
    Anyone,
    Challenge,
    Deck,
    FirstOut,
    InvalidRules,
    NextPlayer,
    Pass,
    Passing,
    Play,
    Problem,
    Rank,
    Resign,
    Rules,
    apply,
    check,
    legal_actions,
    new_game,
    observe,
    spectate,
)
from bluffcore.policies import CallerRule, CountRule, EndRule, LeadRule, Policy, RankRule

from .games import FOUR, LEAD, after, code, game, happened, refusal


@attrs.frozen
class FixedRanks(RankRule):
    """Anything for a lead,
    and then a fixed answer.

    This paragraph is for programmers.
    """

    answer: object

    def claimable(self, table, ranks):
        return ranks if table.leading else self.answer


@attrs.frozen
class FixedLimits(CountRule):
    answer: object

    def limits(self, table):
        return self.answer


@attrs.frozen
class FixedCallers(CallerRule):
    answer: object

    def entitled(self, claim, undecided, turn):
        return self.answer

    def holds_up(self, claim):
        return True


@attrs.frozen
class FixedLeader(LeadRule):
    name = "the_host"
    answer: object

    def leader(self, table, winner, loser):
        return self.answer


@attrs.frozen
class UntilTwoRemain(EndRule):
    def is_over(self, places):
        return places.count(None) <= 2


def test_names_and_descriptions_have_defaults():
    assert (FixedRanks.name, FixedLeader.name) == ("fixed_ranks", "the_host")
    assert type("NoUKRule2Go", (FixedLeader,), {}).name == "no_uk_rule2_go"
    assert FixedRanks(()).describe() == "Anything for a lead, and then a fixed answer."
    assert UntilTwoRemain().describe() == "House rule: until two remain."


def test_answers_are_put_in_order():
    state = after(game(FixedRanks((Rank.KING, Rank.TWO, Rank.KING)), FixedCallers((2, 1))), LEAD)
    assert (spectate(state).claimable, state.table.entitled) == ((Rank.TWO, Rank.KING), (1, 2))


def test_a_list_will_do_for_an_answer():
    class Listing(RankRule):
        def claimable(self, table, ranks):
            return [ranks[0]]

    assert spectate(game(Listing())).claimable == (Rank.ACE,)


def test_a_seat_that_can_pass_may_be_owed_no_rank():
    state = after(game(FixedRanks(()), Passing(), NextPlayer()), LEAD)
    assert list(legal_actions(state)) == [Pass(1), Challenge(1, 1)]
    assert str(refusal(state, Play(1, "2H", "2"))) == "Seat 1 has no rank to claim, and must pass."


def test_limits_are_fitted_to_the_hand():
    assert legal_actions(game(FixedLimits((2, 99)))).counts == range(2, 5)


def test_a_claim_that_nobody_may_call_closes_at_once():
    state = after(game(FixedCallers(()), hands=["AS", "KS"]), LEAD)
    assert happened(state) == "Played ClaimClosed WentOut GameEnded"


def test_a_lead_rule_sees_the_table_before_the_call():
    seen = []

    class Watching(LeadRule):
        def leader(self, table, winner, loser):
            seen.append((table, winner, loser))
            return 0

    state = after(game(Watching()), LEAD)
    assert after(state, Challenge(2)).to_act == 0
    assert seen == [(state.table, 0, 2)]
    assert repr(state.rules) == "Rules(Watching())"


def test_an_end_rule_may_end_a_game_without_a_winner():
    state = after(game(UntilTwoRemain(), hands=FOUR), LEAD, Resign(1), Resign(3))
    assert (state.outcome.winner, state.outcome.loser) == (None, 1)
    assert str(state.events[-1]) == "The game is over: nobody wins."
    assert code(state, Challenge(2)) == "game_over"


@pytest.mark.parametrize(
    "policy",
    [
        *map(FixedRanks, [(), (Rank.QUEEN,), (2,), (True,), ("2",), Rank.TWO, None]),
        *map(FixedLimits, [(0, 4), (3, 2), (1.0, None), (1, "4"), (1,), None]),
        *map(FixedCallers, [(0,), (1, 7), (True,), 1, None]),
        *map(FixedLeader, [3, -1, True, None]),
    ],
    ids=repr,
)
def test_a_broken_answer_names_its_policy(policy):
    def play_a_round():
        state = game(policy, Deck(ranks="A 2 3 4 5 6 7 8 9 K"))
        state = apply(state, LEAD)
        legal_actions(state, 1)
        apply(state, Challenge(1))

    with pytest.raises(InvalidRules, match=type(policy).__name__) as caught:
        play_a_round()
    (problem,) = caught.value.problems
    assert (problem.code, problem.policies) == ("broken_policy", (policy.name,))


def test_a_seat_with_no_rank_is_never_silently_stuck():
    state = apply(game(FixedRanks(()), NextPlayer()), LEAD)
    for ask in (
        lambda: legal_actions(state),
        lambda: observe(state, 1).claimable,
        lambda: apply(state, Play(1, "2H", "2")),
    ):
        with pytest.raises(InvalidRules, match="seat 1 cannot pass"):
            ask()


def test_a_policy_reports_its_own_problems():
    class NeedsThree(UntilTwoRemain):
        def problems(self, rules, players):
            if players < 3:
                yield Problem("too_short", "error", "It is over at once.", self.name)

    assert check(Rules(NeedsThree()), 2)[0].policies == ("needs_three",)
    with pytest.raises(InvalidRules, match="over at once"):
        new_game(Rules(NeedsThree()), 2)


def test_mistakes_in_writing_a_policy_are_named():
    @attrs.define
    class Mutable(EndRule):
        def is_over(self, places):
            return False

    class Loose(Policy):
        pass

    with pytest.raises(TypeError, match="Mutable must be hashable"):
        Rules(Mutable())
    with pytest.raises(TypeError, match="Loose must derive from exactly one"):
        Rules(Loose())
    with pytest.raises(TypeError, match=r"write Passing\(\.\.\.\)"):
        Rules(Passing)


@pytest.mark.parametrize(
    ("base", "method", "answer"),
    [
        (FirstOut, "is_over", None),
        (Anyone, "holds_up", None),
        (FirstOut, "describe", None),
        (FirstOut, "problems", None),
        (FirstOut, "problems", ["too short"]),
    ],
)
def test_a_forgotten_answer_names_its_policy(base, method, answer):
    def use(policy):
        Rules(policy).describe()
        after(game(policy, hands=FOUR), LEAD, Resign(3))

    with pytest.raises(InvalidRules, match=rf"Forgetful\.{method} returned"):
        use(type("Forgetful", (base,), {method: lambda *_: answer})())


def test_plain_classes_and_dataclasses_are_values_too():
    class Plain(EndRule):
        def __init__(self, left):
            self.left = left

        def is_over(self, places):
            return places.count(None) <= self.left

    @dataclasses.dataclass(frozen=True)
    class Data(Plain):
        left: int

    assert len({Rules(Plain(2)), Rules(Plain(2)), Rules(Plain(3)), Rules(Data(2))}) == 3
    assert Data(2).describe() == "House rule: data."


def test_a_resignation_that_ends_the_game_places_a_final_claimant_and_still_ends_it():
    class OneGone(EndRule):
        def is_over(self, places):
            return places.count(None) == len(places) - 1

    state = after(game(OneGone(), hands=["AS", *FOUR[1:]]), LEAD, Resign(3))
    assert state.outcome.places == (1, None, None, 4)
