"""What more holds of a sound table in the basic game, where no policy is an extension."""

from collections.abc import Iterator

from ..._position.answers import ends_game
from ..._rules import Rules
from ..._values.table import Table, clockwise
from .table import Flaw


def _ending(rules: Rules, table: Table) -> Iterator[Flaw]:
    early = table.outcome and table.seats_in and not ends_game(rules, table.places)
    if early and not _ended_by_resigning(rules, table):
        yield "outcome", "with these places the game is not over"
    last_place = len(table.places) - len(table.resigned)
    for seat, size in enumerate(table.hand_sizes):
        if size and table.places[seat] not in (None, last_place):
            yield f"hand_sizes[{seat}]", "only the last seat in is placed with cards in its hand"


def _ended_by_resigning(rules: Rules, table: Table) -> bool:
    """Such an end closes a final claim, which places one seat more than the end rule saw."""
    latest = len(table.places) - len(table.seats_in) - len(table.resigned)
    earlier = tuple(None if place == latest else place for place in table.places)
    return bool(table.resigned) and ends_game(rules, earlier)


def _claims(rules: Rules, table: Table) -> Iterator[Flaw]:
    if table.previous_rank and not table.claims_made:
        yield "previous_rank", "must be none before the first claim"
    for index, claim in enumerate(table.claims):
        if claim.final and claim.seat in table.seats_in and claim != table.claim:
            yield f"claims[{index}]", "a seat whose final claim has closed must have a place"


def _round(rules: Rules, table: Table) -> Iterator[Flaw]:
    if table.outcome or table.leading:
        return
    if not table.claims:
        yield "claims", "within a round the latest claim must be in the pile"
    last, passing = table.claims[-1], rules._passing
    others = clockwise(table.seats_in, last.seat)
    if table.turn not in others or len(table.passed) != others.index(table.turn):
        yield "passed", "must be the seats between the last claimant and the seat on turn"
    if table.passed and passing and table.claim and passing._closes(table.claim):
        yield "passed", "under these rules nobody can have passed in this position"
    advanced = passing and passing.advances_rank and (table.passed or table.resigned)
    if not advanced and table.previous_rank is not last.rank:
        yield "previous_rank", "must be the rank of the latest claim"


GUARANTEES = _ending, _claims, _round
