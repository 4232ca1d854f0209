"""A language model at the table. Run it to play the model's part yourself."""

import sys
from collections.abc import Callable
from contextlib import suppress
from random import Random

from bluffcore import Action, ParseError, View, legal_actions, new_game, presets
from bluffcore.bots import Bot, CountingBot, play_game
from bluffcore.text import describe, parse_action, prompt


class ModelPlayer(Bot):
    """Asks `complete`, any function from text to text, and asks again with the reason.

    After so many tries it makes the default move, so that a game always goes on.
    """

    def __init__(self, complete: Callable[[str], str], tries: int = 3) -> None:
        self.complete, self.tries = complete, tries
        self.story: list[str] = []

    def see(self, view: View) -> None:
        # A prompt has only the last action's events, and a model needs the calls before them.
        self.story += [describe(event, you=view.seat) for event in view.events]

    def act(self, view: View) -> Action:
        legal = legal_actions(view)
        recent = "\n".join(self.story[-30:]) or "Nothing has happened yet."
        text = f"The game of late:\n{recent}\n\n{prompt(view)}"
        for _ in range(self.tries):
            reply = self.complete(text)
            try:
                action = parse_action(reply, view)
            except ParseError as error:
                reason = describe(error)
            else:
                if (refusal := legal.why_not(action)) is None:
                    return action
                reason = describe(refusal, you=view.seat)
            text += f"\n\nYou answered {reply[:200]!r}. {reason} Answer again."
        return legal.default()


def person(text: str) -> str:
    """Call your model here."""
    print(f"\n{text}\n> ", end="", flush=True)
    return sys.stdin.readline().strip()


if __name__ == "__main__":
    model, rng = ModelPlayer(person), Random()
    with suppress(KeyboardInterrupt):
        play_game(new_game(presets.BLUFF, 3), [model, CountingBot(rng), CountingBot(rng)])
        print("", *model.story[-3:], sep="\n")
