"""House rules: the built-in policies, and the base classes for your own."""

from ._base import Policy
from ._callers import Anyone, CallerRule, InSeatOrder, NextPlayer
from ._calls import Believing, Forcing
from ._dealing import DealAll, DealersLeft, DealEvenly, HolderOf
from ._endings import ContinueToRank, EndRule, FirstOut
from ._leads import AfterLoserLeads, LeadRule, LoserLeads, PlayContinues, WinnerLeads
from ._questions import QUESTIONS, Question
from ._ranks import AnyRank, Ascending, Descending, RankRule, SameRank, UpOrDown
from ._sets import DiscardSets
from ._setup import Deck, JokersWild, Players
from ._turns import CardLimit, CountRule, Passing, Sneaking

__all__ = [
    "QUESTIONS",
    "AfterLoserLeads",
    "AnyRank",
    "Anyone",
    "Ascending",
    "Believing",
    "CallerRule",
    "CardLimit",
    "ContinueToRank",
    "CountRule",
    "DealAll",
    "DealEvenly",
    "DealersLeft",
    "Deck",
    "Descending",
    "DiscardSets",
    "EndRule",
    "FirstOut",
    "Forcing",
    "HolderOf",
    "InSeatOrder",
    "JokersWild",
    "LeadRule",
    "LoserLeads",
    "NextPlayer",
    "Passing",
    "PlayContinues",
    "Players",
    "Policy",
    "Question",
    "RankRule",
    "SameRank",
    "Sneaking",
    "UpOrDown",
    "WinnerLeads",
]
