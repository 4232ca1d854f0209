"""What an action caused. Every event is public, and prints as a sentence."""

from typing import Literal, get_args

import attrs
from attrs.validators import instance_of, optional

from .._errors import one_of
from .._ground.checks import as_int, as_int_or_none, is_bool, is_int, is_int_or_none, is_str
from .._ground.words import counted, quoted, spaced
from .cards import Card, Cards, Rank, claim_words, rank_word, to_card, to_hand, to_rank
from .table import Claim, Outcome

CallKind = Literal["challenge", "believe", "force"]


@attrs.frozen
class Played:
    """Cards were laid, and a claim is open."""

    claim: Claim = attrs.field(validator=instance_of(Claim))

    def __str__(self) -> str:
        last = " and has no cards left" if self.claim.final else ""
        return f"Seat {self.claim.seat} claims {self.claim}{last}."


@attrs.frozen
class ClaimClosed:
    """The open claim closed without a call."""

    claim: Claim = attrs.field(validator=instance_of(Claim))

    def __str__(self) -> str:
        return f"Seat {self.claim.seat}'s claim of {self.claim} stands."


@attrs.frozen
class Passed:
    """A seat gave up its turn."""

    seat: int = attrs.field(converter=as_int, validator=is_int)

    def __str__(self) -> str:
        return f"Seat {self.seat} passes."


@attrs.frozen
class Allowed:
    """A seat let the open claim stand."""

    seat: int = attrs.field(converter=as_int, validator=is_int)
    claim: Claim = attrs.field(validator=instance_of(Claim))

    def __str__(self) -> str:
        return f"Seat {self.seat} lets it stand."


@attrs.frozen
class Called:
    """The open claim was called. `truthful` is None for a force, which does not tell."""

    seat: int = attrs.field(converter=as_int, validator=is_int)
    kind: CallKind = attrs.field(validator=one_of(*get_args(CallKind)))
    claim: Claim = attrs.field(validator=instance_of(Claim))
    shown: Cards = attrs.field(converter=to_hand)
    truthful: bool | None = attrs.field(validator=optional(is_bool))
    winner: int = attrs.field(converter=as_int, validator=is_int)
    loser: int = attrs.field(converter=as_int, validator=is_int)

    def __str__(self) -> str:
        caller, claimant = f"Seat {self.seat} {self.kind}s", f"seat {self.claim.seat}"
        if self.truthful is None:
            shown = spaced(self.shown) or f"no {claim_words(self.claim.rank, self.claim.suit, 1)}"
            return f"{caller} {claimant}, who shows {shown}."
        verdict = "true" if self.truthful else "a lie"
        return f"{caller} {claimant}'s {self.claim} and turns up {spaced(self.shown)}: {verdict}."


@attrs.frozen
class PileTaken:
    """A seat took the pile, or the top of it."""

    seat: int = attrs.field(converter=as_int, validator=is_int)
    count: int = attrs.field(converter=as_int, validator=is_int)

    def __str__(self) -> str:
        return f"Seat {self.seat} takes {counted(self.count, 'card')}."


@attrs.frozen
class PileSetAside:
    """Cards left the pile and the game."""

    count: int = attrs.field(converter=as_int, validator=is_int)

    def __str__(self) -> str:
        verb = "goes" if self.count == 1 else "go"
        return f"{counted(self.count, 'card')} from the pile {verb} aside."


@attrs.frozen
class SetDiscarded:
    """A seat showed every copy of a rank, and they left the game."""

    seat: int = attrs.field(converter=as_int, validator=is_int)
    rank: Rank = attrs.field(converter=to_rank)
    cards: Cards = attrs.field(converter=to_hand)

    def __str__(self) -> str:
        return f"Seat {self.seat} discards all the {rank_word(self.rank)}."


@attrs.frozen
class WentOut:
    """A seat is rid of its cards for good."""

    seat: int = attrs.field(converter=as_int, validator=is_int)
    place: int = attrs.field(converter=as_int, validator=is_int)

    def __str__(self) -> str:
        return f"Seat {self.seat} goes out in place {self.place}."


@attrs.frozen
class Resigned:
    """A seat left the game."""

    seat: int = attrs.field(converter=as_int, validator=is_int)
    place: int = attrs.field(converter=as_int, validator=is_int)

    def __str__(self) -> str:
        return f"Seat {self.seat} resigns and takes place {self.place}."


@attrs.frozen
class RoundEnded:
    """A round is over, and `leader` is to start the next."""

    leader: int = attrs.field(converter=as_int, validator=is_int)

    def __str__(self) -> str:
        return f"Seat {self.leader} leads."


@attrs.frozen
class GameEnded:
    """The game is over."""

    outcome: Outcome = attrs.field(validator=instance_of(Outcome))

    def __str__(self) -> str:
        winner = self.outcome.winner
        return f"The game is over: {'nobody' if winner is None else f'seat {winner}'} wins."


@attrs.frozen
class Drew:
    """A seat took cards from the stock."""

    seat: int = attrs.field(converter=as_int, validator=is_int)
    count: int = attrs.field(converter=as_int, validator=is_int)

    def __str__(self) -> str:
        return f"Seat {self.seat} draws {counted(self.count, 'card')}."


@attrs.frozen
class Dealt:
    """The cards have been dealt. It happens only under rules with a house rule."""

    def __str__(self) -> str:
        return "The cards are dealt."


@attrs.frozen
class Discarded:
    """A seat showed cards, and they left the game."""

    seat: int = attrs.field(converter=as_int, validator=is_int)
    cards: Cards = attrs.field(converter=to_hand)

    def __str__(self) -> str:
        return f"Seat {self.seat} discards {spaced(self.cards)}."


@attrs.frozen
class TurnedUp:
    """All the cards of the open claim were shown, without a call."""

    claim: Claim = attrs.field(validator=instance_of(Claim))
    shown: Cards = attrs.field(converter=to_hand)
    truthful: bool = attrs.field(validator=is_bool)

    def __str__(self) -> str:
        verdict = "true" if self.truthful else "a lie"
        return f"Seat {self.claim.seat} turns up {spaced(self.shown)} for {self.claim}: {verdict}."


@attrs.frozen
class LaidFaceUp:
    """A card went face up on the pile, from a seat's hand or, with None, from the stock."""

    seat: int | None = attrs.field(converter=as_int_or_none, validator=is_int_or_none)
    card: Card = attrs.field(converter=to_card)

    def __str__(self) -> str:
        if self.seat is None:
            return f"{self.card} is turned up from the stock."
        return f"Seat {self.seat} lays {self.card} face up."


@attrs.frozen
class Declared:
    """A seat made a declaration, and showed these cards, which stay where they are."""

    seat: int = attrs.field(converter=as_int, validator=is_int)
    word: str = attrs.field(validator=is_str)
    cards: Cards = attrs.field(converter=to_hand)

    def __str__(self) -> str:
        shown = f" and shows {spaced(self.cards)}" if self.cards else ""
        return f"Seat {self.seat} declares {quoted(self.word)}{shown}."


Event = (
    Played
    | ClaimClosed
    | Passed
    | Allowed
    | Called
    | PileTaken
    | PileSetAside
    | SetDiscarded
    | WentOut
    | Resigned
    | RoundEnded
    | GameEnded
    | Drew
    | Dealt
    | Discarded
    | TurnedUp
    | LaidFaceUp
    | Declared
)
