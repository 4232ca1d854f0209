"""What an action would cost or gain, found by trying it on a state that looks the same.

So bots need not know what a house rule does, nor what the loser of a call pays.
"""

from random import Random

from .._engine.legal_actions import LegalActions, legal_actions
from .._engine.transition import apply
from .._position.state import State
from .._position.view import View
from .._values.actions import Action, Call, Declare, Pass, Play
from .._values.events import Called
from ..policies import HouseRule, Penalty
from ._chance import shuffled
from ._game import RULES_FAULT
from ._knowledge.sampling import any_state
from ._tactics import challenge

_OFFERS_TRIED = 64
_SECOND_OPINIONS = 3  # more states for a declaration that did well, in case it was by luck


def best_declaration(
    view: View, seat: int, offers: tuple[Declare, ...], rng: Random
) -> Declare | None:
    """The offer that wins the best place left or sheds most, if any does either."""
    state = any_state(view, rng)
    tried = sorted(shuffled(rng, offers), key=lambda offer: -len(offer.cards))[:_OFFERS_TRIED]
    gains = {offer: _gain(state, seat, offer) for offer in tried}
    for offer in sorted(tried, key=lambda offer: -gains[offer]):
        if gains[offer] > 0 and all(
            _gain(any_state(view, rng), seat, offer) > 0 for _ in range(_SECOND_OPINIONS)
        ):
            return offer
    return None


def pass_cost(view: View, seat: int, rng: Random) -> int:
    """How many cards a pass adds to the seat's hand."""
    if not view.rules.get(HouseRule):
        return 0
    return len(_try(any_state(view, rng), Pass(seat)).hands[seat]) - len(view.hand)


def call_cost(view: View, call: Call, rng: Random) -> int:
    """How many cards this call adds to the hand of whoever loses it."""
    if _pile_is_the_stake(view):
        return view.table.pile_size
    state = any_state(view, rng)
    after = _try(state, call)
    loser = next(event.loser for event in after.events if type(event) is Called)
    # A claimant takes back its own cards too, as a caller would have had to.
    taken = len(after.hands[loser]) - len(state.hands[loser])
    return taken if taken > 0 else view.table.pile_size


def lie_cost(view: View, legal: LegalActions, rng: Random) -> int:
    """How many more cards than now the seat holds if it plays and loses the call."""
    if _pile_is_the_stake(view):
        return view.table.pile_size
    smallest = next(action for action in legal if type(action) is Play)
    state = _try(any_state(view, rng), smallest)
    for caller in state.table.entitled:
        if call := challenge(legal_actions(state, caller)):
            after = _try(state, call)
            taken = max(
                len(new) - len(old) for old, new in zip(state.hands, after.hands, strict=True)
            )
            return max(0, taken - smallest.count)
    return view.table.pile_size


def _pile_is_the_stake(view: View) -> bool:
    return not (view.rules.get(Penalty) or view.rules.get(HouseRule))


def _gain(state: State, seat: int, offer: Declare) -> int:
    """How many cards a declaration sheds. Leaving the game is all or nothing."""
    after, held = _try(state, offer), len(state.hands[seat])
    place = after.table.places[seat]
    if place is None and not after.outcome:
        return held - len(after.hands[seat])
    best = min({*range(1, len(state.hands) + 1)} - {*state.table.places})
    return held + 1 if place == best else 0


def _try(state: State, action: Action) -> State:
    try:
        return apply(state, action)
    except Exception as error:
        error.add_note(RULES_FAULT)  # so that `play_game` does not blame the bot
        raise
