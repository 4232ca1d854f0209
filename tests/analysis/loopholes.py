"""Rules with a loophole, each beside a twin in which it is mended."""

import attrs

from bluffcore import (
    AnyRank,
    Called,
    CardLimit,
    ClaimClosed,
    Dealt,
    Declare,
    Declared,
    Played,
    Rank,
    Rules,
    WildRanks,
    presets,
)
from bluffcore.effects import Burn, Discard, Finish, Note
from bluffcore.policies import CallerRule, CountRule, HouseRule


@attrs.frozen
class Immune(CallerRule):
    """Nobody may call a claim for which `test` holds."""

    test: object

    def entitled(self, claim, undecided, turn):
        return () if self.test(claim) else undecided

    def holds_up(self, claim):
        return claim.final


SAFE_LAST_PLAY = Immune(lambda claim: claim.final)


@attrs.frozen
class Grace(HouseRule):
    """The game's first play may not be challenged."""

    even_if_last: bool

    def refuses(self, table, seat, kind):
        safe = kind == "challenge" and table.claims_made == 1
        return "Not yet." if safe and (self.even_if_last or not table.claim.final) else None


@attrs.frozen
class PlayAgain(HouseRule):
    """Play waits for a claim. If it stands or is wrongly called, its player may lead again."""

    if_it_stands: bool

    def refuses(self, table, seat, kind):
        return "Wait." if kind == "play" and table.claim else None

    def on_event(self, event, table, before):
        if isinstance(event, ClaimClosed) and self.if_it_stands:
            yield Burn(leader=event.claim.seat)


@attrs.frozen
class Tidy(HouseRule):
    """On your turn you may discard a card, so many times in a game."""

    times: int

    def offers(self, view):
        if view.seat == view.table.turn and view.table.note("tidy", view.seat) < self.times:
            yield from (Declare(view.seat, "tidy", [card]) for card in view.hand)

    def on_event(self, event, table, before):
        if isinstance(event, Declared) and event.word == "tidy":
            yield Note("tidy", table.note("tidy", event.seat) + 1, event.seat)
            yield Discard(event.seat, event.cards)


@attrs.frozen
class CountAtOnce(HouseRule):
    """The game ends at the deal, or else with the first lie caught. The fewest cards win."""

    at_deal: bool

    def on_event(self, event, table, before):
        if isinstance(event, Dealt if self.at_deal else Called):
            yield Finish()


@attrs.frozen
class SmallOpening(CountRule):
    """The game's first plays are of one card."""

    plays: int = 1

    def limits(self, table):
        return 1, 1 if table.claims_made < self.plays else None


@attrs.frozen
class Sprint(HouseRule):
    """The game ends with its nth play, which its player wins."""

    play: int

    def on_event(self, event, table, before):
        if isinstance(event, Played) and event.claim.number == self.play:
            yield Finish([int(seat != event.claim.seat) for seat in range(len(table.places))])


NO_CALLS = Immune(lambda claim: True)
ONLY_LAST_CALLS = Immune(lambda claim: not claim.final)

# The rules, their twin, the players, and the winner's seat from the starter.
PLANTED = {
    "safe last play": (Rules(SAFE_LAST_PLAY), Rules(SAFE_LAST_PLAY, CardLimit(max=4)), 4, 0),
    "refused calls": (Rules(Grace(True)), Rules(Grace(False)), 4, 0),
    "all wild": (Rules(WildRanks(Rank)), Rules(WildRanks("2 3")), 4, 0),
    "never off lead": (presets.CHEAT | PlayAgain(True), presets.CHEAT | PlayAgain(False), 3, 0),
    "endless discards": (Rules(Tidy(99)), Rules(Tidy(2)), 4, 0),
    "over at the deal": (Rules(CountAtOnce(True)), Rules(CountAtOnce(False)), 5, 2),
    "second seat": (
        Rules(SAFE_LAST_PLAY, SmallOpening(), AnyRank()),
        Rules(SmallOpening(), AnyRank()),
        4,
        1,
    ),
    "third seat": (
        Rules(Immune(lambda claim: claim.number == 3)),
        Rules(Immune(lambda claim: claim.number == 3 and not claim.final)),
        3,
        2,
    ),
    "a plain race": (
        Rules(NO_CALLS, CardLimit(max=4)),
        Rules(ONLY_LAST_CALLS, CardLimit(max=4)),
        4,
        0,
    ),
}
