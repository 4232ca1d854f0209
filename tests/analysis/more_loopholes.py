"""A second batch of loopholes and twins, in the form of `loopholes.PLANTED`."""

import attrs

from bluffcore import (
    AnyRank,
    Believing,
    Burning,
    Called,
    CardLimit,
    Dealt,
    DealWithStock,
    Declare,
    Declared,
    DiscardSets,
    FlipOne,
    HolderOf,
    InSeatOrder,
    MayDiscardSets,
    NextPlayer,
    Passed,
    Passing,
    Played,
    Rank,
    Refill,
    Rules,
    Sneaking,
    WinnerLeads,
    presets,
)
from bluffcore.effects import Burn, Draw, Finish, Note
from bluffcore.policies import HouseRule, MatchRule

from .loopholes import NO_CALLS, SAFE_LAST_PLAY, Immune, SmallOpening, Sprint


def victory(seat, table):
    return Finish([int(other != seat) for other in range(len(table.places))])


@attrs.frozen
class Polite(HouseRule):
    """Nobody may challenge a claim for which `test` holds."""

    test: object

    def refuses(self, table, seat, kind):
        return "That is rude." if kind == "challenge" and self.test(table.claim) else None


@attrs.frozen
class Knock(HouseRule):
    """On your turn you may knock if you hold so few cards. The fewest cards then win."""

    at_most: int

    def offers(self, view):
        if view.seat == view.table.turn and len(view.hand) <= self.at_most:
            yield Declare(view.seat, "knock")

    def on_event(self, event, table, before):
        if isinstance(event, Declared) and event.word == "knock":
            yield Finish()


@attrs.frozen
class Patience(HouseRule):
    """The first to pass twice wins, or else just starts to count again."""

    wins: bool

    def on_event(self, event, table, before):
        if isinstance(event, Passed):
            yield Note("passes", 1 - table.note("passes", event.seat), event.seat)
            if self.wins and table.note("passes", event.seat):
                yield victory(event.seat, table)


@attrs.frozen
class Bonfire(HouseRule):
    """A play of so many cards burns the pile at once."""

    counts: range

    def on_event(self, event, table, before):
        if isinstance(event, Played) and event.claim.count in self.counts:
            yield Burn(leader=event.claim.seat)


@attrs.frozen
class Courage(HouseRule):
    """The first to call wins, or else the first to call a lie."""

    even_if_wrong: bool

    def on_event(self, event, table, before):
        if isinstance(event, Called) and (self.even_if_wrong or not event.truthful):
            yield victory(event.seat, table)


@attrs.frozen
class Colours(MatchRule):
    """Any card matches the rank of aces, or else any red one."""

    any_colour: bool

    def matches(self, card, rank, suit):
        fits = self.any_colour or str(card.suit) in "DH"
        return card.rank is rank or (rank is Rank.ACE and fits)


@attrs.frozen
class Handicap(HouseRule):
    """All but the starter draw at the deal, and the game ends after so many plays."""

    cards: int

    def on_event(self, event, table, before):
        if isinstance(event, Dealt):
            yield from (Draw(seat, self.cards) for seat in table.seats_after(table.turn))
        elif isinstance(event, Played) and event.claim.number == 3:
            yield Finish()


ONE, FOUR = CardLimit(max=1), CardLimit(max=4)
STOCKED = Rules(DealWithStock(5), CardLimit(max=2), AnyRank())
SECOND = Rules(SAFE_LAST_PLAY, SmallOpening())
SMALL_OPENING = Rules(SmallOpening())
KINGS = Rules(AnyRank(), FOUR, Polite(lambda claim: claim.rank is Rank.KING))

PLANTED = {
    "a knock": (Rules(Knock(13)), Rules(Knock(3)), 4, 0),
    "two passes": (
        Rules(Passing(on_lead=True, ends_round=False), ONE, Patience(True)),
        Rules(Passing(on_lead=True, ends_round=False), ONE, Patience(False)),
        2,
        0,
    ),
    "a bonfire": (Rules(FOUR, Bonfire(range(1, 2))), Rules(FOUR, Bonfire(range(4, 5))), 4, 0),
    "burning tens": (
        KINGS | Burning("K"),
        KINGS | Burning("10") | Polite(lambda claim: False),
        4,
        0,
    ),
    "the first call": (
        Rules(NextPlayer(), Courage(True)),
        Rules(NextPlayer(), Courage(False)),
        4,
        1,
    ),
    "anything for aces": (
        Rules(Colours(True), FlipOne(), Believing(), InSeatOrder()),
        Rules(Colours(False), FlipOne(), Believing(), InSeatOrder()),
        4,
        0,
    ),
    "big plays": (
        presets.CHEAT | HolderOf("AS") | Immune(lambda claim: claim.count >= 8),
        presets.CHEAT | HolderOf("AS") | Immune(lambda claim: claim.count >= 8) | FOUR,
        5,
        0,
    ),
    "refills": (
        Rules(DealWithStock(4), Refill(4), Bonfire(range(4, 5))),
        Rules(DealWithStock(4), Refill(4), Bonfire(range(9, 10))),
        4,
        0,
    ),
    "a sneaked hand": (
        Rules(SAFE_LAST_PLAY, DealWithStock(6), FOUR, Sneaking(2)),
        Rules(SAFE_LAST_PLAY, DealWithStock(6), FOUR),
        4,
        0,
    ),
    "a head start": (STOCKED | Handicap(5), STOCKED | Handicap(0), 3, 0),
    "the third play": (Rules(Sprint(3), FOUR), Rules(Sprint(3), FOUR, WinnerLeads()), 4, 2),
    "second, with sets": (SECOND | MayDiscardSets(), SMALL_OPENING | MayDiscardSets(), 4, 1),
    "second, shedding": (SECOND | DiscardSets(), SMALL_OPENING | DiscardSets(), 4, 1),
    "a race without calls": (
        Rules(FOUR, Polite(lambda claim: True)),
        Rules(FOUR, Polite(lambda claim: not claim.final)),
        4,
        0,
    ),
    "a race at any rank": (presets.UP_OR_DOWN | NO_CALLS, presets.UP_OR_DOWN, 4, 0),
    "one immune seat": (
        Rules(FOUR, Immune(lambda claim: claim.seat == 0)),
        Rules(FOUR, Immune(lambda claim: claim.seat == 0 and not claim.final)),
        4,
        0,
    ),
    "the fourth play": (
        Rules(FOUR, DealWithStock(12), Sprint(4)),
        Rules(FOUR, DealWithStock(12)),
        4,
        3,
    ),
    "true single cards": (Rules(AnyRank(), ONE), Rules(ONE), 2, 0),
}
