"""How house rules combine, when they are asked, and what happens if one is broken."""

import pickle
from itertools import repeat

import attrs
import pytest

from bluffcore import (
    Allow,
    AnyRank,
    Burning,
    Called,
    Challenge,
    Claim,
    ClaimClosed,
    ContinueToRank,
    Dealt,
    Drew,
    Expire,
    InvalidRules,
    Pass,
    Penalty,
    PileTaken,
    Play,
    Played,
    Rank,
    Refill,
    Resign,
    RoundEnded,
    Rules,
    SameRank,
    WildRanks,
    apply,
    new_game,
    observe,
)
from bluffcore.effects import Burn, Discard, Draw, Finish, LayFaceUp, Note, Take, TurnUp
from bluffcore.policies import HouseRule, RankRule
from bluffcore.testing import check_invariants

from .games import FOUR, LEAD, THREE, after, game, happened
from .scripted import On, Refusing, wish

STOCK = "QC 2C JC 5C 6C"


@attrs.frozen
class QueensCost(HouseRule):
    """Whoever is caught lying about queens draws two cards."""

    def on_event(self, event, table, before):
        match event:
            case Called(claim=Claim(seat=liar, rank=Rank.QUEEN), truthful=False):
                yield Draw(liar, 2)


class Early(On):
    name = "a_rule"


class Late(On):
    name = "z_rule"


@attrs.frozen
class Mine(SameRank, HouseRule):
    name = "z_rule"

    def on_event(self, event, table, before):
        return [Draw(0)] if type(event) is Dealt else []


@attrs.frozen
class Watching(HouseRule):
    seen: list = attrs.field(factory=list, eq=False)

    def on_event(self, event, table, before):
        self.seen.append((event, table, before))
        return ()


@attrs.frozen
class Answering(HouseRule):
    answer: object = attrs.field(eq=False)

    def on_event(self, event, table, before):
        return self.answer if type(event) is Played else ()


def test_a_house_rule_reads_an_event_and_asks_for_an_effect():
    state = game(SameRank(), QueensCost(), stock=STOCK)
    state = after(state, Play(0, "KS", "Q"), Challenge(2))
    assert state.events[1:] == (PileTaken(0, 1), RoundEnded(1), Drew(0, 2))
    assert state.rules.describe().endswith("lying about queens draws two cards.")


def test_a_house_rule_does_nothing_by_default():
    class Idle(HouseRule):
        pass

    state, rule = after(game(Idle()), LEAD), Idle()
    assert state.table == after(game(), LEAD).table
    assert [
        *rule.on_event(Dealt(), state.table, state.table),
        *rule.offers(observe(state, 0)),
    ] == []
    assert rule.refuses(state.table, 0, "play") is None


def test_rules_hold_one_house_rule_of_each_name_in_an_order_of_their_own():
    early, late = Early(Dealt, ()), Late(Dealt, ())
    rules = Rules(late, Burning(), QueensCost(), early)
    assert rules.policies[-4:] == (Burning(), early, QueensCost(), late)
    assert (
        rules == Rules(early, QueensCost()) | late | Burning() == pickle.loads(pickle.dumps(rules))
    )
    assert (rules | Late(Played, ())).policies[-2:] == (QueensCost(), Late(Played, ()))
    assert rules.without(QueensCost) == Rules(early, late, Burning())
    assert repr(Rules(QueensCost(), Refill())) == "Rules(Refill(), QueensCost())"


@pytest.mark.parametrize(
    "rivals",
    [(Late(Dealt, ()), Late(Played, ())), (Late(Dealt, ()), Mine()), (Refill(), Refill(2))],
)
def test_two_of_one_name_conflict(rivals):
    with pytest.raises(InvalidRules) as caught:
        Rules(*rivals)
    assert [problem.code for problem in caught.value.problems] == ["conflict"]
    assert Rules(rivals[0]) | rivals[1] == Rules(rivals[1])


def test_a_name_is_text():
    class Numbered(HouseRule):
        name = 7

    with pytest.raises(TypeError, match=r"Numbered\.name must be a str"):
        Rules(Numbered())


def test_an_answer_to_a_question_may_be_a_house_rule_and_is_asked_first():
    state = game(Early(Dealt, (Draw(1),)), Mine(), stock=STOCK)
    assert state.events == (Dealt(), Drew(0, 1), Drew(1, 1))
    assert state.rules.get(RankRule) == Mine()
    assert (state.rules | AnyRank()).get(Mine) is None


