"""The language-model player, with a script in place of a model."""

import re
import runpy
from random import Random

from bluffcore import Play, from_hands, new_game, observe, presets
from bluffcore.bots import HonestBot, play_game

from .serving import EXAMPLES

ModelPlayer = runpy.run_path(str(EXAMPLES / "language_model.py"))["ModelPlayer"]
VIEW = observe(from_hands(presets.I_DOUBT_IT, ["AS 7H KD", "2C"]), 0)


def scripted(*replies):
    asked = []

    def complete(text):
        asked.append(text)
        return replies[len(asked) - 1]

    return ModelPlayer(complete), asked


def test_it_asks_again_with_the_reason():
    player, asked = scripted("Hmm, 7H", "7h as sevens", "**play 7H as one ace**")
    assert player.act(VIEW) == Play(0, "7H", "A")
    assert "Hand: AS 7H KD" in asked[0]
    assert "'Hmm' is not understood." in asked[1].removeprefix(asked[0])
    assert "You must claim aces, not 7s." in asked[2].removeprefix(asked[1])


def test_a_model_that_never_moves_gets_the_default():
    player, asked = scripted("", "pass", "x" * 200_000)
    assert (player.act(VIEW), len(asked)) == (Play(0, "AS", "A"), 3)


def test_it_plays_a_whole_game_and_is_told_what_it_missed():
    asked = []

    def complete(text):
        asked.append(text)
        return re.search(r'as in "(.*)"', text)[1]

    bots = [ModelPlayer(complete), HonestBot(Random(1)), HonestBot(Random(2))]
    *_, last = play_game(new_game(presets.BLUFF, 3, seed=1), bots).states()
    assert last.outcome
    assert "Seat 1 " in asked[1].partition("You are seat 0")[0]
    assert not any("Answer again" in text for text in asked)
