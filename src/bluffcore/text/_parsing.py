"""From a player's text to the one action that it can mean.

    move = ["I"] (word | ["play"] cards ["as" lot] | ["declare"] word [cards | lot])

Every reading is collected. If there are several, the text must be the very spelling of one.
"""

from collections.abc import Callable, Iterator

from .._engine.legal_actions import legal_actions
from .._errors import ParseError
from .._ground.checks import wrong_type
from .._ground.words import listed, quoted, spaced
from .._position.view import View
from .._values.actions import Action, Allow, Believe, Challenge, Declare, Force, Pass, Resign
from .._values.card_text import MAX_TEXT, words_of
from .._values.cards import Card, Cards, to_hand
from ._formatting import declaration_text, format_action
from ._grammar import Words, is_known, listed_items, lots
from ._plays import Reading, plays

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
    words = [word.lower() for word in typed]
    readings: list[Reading] = []
    faults: list[ParseError] = []
    for read in _by_word, _plays, _declarations:
        try:
            readings += read(words, view, view.seat)
        except ParseError as fault:
            faults.append(fault)
    if not readings:
        raise faults[0] if faults else _not_understood(text, typed)
    return _the_one(readings, text)


def _typed(text: str) -> list[str]:
    """The words, less the mark that makes them a command to a chat bot."""
    words = words_of(text)
    return [*filter(None, [word.lstrip("/!") for word in words[:1]]), *words[1:]]


def _lower(text: str) -> list[str]:
    return [word.lower() for word in _typed(text[:MAX_TEXT])]


def _after(words: Words, *optional: str) -> Words:
    return words[1:] if words and words[0] in optional else words


def _by_word(words: Words, view: View, seat: int) -> Iterator[Reading]:
    if kind := _MOVES.get(" ".join(_after(words, "i"))):
        # With a claim's number, an answer that comes late cannot hit the next claim.
        number = view.table.claims_made or None
        action = kind(seat) if kind is Pass or kind is Resign else kind(seat, number)
        yield Reading(action, format_action(action))


def _plays(words: Words, view: View, seat: int) -> list[Reading]:
    return plays(_after(_after(words, "i"), *_VERBS), view)


def _declarations(words: Words, view: View, seat: int) -> list[Reading]:
    offers: dict[str, list[Declare]] = {}
    for offer in legal_actions(view).declarations:
        offers.setdefault(offer.word, []).append(offer)
    said = _after(_after(words, "i"), "declare")
    outright = "declare" in words[: len(words) - len(said)]
    readings: list[Reading] = []
    unclear = None
    for word, choices in offers.items():
        # A word is known as it is and as `format_action` escapes it, which may leave no words.
        spellings = _lower(word), _lower(declaration_text(word, ""))[1:]
        for start in said, words:
            for spelling in spellings:
                if start[: len(spelling)] == spelling and (spelling or outright):
                    rest = start[len(spelling) :]
                    meant = _declared(word, choices, rest, seat)
                    readings += meant
                    if not meant and (not rest or any(lots(rest))):
                        unclear = word
    if unclear is not None and not readings:
        message = f"Say which cards you show: they must be a set on offer for {quoted(unclear)}."
        raise ParseError(message, code="cards_missing", facts={"word": unclear})
    offered = [reading for reading in readings if reading.action in offers[_word(reading)]]
    if not readings and outright and said:
        return _declared(said[0], [], said[1:], seat)  # for `apply` to refuse
    return offered or readings[:1]


def _word(reading: Reading) -> str:
    assert isinstance(reading.action, Declare)
    return reading.action.word


def _declared(word: str, choices: list[Declare], rest: Words, seat: int) -> list[Reading]:
    """The word with the cards that follow it, or with those of the one offer that fits."""
    cards = _named_cards(rest)
    named = [] if cards is None else [Declare(seat, word, cards)]
    if not any(action in choices for action in named):
        fitting = [offer for offer in choices if not rest or _is_lot(offer.cards, rest)]
        if len(fitting) == 1:
            return [Reading(fitting[0], declaration_text(word, " ".join(rest)))]
        if fitting:
            return []
    return [Reading(action, declaration_text(word, spaced(action.cards))) for action in named]


def _named_cards(words: Words) -> Cards | None:
    items = listed_items(words)
    cards = [item for item in items or () if isinstance(item, Card)]
    return to_hand(cards) if items is not None and len(cards) == len(items) else None


def _is_lot(cards: Cards, words: Words) -> bool:
    fitting = (lot for lot in lots(words) if lot.size in (None, len(cards)))
    return bool(cards) and any(all(map(lot.takes, cards)) for lot in fitting)


def _the_one(readings: list[Reading], text: str) -> Action:
    keys: tuple[Callable[[str], object], ...] = (lambda _: None), _lower, str.strip
    for key in keys:  # ever more exact
        wanted = key(text)
        actions = {reading.action for reading in readings if key(reading.text) == wanted}
        if len(actions) == 1:
            return actions.pop()
    choices = tuple({reading.action: reading.text for reading in readings}.values())
    options = listed([repr(choice) for choice in choices], "or")
    message = f"That could be more than one move. Type {options}."
    raise ParseError(message, code="ambiguous", facts={"choices": choices})


def _not_understood(text: str, typed: list[str]) -> ParseError:
    unknown = (
        word for word in typed if not (word.lower() in _VOCABULARY or is_known(word.lower()))
    )
    word = next(unknown, None)
    fault = f"{quoted(text)} is not a move" if word is None else f"{quoted(word)} is not understood"
    message = f"{fault}. Type just one move, like '7S KD as two sevens' or 'challenge'."
    return ParseError(message, code="not_understood", facts={"text": word or text})
