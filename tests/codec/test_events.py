"""The events of a loaded state or view fit its rules, its table and its cards."""

from random import Random

import attrs
import pytest

import bluffcore as b
from bluffcore import codec
from bluffcore.bots import Knowledge

from .support import refusal

BASIC = b.Rules(b.Deck(ranks="A 2 3"), b.AnyRank(), b.Forcing(), b.DiscardSets())
ACTING = BASIC | b.CheckLastPlay() | b.MayDiscardSets()
HANDS = ["AS 2S 3S", "AC AD AH 2C", "2D 3D"]


def after(rules, *actions, hands=HANDS):
    *_, state = b.Record(b.from_hands(rules, hands), actions).states()
    return state


LAID = after(BASIC, b.Play(0, "AS", "A"))
ALLOWED = b.apply(LAID, b.Allow(2))
SET_MADE = b.apply(LAID, b.Challenge(1))  # Called, PileTaken, SetDiscarded, RoundEnded
CAUGHT = after(BASIC, b.Play(0, "2S", "A"), b.Challenge(1))
FORCED = after(BASIC, b.Play(0, "2S", "A"), b.Force(1))
FLIPPED = after(BASIC | b.FlipOne(), b.Play(0, "2S 3S", "A"), b.Challenge(1))
PAID = after(BASIC | b.Penalty(0, 1), b.Play(0, "2S", "A"), b.Challenge(1))  # the pile stays
TURNED = after(ACTING, b.Play(0, "AS 2S 3S", "A"))  # Played, TurnedUp, PileTaken, RoundEnded
OUT = after(BASIC, b.Play(0, "AS 2S 3S", "A"), b.Expire(1))  # ClaimClosed, WentOut, GameEnded
OPENED = after(BASIC | b.OpenWith("2S"))  # Dealt, LaidFaceUp
SHED = after(ACTING, b.Declare(0, "discard", "AC AD AH AS"), hands=["AC AD AH AS 2C", "3C"])


def told(state, index, **changes):
    """The state, with one of its events told differently."""
    events = [*state.events]
    if claim := changes.pop("claim", None):
        changes["claim"] = attrs.evolve(events[index].claim, **claim)
    events[index] = attrs.evolve(events[index], **changes)
    return attrs.evolve(state, events=tuple(events))


def only(state, *events):
    return attrs.evolve(state, events=events)


@pytest.mark.parametrize(
    "state", [LAID, ALLOWED, SET_MADE, CAUGHT, FORCED, FLIPPED, PAID, TURNED, OUT, OPENED, SHED]
)
def test_events_as_they_happened_load(state):
    for position in state, b.spectate(state), b.observe(state, 0), b.observe(state, 1):
        assert codec.loads(codec.dumps(position), type(position)).events == state.events


@pytest.mark.parametrize("call", [b.Challenge(1), b.Force(1)], ids=repr)
def test_samples_load_after_a_call_that_leaves_the_pile(call):
    start = after(BASIC | b.Sneaking() | b.Penalty(0, 1))
    knowledge = Knowledge(b.spectate(start))
    for state in b.Record(start, [b.Play(0, "2S 3S", "A", 1), call]).states():
        knowledge = knowledge.after(b.spectate(state))
    for seed in range(10):
        sample = knowledge.sample(Random(seed))
        assert codec.loads(codec.dumps(sample), b.State) == sample


