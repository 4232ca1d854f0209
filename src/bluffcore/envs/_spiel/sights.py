"""All that one seat has seen of a game. Resampling gets nothing else, so it can leak nothing."""

from typing import NamedTuple

from ..._position.view import View, observe
from ..._values.actions import Action, Play
from ..._values.events import LaidFaceUp, PileSetAside, PileTaken, Played
from .position import Position


class Sight(NamedTuple):
    """The deal or a whole action, as a seat saw it."""

    view: View
    action: Action | None  # None also for another seat's play, of which the events tell
    lifts: tuple[int, ...]
    """For each event that takes cards off the pile, how many of its layers: plays, cards laid face
    up, and what the deal put there. Anybody could tell from the rules, but counting is simpler."""


def sights_of(position: Position, seat: int) -> list[Sight]:
    sights = []
    layers = [size for size in [position.deal.shares[position.deal.players]] if size]
    for moment in position.moments:
        action, lifts = moment.action, []
        for event in moment.state.events:
            match event:
                case Played() if type(action) is Play:
                    layers.append(len(action.cards))
                case LaidFaceUp():
                    layers.append(1)
                case PileTaken(count=count) | PileSetAside(count=count):
                    lifts.append(0)
                    while count:
                        count -= layers.pop()
                        lifts[-1] += 1
        hidden = type(action) is Play and action.seat != seat
        sights.append(Sight(observe(moment.state, seat), None if hidden else action, tuple(lifts)))
    return sights
