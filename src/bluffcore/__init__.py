"""A rules engine for Bluff (Cheat, I Doubt It), with house rules that combine.

>>> state = from_hands(presets.BLUFF, ["7S 7H KD", "2C 9H", "7D 4S"])
>>> state = apply(state, Play(0, "7S KD", Rank.SEVEN))
>>> print(*apply(state, Challenge(1)).events, sep="\\n")
Seat 1 challenges seat 0's two 7s and turns up 7S KD: a lie.
Seat 0 takes 2 cards.
Seat 1 leads.
"""

from . import policies, presets
from ._check.problems import check
from ._engine.deal import from_hands, new_game
from ._engine.legal_actions import LegalActions, legal_actions
from ._engine.record import Record
from ._engine.transition import apply
from ._errors import BluffError, DecodeError, IllegalAction, InvalidRules, ParseError, Problem
from ._position.state import State
from ._position.view import View, observe, spectate
from ._rules import Rules
from ._values.actions import Action, Allow, Believe, Challenge, Expire, Force, Pass, Play, Resign
from ._values.cards import JOKER, Card, Rank, Suit, parse_cards
from ._values.events import (
    Allowed,
    Called,
    ClaimClosed,
    Event,
    GameEnded,
    Passed,
    PileSetAside,
    PileTaken,
    Played,
    Resigned,
    RoundEnded,
    SetDiscarded,
    WentOut,
)
from ._values.table import Claim, Outcome, Table
from .policies import (
    AfterLoserLeads,
    Anyone,
    AnyRank,
    Ascending,
    Believing,
    CardLimit,
    ContinueToRank,
    DealAll,
    DealersLeft,
    DealEvenly,
    Deck,
    Descending,
    DiscardSets,
    FirstOut,
    Forcing,
    HolderOf,
    InSeatOrder,
    JokersWild,
    LoserLeads,
    NextPlayer,
    Passing,
    PlayContinues,
    Players,
    SameRank,
    Sneaking,
    UpOrDown,
    WinnerLeads,
)

__all__ = [
    "JOKER",
    "Action",
    "AfterLoserLeads",
    "Allow",
    "Allowed",
    "AnyRank",
    "Anyone",
    "Ascending",
    "Believe",
    "Believing",
    "BluffError",
    "Called",
    "Card",
    "CardLimit",
    "Challenge",
    "Claim",
    "ClaimClosed",
    "ContinueToRank",
    "DealAll",
    "DealEvenly",
    "DealersLeft",
    "Deck",
    "DecodeError",
    "Descending",
    "DiscardSets",
    "Event",
    "Expire",
    "FirstOut",
    "Force",
    "Forcing",
    "GameEnded",
    "HolderOf",
    "IllegalAction",
    "InSeatOrder",
    "InvalidRules",
    "JokersWild",
    "LegalActions",
    "LoserLeads",
    "NextPlayer",
    "Outcome",
    "ParseError",
    "Pass",
    "Passed",
    "Passing",
    "PileSetAside",
    "PileTaken",
    "Play",
    "PlayContinues",
    "Played",
    "Players",
    "Problem",
    "Rank",
    "Record",
    "Resign",
    "Resigned",
    "RoundEnded",
    "Rules",
    "SameRank",
    "SetDiscarded",
    "Sneaking",
    "State",
    "Suit",
    "Table",
    "UpOrDown",
    "View",
    "WentOut",
    "WinnerLeads",
    "apply",
    "check",
    "from_hands",
    "legal_actions",
    "new_game",
    "observe",
    "parse_cards",
    "policies",
    "presets",
    "spectate",
]
