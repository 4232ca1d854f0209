"""What everybody knows about a game."""

from functools import lru_cache

import attrs
from attrs.validators import deep_iterable

from .._ground.checks import is_bool, is_int, is_int_or_none
from .cards import Rank, rank_word, to_rank

Seats = tuple[int, ...]
Places = tuple[int | None, ...]


@attrs.frozen
class Claim:
    """What a seat said that it laid. It is `final` if it emptied the hand."""

    number: int = attrs.field(validator=is_int)
    seat: int = attrs.field(validator=is_int)
    rank: Rank = attrs.field(converter=to_rank)
    count: int = attrs.field(validator=is_int)
    final: bool = attrs.field(validator=is_bool)

    def __str__(self) -> str:
        words = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
        count = words[self.count - 1] if 1 <= self.count <= len(words) else self.count
        return f"{count} {rank_word(self.rank, self.count)}"


@attrs.frozen
class Outcome:
    """How a game ended. `places` is by seat; `winner` came first and `loser` last."""

    places: Places = attrs.field(
        converter=tuple[int | None, ...], validator=deep_iterable(is_int_or_none)
    )
    winner: int | None = attrs.field(init=False)
    loser: int | None = attrs.field(init=False)

    def __attrs_post_init__(self) -> None:
        seat_at = {place: seat for seat, place in enumerate(self.places)}
        object.__setattr__(self, "winner", seat_at.get(1))
        object.__setattr__(self, "loser", seat_at.get(len(self.places)))


@attrs.frozen
class Table:
    """The public side of a game: it holds no card, so anybody may be shown it."""

    turn: int | None
    to_act: int | None
    leading: bool
    previous_rank: Rank | None
    claim: Claim | None
    claims: tuple[Claim, ...]
    claims_made: int
    entitled: Seats
    undecided: Seats
    passed: Seats
    locked_out: Seats
    resigned: Seats
    seats_in: Seats
    hand_sizes: tuple[int, ...]
    pile_size: int
    places: Places
    outcome: Outcome | None


@lru_cache(maxsize=1024)
def clockwise(seats: Seats, start: int) -> Seats:
    """Those of the sorted `seats` that follow `start` round the table, without `start`."""
    return (*(seat for seat in seats if seat > start), *(seat for seat in seats if seat < start))
