"""House rules: the built-in policies, and the base classes for your own."""

from ._base import Policy
from ._callers import Anyone, CallerRule, InSeatOrder, NextPlayer
from ._calls import Believing, FlipOne, Forcing, Penalty
from ._dealing import DealAll, DealersLeft, DealEvenly, DealWithStock, HolderOf
from ._endings import ContinueToRank, EndRule, FirstOut
from ._leads import (
    AfterLoserLeads,
    LeadRule,
    LoserLeads,
    PlayContinues,
    RightCallerLeads,
    WinnerLeads,
)
from ._matching import JokersWild, MatchRule, OddJoker, WildRanks
from ._questions import QUESTIONS, Question
from ._ranks import AnyRank, Ascending, Descending, Higher, NoRank, RankRule, SameRank, UpOrDown
from ._sets import DiscardSets
from ._setup import Deck, Players
from ._suits import AnySuit, SameSuit, SuitRule
from ._turns import CardLimit, CountRule, Passing, Sneaking

__all__ = [
    "QUESTIONS",
    "AfterLoserLeads",
    "AnyRank",
    "AnySuit",
    "Anyone",
    "Ascending",
    "Believing",
    "CallerRule",
    "CardLimit",
    "ContinueToRank",
    "CountRule",
    "DealAll",
    "DealEvenly",
    "DealWithStock",
    "DealersLeft",
    "Deck",
    "Descending",
    "DiscardSets",
    "EndRule",
    "FirstOut",
    "FlipOne",
    "Forcing",
    "Higher",
    "HolderOf",
    "InSeatOrder",
    "JokersWild",
    "LeadRule",
    "LoserLeads",
    "MatchRule",
    "NextPlayer",
    "NoRank",
    "OddJoker",
    "Passing",
    "Penalty",
    "PlayContinues",
    "Players",
    "Policy",
    "Question",
    "RankRule",
    "RightCallerLeads",
    "SameRank",
    "SameSuit",
    "Sneaking",
    "SuitRule",
    "UpOrDown",
    "WildRanks",
    "WinnerLeads",
]
