"""An account is carried from one view to the next, a step at a time."""

from collections import Counter
from itertools import chain

from ..._position.view import View
from ..._values.cards import Card, Cards
from ..._values.events import Played, Resigned
from ..._values.table import Claim
from .account import Account, is_counted
from .ledger import SIZE, Ledger
from .movements import Change, Lacks, Moved, Place, Shown, Spot, Step, steps
from .sightings import UNDER, Sightings

Shares = dict[int, tuple[int, int]]  # how few and how many cards each row gives


def follow(old: Account, view: View) -> Account | None:
    """The account at a later view, or None if the cards cannot be followed there."""
    # Unless a count has been seen, it is unknown whose the uncounted cards were.
    if old.counted < old.unwatched or (found := steps(old.view, view)) is None:
        return None
    new = old.copy()
    new.view, new.held = view, _still_held(old, found)
    if counted := is_counted(view):
        new.counted = view.table.claims_made
    recounted = counted and view.rules._sneak_limit
    changes = [(change, step.claims) for step in found for change in step.changes if _tells(change)]
    if not changes:
        return None if recounted and _whole_pile(new) is None else new
    new.ledger, new.seen = Ledger(old.ledger.layout, old.ledger), {**old.seen}
    entries = _Entries(new, [change for change, _ in changes])
    if not all(entries.enter(change, claims) for change, claims in changes):
        return None
    # The seat's own play goes from one row that is fully known to another: nothing follows.
    laid = all(type(change) is Moved and type(change.target) is Claim for change, _ in changes)
    return new if (laid and not recounted) or entries.close() else None


def _still_held(old: Account, found: list[Step]) -> dict[int, Cards]:
    """Cards stay in a hand until its seat plays or resigns, or is seen to give them up."""
    rules = old.view.rules
    if rules._sneak_limit and rules._watchers:  # a missed discard would pass for a sneaked card
        return {}
    held = {**old.held}
    for step in found:
        match step.event:
            case Played(Claim(seat=seat)) | Resigned(seat):
                held.pop(seat, None)
    return held


def _tells(change: Change) -> bool:
    """Unseen cards that a seat lays, or gives up by resigning, stay in its holding."""
    return type(change) is not Moved or bool(change.cards) or type(change.sources[0]) is not int


