"""The one spelling of each action that is never in doubt."""

from .._ground.checks import wrong_type
from .._ground.words import number_word, spaced
from .._rules import Rules
from .._values.actions import Action, Declare, Play
from .._values.cards import Rank, Suit, claim_words


def format_action(action: Action) -> str:
    """The action as its player would type it, such as `play 7S KD as two sevens`.

    It names the cards that a play lays, so show it to that seat alone.
    """
    if isinstance(action, Play):
        return play_text(spaced(action.cards), action)
    if isinstance(action, Declare):
        return declaration_text(action.word, spaced(action.cards))
    if not isinstance(action, Action):
        raise wrong_type("action", "an Action", action)
    return type(action).__name__.lower()


def play_text(cards: str, play: Play) -> str:
    return f"play {cards} as {spelled(play.count, play.rank, play.suit)}"


def example_play(rules: Rules) -> str:
    """A lie for a message to show, with a claim of the kind that these rules have."""
    rank = Rank.SEVEN if rules._ranked else None
    suit = None if rules._suits is None else Suit.HEARTS
    return f"KD as {spelled(1, rank, suit)}"


def declaration_text(word: str, cards: str) -> str:
    return f"declare {word if word.isalpha() else repr(word)} {cards}".rstrip()


def spelled(count: int, rank: Rank | None, suit: Suit | None) -> str:
    """`two sevens`, `one heart` or `one seven of hearts`: in words, as `7s` is also a card."""
    if rank is None:
        return f"{number_word(count)} {claim_words(None, suit, count)}"
    ending = "" if count == 1 else "es" if rank is Rank.SIX else "s"
    of = f" of {claim_words(None, suit)}" if suit else ""
    return f"{number_word(count)} {rank.name.lower()}{ending}{of}"