@pytest.mark.parametrize(
    ("state", "path"),
    [
        (told(CAUGHT, 0, shown="JK"), "[0].shown"),
        (told(CAUGHT, 0, shown="KS"), "[0].shown"),
        (told(CAUGHT, 0, shown="2S 2S", claim={"count": 2}), "[0].shown"),
        (told(CAUGHT, 0, shown="2S 3S"), "[0].shown"),
        (told(CAUGHT, 0, shown=""), "[0].shown"),
        (told(CAUGHT, 0, truthful=True), "[0].truthful"),
        (told(CAUGHT, 0, truthful=None), "[0].truthful"),
        (told(CAUGHT, 0, winner=2), "[0].winner"),
        (told(CAUGHT, 0, winner=0, loser=1), "[0].winner"),
        (told(CAUGHT, 0, loser=3), "[0].loser"),
        (told(CAUGHT, 0, seat=0), "[0].seat"),
        (told(CAUGHT, 0, kind="believe"), "[0].kind"),
        (told(CAUGHT, 0, claim={"rank": "K"}), "[0].claim"),
        (told(CAUGHT, 0, claim={"rank": None}), "[0].claim"),
        (told(CAUGHT, 0, claim={"suit": "S"}), "[0].claim"),
        (told(CAUGHT, 0, claim={"count": 0}), "[0].claim.count"),
        (told(CAUGHT, 0, claim={"number": 2}), "[0].claim.number"),
        (told(CAUGHT, 1, count=0), "[1].count"),
        (told(CAUGHT, 1, count=13), "[1].count"),
        (told(CAUGHT, 1, count=4), ""),
        (told(CAUGHT, 2, leader=3), "[2].leader"),
        (told(FORCED, 0, shown="3S"), "[0].shown"),
        (told(FLIPPED, 0, shown="2S 3S"), "[0].shown"),
        (told(FLIPPED, 0, shown=""), "[0].shown"),
        (told(LAID, 0, claim={"count": 2}), "[0].claim"),
        (told(ALLOWED, 0, seat=0), "[0].seat"),
        (told(SET_MADE, 2, rank="2"), "[2].cards"),
        (told(SET_MADE, 2, rank="K", cards=""), "[2].cards"),
        (told(SET_MADE, 2, cards="AS"), "[2].cards"),
        (told(TURNED, 1, truthful=True), "[1].truthful"),
        (told(TURNED, 1, shown="AS"), "[1].shown"),
        (told(OUT, 1, place=2), "[1].place"),
        (told(OPENED, 1, card="JK"), "[1].card"),
        (told(OPENED, 1, seat=-1), "[1].seat"),
        (told(SHED, 0, cards="KS"), "[0].cards"),
        (told(SHED, 1, cards=""), "[1].cards"),
        (only(OUT, b.Resigned(0, 1)), "[0].type"),
        (only(LAID, b.Passed(1)), "[0].type"),
        (only(LAID, b.Drew(1, 1)), "[0].type"),
        (only(LAID, b.Dealt()), "[0].type"),
        (only(after(b.Rules()), b.SetDiscarded(0, "K", "KC KD KH KS")), "[0].type"),
        (only(CAUGHT, *CAUGHT.events[::-1]), "[2].type"),
        (only(CAUGHT, CAUGHT.events[0]), ""),
        (only(LAID, b.PileSetAside(4)), ""),
        (only(SHED, *SHED.events, SHED.events[1]), ""),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_event_that_nobody_could_have_seen_is_refused(state, path):
    for position in state, b.spectate(state):
        assert refusal(codec.dumps(position), type(position)).path == f"$.events{path}"


@pytest.mark.parametrize(
    ("state", "witnesses"),
    [
        (told(CAUGHT, 0, shown="3D"), [0, 2]),
        (told(FORCED, 0, shown="AC"), [0, 1]),
        (told(TURNED, 1, shown="AS 2S 2C"), [0, 1]),
        (told(PAID, 0, shown="3D"), [0, 2]),
        (told(OPENED, 1, card="3D"), [2]),
        (told(SHED, 1, cards="3C"), [1]),
        (only(SHED, b.Declared(0, "discard", "3C")), [0, 1]),
    ],
    ids=range(7),
)
def test_a_card_that_is_not_where_it_was_seen_to_go_is_refused(state, witnesses):
    for position in state, *(b.observe(state, seat) for seat in witnesses):
        error = refusal(codec.dumps(position), type(position))
        assert str(error) == "$.events: the cards that they show are not where they leave them"