def test_each_event_is_shown_to_each_rule_in_turn_and_new_events_join_the_end():
    early, late = Early(Played, (Draw(0),)), Late(ClaimClosed, (Draw(2),))
    watching = Watching()
    start = after(game(early, late, watching, stock=STOCK), LEAD)
    watching.seen.clear()
    state = after(start, Play(1, "2H", "2"))
    assert happened(state) == "ClaimClosed Played Drew Drew"
    assert state.events[2:] == (Drew(2, 1), Drew(0, 1))
    events, tables, befores = zip(*watching.seen, strict=True)
    assert events == state.events
    assert [table.stock_size for table in tables] == [4, 2, 2, 2]
    assert set(befores) == {start.table}


def test_an_answer_is_collected_whole_before_any_of_it_is_carried_out():
    class Twice(HouseRule):
        def on_event(self, event, table, before):
            for _ in range(2):
                yield Note("times", table.note("times") + 1)

    assert game(Twice()).table.note("times") == 1


def test_the_position_settles_after_each_effect():
    asks = Discard(2, THREE[2]), TurnUp()
    state = wish(
        after(game(ContinueToRank()), LEAD, Expire(1), Play(1, "5H", "2"), Allow(0)), *asks
    )
    assert happened(state) == "Discarded WentOut ClaimClosed"  # too late to turn it up


def test_once_the_game_is_over_nothing_more_is_shown_or_carried_out():
    watching = Watching()
    state = game(On(RoundEnded, (Finish(), Draw(0))), watching, stock=STOCK)
    state = after(state, LEAD, Challenge(1))
    assert happened(state) == "Called PileTaken RoundEnded GameEnded"
    assert type(watching.seen[-1][0]) is PileTaken


def test_a_deal_is_an_event_only_with_a_house_rule_and_can_end_the_game():
    assert game(Penalty(1), WildRanks()).events == ()
    assert new_game(Rules(Refusing("pass")), 4).events == (Dealt(),)
    watching = Watching()
    game(Early(Dealt, (Draw(0),)), watching, stock=STOCK)
    assert watching.seen[0][2] == game(stock=STOCK).table
    state = game(On(Dealt, (Finish(),)))
    assert (happened(state), state.to_act) == ("Dealt GameEnded", None)
    check_invariants(state)


def test_seats_after_gives_the_other_seats_that_are_in_clockwise():
    table = after(game(hands=FOUR), Resign(3)).table
    assert (table.seats_after(1), table.seats_after(3)) == ((2, 0), (0, 1, 2))


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (None, "returned None, but must return an iterable of effects"),
        (Draw(0), "must return an iterable of effects"),
        ([Draw], "must return only effects"),
        ([Draw(0), Pass(0)], "must return only effects"),
        ([Draw(3)], "the seats are 0 to 2"),
        ([Draw(10**5000)], "over 20 digits"),
        ([Note("x", 1, seat=-1)], "the seats are 0 to 2"),
        ([Burn(leader=3)], "the seats are 0 to 2"),
        ([Finish([1, 2])], "one score for each of the 3 seats"),
        (repeat(Draw(0)), "over 1,000 effects"),
    ],
    ids=range(10),
)
def test_an_answer_outside_the_contract_names_the_rule_and_changes_nothing(answer, words):
    state = game(Answering(answer), stock=STOCK)
    with pytest.raises(InvalidRules, match=words) as caught:
        apply(state, LEAD)
    (problem,) = caught.value.problems
    assert (problem.code, problem.policies) == ("broken_policy", ("answering",))
    assert (state.table, state.hands) == (game(stock=STOCK).table, game().hands)


def test_a_thousand_effects_are_allowed():
    assert after(game(Answering([Note("x", 1)] * 1000)), LEAD).table.note("x") == 1


def test_of_rules_that_never_come_to_rest_the_busiest_is_named():
    circle = Early(RoundEnded, (LayFaceUp("AS"), Take(0, leader=0)))
    state = game(circle, Late(PileTaken, (Note("x", 1),)))
    with pytest.raises(InvalidRules, match=r"a_rule is broken: .* never comes to rest"):
        after(state, Play(0, "4S", "A"), Challenge(1))
