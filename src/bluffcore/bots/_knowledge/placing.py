"""A random placing of the whole deck within a ledger's bounds.

The bounds form a flow network: from each face, through a place's cards of that rank, to the
place. Cards go in one by one, at random. One that finds no room moves others aside along an
augmenting path, which exists whenever any placing does, so nothing is ever tried twice.
"""

from collections import Counter, defaultdict
from itertools import pairwise
from random import Random

from ..._errors import BluffError
from ..._values.cards import Card
from .._chance import shuffled, weighted
from .ledger import SIZE, Ledger

# A face is (_DECK, its column), a rank in a place (place, its column), a place (place, SIZE).
Node = tuple[int, int]
Network = defaultdict[Node, dict[Node, int]]  # how many more cards may take each edge

_DECK = -1
_DONE: Node = (-2, SIZE)


def place_cards(ledger: Ledger, rng: Random) -> list[list[Card]]:
    """The cards of each place, in a random order."""
    layout = ledger.layout
    floors = _floors(ledger)
    room = _network(ledger, floors)
    loose = [
        face
        for face, column in layout.faces.items()
        for _ in range(layout.deck[column] - sum(row[column] for row in floors))
    ]
    # The cards with the fewest places go first, so that few have to be moved again.
    for face in sorted(shuffled(rng, loose), key=lambda f: len(room[_DECK, layout.faces[f]])):
        start = _DECK, layout.faces[face]
        for node, following in pairwise(_direct(room, start, rng) or _detour(room, start, rng)):
            room[node][following] -= 1
            room[following][node] = room[following].get(node, 0) + 1

    def cards(place: int) -> list[Card]:
        held = []
        for face, column in layout.faces.items():
            placed = room[place, layout.ranks[face.rank]].get((_DECK, column), 0)
            held += [face] * (floors[place][column] + placed)
        return shuffled(rng, held)

    return [cards(place) for place in range(layout.places)]


def _floors(ledger: Ledger) -> list[list[int]]:
    """The lower bounds, less those that only say that other places lack the room.

    Any placing meets those anyway, and keeping room for them would skew it.
    """
    layout = ledger.layout
    floors = [ledger.low[layout.row(place)] for place in range(layout.places)]
    highs = [ledger.high[layout.row(place)] for place in range(layout.places)]
    slack = [sum(most) - total for *most, total in zip(*highs, layout.deck, strict=True)]
    for row, high in zip(floors, highs, strict=True):
        for column, low in enumerate(row):
            if low < high[column] and low <= high[column] - slack[column]:
                row[column] = 0
        fixed = Counter[int]()
        for face, column in layout.faces.items():
            fixed[layout.ranks[face.rank]] += row[column]
        for column, count in fixed.items():
            row[column] = max(row[column], count)
    return floors


def _network(ledger: Ledger, floors: list[list[int]]) -> Network:
    """A place keeps room for each rank's floor. The rest of its room is for any rank."""
    layout = ledger.layout
    room: Network = defaultdict(dict)
    for place, row in enumerate(floors):
        free = ledger.size(place)
        for column in layout.ranks.values():
            low, high = row[column], ledger.bounds(place, column)[1]
            room[place, column] = {_DONE: low, (place, SIZE): high - low}
            free -= low
        room[place, SIZE][_DONE] = free
        for face, column in layout.faces.items():
            low, high = row[column], ledger.bounds(place, column)[1]
            rank = place, layout.ranks[face.rank]
            room[rank][_DONE] -= low
            if high > low:
                room[_DECK, column][rank] = high - low
    return room


def _direct(room: Network, face: Node, rng: Random) -> list[Node]:
    """A way into room kept for the rank, or else into free room, each spot as likely as any."""
    ranks = [rank for rank, left in room[face].items() if left]
    kept = [room[rank][_DONE] for rank in ranks]
    if any(kept):
        return [face, weighted(rng, ranks, kept), _DONE]
    free = [room[p, SIZE][_DONE] if room[p, column][p, SIZE] else 0 for p, column in ranks]
    if any(free):
        rank = weighted(rng, ranks, free)
        return [face, rank, (rank[0], SIZE), _DONE]
    return []


def _detour(room: Network, face: Node, rng: Random) -> list[Node]:
    paths = {face: [face]}
    queue = [face]
    for node in queue:
        if room[node].get(_DONE):
            return [*paths[node], _DONE]
        onward = [other for other, left in room[node].items() if left and other not in paths]
        for other in shuffled(rng, onward):
            paths[other] = [*paths[node], other]
            queue.append(other)
    raise BluffError("No deal fits these views: they come from more than one game.")
