"""A view drawn for a terminal and for a notebook."""

from .._ground.words import counted, spaced
from .._values.cards import PIPS, Card, Cards, Suit
from .._values.table import Table

_CARD_STYLE = (
    "display:inline-block;min-width:2.2em;margin:2px;padding:.9em .2em;text-align:center;"
    "font-weight:bold;background:#fff;border:1px solid #888;border-radius:6px"
)


def as_text(table: Table, viewer: int | None, hand: Cards, owed: list[str]) -> str:
    lines = _lines(table, viewer, owed)
    if viewer is not None:
        lines.append(f"Hand: {spaced(hand) or 'empty'}")
    return "\n".join(lines)


def as_html(table: Table, viewer: int | None, hand: Cards, owed: list[str]) -> str:
    # Nothing here comes from a user, so nothing needs escaping.
    text = "\n".join(_lines(table, viewer, owed))
    return f"<div><pre>{text}</pre>{''.join(map(_card, hand))}</div>"


def _card(card: Card) -> str:
    colour = "#c00" if card.suit in (Suit.DIAMONDS, Suit.HEARTS) else "#000"
    face = "JK" if card.suit is None else f"{card.rank}{PIPS[card.suit]}"
    return f'<span style="{_CARD_STYLE};color:{colour}">{face}</span>'


def _lines(table: Table, viewer: int | None, owed: list[str]) -> list[str]:
    lines = [_seat(table, seat, viewer) for seat in range(len(table.places))]
    lines.append(f"Pile: {counted(table.pile_size, 'card')}")
    if table.stock_size:
        lines.append(f"Stock: {counted(table.stock_size, 'card')}")
    if table.claim:
        lines.append(f"Open claim: {table.claim}, by seat {table.claim.seat}")
    return lines + (["The game is over"] if table.outcome else owed)


def _seat(table: Table, seat: int, viewer: int | None) -> str:
    notes = {
        counted(table.hand_sizes[seat], "card"): True,
        "to lead" if table.leading else "on turn": seat == table.turn,
        "may call": seat in table.entitled,
        "passed": seat in table.passed,
        "locked out": seat in table.locked_out,
        "resigned": seat in table.resigned,
        f"place {table.places[seat]}": table.places[seat] is not None,
    }
    you = " (you)" if seat == viewer else ""
    return f"Seat {seat}{you}: {', '.join(note for note, holds in notes.items() if holds)}"
