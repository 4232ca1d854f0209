"""The open claim is put to the test, and the loser pays."""

from ..._ground.building import builder
from ..._position.answers import chosen_leader
from ..._rules import Rules
from ..._values.actions import Response
from ..._values.cards import Cards
from ..._values.events import Called
from ..._values.table import Claim, Table
from ...policies._calls import Evidence
from ..draft import Draft
from .cards import set_pile_aside, take_pile
from .round import start_round
from .seats import place_if_empty

_called = builder(Called)


def call(game: Draft, action: Response, before: Table) -> None:
    rules, table, claim = game.rules, game.table, game.table.claims[-1]
    caller, claimant = action.seat, claim.seat
    judge = rules._judges[type(action)]
    shown, truthful, caller_wins, pile = judge._judge(_evidence(game, claim))
    winner, loser = (caller, claimant) if caller_wins else (claimant, caller)
    game.events += (_called(caller, judge._kind, claim, shown, truthful, winner, loser),)
    table.claim, table.undecided = None, ()
    if pile == "taken":
        take_pile(game, loser)
    else:
        set_pile_aside(game, None if pile == "aside" else 1)
    if not (game.hands[claimant] and game.hands[caller]):
        place_if_empty(game, claimant, caller)
    if table.outcome is None:
        start_round(game, chosen_leader(rules, before, winner, loser))


def is_true(rules: Rules, claim: Claim, laid: Cards) -> bool:
    if rules._sneaking is not None and rules._sneaking._falsifies(claim, laid):
        return False
    return rules._matching[claim.rank].issuperset(laid)


def _evidence(game: Draft, claim: Claim) -> Evidence:
    rules, laid = game.rules, game._laid[-1]
    return Evidence(
        laid, is_true(rules, claim, laid), game.hands[claim.seat], rules._matching[claim.rank]
    )
