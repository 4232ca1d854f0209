"""A bot of one's own against three built-in ones. Run: python examples/own_bot.py"""

from random import Random

from bluffcore import Action, Challenge, Play, View, legal_actions, new_game, presets
from bluffcore.bots import Bot, HonestBot, play_game


class SlyBot(Bot):
    """Doubts big claims, and rather than pass gets rid of its most awkward card."""

    def act(self, view: View) -> Action:
        assert view.seat is not None
        legal, claim = legal_actions(view), view.table.claim
        if claim and legal.calls and (claim.final or claim.count > 3):
            return Challenge(view.seat)
        if not legal.ranks:
            return legal.default()
        held = [card.rank for card in view.hand]
        rank = max(legal.ranks, key=held.count)
        odd = min(view.hand, key=lambda card: held.count(card.rank))
        true = [card for card in view.hand if card.matches(rank)]
        return Play(view.seat, true or [odd], rank)


if __name__ == "__main__":
    wins = 0
    for game in range(20):
        bots: list[Bot] = [SlyBot(), *(HonestBot(Random(game + seat)) for seat in (1, 2, 3))]
        record = play_game(new_game(presets.BLUFF, 4, seed=game, dealer=game % 4), bots)
        *_, end = record.states()
        wins += end.table.places[0] == 1
    print(f"SlyBot won {wins} of 20 games.")
