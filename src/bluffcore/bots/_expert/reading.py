"""One seat's running guess at the cards and at its opponents, kept up from its views."""

from ..._position.answers import count_limits
from ..._position.view import View
from ..._values.cards import Rank
from ..._values.events import (
    Allowed,
    Called,
    Event,
    Passed,
    PileSetAside,
    PileTaken,
    Played,
    Resigned,
    SetDiscarded,
)
from ..._values.table import Claim, Table
from .._knowledge.sequel import follows, pile_moved
from .._tactics import matching
from .calls import CallHabits, Scene
from .plays import PlayHabits, Suspicion
from .whereabouts import Whereabouts


class Reading:
    view: View
    cards: Whereabouts
    suspicion: Suspicion | None  # of the latest play, if it was an opponent's
    before_play: list[list[float]]  # the rows of `cards` before that play

    def __init__(self, view: View, seat: int) -> None:
        players = len(view.table.places)
        self.seat = seat
        self.plays, self.calls = PlayHabits(players), CallHabits(players, seat)
        self._start(view)

    def see(self, view: View) -> None:
        """Take in a later view of the same game."""
        old = self.view
        if view is old or view == old:
            return
        if not follows(old, view) or not _is_next(old.table, view):
            self._start(view)
            return
        self.view = view
        for event in view.events:
            self._note(event, old)
        if pile_moved(view):
            self.cards.own(view.hand)
            self.cards.balance(view)

    def _start(self, view: View) -> None:
        """Guess at the cards afresh. What is known of the habits still holds."""
        self.view, table = view, view.table
        self.cards = Whereabouts(view, self.seat)
        self.suspicion = None
        self.before_play = [[*row] for row in self.cards.rows]
        if (claim := table.claim) and claim.seat != self.seat:
            # Take the open claim's cards back, to see them laid.
            rows, share = self.cards.rows, claim.count / table.pile_size
            for column, chance in enumerate(rows[self.cards.pile]):
                if chance < 1:
                    rows[self.cards.pile][column] -= chance * share
                    rows[claim.seat][column] += chance * share
            self._suspect(claim, (claim.rank,), (1, claim.count + 1), table, could_pass=False)

    def _note(self, event: Event, old: View) -> None:
        cards, table = self.cards, old.table
        if type(event) is Allowed:
            self._answered(event.seat, old, None)
        elif type(event) is Passed:
            self._answered(event.seat, old, None)
            if event.seat != self.seat and event.seat not in table.locked_out:
                self.plays.saw_pass(event.seat, old.claimable, table.pile_size, cards)
        elif type(event) is Played:
            self._played(event.claim, old)
        elif type(event) is Called:
            self._called(event, old)
        elif type(event) is PileTaken:
            cards.pour(cards.pile, event.seat)
        elif type(event) is PileSetAside and not self.view.table.pile_size:
            cards.pour(cards.pile, cards.aside)
        elif type(event) is SetDiscarded:
            cards.show(event.cards, event.seat, cards.aside)
        elif type(event) is Resigned:
            cards.pour(event.seat, cards.aside)

    def _played(self, claim: Claim, old: View) -> None:
        self._answered(claim.seat, old, None)
        self._close(None)
        if claim.seat == self.seat:
            self.cards.show(self.view.laid[-1], self.seat, self.cards.pile)
            return
        table = old.table
        limits = count_limits(old.rules, table, table.hand_sizes[claim.seat])
        limits = min(limits[0], claim.count), limits[1]  # a sneaker's hand is shorter than it looks
        could_pass = old.rules._passing is not None and not table.leading
        ranks = old.claimable if claim.rank in old.claimable else (claim.rank,)  # views skipped
        self._suspect(claim, ranks, limits, table, could_pass=could_pass)

    def _suspect(
        self,
        claim: Claim,
        ranks: tuple[Rank, ...],
        limits: tuple[int, int],
        table: Table,
        *,
        could_pass: bool,
    ) -> None:
        cards = self.cards
        self.before_play = [[*row] for row in cards.rows]
        self.suspicion = suspicion = Suspicion(
            claim,
            self.plays,
            cards,
            ranks=ranks,
            limits=limits,
            could_pass=could_pass,
            pile=table.pile_size,
        )
        cards.weigh(claim.seat, claim.rank, suspicion.likelihood(None))
        cards.lay(claim.seat, claim.rank, suspicion.matches, claim.count - suspicion.matches)

    def _called(self, call: Called, old: View) -> None:
        self._answered(call.seat, old, call)
        cards, claim, suspicion = self.cards, call.claim, self.suspicion
        if call.truthful is None:
            self._close(None)
            if call.shown:
                cards.show(call.shown, claim.seat, claim.seat)
            else:
                cards.weigh(claim.seat, claim.rank, [1.0, *[0.0] * cards.copies(claim.rank)])
            return
        self.calls.saw_verdict(claim.seat, truthful=call.truthful)
        source = cards.pile
        if suspicion:
            shown = len(matching(old.rules, call.shown, claim.rank))
            cards.rows, source = self.before_play, claim.seat
            cards.weigh(claim.seat, claim.rank, suspicion.likelihood(shown))
            self._close(shown)
        believed = call.kind == "believe" and call.truthful
        cards.show(call.shown, source, cards.aside if believed else cards.pile)

    def _close(self, shown: int | None) -> None:
        # A last play is no choice, so it says nothing of habits.
        if self.suspicion and not self.suspicion.claim.final:
            self.suspicion.teach(shown)
        self.suspicion = None

    def _answered(self, seat: int, old: View, call: Called | None) -> None:
        """Learn from a seat that called the open claim, or let the chance go."""
        table, habits = old.table, self.calls
        claim = table.claim
        if claim is None or seat == self.seat or seat not in table.entitled:
            return
        challenged = call is not None and call.kind == "challenge"
        if claim.final:
            habits.contests.learn(seat, (), challenged, not challenged)
            return
        if self.suspicion:
            lie, bare = self.suspicion.lie, self.suspicion.bare
        else:
            lie = len(matching(old.rules, old.laid[-1], claim.rank)) < len(old.laid[-1])
            bare = not matching(old.rules, old.hand, claim.rank)
        exposed = max(lie, bare) if old.rules._forcing else lie
        scene = Scene(table.pile_size, table.claims[:-1], table.hand_sizes[claim.seat])
        sure, situation = habits.situation(seat, claim, exposed, scene, self.cards)
        if call is None:
            habits.saw_no_call(seat, situation)
            if sure > 0.02:
                copies = self.cards.copies(claim.rank)
                likelihood = [0.1 if n + claim.count > copies else 1.0 for n in range(copies + 1)]
                self.cards.weigh(seat, claim.rank, likelihood)
            return
        sure = sure if challenged else 0.0
        habits.saw_call(seat, situation, sure)
        if old.rules._believing:
            believed = call.kind == "believe"
            habits.believes.learn(seat, (), 1.0 if believed else sure, not believed)
        if old.rules._forcing and call.kind != "believe":
            habits.forces.learn(seat, (bare,), sure if challenged else 1.0, challenged)


def _is_next(before: Table, view: View) -> bool:
    """Whether the view's events account for every play and resignation since this table."""
    table = view.table
    if table.claims_made == before.claims_made and table.resigned == before.resigned:
        return not any(type(event) is Played for event in view.events)
    for event in view.events:
        if type(event) is Played:
            return event.claim.number == before.claims_made + 1 and event.claim.seat == before.turn
        if type(event) is Resigned:
            return table.claims_made == before.claims_made
    return False
