"""House rules that refuse, and why they can leave nobody stuck."""

from random import Random

import attrs
import pytest

from bluffcore import (
    Allow,
    AnyRank,
    AnySuit,
    Ascending,
    Believe,
    Believing,
    CardLimit,
    Challenge,
    DrawOnPass,
    Expire,
    Force,
    Forcing,
    IllegalAction,
    InvalidRules,
    JokersWild,
    Pass,
    Passing,
    Play,
    Resign,
    Sneaking,
    apply,
    legal_actions,
)
from bluffcore.policies import HouseRule, RankRule

from .games import LEAD, after, code, game, happened, refusal, text
from .scripted import Refusing

ALL_CALLS = Believing(), Forcing()


@attrs.frozen
class Answering(HouseRule):
    answer: object

    def refuses(self, table, seat, kind):
        assert table.to_act is None
        return self.answer


@attrs.frozen
class NothingFollows(RankRule):
    def claimable(self, table, ranks):
        return ranks if table.leading else ()


def can(state, seat):
    legal = legal_actions(state, seat)
    moves = {"play": legal.can_play, "pass": legal.can_pass, "allow": legal.can_allow}
    calls = [type(call).__name__.lower() for call in legal.calls]
    return " ".join([*filter(moves.get, moves), *calls])


@pytest.mark.parametrize(
    "action", [Play(1, "2H", "2"), Pass(1), Allow(2), Challenge(1), Believe(2), Force(1)], ids=repr
)
def test_each_kind_can_be_refused_in_the_rules_own_words(action):
    kind = type(action).__name__.lower()
    error = refusal(after(game(Passing(), *ALL_CALLS, Refusing(kind)), LEAD), action)
    assert (error.code, str(error)) == ("house_rule", f"No {kind} here.")


def test_the_first_refusal_gives_the_words():
    state = after(game(Passing(), Refusing("pass"), DrawOnPass()), LEAD)
    assert "stock is empty" in str(refusal(state, Pass(1)))


def test_any_other_fault_is_reported_first():
    state = after(game(Passing(), Refusing("play challenge allow force")), LEAD)
    assert code(state, Play(2, "3D", "2")) == "not_your_turn"
    assert code(state, Play(1, "2H", "2", 2)) == "wrong_count"
    assert code(state, Challenge(0)) == code(state, Allow(1)) == "not_entitled"
    assert code(state, Force(1)) == "not_in_rules"


def test_refusing_both_moves_holds_up_play():
    state = after(game(Passing(), Refusing("play pass", seat=1)), LEAD)
    assert (state.to_act, can(state, 1)) == (1, "allow challenge")
    state = after(state, Allow(1))
    assert (state.to_act, can(state, 1)) == (2, "")
    with pytest.raises(IllegalAction, match="No play here"):
        legal_actions(state, 1).default()


def test_a_seat_with_one_move_left_is_free_and_is_asked_last():
    state = after(game(Passing(), Refusing("play", seat=1)), LEAD)
    assert (state.to_act, can(state, 1)) == (2, "pass challenge")


def test_a_seat_with_no_rank_to_claim_has_no_play():
    state = after(game(NothingFollows(), Passing(), Refusing("pass")), LEAD)
    assert (state.to_act, can(state, 1)) == (1, "allow challenge")
    assert can(after(state, Allow(1), Allow(2)), 1) == "pass"


def test_refusals_lapse_for_an_entitled_seat_to_act_which_may_then_allow_or_call():
    state = after(game(Passing(), *ALL_CALLS, Answering("Never.")), LEAD)
    assert (can(state, 1), can(state, 2)) == ("allow challenge believe force", "")
    assert code(state, Play(1, "2H", "2")) == "house_rule"
    assert can(after(state, Allow(1)), 2) == "allow challenge believe force"


def test_for_any_other_seat_to_act_they_lapse_so_that_it_may_move():
    state = after(game(Passing(), Refusing("play pass")), LEAD, Allow(1), Allow(2))
    assert can(state, 1) == "play pass"


def test_resigning_and_expiring_cannot_be_refused():
    state = after(game(Answering("Never.")), LEAD)
    assert happened(after(state, Resign(2))) == "Resigned"
    assert happened(after(state, Expire(1))) == "ClaimClosed"


def test_a_seat_that_may_not_allow_is_timed_out_with_its_first_call():
    state = after(game(*ALL_CALLS, Refusing("allow challenge")), LEAD)
    assert legal_actions(state).default() == Believe(2, 1)


def test_with_lies_refused_only_true_plays_with_a_true_count_are_legal():
    hands = ["AS AH 4S JK", "2H"]
    state = game(Refusing("lie"), JokersWild(), Sneaking(), hands=hands)
    legal = legal_actions(state)
    assert (legal.truthful, legal.counts, legal.extra, legal.size()) == (True, range(1, 4), 0, 7)
    assert {legal.sample(Random(seed)) for seed in range(60)} == set(legal)
    assert str(refusal(state, Play(0, "AS 4S", "A"))) == "No lie here."
    assert code(state, Play(0, "AS AH", "A", 1)) == "house_rule"
    assert repr(legal).endswith("as aces without lying>")


def test_the_ranks_and_suits_are_then_those_of_the_true_plays():
    legal = legal_actions(game(Refusing("lie"), AnyRank(), AnySuit(), hands=["AS 4H", "2H"]))
    assert (text(legal.ranks), text(legal.suits)) == ("A 4", "H S")
    assert [*legal] == [Play(0, "AS", "A", suit="S"), Play(0, "4H", "4", suit="H")]


@pytest.mark.parametrize("policy", [Ascending("2"), CardLimit(2)], ids=repr)
def test_that_lapses_for_a_seat_with_no_true_play(policy):
    legal = legal_actions(game(Refusing("lie"), policy))
    assert (legal.truthful, legal.size()) == (False, legal_actions(game(policy)).size())


@pytest.mark.parametrize("answer", [True, False, "", 1])
def test_a_refusal_is_words_or_none(answer):
    with pytest.raises(InvalidRules, match=r"Answering\.refuses returned"):
        apply(game(Answering(answer)), LEAD)


def test_a_rule_that_changes_its_mind_is_broken():
    answers = iter(["No."])

    class Fickle(HouseRule):
        def refuses(self, table, seat, kind):
            return next(answers, None) if kind == "challenge" else None

    with pytest.raises(InvalidRules, match="changed its answer"):
        apply(apply(game(Fickle()), LEAD), Challenge(2))


def test_a_rank_rule_is_always_shown_a_seat_to_act():
    class Short(RankRule):
        def claimable(self, table, ranks):
            return ranks[: table.hand_sizes[table.to_act]]

    assert can(after(game(Short(), Passing(), Refusing("pass")), LEAD), 1) == "play challenge"
