"""From a player's text to the one action that it can mean.

    move = ["I"] (word | ["play"] cards ["as" lot] | ["declare"] word [cards | lot])

Every reading is collected. If there are several, the text must be the very spelling of one.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from .._engine.legal_actions import legal_actions
from .._errors import ParseError
from .._ground.checks import wrong_type
from .._ground.words import listed, quoted
from .._position.view import View
from .._values.actions import (
    Action,
    Allow,
    Believe,
    Challenge,
    Declare,
    Force,
    Pass,
    Resign,
    Response,
)
from .._values.card_text import MAX_TEXT, words_of
from ._declarations import declarations, spellings
from ._formatting import example_play, format_action
from ._grammar import Reading, Words, after, is_known, without_articles
from ._plays import plays

_CHALLENGES = "challenge", "bs", "bullshit", "bluff", "cheat", "liar"
_MOVES: dict[str, type[Challenge | Believe | Force | Allow | Pass | Resign]] = {
    **dict.fromkeys((*_CHALLENGES, *(f"call {word}" for word in _CHALLENGES)), Challenge),
    **dict.fromkeys(("call", "call it", "challenge it", "doubt", "doubt it"), Challenge),
    **dict.fromkeys(("believe", "believe it", "believe you"), Believe),
    **dict.fromkeys(("force", "force it"), Force),
    **dict.fromkeys(("allow", "allow it", "let it stand"), Allow),
    "pass": Pass,
    "resign": Resign,
}
_LABELLED_BLOCK = re.compile(r"\s*```(text|txt|plaintext)\s", re.IGNORECASE | re.ASCII)
_VERBS = "play", "lay"
_VOCABULARY = {"i", "declare", *_VERBS, *" ".join(_MOVES).split()}


def parse_action(text: str, view: View) -> Action:
    """The action that the view's seat means by this text, or a `ParseError`.

    It only reads: whether the action is legal is for `apply` to say.
    """
    if type(view) is not View:
        raise wrong_type("view", "a View", view)
    typed = _typed(text)
    if view.seat is None:
        raise ParseError("A spectator cannot act.", code="no_seat")
    offers = legal_actions(view).declarations
    for offer in offers:  # a house rule's word may be made of the very marks that do not matter
        if format_action(offer) == text.strip():
            return offer
    words = [word.lower() for word in typed]
    said = without_articles(after(words, "i"))
    readings, faults = [*_by_word(said, view, view.seat)], []
    for read in (
        partial(plays, after(said, *_VERBS), view),
        partial(declarations, words, offers, view.seat),
    ):
        try:
            readings += read()
        except ParseError as fault:
            faults.append(fault)
    if not readings:
        raise faults[-1] if faults else _not_understood(text, without_articles(typed), offers, view)
    return _the_one(readings, text)


def _typed(text: str) -> list[str]:
    """The words, less the mark of a command, a list or a block, and any colon after one."""
    words = words_of(text)
    if _LABELLED_BLOCK.match(text):
        del words[0]
    words[:1] = [word.lstrip("/!-") for word in words[:1]]
    return [*filter(None, (word.removesuffix(":") for word in words))]


def _by_word(words: Words, view: View, seat: int) -> Iterator[Reading]:
    if kind := _MOVES.get(" ".join(words)):
        # With a claim's number, an answer that comes late cannot hit the next claim.
        number = view.table.claims_made or None
        action = kind(seat, number) if issubclass(kind, Response) else kind(seat)
        yield Reading(action, format_action(action))


def _the_one(readings: list[Reading], text: str) -> Action:
    keys: tuple[Callable[[str], object], ...]
    keys = (lambda _: None), (lambda text: _typed(text[:MAX_TEXT].lower())), str.strip
    for key in keys:  # any reading, one that is spelled like the text, one that is the text
        wanted = key(text)
        actions = {reading.action for reading in readings if key(reading.text) == wanted}
        if len(actions) == 1:
            return actions.pop()
    choices = tuple({reading.action: reading.text for reading in readings}.values())
    options = listed([repr(choice) for choice in choices], "or")
    message = f"That could be more than one move. Type {options}."
    raise ParseError(message, code="ambiguous", facts={"choices": choices})


def _not_understood(text: str, typed: Words, offers: Sequence[Declare], view: View) -> ParseError:
    known = _VOCABULARY.union(*(spellings(word)[0] for word in {offer.word for offer in offers}))
    word = next((w for w in typed if w.lower() not in known and not is_known(w.lower())), None)
    fault = f"{quoted(text)} is not a move" if word is None else f"{quoted(word)} is not understood"
    message = f"{fault}. Type just one move, like {example_play(view.rules)!r} or 'challenge'."
    return ParseError(message, code="not_understood", facts={"text": word or text})
