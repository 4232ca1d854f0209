"""How seats and cards are named, so that each sentence is written once for every reader."""

from collections.abc import Iterable, Mapping

import attrs

from .._ground.words import listed, printable
from .cards import PIPS, Card


@attrs.frozen
class Voice:
    """By default it speaks to a programmer, of `seat 2` and `7S`."""

    names: Mapping[int, str] = attrs.field(factory=dict)
    you: int | None = None
    symbols: bool = False
    to_player: bool = False  # who has never seen a claim's number

    def who(self, seat: int, *, opening: bool = False) -> str:
        """`seat 2`, `Ann` or `you`. A name keeps its case even when it opens a sentence."""
        if seat != self.you and seat in self.names:
            return printable(self.names[seat])
        word = "you" if seat == self.you else f"seat {seat}"
        return word.capitalize() if opening else word

    def whose(self, seat: int, *, opening: bool = False) -> str:
        return self.who(seat, opening=opening) + self.pick(seat, "'s", "r")

    def pick(self, seat: int, of_another: str, of_you: str) -> str:
        return of_you if seat == self.you else of_another

    def verb(self, seat: int, verb: str) -> str:
        """The form of `take` or `go` that agrees with the seat."""
        return self.pick(seat, verb + ("es" if verb.endswith(("o", "s")) else "s"), verb)

    def does(self, seat: int, verb: str) -> str:
        """The start of a sentence: `Seat 2 takes`, `Ann takes` or `You take`."""
        return f"{self.who(seat, opening=True)} {self.verb(seat, verb)}"

    def seats(self, seats: Iterable[int], conjunction: str) -> str:
        return listed(map(self.who, seats), conjunction)

    def cards(self, *cards: Card) -> str:
        return " ".join(
            f"{card.rank}{PIPS[card.suit]}" if self.symbols and card.suit else str(card)
            for card in cards
        )


PLAIN = Voice()