class _Entries:
    """The changes of one action, written into an account that is already at the new view."""

    def __init__(self, account: Account, changes: list[Change]) -> None:
        self.account, self.ledger, self.layout = account, account.ledger, account.ledger.layout
        # A call or a move of the pile ends in a count, so the hands are worked back from that.
        self.hands = [*account.view.table.hand_sizes]
        for change in changes:
            self._resize(change, -1)

    def enter(self, change: Change, claims: tuple[Claim, ...]) -> bool:
        """False if the change cannot be squared with what is known."""
        ledger, layout = self.ledger, self.layout
        match change:
            case Shown((Claim() as claim,), cards, whole):
                self._turn_up(claim, cards, whole)
            case Shown((int(seat), *plays), cards):
                self._show(seat, plays, cards)
            case Lacks(seat, faces):
                for column in layout.columns(faces):
                    ledger.narrow(seat, column, high=ledger.size(seat) - self.hands[seat])
            case Moved(_, Claim() as claim, _, cards):
                self._turn_up(claim, cards, whole=True)
            case Moved((int() | Spot.STOCK as source,), target, count, cards):
                if cards:
                    ledger.move(self._row(source), self._row(target), cards)
                else:
                    ledger.gather({layout.stock: (count, count)}, self._row(target))
                if target is Spot.UNDER:
                    self.account.seen[UNDER] = self.account.seen.get(UNDER, ()) + cards
            case Moved() if not self._lift(change, claims):
                return False
        self._resize(change, +1)
        return True

    def close(self) -> bool:
        """Draw the conclusions. False if they clash, or leave the size of a row open."""
        account, ledger, layout = self.account, self.ledger, self.layout
        table = account.view.table
        for seat, hand in enumerate(table.hand_sizes):
            plays = [claim for claim in table.claims if account.source(claim) == seat]
            if seat in table.resigned:
                if not plays and (most := ledger.bounds(seat, SIZE)[1]):
                    ledger.gather({seat: (most, most)}, layout.aside)
                    ledger.holds(seat, (), only=True)
            elif is_counted(account.view):
                fewest, most = account.unseen(plays)
                ledger.narrow(seat, SIZE, hand + fewest, hand + most)
        account.note(Sightings(account.view, account.held))
        if not ledger.tighten():
            return False
        sizes = [ledger.bounds(place, SIZE) for place in range(layout.places)]
        if any(low != high for low, high in sizes):
            return False
        return not is_counted(account.view) or _whole_pile(account) is not None

    def _turn_up(self, claim: Claim, cards: Cards, whole: bool) -> None:
        account = self.account
        if claim.number not in account.whole:
            self.ledger.move(account.source(claim), self.layout.face_up, cards)
            account.seen[claim.number] = cards
            if whole:
                account.whole |= {claim.number}

    def _show(self, seat: int, plays: list[Place], cards: Cards) -> None:
        """Cards were in a hand or in these plays, and so in the holding or face up."""
        claims = [claim for claim in plays if type(claim) is Claim]
        if all(self.account.source(claim) == seat for claim in claims):
            face_up = chain(*(self.account.seen.get(claim.number, ()) for claim in claims))
            self.ledger.holds(seat, (Counter(cards) - Counter(face_up)).elements())

    def _lift(self, move: Moved, claims: tuple[Claim, ...]) -> bool:
        account, ledger, target = self.account, self.ledger, self._row(move.target)
        plays = [claim for claim in move.sources if type(claim) is Claim]
        staying, under = claims[: len(claims) - len(plays)], Spot.UNDER in move.sources
        numbers = [claim.number for claim in plays] + [UNDER] * under
        face_up: list[Card] = [*chain(*(account.seen.get(number, ()) for number in numbers))]
        shares = _shares(account, self.hands, plays, staying, under, move.count - len(face_up))
        if shares is None:
            return False
        account.seen = {n: cards for n, cards in account.seen.items() if n not in numbers}
        account.whole = account.whole.difference(numbers)
        picked_up = None
        if len(move.cards) == move.count and target not in shares:
            picked_up = self.layout.tally((Counter(move.cards) - Counter(face_up)).elements())
        shares.pop(target, None)
        ledger.move(self.layout.face_up, target, face_up)
        ledger.gather(shares, target, picked_up)
        return True

    def _row(self, place: Place) -> int:
        if type(place) is int:
            return place
        if place is Spot.UNDER:
            return self.layout.face_up
        return self.layout.stock if place is Spot.STOCK else self.layout.aside

    def _resize(self, change: Change, sign: int) -> None:
        if type(change) is Moved and type(change.target) is not Claim:
            for place, count in (change.sources[0], -change.count), (change.target, change.count):
                if type(place) is int:
                    self.hands[place] += sign * count


def _whole_pile(account: Account) -> Shares | None:
    """What each row has in a pile that has just been counted, or None if that cannot add up."""
    table = account.view.table
    unseen = table.pile_size - account.ledger.size(account.ledger.layout.face_up)
    return _shares(account, [*table.hand_sizes], [*table.claims], (), True, unseen)


def _shares(
    account: Account,
    hands: list[int],
    plays: list[Claim],
    staying: tuple[Claim, ...],
    under: bool,
    total: int,
) -> Shares | None:
    """Which rows have the `total` unseen cards of these plays, and perhaps of those under them."""
    ledger, pile = account.ledger, account.ledger.layout.pile
    shares = {}
    for row in *range(len(hands)), pile:
        fewest, most = account.unseen(claim for claim in plays if account.source(claim) == row)
        stay, may_stay = account.unseen(c for c in staying if account.source(c) == row)
        low, high = ledger.bounds(row, SIZE)
        if row == pile:
            fewest, most = (low, high) if under else (fewest, min(most, high - stay))
        elif row in account.view.table.resigned:  # whose hand was never counted
            most = min(most, high - stay)
        else:
            fewest = max(fewest, low - hands[row] - may_stay)
            most = min(most, high - hands[row] - stay)
        shares[row] = fewest, most
    least, greatest = map(sum, zip(*shares.values(), strict=True))
    if not least <= total <= greatest or any(fewest > most for fewest, most in shares.values()):
        return None
    return {
        row: (max(fewest, total - greatest + most), min(most, total - least + fewest))
        for row, (fewest, most) in shares.items()
        if most
    }
