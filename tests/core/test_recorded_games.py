"""Games of Cheat from another engine, replayed on this one.

They are from Ben Hesketh's cardlang pilot evaluation (2026, CC BY 4.0), as one JSON object
a line, and are not part of this repository.
"""

import json
import os
from pathlib import Path

import pytest

from bluffcore import (
    Allow,
    CardLimit,
    Challenge,
    InSeatOrder,
    Play,
    Rules,
    apply,
    from_hands,
    parse_cards,
)

VARIABLE = "BLUFFCORE_RECORDED_GAMES"


@pytest.mark.skipif(VARIABLE not in os.environ, reason=f"{VARIABLE} names no file of games")
def test_every_hand_and_winner_is_equal():
    games = [json.loads(line) for line in Path(os.environ[VARIABLE]).read_text().splitlines()]
    assert len(games) == 78
    for recorded in games:
        state = from_hands(Rules(InSeatOrder(), CardLimit(1, 4)), recorded["hands"])
        for play in recorded["plays"]:
            assert state.hands[play["seat"]] == tuple(sorted(parse_cards(play["hand"])))
            state = apply(state, Play(play["seat"], play["cards"], play["rank"]))
            for seat in play["allowed"]:
                state = apply(state, Allow(seat))
            if play["challenger"] is not None:
                state = apply(state, Challenge(play["challenger"]))
        assert state.outcome.winner == recorded["winner"]
