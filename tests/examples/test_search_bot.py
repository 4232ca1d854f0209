"""The search bot wins, and plays under other rules too."""

import runpy
from pathlib import Path
from random import Random

import pytest

from bluffcore import new_game, presets
from bluffcore.analysis import simulate
from bluffcore.bots import HonestBot, play_game
from tests.tables import PLAYERS, TABLES

SearchBot = runpy.run_path(Path(__file__).parents[2] / "examples" / "search_bot.py")["SearchBot"]


def test_it_beats_honest_bots():
    report = simulate(presets.BLUFF, [SearchBot, HonestBot, HonestBot, HonestBot], games=8, seed=1)
    assert report.wins[0] >= 6


@pytest.mark.parametrize("name", ["bluffstopp", "verish"])
def test_it_plays_legally_at_other_tables(name):
    deal = new_game(TABLES[name], PLAYERS[name], seed=1)
    record = play_game(deal, [SearchBot(Random(1)) for _ in deal.hands], max_actions=20)
    assert len(record.actions) == 20
